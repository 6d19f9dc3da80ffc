import csv
import io

import pytest
from reports.test_reports import results

from brownout.reports.formats import FORMATS


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_no_cell_is_a_formula_however_a_spreadsheet_splits_it(delimiter):
    text = FORMATS["csv"](results("-", scenario=" +1", reason='=1;=2;"-3\t@4\n=5'))
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert "=5" in "".join(cells)
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_markdown_makes_no_link():
    text = FORMATS["markdown"](results("E", reason="www.example.com http://example.com"))
    assert r"www\.example.com http\://example.com" in text
