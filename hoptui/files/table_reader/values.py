"""The rows of a table become numbers.

A row is the text of one line or one list, and a field is the text of one number in it. `is_list`
says that the table is in brackets. A `line` is a line number, for messages.
"""

import re
from contextlib import suppress

import numpy as np

from hoptui.base.errors import HoptuiError, brief
from hoptui.base.progress import report_progress
from hoptui.files.table_reader.table import FoundTable
from hoptui.model import Array
from hoptui.model.given import check_cells

LONGEST_TYPED_ROW = 1000  # Only a person puts a space after a sign, and people type short rows.

# A number or a fraction as it is written: -2, .5, 1e-3, 0.5f, 1/3 or nan.
_NUMERAL = re.compile(
    r"(?P<top>[-+]?(?:(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?|nan|inf))f?(?:/(?P<bottom>\d++\.?\d*+))?",
    re.IGNORECASE,
)
# A decimal comma in a field that is in quotes: "0,5".
_QUOTED_DECIMAL = re.compile(r'"([-+]?\d++),(\d++)"')
# What shows that commas part the fields, although a line has tabs or semicolons too:
# a comma before a space, a sign or a point, as in "0, 1", or a second comma, as in "0,1,2".
_PARTING_COMMA = re.compile(r",(?:\D|[^,;\t]*+,)")
# A field that is one number, with a space after its sign: "- 4".
_SPACED_SIGN = re.compile(r"(?:^|(?<=[,;\t]))( *+[-+]) ++(?=[\d./]++ *+(?:[,;\t]|$))")


def is_numeral(word: str) -> bool:
    """Tell whether a word is a number or a fraction, such as -2, 1e-3 or 1/3."""
    return _NUMERAL.fullmatch(word) is not None


def fields_of(row: str) -> list[str]:
    """Split a row that has no brackets. Where tabs or semicolons part it, a comma is a point."""
    if '"' in row:
        row = _QUOTED_DECIMAL.sub(r"\1.\2", row).replace('"', " ")
    has_other_separator = ";" in row or "\t" in row
    if has_other_separator and not _PARTING_COMMA.search(row):
        row = row.replace(",", ".")
    return _split(row)


def _split(row: str) -> list[str]:
    """Split a row at spaces, commas, semicolons and bars. "- 4" stays one field."""
    if len(row) <= LONGEST_TYPED_ROW:
        row = _SPACED_SIGN.sub(r"\1", row)
    return row.replace(",", " ").replace(";", " ").replace("|", " ").split()


def rows_of(table: FoundTable) -> list[Array]:
    """Return the numbers of each row. The rows may still differ in length."""
    rows: list[Array] = []
    for row, line in zip(table.rows, table.lines, strict=True):
        report_progress("Reading", len(rows) / len(table.rows))
        if _has_empty_field(row, table.is_list):
            raise HoptuiError(f"line {line} has an empty field. Write 0 where the number is zero.")
        fields = _split(row) if table.is_list else fields_of(row)
        if len(table.rows) > 2:
            check_cells(len(fields) - 1)  # One column may yet prove to be labels.
        rows.append(_numbers(fields, line))
    return rows


def _has_empty_field(row: str, is_list: bool) -> bool:
    """Tell whether two separators have nothing between them, as in "1,,2"."""
    separators = [mark for mark in ",;" if mark in row]
    if not separators:
        if is_list or "\t" not in row:  # In a list, a tab is only a space.
            return False
        separators = ["\t"]
    packed = row.replace(" ", "").replace('"', "")
    return any(mark + mark in packed for mark in separators)


def _numbers(fields: list[str], line: int) -> Array:
    """Return the values of the fields. Plain numbers take a fast way, and fractions a slow way."""
    with suppress(ValueError):
        return np.fromiter(map(float, fields), np.float64, len(fields))
    return np.array([_number(field, line) for field in fields])


def _number(field: str, line: int) -> float:
    """Return the value of a number or a fraction. Refuse anything else, and a division by 0."""
    numeral = _NUMERAL.fullmatch(field)
    if numeral:
        bottom = 1.0
        if numeral["bottom"]:
            bottom = float(numeral["bottom"])
        if bottom != 0:
            return float(numeral["top"]) / bottom
    raise HoptuiError(f"line {line}: '{brief(field)}' is not a number.")
