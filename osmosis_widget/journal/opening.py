"""Puts a journal's games on a table: the one in progress at the start, or a past one on request."""

from ..engine.errors import OsmosisError
from ..engine.game import Game, game_with
from ..engine.rules import Rules
from ..session.commentary.narration import arrival
from ..session.session import Session
from ..session.undo import TableState
from .facts import moves_text
from .game_facts import GameRecord
from .recorder import GameRecorder
from .resume import attempt_from, games_to_resume
from .store import JournalStore


def game_of(record: GameRecord) -> Game:
    """A game that goes on in this row. Raises IllegalMoveError if the file was edited."""
    attempt = attempt_from(record)
    game = game_with(attempt.history)
    Session.of(game, attempt)
    return game


def resumed_game(store: JournalStore, seed: int | None, rules: Rules | None) -> Game | None:
    """The game for a new table. If a table already has it, that same `Game`, so Undo survives."""
    with store.contents() as contents:
        records = games_to_resume(contents, seed, rules)
    for record in records:
        for follower in reversed(list(store.writer.followers)):
            if isinstance(follower, GameRecorder) and _is_on_table(record, follower.session):
                return follower.session.game
        try:
            return game_of(record)
        except OsmosisError as error:
            with store.contents() as contents:
                contents.games.note_unplayable(record, error)
    return None


def row_id(record: GameRecord, records_of_its_attempt: list[GameRecord]) -> str:
    """A name for a row of My games, which holds while the row gains moves."""
    return f"{records_of_its_attempt.index(record)} {record.game}"


def reopen(recorder: GameRecorder, wanted: str) -> None:
    """Put the row with this id on the recorder's table."""
    session = recorder.session
    with recorder.store.contents() as contents:
        records = contents.games.records_of(wanted.partition(" ")[2])
    record = next((each for each in records if row_id(each, records) == wanted), None)
    if record is None:
        raise OsmosisError("That game is no longer in the journal.")
    if not _is_on_table(record, session):
        attempt = attempt_from(record)
        session.go_to(TableState(attempt.history, attempt), undo_name="opening a past game")
    session.say(arrival("This is that game.", session.attempt.history))


def _is_on_table(record: GameRecord, session: Session) -> bool:
    attempt = session.attempt
    is_same_attempt = attempt.id == record.game and attempt.notes.help == record.notes.help
    return is_same_attempt and moves_text(attempt.history.line) == record.moves
