"""write_xlsx, read back by another library."""

import subprocess
import sys
from datetime import UTC, datetime
from typing import NamedTuple

import openpyxl
import pytest

from osmosis_widget import Card, marking


class Row(NamedTuple):
    value: object


def cells_written(values, path):
    marking.write_xlsx(map(Row, values), path)
    return [cell for (cell,) in openpyxl.load_workbook(path).active.iter_rows()]


def test_text_stays_text(tmp_path):
    texts = ["=1+1", "{=A1}", "+1", "@a", "007", "a; =1", "https://a.example", "Zoë\n♥", "<r>a</r>"]
    cells = cells_written(texts, tmp_path / "a.xlsx")
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in cells] == [
        (text, "s", None) for text in ["value", *texts]
    ]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (7, 7),
        (0.25, 0.25),
        (True, True),
        (None, None),
        (10**20 - 1, "9" * 20),
        (float("inf"), "inf"),
        ((Card("7H"), "draw"), "7H draw"),
        (datetime(2026, 1, 2, 3, 4, tzinfo=UTC), datetime(2026, 1, 2, 3, 4)),
        ("a\0\ud800", "a\ufffd\ufffd"),
        pytest.param("a" * 40_000, "a" * 32_766 + "…", id="long"),
    ],
)
def test_any_value_of_a_row_fits_a_cell(value, expected, tmp_path):
    written = cells_written([value], tmp_path / "a.xlsx")[1].value
    assert (written, type(written)) == (expected, type(expected))


def test_a_row_is_tall_enough_for_its_wrapped_text(tmp_path):
    _, short, long = cells_written(["a", "a\n" + "word " * 25], tmp_path / "a.xlsx")
    heights = [cell.parent.row_dimensions[cell.row].height or 15 for cell in (short, long)]
    assert heights == [15, 60]


def test_no_rows_give_an_empty_workbook(tmp_path):
    assert cells_written([], tmp_path / "a.xlsx") == []


def test_the_library_is_loaded_only_to_write():
    script = "import sys; from osmosis_widget import marking; sys.exit('xlsxwriter' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
