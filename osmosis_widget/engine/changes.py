"""What one call did to a game: in full for its session, and in brief for scripts."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from .cards import Move
from .history import History

ChangeKind = Literal["play", "undo", "redo", "jump", "deal", "restore"]


class Transition(NamedTuple):
    """One call that changed a game, with the histories before and after, hidden cards included."""

    kind: ChangeKind
    before: History
    after: History


@dataclass(frozen=True)
class Change:
    """What one call did to a game. `moves` is always in the order in which they were played.

    kind       made by                   moves
    "play"     play, turn_stock          those played
    "undo"     undo                      those taken back
    "redo"     redo                      those played again
    "jump"     goto, restart             those between the two positions, in either direction
    "deal"     new_deal                  none
    "restore"  restore                   those that lead to the restored position

    `previous_cursor` is what `game.cursor` was before, which tells which way a jump went.
    """

    kind: ChangeKind
    moves: list[Move]
    previous_cursor: int


def summary_of(transition: Transition) -> Change:
    kind, before, after = transition
    if before is after and kind == "deal":
        # The game was made with this history: by dealing, or else by copying or loading.
        return Change("restore" if after.length else "deal", after.moves, 0)
    if kind in ("deal", "restore"):
        return Change(kind, after.moves, before.cursor)
    earlier, later = (before, after) if before.cursor <= after.cursor else (after, before)
    moves = [move for move, _ in later.entries[earlier.cursor : later.cursor]]
    return Change(kind, moves, before.cursor)
