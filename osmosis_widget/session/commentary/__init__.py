"""What the table says: the sentence under it, and the cards that the sentence points at."""
