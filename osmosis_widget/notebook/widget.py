"""The widget for playing."""

from __future__ import annotations

import re
from typing import Any

import traitlets

from ..analysis.hints.shortcuts import finishing_moves, is_formality
from ..analysis.solver.solving import winnable_seed
from ..engine.checks import checks_keywords
from ..engine.errors import OsmosisError
from ..engine.formats.files import FilePath
from ..engine.game import Game, as_game
from ..engine.rules import PRESETS, Rules, title_of
from ..engine.shuffles import as_seed
from ..session import advice
from ..session.autosave import Autosave
from ..session.clock import Clock
from ..session.messages import Message
from ..session.playback import Playback, Watchable
from ..session.shortcuts import Seeker
from ..session.tally import Scorekeeper, Tally
from ..session.undo import Undoer
from .actions import read_index
from .feed import Progress
from .snapshot import Json
from .table_widget import TableWidget

_SHOW_DELAY = 0.35


class OsmosisWidget(TableWidget):
    """A table on which `game` is played by clicking. Without a game it deals `seed` and `rules`.

    With `autosave`, the game is kept in that file, and resumed from it if the file is there.
    """

    _keywords = ("game", "seed", "rules", "autosave")
    _settings = (*TableWidget._settings, "winnable_only")

    winnable_only = traitlets.Bool(False, help="New deals only games that can be won.").tag(
        sync=True
    )
    tally = traitlets.Instance(Tally, (), read_only=True, help="Deals played, won, and the streak.")

    _autosave: Autosave | None = None

    def __init__(
        self,
        game: Game | None = None,
        *,
        seed: int | None = None,
        rules: Rules | str | None = None,
        autosave: FilePath | None = None,
        **settings: Any,
    ) -> None:
        self._check_keywords(settings)
        if game is None:
            rules = "classic" if rules is None else rules
            if seed is None and settings.get("winnable_only") is True:
                seed = winnable_seed(rules)
            game = Game(seed, rules)
        elif seed is not None or rules is not None:
            raise OsmosisError(
                "Give a game, or a seed and rules, but not both: a game has its own."
            )
        saver = None if autosave is None else Autosave(autosave, self._request_repaint)
        self._clock, self._scorekeeper, self._undoer = Clock(), Scorekeeper(), Undoer()
        self._seeker = Seeker()
        super().__init__(as_game(game), **settings)
        if saver:
            if saver.resume_into(game):
                self._say(Message(f"Resumed from {saver.path.name}, at move {game.cursor}."))
            self._autosave = saver
            saver.follow(game)
            self._repaint()

    @checks_keywords
    def watch(self, moves_or_player: Watchable, delay: float = 0.4) -> Playback:
        """Play moves, or let a player play, one move every `delay` seconds. Returns at once.

        The result has `pause`, `resume`, `step`, `stop` and `wait`. A click on the table stops it.
        """
        return self._watch(moves_or_player, delay)

    def close(self) -> None:
        """Remove every view, stop following the game, and write any unsaved moves."""
        super().close()
        if saver := self._autosave:
            self._autosave = None
            saver.close()

    @traitlets.observe("game")
    def _take_over(self, _change: object) -> None:
        self._undoer = Undoer()
        if self._autosave:
            self._autosave.follow(self.game)
        self._repaint()

    def _on_progress(self, progress: Progress) -> None:
        self._clock.note(progress)
        self._publish(tally=self._scorekeeper.note(progress))
        super()._on_progress(progress)

    def _controls(self) -> dict[str, bool]:
        game = self.game
        state = game.state
        is_playing = state.status == "playing"
        controls = {
            "new": True,
            "restart": game.cursor > 0,
            "undo": self._undoer.can_undo(game),
            "redo": game.cursor < game.length,
            "seek": is_playing and state.stock_move() is not None,
            "hint": is_playing,
            "check": state.status != "won",
            "show": is_playing,
            "copy": True,
        }
        if is_playing and is_formality(state.view):
            controls["finish"] = True
        if not is_playing:
            controls["another"] = True
        if state.status == "lost":
            controls["review"] = True
        return controls

    def _panels(self) -> Json:
        game = self.game
        names = dict.fromkeys([*PRESETS, game.rules.name])
        return {
            "notice": self._autosave.notice if self._autosave else "",
            "session": {
                # A seed can be too long for a JavaScript number.
                "seed": "" if game.seed is None else str(game.seed),
                "preset": game.rules.name,
                "presets": {name: title_of(name) for name in names},
                "length": game.length,
                "seconds": round(self._clock.seconds, 1),
                "running": self._clock.running,
                "tally": self.tally._asdict(),
            },
        }

    def _do_new(self, _value: str) -> None:
        self._deal_anew(None, None)

    _do_another = _do_new

    def _do_rules(self, preset: str) -> None:
        # Someone who chose a seed first and the rules second wants both.
        keeps_seed = not self.game.length and not self.winnable_only
        self._deal_anew(self.game.seed if keeps_seed else None, preset)

    def _do_seed(self, typed: str) -> None:
        # People copy a seed with its "#", or type it in groups of three.
        digits = re.sub(r"^#|(?<=\d)[ ,_\xa0\u202f](?=\d{3})", "", typed.strip())
        self._deal_anew(as_seed(read_index(digits)) if digits else None, None)

    def _deal_anew(self, seed: int | None, preset: str | None) -> None:
        if seed is None and self.winnable_only:
            seed = winnable_seed(preset or self.game.rules, max_seconds=advice.THINKING_SECONDS)
        if self._undoer.new_deal(self.game, seed, preset) and self._feed:
            opening = self._commentary(self._feed).text
            self._say(Message(f"{opening} Undo brings back the game that you left."))

    def _do_restart(self, _value: str) -> None:
        self.game.restart()

    def _do_undo(self, _value: str) -> None:
        start = self.game.start
        if not self._undoer.undo(self.game):
            self._say(Message("There is no move to undo."))
        elif self.game.start is not start:
            self._say(Message("This is the game that you left."))

    def _do_redo(self, _value: str) -> None:
        if not self._undoer.redo(self.game):
            self._say(Message("There is no move to redo."))

    def _do_goto(self, value: str) -> None:
        self.game.goto(read_index(value))  # type: ignore[arg-type]  # It refuses text itself.

    def _do_seek(self, _value: str) -> None:
        self._say(self._seeker.seek(self.game, self._undoer))

    def _do_finish(self, _value: str) -> None:
        if is_formality(self.game.view) and (moves := finishing_moves(self.game.state)):
            self._undoer.play_as_one(self.game, moves)

    def _do_hint(self, _value: str) -> None:
        self._say(advice.hint_message(self.game))

    def _do_check(self, _value: str) -> None:
        if self.game.status != "won":
            self._say(advice.verdict_message(self.game, advice.quick_solution(self.game)))

    def _do_review(self, _value: str) -> None:
        self._say(advice.go_to_mistake(self.game))

    def _do_show(self, _value: str) -> None:
        solution = advice.quick_solution(self.game)
        if solution.winnable:
            self._scorekeeper.give_up(self.game.start)
            self.watch(solution.moves, _SHOW_DELAY)
        else:
            self._say(advice.verdict_message(self.game, solution))

    def _do_copy(self, _value: str) -> None:
        # The code can name hidden cards, so it is sent when asked for and kept out of snapshots.
        self.send({"view": next(reversed(self._acks)), "code": self.game.to_python()})
