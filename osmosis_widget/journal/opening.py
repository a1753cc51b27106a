"""Puts a journal's games on a table: the one in progress at the start, or a past one on request."""

from contextlib import suppress

from ..engine.errors import OsmosisError
from ..engine.game import Game, game_with
from ..engine.language import _
from ..engine.rules import Rules
from ..session.commentary.narration import arrival
from ..session.session import Session
from ..session.undo import TableState
from .contents import Contents
from .facts import moves_text
from .game_facts import AttemptRecord
from .recorder import GameRecorder
from .resume import attempt_from, games_to_resume
from .store import JournalStore


def game_of(record: AttemptRecord) -> Game:
    """A game that goes on in this row. Raises IllegalMoveError if the file was edited."""
    attempt = attempt_from(record)
    game = game_with(attempt.history)
    Session.of(game, attempt)
    return game


def resumed_game(store: JournalStore, seed: int | None, rules: Rules | None) -> Game | None:
    """The game for a new table. If a table already has it, that same `Game`, so Undo survives."""
    for record in games_to_resume(store.contents, seed, rules):
        for follower in reversed(list(store.writer.followers)):
            if isinstance(follower, GameRecorder) and _is_on_table(record, follower.session):
                return follower.session.game
        # `problems_in` reports a game whose moves have been edited into illegal ones.
        with suppress(OsmosisError):
            return game_of(record)
    return None


def row_id(contents: Contents, record: AttemptRecord) -> str:
    """A name for a row of My games, which holds while the row gains moves."""
    return f"{contents.records_of(record.attempt_id).index(record)} {record.attempt_id}"


def reopen(recorder: GameRecorder, wanted: str) -> None:
    """Put the row with this id on the recorder's table. A finished game is shown at its end."""
    session, contents = recorder.session, recorder.store.contents
    records = contents.records_of(wanted.partition(" ")[2])
    record = next((each for each in records if row_id(contents, each) == wanted), None)
    if record is None:
        raise OsmosisError(_("That game is no longer in the journal."))
    is_on_table = _is_on_table(record, session)
    attempt = session.attempt if is_on_table else attempt_from(record)
    history, is_over = attempt.history, attempt.outcome != "unfinished"
    target = history.at(history.length) if is_over else history
    if not is_on_table or target.cursor != history.cursor:
        session.go_to(TableState(target, attempt), undo_name="other_game")
    # With no message, the table says how a game ended and how it was played, as it did then.
    session.message = None
    session.say(None if is_over else arrival(_("This is that game."), target))


def _is_on_table(record: AttemptRecord, session: Session) -> bool:
    attempt = session.attempt
    is_same_attempt = attempt.id == record.attempt_id and attempt.notes.help == record.notes.help
    return is_same_attempt and moves_text(attempt.history.line) == record.moves
