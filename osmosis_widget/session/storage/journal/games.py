"""A game as a journal holds it, and the lines that bring that up to date."""

from __future__ import annotations

import dataclasses
import functools
import json
from dataclasses import dataclass
from datetime import datetime
from typing import get_args

from ....analysis.solver import solve
from ....engine.formats.records import read_rules, read_start
from ....engine.history import History, replayed
from ....engine.positions import position_arguments
from ....engine.rules import Rules, changed_options
from ....engine.shuffles import as_seed
from ....engine.state import State, deal
from ...attempt import HELP, Deal, GameAttempt, Outcome, outcome_of
from .lines import (
    Fields,
    count_moves,
    line_of,
    moves_in,
    moves_text,
    read_time,
    time_text,
)

_OUTCOMES = get_args(Outcome)
#: Decides all but about one deal in a thousand, within a few hundredths of a second.
_NODES_PER_DEAL = 20_000
_preset = functools.lru_cache(maxsize=16)(Rules.preset)


@dataclass(slots=True)
class GameEntry:
    id: str
    when: datetime
    rules: Rules
    seed: int | None
    deal: Deal
    outcome: Outcome
    score: int
    seconds: float
    help: tuple[str, ...]
    #: All its moves, as text, and how many of them are not undone.
    moves: str
    cursor: int
    #: Whether a lost deal could have been won, if that is known.
    winnable: bool | None
    #: Kept only while steps are following its last whole line, since replaying is slow.
    stepped: History | None = None

    @staticmethod
    def read(fields: Fields) -> GameEntry:
        """Raises ValueError. The moves are not replayed yet, so that thousands read quickly."""
        given = fields["rules"]
        rules = _preset(given) if isinstance(given, str) else read_rules(given)
        seed, which = None, fields.get("seed")
        if isinstance(which, str | int):
            seed = as_seed(int(which))
        if fields["outcome"] not in _OUTCOMES or fields["at"] > count_moves(fields["moves"]):
            raise ValueError("its outcome or its place among the moves is wrong")
        return GameEntry(
            fields["game"],
            read_time(fields["when"]),
            rules,
            seed,
            read_start(fields.get("position"), rules)[0] if seed is None else (rules, seed),
            fields["outcome"],
            fields["score"],
            float(fields["time"]),
            tuple(kind for kind in fields["help"].split() if kind in HELP),
            fields["moves"],
            fields["at"],
            fields.get("winnable") if isinstance(fields.get("winnable"), bool) else None,
        )

    def history(self) -> History:
        """Raises IllegalMoveError if the file was edited."""
        if self.stepped:
            return self.stepped
        start = self.deal if isinstance(self.deal, State) else deal(self.deal[1], self.rules)
        return replayed(start, self.seed, moves_in(self.moves), self.cursor)

    def attempt(self) -> GameAttempt:
        attempt = GameAttempt(self.history())
        self.pass_on_to(attempt)
        return attempt

    def pass_on_to(self, attempt: GameAttempt) -> None:
        """Make the attempt this game's continuation."""
        attempt.id, attempt.help, attempt.recorded = self.id, self.help, (self.moves,)
        attempt.clock.set(self.seconds)
        if self.moves:
            attempt.began = self.when

    def after(self, steps: str) -> GameEntry:
        """The entry after a run of step lines. Raises ValueError if they are not this game's."""
        history, help, seconds = self.history(), self.help, self.seconds
        for step, seconds in map(json.loads, steps.splitlines()):  # noqa: B007
            if isinstance(step, int):
                if step > history.length:
                    raise ValueError(f"the game has no move {step}")
                history = history.at(step)
            elif step in HELP:
                help = tuple(dict.fromkeys((*help, step)))
            else:
                history = history.after(moves_in(step))
        moves = moves_text(history.line)
        return dataclasses.replace(
            self,
            outcome=outcome_of(history),
            score=_score(history),
            seconds=float(seconds),
            help=help,
            moves=moves,
            cursor=history.cursor,
            winnable=self.winnable if moves == self.moves else None,
            stepped=history,
        )


def whole_line(
    attempt: GameAttempt, history: History, entry: GameEntry | None, is_aside: bool
) -> str:
    """`entry` is what is written so far, which may know of help given at another table."""
    rules, outcome = history.start.rules, outcome_of(history)
    fields: Fields = {"game": attempt.id, "when": time_text(attempt.began)}
    if history.seed is None:
        fields["position"] = position_arguments(history.start)
    else:
        fields["seed"] = str(history.seed)
    fields |= {
        "rules": changed_options(rules) if rules.name == "custom" else rules.name,
        "outcome": outcome,
        "score": _score(history),
        "time": round(attempt.clock.seconds, 1),
        "help": " ".join(dict.fromkeys((*(entry.help if entry else ()), *attempt.help))),
        "at": history.cursor,
        "moves": moves_text(history.line),
    }
    if outcome == "lost" and history.length:
        fields["winnable"] = solve(history.start, _NODES_PER_DEAL).winnable
    if is_aside:
        fields["aside"] = True
    return line_of(fields)


def step_lines(entry: GameEntry, attempt: GameAttempt, history: History) -> list[str]:
    """The steps from the game as it is written to the game as it is."""
    written, line = moves_in(entry.moves), history.line
    steps: list[object] = [kind for kind in attempt.help if kind not in entry.help]
    cursor = entry.cursor
    if written != line:
        # Only a move drops those after it, so the last is played again even if it is the same.
        most = min(len(written), len(line) - 1)
        shared = next((n for n in range(most) if written[n] is not line[n]), most)
        if cursor != shared:
            steps.append(shared)
        steps.append(moves_text(line[shared:]))
        cursor = len(line)
    seconds = attempt.clock.seconds
    if cursor != history.cursor or (not steps and abs(seconds - entry.seconds) >= 1):
        steps.append(history.cursor)
    return [line_of([step, int(seconds)]) for step in steps]


def _score(history: History) -> int:
    return history.state.score if outcome_of(history) == "unfinished" else history.end.score
