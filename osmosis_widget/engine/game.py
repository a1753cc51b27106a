"""`Game`: a game in progress. Clicks, scripts, lessons and loaded files all change it here."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Protocol, Self

from .cards import REDEAL, Move, Typed, read_moves
from .changes import Change, ChangeKind, Transition, summary_of
from .checks import checks_keywords, quoted, whole_number
from .display.picture import Svg
from .display.text import for_stdout, headline
from .errors import OsmosisError, RecordError
from .explanations import Explanation, explain
from .formats.files import FilePath, as_path, read_file, write_file
from .formats.python_source import python_source
from .formats.records import read_record, write_record
from .history import History
from .language import _
from .locking import LOCK
from .observers import Observers
from .positions import Piles, build_position
from .rules import Rules, as_rules
from .shuffles import as_seed
from .state import State, Status, deal
from .view import View


class ChangeListener(Protocol):
    """An object that is told of every change before the observers are: the game's session."""

    def note(self, change: Transition) -> None:
        """Called for each change as soon as it is made. It must not run a user's code."""

    def recover(self) -> None:
        """Called after an interrupt, which may have cut `note` or the observers short."""


class Game:
    """A game of Osmosis: a deal, the moves made in it, and a cursor for undo and redo.

        game = Game(seed=17, rules="draw-three")
        game.play(game.legal_moves()[0])

    `seed` is the number of the deal, and without one the deal is random. `rules` is a `Rules` or
    a preset: "classic", "open-stock", "three-passes", "draw-three", "peek" or "bridesmaids".

    Every call is safe from any thread. Hold `game.lock` to keep clicks out between two calls.
    """

    @checks_keywords
    def __init__(self, seed: int | None = None, rules: Rules | str = "classic") -> None:
        self.__setstate__(_dealt(seed, rules))

    def __getstate__(self) -> History:
        return self._history

    def __setstate__(self, history: History) -> None:
        self._transition = Transition("deal", history, history)
        self._observers = Observers()
        #: While an observer runs, the transition that it is being told of.
        self._announced: Transition | None = None
        self._listener: ChangeListener | None = None
        # Its own lock, until it is observed or locked, so that a scratch copy never has to wait.
        self._lock = threading.RLock()

    @property
    def _history(self) -> History:
        return self._transition.after

    @property
    def lock(self) -> threading.RLock:
        """Hold it to keep clicks and other threads from changing the game between two calls.

        All games that are shown, observed or locked share this one lock, and observers run under
        it. So while you hold it, never wait for a thread that changes any such game: that thread
        is waiting for you.
        """
        if (own := self._lock) is not LOCK:
            with own:
                self._lock = LOCK
        return LOCK

    @classmethod
    def _with(cls, history: History) -> Self:
        game = cls.__new__(cls)
        game.__setstate__(history)
        return game

    @classmethod
    @checks_keywords
    def from_position(
        cls,
        foundations: Piles,
        reserves: Piles = (),
        waste: Typed = "",
        stock: Typed = "",
        rest: str = "stock",
        redeals_used: int = 0,
        rules: Rules | str = "classic",
    ) -> Self:
        """A game from piles written as text, such as `["7H 8H 10H", "7S"]`.

        Rows start with their first card, reserves and the waste end with their top card, and
        the stock starts with its next. Cards not named go under the stock, or with
        `rest="foundations"` onto their rows.
        """
        start = build_position(
            foundations, reserves, waste, stock, rest, redeals_used, as_rules(rules)
        )
        return cls._with(History.starting_at(start))

    # What the game is

    @property
    def state(self) -> State:
        """The position now, hidden cards included."""
        return self._transition.after.state

    @property
    def start(self) -> State:
        """The position before the first move, hidden cards included."""
        return self._history.start

    @property
    def view(self) -> View:
        """What a player with perfect memory knows."""
        return self.state.view

    @property
    def seed(self) -> int | None:
        """The number of the deal, or None for a game made from a position."""
        return self._history.seed

    @property
    def rules(self) -> Rules:
        """The rules that this game is played by."""
        return self.start.rules

    @property
    def moves(self) -> list[Move]:
        """The moves up to the cursor."""
        return self._history.moves

    @property
    def cursor(self) -> int:
        """How many moves lead to the position now."""
        return self._history.cursor

    @property
    def length(self) -> int:
        """How many moves the history holds, undone ones included."""
        return self._history.length

    @property
    def score(self) -> int:
        """The number of cards on the foundations."""
        return self.state.score

    @property
    def status(self) -> Status:
        """One of "playing", "won" and "lost"."""
        return self.state.status

    @property
    def last_change(self) -> Change:
        """What the latest call that changed the game did: its `.kind` and its `.moves`.

        In an observer it is the change that the observer is being called for, even if another
        observer has changed the game since.
        """
        return summary_of(self._announced or self._transition)

    def legal_moves(self) -> list[Move]:
        """The moves allowed now: cards from the reserves, waste and stock, then draw or redeal."""
        return self._transition.after.state.legal_moves()

    def explain(self, move: str) -> Explanation:
        """Whether a move is legal, and why. The answer is the same for every unseen card."""
        return explain(self.view, Move(move))

    # Changing it

    def play(self, *moves: Typed) -> None:
        """Play one move or several, such as `play("7H")` or `play("draw draw 9S")`.

        Each argument is a move, or a text or list of moves. If any is illegal, this raises
        IllegalMoveError and plays none of them.
        """
        if len(moves) == 1 and type(moves[0]) is Move:
            # The usual call in a script's inner loop, which has nothing to parse.
            move = moves[0]
            self._commit("play", lambda now: now.after_move(move))
        elif sequence := read_moves(moves):
            self._commit("play", lambda now: now.after(sequence))

    def turn_stock(self) -> None:
        """Draw, or redeal if the stock is empty."""
        self._commit("play", lambda now: now.after_move(now.state.stock_move() or REDEAL))

    def undo(self) -> bool:
        """Take back one move. Returns False if there was none."""
        return self._commit("undo", lambda now: _moved(now, max(now.cursor - 1, 0)))

    def redo(self) -> bool:
        """Play one undone move again. Returns False if there was none."""
        return self._commit("redo", lambda now: _moved(now, min(now.cursor + 1, now.length)))

    def goto(self, n: int) -> None:
        """Go to the position after `n` moves, backwards or forwards."""
        self._commit(
            "jump", lambda now: _moved(now, whole_number(n, "The move to go to", 0, now.length))
        )

    def restart(self) -> None:
        """Go back to the start. The moves can be redone until a new one is played."""
        self.goto(0)

    @checks_keywords
    def new_deal(self, seed: int | None = None, rules: Rules | str | None = None) -> None:
        """Start over in this same object, keeping the rules unless others are given."""
        history = _dealt(seed, self.rules if rules is None else rules)
        self._commit("deal", lambda _: history)

    def restore(self, other: Game) -> None:
        """Become a copy of another game in this same object, keeping the observers."""
        history = as_game(other)._history
        self._commit("restore", lambda _: history)

    def _commit(self, kind: ChangeKind, derive: Callable[[History], History | None]) -> bool:
        """Replace the history with `derive(history)`, and tell the listener and the observers.

        Returns False, and changes nothing, if `derive` returns None. The change itself is one
        assignment, so that neither a reader nor an interrupt can find it half made.
        """
        with (lock := self._lock):
            if lock is self._lock:
                before = self._transition.after
                if (after := derive(before)) is None:
                    return False
                try:
                    self._transition = transition = Transition(kind, before, after)
                    self._announced = None
                    if self._listener:
                        self._listener.note(transition)
                    self._observers.notify(transition)
                except BaseException:
                    if self._listener:
                        self._listener.recover()
                    raise
                return True
        # The game became shared while this call waited for its old lock.
        return self._commit(kind, derive)

    def observe(self, callback: Callable[[Game], object]) -> Callable[[], None]:
        """Call `callback(game)` once after each call that changes the game.

        `game.last_change` tells the callback what happened. Returns a function that stops this.
        """
        if not callable(callback):
            raise OsmosisError(f"An observer is a function of the game, not {quoted(callback)}.")

        def announce(transition: Transition) -> None:
            try:
                self._announced = transition
                callback(self)
            finally:
                self._announced = None

        with self.lock:
            return self._observers.add(announce)

    # Copying and saving it

    def copy(self) -> Self:
        """An independent game with the same history, without the observers."""
        return self._with(self._history)

    def to_json(self) -> str:
        """The rules, the start and the moves, undone ones included, as readable JSON."""
        return write_record(self._history)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The game in a text from `to_json`. Raises RecordError if it cannot be read."""
        return cls._with(read_record(text))

    def save(self, path: FilePath) -> None:
        """Write the game to a file. If that fails, the file stays as it was."""
        write_file(as_path(path), self.to_json().encode())

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """The game in a file. Raises RecordError if it is not one."""
        file = as_path(path)
        content = read_file(file)
        try:
            return cls.from_json(content)
        except RecordError as error:
            raise RecordError(f"{file.name}: {error}") from None

    def to_python(self) -> str:
        """Python code that rebuilds this game as `game`."""
        return python_source(self._history)

    # Showing it

    @checks_keywords
    def to_svg(
        self, marks: Typed = (), caption: str = "", assist: bool = True, four_color: bool = False
    ) -> Svg:
        """A picture as SVG text, with an arrow at each of `marks`, such as "7H" or "reserve 2".

        `assist` also marks the open slots, and `four_color` gives each suit its own colour.
        """
        return self.state.to_svg(marks, caption, assist, four_color)

    def to_html(self) -> str:
        """A replay of the moves up to the cursor, as one web page that needs no kernel or network.

        A notebook shows the result as the replay. It holds no card that the game never showed.
        """
        return _write_replay(self._history)

    def _repr_html_(self) -> str:
        return self.state._repr_html_()

    def _repr_png_(self) -> bytes | None:
        return self.state._repr_png_()

    def __str__(self) -> str:
        return for_stdout(f"{self._origin()} · {self.state}")

    def __repr__(self) -> str:
        state = self.state
        return for_stdout(f"<Game: {self._origin()} · {headline(state, state.status)}>")

    def _origin(self) -> str:
        return _("Set position") if self.seed is None else _("Seed {seed}").format(seed=self.seed)


#: A replay needs the analysis and the front end, which the engine does not import.
_write_replay: Callable[[History], str]


def set_replay_writer(writer: Callable[[History], str]) -> None:
    """Say what makes the page of `Game.to_html`. The package does so as it is imported."""
    global _write_replay
    _write_replay = writer


def _dealt(seed: int | None, rules: Rules | str) -> History:
    seed = as_seed(seed)
    return History.starting_at(deal(seed, as_rules(rules)), seed)


def _moved(history: History, cursor: int) -> History | None:
    """The history at this cursor, or None if it is there already."""
    return None if cursor == history.cursor else history.at(cursor)


def as_game(game: object) -> Game:
    """The argument itself, once it is sure to be a Game."""
    if not isinstance(game, Game):
        raise OsmosisError(f"A Game is needed, such as Game(seed=17), not {quoted(game)}.")
    return game


def game_at(state: State) -> Game:
    """A game that starts from this position."""
    return Game._with(History.starting_at(state))


# For sessions. These are functions, so that they do not show among a game's public methods.


def game_with(history: History) -> Game:
    return Game._with(history)


def history_of(game: Game) -> History:
    return game._history


def last_transition(game: Game) -> Transition:
    """The latest change in full. Unlike `game.last_change`, it is the latest in observers too."""
    return game._transition


def listener_of(game: Game) -> ChangeListener | None:
    return game._listener


def set_listener(game: Game, listener: ChangeListener) -> None:
    """Give the game its one listener, which lives as long as the game. Hold `game.lock`."""
    game._listener = listener


def set_history(game: Game, kind: ChangeKind, history: History) -> None:
    """Replace the game's history, as one change of this kind."""
    game._commit(kind, lambda _: history)
