"""Advice that uses only what a player can know.

`harmless` tells harmless moves from real choices, and `chances` rates the options of a choice.
`advice` picks a move, which `wording` and `brief` put into words. `stops` decides where Play on
asks, and `choices` judges the choices of a game that has been played.
"""

from .wording import Hint, hint

__all__ = ["Hint", "hint"]
