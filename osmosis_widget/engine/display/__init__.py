"""The table for people to look at: text, the picture, and marks on it."""
