"""What a table of numbers has besides its values: a count above it, and numbered margins.

`rows` has a flat array of numbers for each row of the table, and they may differ in length. A
margin is a first row or a first column that only numbers the others. A table's `heading` is the
nearest line of text above it, and its `labels` are the words before each row.
"""

import re
from collections.abc import Iterable

import numpy as np

from hoptui.base.errors import HoptuiError, counted
from hoptui.files.table_reader.table import FoundTable
from hoptui.files.table_reader.values import fields_of
from hoptui.model import Array

# The number at the end of a column's name: the 2 of "V2".
_NUMBER_IN_NAME = re.compile(r"\d{1,9}\Z")
# The column names of a list of connections: "from,to,weight" or "i j w".
_EDGE_NAMES = re.compile(r"\W*+(?:from|source|i|row)\W++(?:to|target|dst|j|col\w*+)\W++\w++\W*+")


def counts_up(numbers: Iterable[float]) -> bool:
    """Tell whether these are 0, 1, 2 and so on, or 1, 2, 3 and so on."""
    given = list(numbers)
    return given in (list(range(len(given))), list(range(1, len(given) + 1)))


def as_array(table: FoundTable, rows: list[Array]) -> Array:
    """Return the rows as one array, without a count above them or the numbers of the margins."""
    if _EDGE_NAMES.fullmatch(table.heading.lower()):
        raise HoptuiError(
            f"line {table.line}: this is a list of connections. Write the whole matrix instead."
        )
    lines = table.lines
    if not table.is_list:
        if _is_count(rows[0], rows[1:]):
            rows = rows[1:]
        rows = _without_numbering(table, rows)
        lines = lines[-len(rows) :]
    for row, line in zip(rows, lines, strict=True):
        if len(row) != len(rows[0]):
            raise _unequal(len(row), line, len(rows[0]), lines[0])
    return np.array(rows)


def _unequal(count: int, line: int, first_count: int, first_line: int) -> HoptuiError:
    """Return the error for a row whose length differs from that of the first row.

    The row on `line` has `count` numbers, and the first row, on `first_line`, has `first_count`.
    """
    numbers = counted(count, "number")
    if line == first_line:
        return HoptuiError(f"line {line}: one row has {numbers}, but the first has {first_count}.")
    return HoptuiError(f"line {line} has {numbers}, but line {first_line} has {first_count}.")


def _is_count(first: Array, rest: list[Array]) -> bool:
    """Tell whether the first line is N, or N and N, above a square of N rows.

    `first` is the numbers on that line, and `rest` is the rows under it.
    """
    size = len(rest)
    if len(first) > 2:
        return False
    is_above_square = size >= 2 and len(rest[0]) == size
    if not is_above_square:
        return False
    if len(first) == size:  # "2 2" above two rows could be a third row.
        return bool((first == 2).all())
    return size in first.tolist() and all(number.is_integer() for number in first.tolist())


def _without_numbering(table: FoundTable, rows: list[Array]) -> list[Array]:
    """Remove the numbers that spreadsheets, pandas and R give to the columns and to the rows."""
    has_names = _has_column_names(table, len(rows))
    if _first_row_numbers_columns(rows):
        rows = rows[1:]
        has_names = True
    # The rows are numbered only if the columns are named or numbered too.
    if has_names and _first_column_numbers_rows(rows):
        return [row[1:] for row in rows]
    return rows


def _first_row_numbers_columns(rows: list[Array]) -> bool:
    """Tell whether the first row counts up, with a number for each of the rows under it."""
    size = len(rows) - 1
    if size < 2:
        return False
    return len(rows[0]) == size and counts_up(rows[0])


def _first_column_numbers_rows(rows: list[Array]) -> bool:
    """Tell whether the rows are a square with one more column, which counts up."""
    if len(rows) < 2:
        return False
    widths = {len(row) for row in rows}
    if widths != {len(rows) + 1}:
        return False
    return counts_up(row[0] for row in rows)


def _has_column_names(table: FoundTable, size: int) -> bool:
    """Tell whether the text round a table shows that it has `size` columns of values."""
    if len(set(table.labels)) == 1 and table.labels[0]:  # The rows are "cell 1", "cell 2"...
        return True
    names = fields_of(table.heading)
    if len(names) == size and not table.heading.startswith("#"):
        is_indented = not table.heading[0].isalnum()
        if is_indented or all(len(name) < 4 for name in names):
            return True
    endings = [_NUMBER_IN_NAME.search(name) for name in names[-size:]]
    numbers = [int(ending[0]) for ending in endings if ending]
    return len(numbers) == size and counts_up(numbers)
