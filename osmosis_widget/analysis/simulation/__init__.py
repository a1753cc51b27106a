"""Playing or solving many deals, and comparing the results."""

from .comparison import compare
from .runs import simulate, winnability

__all__ = ["compare", "simulate", "winnability"]
