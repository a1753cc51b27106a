"""What the tutorial and the quiz share: a table whose game they set, and progress to read."""

from typing import Any

import traitlets

from ..engine.game import Game
from .table_widget import TableWidget


class CourseWidget(TableWidget):
    completed = traitlets.Tuple(read_only=True, help="The numbers, from 0, of what is done.")
    results = traitlets.Tuple(read_only=True, help="How it went, as rows for pandas.")

    @traitlets.validate("game")
    def _keep_game(self, proposal: Any) -> Game:
        if self._feed and proposal.value is not self._feed.game:
            raise traitlets.TraitError(f"A {type(self).__name__} sets up its own game.")
        game: Game = proposal.value
        return game
