"""Marks a class's hand-ins: their journals, their written answers and their choosers.

Each function takes the folder of hand-ins and returns rows for `pandas.DataFrame`. A file that
cannot be used gets a row that says why, and never stops the others. examples/marking.ipynb shows
them all.
"""

from .journals import hard_questions, mark_journals
from .notebooks import written_answers
from .samples import sample_hand_ins
from .spreadsheet import write_csv
from .tournament import tournament

__all__ = [
    "hard_questions",
    "mark_journals",
    "sample_hand_ins",
    "tournament",
    "write_csv",
    "written_answers",
]


def __dir__() -> list[str]:
    """So that `marking.<Tab>` offers the functions, and not the modules that hold them."""
    return __all__
