"""Lists a journal's costly choices and wrong answers as questions to practise."""

import functools
import itertools
from collections.abc import Iterator
from contextlib import suppress

from ..analysis.review import COSTLY
from ..engine.errors import IllegalMoveError
from ..teaching.past_choices import question_about
from ..teaching.questions import Question, in_round, question_key
from .answers import answers_by_question, first_answers, question_in, seed_in
from .choices import choices_of, lines_of_rows
from .contents import Contents
from .game_facts import AttemptRecord
from .ratings import rating_fact
from .store import JournalStore


def to_practise(store: JournalStore) -> Iterator[Question]:
    """The costly choices, then the questions answered wrongly, without any last answered rightly.

    Each is worked out as it is asked for. It is put in a round that has no answer yet, so that a
    quiz asks it afresh, and does not resume it as answered.
    """
    contents = store.contents
    answers = first_answers(contents)
    wrong = (question_in(fields) for fields in answers if not fields["correct"])
    by_question, listed = answers_by_question(answers), set()
    for asked in filter(None, itertools.chain(_costly_choices(contents), wrong)):
        key = question_key(asked)
        given = by_question.get(key, [])
        if key not in listed and not (given and given[-1]["correct"]):
            listed.add(key)
            rounds = [fields["round"] for fields in given if seed_in(fields) is None]
            yield in_round(asked, max(rounds, default=0) + 1)


def _costly_choices(contents: Contents) -> Iterator[Question | None]:
    """Those that the person made without help, worst first."""
    costly = [
        (given_up, line.record, move)
        for line in itertools.chain(*lines_of_rows(contents))
        if line.unaided
        for move, given_up in _costs(contents, line.record)
        if given_up >= COSTLY and line.counts(move)
    ]
    for _, record, move in sorted(costly, key=lambda choice: -choice[0]):
        with suppress(IllegalMoveError):  # `journal.game` says what is wrong with such a game.
            yield _question_at(record, move)


# Puzzles go through the mistakes again for each new question.
@functools.lru_cache(maxsize=1024)
def _question_at(record: AttemptRecord, move: int) -> Question | None:
    return question_about(record.whole_history(), move)


def _costs(contents: Contents, record: AttemptRecord) -> list[tuple[int, float]]:
    """Each choice's move and the chance that it gave up. A saved rating spares working them out."""
    if rating := rating_fact(contents, record):
        return [(move, given_up) for move, given_up in rating["choices"]]
    return [(choice.move, choice.given_up) for choice in choices_of(record)]
