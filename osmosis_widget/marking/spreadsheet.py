"""Writes rows as a workbook or a CSV file, in which every text stays text."""

import csv
import io
import math
import textwrap
from collections.abc import Iterable
from datetime import datetime
from numbers import Integral, Real
from typing import Any, NamedTuple

from ..analysis.extras import from_extra
from ..engine.checks import checks_keywords, quoted
from ..engine.display.marks import printable
from ..engine.errors import OsmosisError
from ..engine.formats.files import FilePath, as_path, write_file

#: Excel's limits. It rounds a longer number, such as a seed.
_LONGEST_TEXT, _LARGEST_WHOLE, _MOST_ROWS = 32_767, 10**15 - 1, 1_048_575
#: In characters. Longer text is wrapped.
_WIDEST_COLUMN = 50
#: The room that a heading's filter button takes.
_BUTTON_WIDTH = 4
#: In points. The second is Excel's limit.
_LINE_HEIGHT, _TALLEST_ROW = 15, 409


@checks_keywords
def write_xlsx(rows: Iterable[NamedTuple], path: FilePath) -> None:
    """Write rows as a workbook, under their field names. No text in it can become a formula."""
    target, table = as_path(path), [list(map(_cell_value, line)) for line in _table_of(rows)]
    if len(table) - 1 > _MOST_ROWS:
        raise OsmosisError(f"There are more rows than a workbook's limit of {_MOST_ROWS:,}.")
    content = io.BytesIO()
    options = {"in_memory": True, "remove_timezone": True}
    with from_extra("xlsxwriter", "write_xlsx").Workbook(content, options) as workbook:
        if table:
            _fill(workbook, table)
    write_file(target, content.getvalue())


@checks_keywords
def write_csv(rows: Iterable[NamedTuple], path: FilePath) -> None:
    """Write rows with commas between the fields, under a line of their field names.

    Text that does not start with a letter gets an apostrophe in front. Without it, a spreadsheet
    would run a file name such as `=1+1` as a formula, and turn `007` into 7.
    """
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_kept_as_text, line) for line in _table_of(rows))
    # Excel needs the byte order mark to read names as UTF-8.
    write_file(as_path(path), text.getvalue().encode("utf-8-sig"))


def _table_of(rows: Iterable[NamedTuple]) -> list[tuple[object, ...]]:
    """The field names and then the rows, or nothing if there is no row."""
    given = list(rows) if isinstance(rows, Iterable) else [rows]
    for row in given:
        if not hasattr(row, "_fields"):
            raise OsmosisError(
                f"rows must be as a function of marking returns them, not {type(rows).__name__} "
                f"with {quoted(row)} in it."
            )
    return [given[0]._fields, *given] if given else []


def _kept_as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value and not value[0].isalpha() else value


def _cell_value(value: Any) -> object:
    """The value as one of the few types that a cell can hold. None leaves the cell empty."""
    if value is None or isinstance(value, bool | datetime):
        return value
    if isinstance(value, Integral):
        return int(value) if abs(int(value)) <= _LARGEST_WHOLE else str(value)
    if isinstance(value, Real) and math.isfinite(value):
        return float(value)
    text = printable(" ".join(map(str, value)) if isinstance(value, tuple) else str(value))
    return f"{text[: _LONGEST_TEXT - 1]}…" if len(text) > _LONGEST_TEXT else text or None


def _fill(workbook: Any, table: list[list[object]]) -> None:
    sheet = workbook.add_worksheet()
    heading = workbook.add_format({"bold": True, "bottom": 1, "bg_color": "#E8EEE8"})
    # Numbers are on the left too, under their headings.
    look = {"align": "left", "valign": "top", "text_wrap": True}
    plain = workbook.add_format(look)
    dated = workbook.add_format(look | {"num_format": "yyyy-mm-dd hh:mm"})
    for number, line in enumerate(table):
        # LibreOffice does not make room for wrapped text by itself.
        sheet.set_row(number, min(_LINE_HEIGHT * max(map(_lines_in, line)), _TALLEST_ROW))
        for column, value in enumerate(line):
            # `write` would take text that starts with = for a formula.
            write = sheet.write_string if isinstance(value, str) else sheet.write
            style = heading if not number else dated if isinstance(value, datetime) else plain
            write(number, column, value, style)
    for column, values in enumerate(zip(*table, strict=False)):
        width = max(len(str(value)) for value in values) + _BUTTON_WIDTH
        sheet.set_column(column, column, min(width, _WIDEST_COLUMN))
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(table) - 1, len(table[0]) - 1)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)


def _lines_in(value: object) -> int:
    """About how many lines a value takes in the widest column."""
    paragraphs = str(value).split("\n")
    return sum(len(textwrap.wrap(each, _WIDEST_COLUMN - _BUTTON_WIDTH)) or 1 for each in paragraphs)
