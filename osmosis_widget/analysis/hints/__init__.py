"""Advice from what a player can know."""

from .chances import choice_chances, fair_chances
from .choice_reasons import choice_reason
from .wording import Hint, hint

__all__ = ["Hint", "choice_chances", "choice_reason", "fair_chances", "hint"]
