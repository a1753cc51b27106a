"""Cards and games as text: notation, saved games and Python source."""
