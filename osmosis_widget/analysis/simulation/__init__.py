"""Many games at once."""

from .runs import simulate, winnability

__all__ = ["simulate", "winnability"]
