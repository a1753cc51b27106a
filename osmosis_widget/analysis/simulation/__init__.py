"""Many games at once."""

from .comparison import compare
from .runs import simulate, winnability

__all__ = ["compare", "simulate", "winnability"]
