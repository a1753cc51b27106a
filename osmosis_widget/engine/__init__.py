"""The game itself, its file formats, its pictures and its language."""
