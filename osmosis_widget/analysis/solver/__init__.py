"""Exact answers, with every card known."""

from .solving import solve, winnable_seed

__all__ = ["solve", "winnable_seed"]
