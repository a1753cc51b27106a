"""Reads one person's journals as one, from their bytes, as marking has them."""

from collections.abc import Mapping

from ..engine.errors import RecordError
from .contents import Contents
from .file import text_of
from .problems import problems_in
from .reading import START_LENGTH, looks_like_a_journal, read_journal
from .rows import JournalRows


def is_journal(content: bytes) -> bool:
    """Whether a file starts as a journal does. It may still be too new, or damaged."""
    return looks_like_a_journal(text_of(content[:START_LENGTH]))


class JoinedJournal(JournalRows):
    """The rows of these files together, given by name. Nothing is ever written.

    Raises RecordError for a file that is not a journal, or is a newer release's.
    """

    def __init__(self, files: Mapping[str, bytes]) -> None:
        texts = {name: text_of(content) for name, content in files.items()}
        #: A sentence for each damaged line or game, in whichever file.
        self.problems: list[str] = []
        self._joined = Contents()
        for name, text in texts.items():
            try:
                facts, damage, _preamble = read_journal(text)
            except RecordError as error:
                raise RecordError(f"{name}: {error}") from None
            self._joined = Contents().with_facts(facts)
            self.problems += problems_in(self._joined, damage)
        # Only in one text is an older copy of a format 1 journal recognised as such.
        if len(texts) > 1:
            self._joined = Contents().with_facts(read_journal("\n".join(texts.values())).facts)

    @property
    def games_won(self) -> int:
        """The deals that the person's own tally counts as won."""
        return self._joined.tally.won

    @property
    def games_finished(self) -> int:
        """The deals in that tally that were played to the end, each counted once."""
        results = (record.result for record in self._joined.rows)
        return len(
            {each.deal for each in results if each.is_counted and each.outcome != "unfinished"}
        )

    @property
    def record_ids(self) -> frozenset[str]:
        """A name for each game, answer and visit to a lesson, which any copy of it has too.

        A game's is random. Two people can get one of the others by doing the same at one moment.
        """
        contents = self._joined
        return frozenset(
            [f"game {record.attempt_id}" for record in contents.rows]
            + [f"answer {each['stamp']} {each['number']}" for each in contents.facts("answer")]
            + [f"lesson {each['stamp']} {each['lesson']}" for each in contents.facts("lesson")]
        )

    def _contents(self) -> Contents:
        return self._joined
