"""Marks a class's hand-ins: their journals, their written answers and their choosers.

Each function takes a folder or a zip of hand-ins, and returns rows for `pandas.DataFrame`. A file
that cannot be used is explained in its row, and never stops the others. Marks are in English.

`items` opens folders and zips, `pupils` says whose each is, and `hand_ins` reads their files.
"""

from .journals import hard_questions, mark_journals
from .marks import mark_class
from .notebooks import written_answers
from .samples import sample_hand_ins
from .spreadsheet import write_csv, write_xlsx
from .tournament import tournament

__all__ = [
    "hard_questions",
    "mark_class",
    "mark_journals",
    "sample_hand_ins",
    "tournament",
    "write_csv",
    "write_xlsx",
    "written_answers",
]


def __dir__() -> list[str]:
    """So that `marking.<Tab>` offers the functions, and not the modules that hold them."""
    return __all__
