"""Lists a journal's costly choices and wrong answers as questions to practise."""

import itertools
from collections.abc import Iterator
from contextlib import suppress

from ..analysis.review import COSTLY
from ..engine.errors import IllegalMoveError
from ..teaching.past_choices import question_about
from ..teaching.questions import Question, in_round, question_key
from .answers import AnswerIndex, first_answers, question_in, seed_in
from .choices import authorships, choice_rows
from .facts import Fields
from .game_facts import GameRecord
from .scores import score_fact
from .store import JournalStore


def to_practise(store: JournalStore) -> Iterator[Question]:
    """The costly choices, then the questions answered wrongly, without any last answered rightly.

    Each is worked out as it is asked for. It is put in a round that has no answer yet, so that a
    quiz asks it afresh, and does not resume it as answered.
    """
    with store.contents() as contents:
        answers, records = first_answers(contents), contents.games.records()
        scores = [score_fact(contents, record) for record in records if record.is_row]
    wrong = (question_in(fields) for fields in answers if not fields["correct"])
    index, listed = AnswerIndex(answers), set()
    for asked in filter(None, itertools.chain(_costly_choices(records, scores), wrong)):
        key, given = question_key(asked), index.answers_to(asked)
        if key not in listed and not (given and given[-1]["correct"]):
            listed.add(key)
            rounds = [fields["round"] for fields in given if seed_in(fields) is None]
            yield in_round(asked, max(rounds, default=0) + 1)


def _costly_choices(
    records: list[GameRecord], scores: list[Fields | None]
) -> Iterator[Question | None]:
    """Those that the person made without help, worst first."""
    costly = [
        (given_up, authorship.record, move)
        for authorship, score in zip(authorships(records), scores, strict=True)
        for move, given_up in _costs(authorship.record, score)
        if given_up >= COSTLY and move >= authorship.inherited and not authorship.is_helped(move)
    ]
    for _, record, move in sorted(costly, key=lambda choice: -choice[0]):
        with suppress(IllegalMoveError):  # `journal.game` says what is wrong with such a game.
            yield question_about(record.history_to_score(), move)


def _costs(record: GameRecord, score: Fields | None) -> list[tuple[int, float]]:
    """Each choice's move and the chance that it gave up. A saved score spares working them out."""
    if score:
        return [(move, given_up) for move, given_up in score["choices"]]
    return [(row.move, row.given_up) for row in choice_rows([record])]
