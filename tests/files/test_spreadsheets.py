import csv
import io

from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from phrasehang.storage import csv_text, workbook_bytes


def read(text, separator):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


@settings(max_examples=300)
@given(st.lists(st.text('a;,=+-@" \t\r\n', max_size=6), min_size=1, max_size=3))
@example(["Ada", "a;=1+1;"])
@example(["Ada", 'a;"=1+1', "a\n=1+1"])
def test_no_cell_is_a_formula_under_any_separator(row):
    for separator in ",;\t":
        cells = [cell for found in read(csv_text([row]), separator) for cell in found]
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]


def test_ordinary_cells_are_as_they_were():
    row = ["one; two", "well-known", 'a "b", c', "a=b"]
    assert read(csv_text([[*row, -1]]), ",") == [[*row, "-1"]]


def test_a_workbook_keeps_text_as_text():
    row = ["=1+1", "{=1+1}", "a;=1+1;", "007", "https://example.org", "Zoë", 3, 0.5]
    (cells,) = load_workbook(io.BytesIO(workbook_bytes([[*row[:2], "", *row[2:]]]))).active
    assert [cell.value for cell in cells] == [*row[:2], None, *row[2:]]
    assert "".join(cell.data_type for cell in cells) == "ssnssssnn"
