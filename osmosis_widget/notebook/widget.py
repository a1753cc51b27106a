"""The widget for playing."""

from __future__ import annotations

from typing import Any

import traitlets

from ..analysis.solver import winnable_seed
from ..engine.checks import checks_keywords
from ..engine.errors import OsmosisError
from ..engine.formats.files import FilePath, as_path, file_exists
from ..engine.game import Game, as_game
from ..engine.language import _, cached_per_language
from ..engine.locking import LOCK
from ..engine.rules import PRESETS, Rules, as_rules, title_of
from ..engine.shuffles import as_seed
from ..journal import (
    GameRecorder,
    Journal,
    JournalStore,
    damage_text,
    open_store,
    reopen,
    resumed_game,
)
from ..session import advice, dealing
from ..session.commentary.endings import ending_text, past_choice_message
from ..session.commentary.messages import Message
from ..session.commentary.narration import arrival, why_over
from ..session.playback import Playback, Watchable, read_watchable
from ..session.session import Session
from ..session.storage.autosave import Autosave
from ..session.tally import Tally
from .actions import Action, handles
from .my_games import my_games
from .play_actions import PlayActions
from .snapshot_types import OwnParts, Reply
from .table import Layout, TableWidget, Theme, not_none

_MOST_TIMELINE_MARKS = 60
_SHOW_IT = "\nOsmosisWidget(game)\n"


class OsmosisWidget(PlayActions, TableWidget):
    """A table on which Osmosis is played by clicking, and which follows what Python plays.

        widget = OsmosisWidget(seed=17)
        widget.game.play("draw")
        widget.watch(players.careful)

    Arguments
        game           the Game to show. Without one, it deals `seed` under `rules`
        seed           the number of the deal; random if left out
        rules          the name of a preset, such as "peek", or a Rules
        autosave       a file that keeps the game on the table, and resumes it
        journal        a file that keeps every game, and resumes the one in progress

    Settings, which are also traits that can be changed and linked
        assist         mark what can be played, and say why
        four_color     give each suit its own colour
        theme          "light", "dark", or "auto" to follow the host
        winnable_only  deal only games that can be won
        controls       False leaves only the cards and the sentence
        disabled       True takes no input, and still follows Python
        layout         an ipywidgets Layout, or a dict such as {"width": "400px"}

    A setting left as None is what the journal kept. Failing that, assist is on, the theme is
    "auto", and the others are off.

    To read: `game`, `status`, `score`, `tally`. To call: `watch`, `mark`, `to_svg`, `close`.
    """

    _keywords = ("game", "seed", "rules", "autosave", "journal")
    _settings = (*TableWidget._settings, "winnable_only")
    _kept_settings = (*TableWidget._kept_settings, "assist", "winnable_only")

    winnable_only = traitlets.Bool(False, help="Deal only games that can be won.").tag(sync=True)
    tally = traitlets.Instance(Tally, (), read_only=True, help="Deals played, won, and the streak.")

    def __init__(
        self,
        game: Game | None = None,
        *,
        seed: int | None = None,
        rules: Rules | str | None = None,
        autosave: FilePath | None = None,
        journal: Journal | FilePath | None = None,
        assist: bool | None = None,
        four_color: bool | None = None,
        theme: Theme | None = None,
        winnable_only: bool | None = None,
        controls: bool = True,
        disabled: bool = False,
        layout: Layout | None = None,
        **settings: Any,
    ) -> None:
        self._check_keywords(settings)
        settings = {"controls": controls, "disabled": disabled} | not_none(
            assist=assist,
            four_color=four_color,
            theme=theme,
            winnable_only=winnable_only,
            layout=layout,
        )
        if game is not None and (seed is not None or rules is not None):
            raise OsmosisError(
                "Give a game, or a seed and rules, but not both: a game has its own."
            )
        path = None if autosave is None else as_path(autosave)
        store = None if journal is None else open_store(journal)
        if store and store.path == path:
            raise OsmosisError("The journal and the autosave must be two different files.")
        with LOCK:
            wants_winnable = game is None and seed is None and settings.get("winnable_only")
            if game is None:
                # An autosave has the last word on which game is in progress.
                resumes = not (path and file_exists(path))
                game = self._first_game(store, resumes, seed, rules, settings)
            super().__init__(as_game(game), store, **settings)
            if path:
                self._files.append(Autosave.start(path, self._session))
            if store:
                # Before the first write, which leaves a torn last line behind for good.
                self._welcome_back(store)
                self._files.append(GameRecorder.start(store, self._session))
                if wants_winnable:
                    dealing.make_winnable(self._session)
            if seed is not None and self.winnable_only and not self.game.length:
                doubt = dealing.doubt_about_deal(self._session)
                self._session.say(arrival(doubt, self._session.attempt.history) if doubt else None)
            self._publish_progress()
            self._repaint()

    @classmethod
    def _first_game(
        cls,
        store: JournalStore | None,
        resumes: bool,
        seed: int | None,
        rules: Rules | str | None,
        given: dict[str, Any],
    ) -> Game:
        seed = None if seed is None else as_seed(seed)
        rules = None if rules is None else as_rules(rules)
        if store and resumes and (game := resumed_game(store, seed, rules)):
            return game
        if seed is None and cls._with_kept_settings(store, given).get("winnable_only") is True:
            seed = winnable_seed(as_rules(rules))
        return Game(seed, as_rules(rules))

    def _welcome_back(self, store: JournalStore) -> None:
        session = self._session
        if damage := damage_text(store):
            session.say(Message(damage, "bad"))
        elif self.game.cursor and self.game.status == "playing" and not session.message:
            session.say(arrival(_("Welcome back."), session.attempt.history))

    @checks_keywords
    def watch(self, moves_or_player: Watchable, delay: float = 0.4) -> Playback:
        """Play moves, or let a player play, one move every `delay` seconds. Returns at once.

        The result has `pause`, `resume`, `step`, `stop` and `wait`. A click on the table stops it,
        and so does the next `watch` of this game, from any table.
        """
        with LOCK:
            if not self._repainter:
                raise OsmosisError("This widget is closed. Make another to watch its game.")
            moves, planner = read_watchable(moves_or_player, delay, self.game)
            playback = self._session.watch(moves, delay, planner=planner)
            self._session.note_help("watch")
            return Playback(playback)

    @traitlets.observe("game")
    def _on_game_assigned(self, _change: object) -> None:
        """The table's tally and files go on with its new game."""
        with LOCK:
            if not self._repainter or self.game is self._session.game:
                return
            new = Session.of(self.game)
            if not new.repainter:
                new.results = self._session.results
                new.save_attempt()
            files = [file.moved_to(new) for file in self._files]
            self._follow(new, files)

    @traitlets.observe("winnable_only")
    def _on_winnable_only(self, _change: object) -> None:
        with LOCK:
            if self._repainter and self.winnable_only:
                try:
                    dealing.make_winnable(self._session)
                except OsmosisError as error:
                    self._session.say(Message(str(error), "bad"))

    def _publish_progress(self) -> None:
        self._publish("tally", self._session.tally)
        super()._publish_progress()

    def _commentary(self) -> Message:
        """Once a game is over and rated, its end and each of its choices get a verdict."""
        session, told = self._session, super()._commentary()
        attempt = session.attempt
        if not (rating := session.rater.rating_of(attempt.history)):
            return told
        if self.game.status != "playing":
            verdict = ending_text(attempt.history, attempt.notes, rating, session.is_second_try)
            cause = why_over(self.game.state, session.win_barred_by)
            # The verdict may be praise, which should not be in the colour of bad news.
            return Message(f"{verdict} {cause}", "good" if told.tone == "good" else "plain")
        for rated in rating.choices:
            if rated.choice.move == self.game.cursor and not session.running:
                return past_choice_message(rated)
        return told

    def _offers_choices(self) -> bool:
        return self.assist

    def _controls(self) -> dict[str, bool]:
        session, history = self._session, self._session.attempt.history
        state, outcome = history.state, session.attempt.outcome
        is_playing = state.status == "playing"
        controls = {
            "new": True,
            "undo": session.undo_stack.can_undo(history),
            "redo": session.undo_stack.can_redo(history),
            "hint": is_playing,
            "play_on": is_playing,
            "restart": history.cursor > 0,
            "seek": is_playing and state.stock_move() is not None,
            "check": state.status != "won",
            "show": is_playing,
            "copy": True,
            "games": True,
        }
        if not is_playing:
            controls["another"] = True
        if outcome == "lost" and not (is_playing and session.message):
            controls["review"] = True
        return controls

    def _own_parts(self) -> OwnParts:
        game, session = self.game, self._session
        choices = session.rater.choices_of(session.attempt.history)[:_MOST_TIMELINE_MARKS]
        played, won, streak = session.tally
        return {
            "session": {
                "seed": "" if game.seed is None else str(game.seed),
                "preset": game.rules.name,
                "presets": _rule_set_titles(game.rules.name),
                "length": game.length,
                "seconds": round(session.attempt.clock.seconds, 1),
                "running": session.attempt.clock.is_running,
                "tally": {"played": played, "won": won, "streak": streak},
                "choices": [each.choice.move for each in choices],
                "costly": [each.choice.move for each in choices if each.is_costly],
            }
        }

    @handles()
    def _do_new(self, _action: Action) -> None:
        dealing.deal(self._session, None, self.game.rules, self.winnable_only)

    _do_another = _do_new

    @handles()
    def _do_rules(self, action: Action) -> None:
        dealing.change_rules(self._session, action.value, self.winnable_only)

    @handles()
    def _do_seed(self, action: Action) -> None:
        seed = dealing.read_seed(action.value)
        dealing.deal(self._session, seed, self.game.rules, self.winnable_only)

    @handles()
    def _do_restart(self, _action: Action) -> None:
        dealing.restart(self._session)

    @handles()
    def _do_redo(self, action: Action) -> None:
        self._session.redo(is_key_held=action.value == "held")

    @handles()
    def _do_goto(self, action: Action) -> None:
        with self._session.user_action("timeline", undo_group="timeline"):
            self.game.goto(action.number("A move of the timeline", self.game.length))

    @handles(may_be_stale=True)
    def _do_hint(self, _action: Action) -> None:
        advice.give_hint(self._session)

    @handles(may_be_stale=True)
    def _do_check(self, _action: Action) -> None:
        advice.check(self._session)

    @handles()
    def _do_show(self, _action: Action) -> None:
        advice.show(self._session)

    @handles()
    def _do_review(self, _action: Action) -> None:
        advice.go_to_mistake(self._session)

    @handles(may_be_stale=True, keeps_playing=True)
    def _do_copy(self, action: Action) -> None:
        # The code can name hidden cards, so it is sent when asked for and kept out of snapshots.
        imports, rest = self.game.to_python().split("\n", 1)
        self.send(Reply(view=action.view, code=f"{imports}, OsmosisWidget\n{rest}{_SHOW_IT}"))

    @handles(may_be_stale=True, keeps_playing=True)
    def _do_games(self, action: Action) -> None:
        recorder = GameRecorder.of(self._session)
        store = recorder.store if recorder else None
        page = action.number("A page", 10**6) if action.value else 0
        self.send(Reply(view=action.view, games=my_games(store, self.game.rules, page)))

    @handles(may_be_stale=True)
    def _do_reopen(self, action: Action) -> None:
        if recorder := GameRecorder.of(self._session):
            reopen(recorder, action.value)


@cached_per_language
def _rule_set_titles(current: str) -> dict[str, str]:
    """The rule sets to choose from: the presets, and the one on the table."""
    return {name: title_of(name) for name in (*PRESETS, current)}
