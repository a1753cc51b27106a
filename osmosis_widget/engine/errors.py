"""One error class for each kind of mistake."""


class OsmosisError(ValueError):
    """A refused call, which changed nothing. Raised itself for bad rules, seeds and positions."""


class IllegalMoveError(OsmosisError):
    """A move that the rules forbid. `reason` is the code that `Game.explain` gives."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason


class NotationError(OsmosisError):
    """Something that is not a card or a move."""


class RecordError(OsmosisError):
    """A saved game that cannot be read, or a game that cannot be saved."""


class KeywordError(OsmosisError, TypeError):
    """A misspelt keyword. Also a TypeError, which is what Python raises for one."""
