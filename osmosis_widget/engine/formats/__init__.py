"""What is read and written as text: notation, saved games, links, Python and `.po` files."""
