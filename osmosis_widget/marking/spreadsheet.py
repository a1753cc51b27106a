"""Writes rows as a CSV file that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable
from typing import NamedTuple

from ..engine.checks import checks_keywords, quoted
from ..engine.errors import OsmosisError
from ..engine.formats.files import FilePath, as_path, write_file


@checks_keywords
def write_csv(rows: Iterable[NamedTuple], path: FilePath) -> None:
    """Write rows under a line of their field names, keeping every text as text.

    Text that does not start with a letter gets an apostrophe in front. Without it, a spreadsheet
    would run a file name such as `=1+1` as a formula, and turn `007` into 7.
    """
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for number, row in enumerate(rows):
        if not hasattr(row, "_fields"):
            raise OsmosisError(
                f"rows must be as a function of marking returns them, not {type(rows).__name__} "
                f"with {quoted(row)} in it."
            )
        if not number:
            writer.writerow(row._fields)
        writer.writerow(map(_kept_as_text, row))
    # Excel needs the byte order mark to read names as UTF-8.
    write_file(as_path(path), text.getvalue().encode("utf-8-sig"))


def _kept_as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value and not value[0].isalpha() else value
