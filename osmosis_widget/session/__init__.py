"""What is being done with a game, shared by all its tables. Plain Python, without widgets."""
