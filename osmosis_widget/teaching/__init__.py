"""Lessons, quiz questions and handouts: the data and the logic, with no widget or file."""
