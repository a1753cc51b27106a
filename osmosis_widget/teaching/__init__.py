"""Lessons and the quiz, as data and logic."""
