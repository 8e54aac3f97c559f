"""Which table of a file is the weights, and which is the thresholds.

Stored patterns and a program's own lists are passed over. Other numbers are refused, since they
may be a part of the network.

A table's `written` numbers are as they stand in the file, and its `values()` have any sign, factor
or transpose applied. A caption is one line of words and numbers, such as "Exam 3". A table "holds
cells" if it has only 1 and -1, or only 1 and 0. A parameter `cells` is the number of cells in the
network.
"""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from hoptui.base.errors import HoptuiError, counted, located
from hoptui.files.table_reader.margins import counts_up
from hoptui.files.table_reader.names import (
    names_biases,
    names_factor,
    names_patterns,
    names_thresholds,
    names_weights,
)
from hoptui.model import Array
from hoptui.model.given import Numbers, check_list, check_square, real_array


class Candidate(Protocol):
    """A table of a text, or an array of an .npz file."""

    name: str
    where: str  # "line 4" or "the array W".
    is_in_code: bool  # It is a list in brackets, or an array.
    is_caption: bool  # It is one line of words and numbers, such as "Exam 3".

    @property
    def written(self) -> Array:
        """Return the numbers as they are written."""

    def values(self) -> Array:
        """Return the numbers after any sign, factor or transpose."""


def choose_weights(tables: Sequence[Candidate]) -> Numbers:
    """Return the weights, and the thresholds if the file has any."""
    named_thresholds = [table for table in tables if _is_thresholds(table)]
    others = [table for table in tables if table not in named_thresholds]
    candidates: Sequence[Candidate] = others
    if not others:
        candidates = tables
    chosen = _the_matrix(candidates)
    weights = _as_weights(chosen)
    for table in others:
        if table is not chosen:
            _check_unused(table, len(weights))
    if not named_thresholds:
        return Numbers(weights)
    thresholds = _as_list(_only(named_thresholds, "thresholds"))
    if len(thresholds) == 1:  # One threshold stands for that of every cell.
        thresholds = real_array("thresholds", thresholds.repeat(len(weights)), check_list)
    if len(thresholds) != len(weights):
        raise HoptuiError(f"it has {len(thresholds)} thresholds for {len(weights)} cells.")
    return Numbers(weights, thresholds)


def _as_weights(table: Candidate) -> Array:
    """Return a table's values. Refuse a table that is not square, or that looks like patterns."""
    values = table.values()
    if values.ndim == 2 and values.shape[0] != values.shape[1]:
        rows, columns = values.shape
        problem = f"the weights must be a square matrix, not {rows:,} by {columns:,}"
        advice = ""
        if rows == 1 and table.is_in_code:
            advice = " Write all the rows in one list, as in [[0, 1], [1, 0]]."
        raise HoptuiError(f"{problem} ({table.where}).{advice}")
    weights = real_array("weights", values, check_square)
    if _may_be_memories(table.name, weights):
        raise HoptuiError(
            f"{table.where} looks like patterns: it has only 1 and -1, and it is not symmetric. "
            "If it holds weights, name it W."
        )
    return weights


def choose_thresholds(tables: Sequence[Candidate]) -> Numbers:
    """Return the thresholds: the list that is named so, or else the only list."""
    candidates = [table for table in tables if _is_thresholds(table)]
    if not candidates:
        candidates = [table for table in tables if not table.is_caption]
    if not candidates:
        candidates = list(tables)
    chosen = _only(candidates, "thresholds")
    if "bias" in chosen.name.lower():
        _refuse_biases(chosen)
    return Numbers(_as_list(chosen))


def is_alone(tables: Sequence[Candidate]) -> bool:
    """Tell whether there is just one table, apart from thresholds and counts."""
    large = [table for table in tables if _size(table) > 2 and not _is_thresholds(table)]
    return len(large) == 1


def _is_thresholds(table: Candidate) -> bool:
    """Tell whether a table is named as thresholds, and is not a square.

    A title such as "Network with thresholds" may stand above the weights too.
    """
    return names_thresholds(table.name) and not _is_square(table)


def _as_list(table: Candidate) -> Array:
    """Return the values of a table as a flat list of thresholds."""
    values = table.values()
    with located(table.where):
        return real_array("thresholds", values, check_list).ravel()


def _only(tables: Sequence[Candidate], what: str) -> Candidate:
    """Return the only table that could be `what`. Refuse a file that has several."""
    if len(tables) > 1:
        raise HoptuiError(
            f"{tables[0].where} and {tables[1].where} could both be the {what}. Keep only one."
        )
    return tables[0]


def _the_matrix(tables: Sequence[Candidate]) -> Candidate:
    """Return the table that is meant as the weights.

    That is the square that is named so, or else the square that has other values than cells have,
    or else the only square.
    """
    squares = [table for table in tables if _is_square(table)]
    if not squares:
        return max(tables, key=_likeness_to_weights)  # Its fault is the one to report.
    candidates = [table for table in squares if names_weights(table.name)]
    if not candidates:
        candidates = [table for table in squares if not _holds_cells(table.written)]
    if not candidates:
        candidates = squares
    chosen = _only(candidates, "weights")
    if _is_square_of_patterns(chosen):
        raise HoptuiError(f"{chosen.where} holds patterns, and the file has no table of weights.")
    return chosen


def _is_square_of_patterns(table: Candidate) -> bool:
    """Tell whether a square is named as patterns, holds cells, and has a trace other than 0.

    The trace is the sum of the diagonal, which is usually 0 in a matrix of weights.
    """
    if not names_patterns(table.name):
        return False
    return _holds_cells(table.written) and table.written.trace() != 0


def _may_be_memories(name: str, values: Array) -> bool:
    """Tell whether a square of 1 and -1 may be memories, because it is not symmetric.

    A program may keep three memories of three cells under a name such as T.
    """
    if not name.isidentifier() or names_weights(name):
        return False
    if not (abs(values) == 1).all():
        return False
    return bool((values != values.T).any())


def _likeness_to_weights(table: Candidate) -> tuple[bool, bool, int]:
    """Return a sort key that is highest for the table most likely meant as the weights.

    Its parts say that the table is no caption, that it is unreadable or is named as weights, and
    how many numbers it has.
    """
    size = _size(table)
    is_faulty = size == 0
    return not table.is_caption, is_faulty or names_weights(table.name), size


def _size(table: Candidate) -> int:
    """Return how many numbers a table has, or 0 if they cannot be read."""
    try:
        return table.written.size
    except HoptuiError:
        return 0


def _is_square(table: Candidate) -> bool:
    """Tell whether a table can be read, and is a square of 2 by 2 or more."""
    if _size(table) < 4:
        return False
    side = len(table.written)
    return table.written.shape == (side, side)


def _holds_cells(values: Array) -> bool:
    """Tell whether the numbers are all 1 and -1, or all 1 and 0."""
    return bool((abs(values) == 1).all() or np.isin(values, (0, 1)).all())


def _check_unused(table: Candidate, cells: int) -> None:
    """Refuse a table that is not used, unless it is plainly no part of a network of `cells`."""
    if _is_a_programs_own_list(table):
        return
    values = table.written
    if _are_biases(table, cells):
        _refuse_biases(table)
        return
    if _are_patterns(table, cells):
        return
    are_column_names = table.is_caption and counts_up(values.flat)
    if are_column_names:
        return
    if table.is_in_code or table.is_caption:
        if _may_belong_to_network(table, cells):
            raise _unused(table)
    elif not _are_counts(values, cells):
        raise _unused(table)


def _is_named_as_weights(table: Candidate) -> bool:
    """Tell whether a table's name means weights. A caption such as "Weights 3" does not count."""
    return names_weights(table.name) and not table.is_caption


def _is_a_programs_own_list(table: Candidate) -> bool:
    """Tell whether a list in a program is no table of numbers, and is not named as the weights."""
    if not table.is_in_code:
        return False
    if _is_named_as_weights(table):
        return False
    return _size(table) == 0


def _are_biases(table: Candidate, cells: int) -> bool:
    """Tell whether a table is named "bias", or is named "b" and has a number for each cell."""
    if not names_biases(table.name):
        return False
    return "bias" in table.name.lower() or table.written.size == cells


def _may_belong_to_network(table: Candidate, cells: int) -> bool:
    """Tell whether a list or a caption may be more weights, thresholds or a factor."""
    if _is_square(table):
        return True
    size = table.written.size
    if size == cells:
        return True
    if _is_named_as_weights(table) and size > 1:
        return True
    return names_factor(table.name)


def _are_patterns(table: Candidate, cells: int) -> bool:
    """Tell whether a table holds whole patterns for a network of `cells`."""
    values = table.written
    if not _holds_cells(values):
        return False
    if values.size % cells != 0:
        return False
    if table.name:
        return True
    return bool(min(values.shape) > 1)  # One row with no name may as well be thresholds.


def _are_counts(values: Array, cells: int) -> bool:
    """Tell whether a line such as "3" or "3 2" counts the cells, and perhaps the patterns."""
    if values.size > 2:
        return False
    are_whole = bool((values == values.round()).all())
    return are_whole and cells in values.ravel().tolist()


def _refuse_biases(table: Candidate) -> None:
    """Refuse a table of biases, unless they are all 0."""
    if table.written.any():
        raise HoptuiError(
            f"{table.where} holds biases, but hoptui takes thresholds. "
            "Change the sign of each bias, and name the list 'thresholds'."
        )


def _unused(table: Candidate) -> HoptuiError:
    """Return the error for a table that may be a part of the network, but has no clear role."""
    return HoptuiError(
        f"{table.where} has {counted(table.written.size, 'number')} that hoptui cannot place. "
        "Put 'thresholds:' before thresholds, and remove what is no part of the network."
    )
