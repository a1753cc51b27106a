"""Advice from what a player can know."""

from .wording import Hint, hint

__all__ = ["Hint", "hint"]
