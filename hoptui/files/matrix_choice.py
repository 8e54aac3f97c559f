"""Which table of a file is the weights, and which is the thresholds.

Stored patterns and a program's own lists are passed over. Other numbers are refused, since they
may be a part of the network.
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
    is_in_code: bool
    is_caption: bool  # It is one line of words and numbers, such as "Exam 3".

    @property
    def written(self) -> Array: ...

    def values(self) -> Array: ...


def choose_weights(tables: Sequence[Candidate]) -> Numbers:
    """Return the weights, and the thresholds if the file has any."""
    named_thresholds = [table for table in tables if _is_thresholds(table)]
    others = [table for table in tables if table not in named_thresholds]
    chosen = _the_matrix(others or tables)
    values = chosen.values()
    if values.ndim == 2 and values.shape[0] != values.shape[1]:
        rows, columns = values.shape
        problem = f"the weights must be a square matrix, not {rows:,} by {columns:,}"
        advice = ""
        if rows == 1 and chosen.is_in_code:
            advice = " Write all the rows in one list, as in [[0, 1], [1, 0]]."
        raise HoptuiError(f"{problem} ({chosen.where}).{advice}")
    weights = real_array("weights", values, check_square)
    if _may_be_memories(chosen.name, weights):
        raise HoptuiError(
            f"{chosen.where} looks like patterns: it has only 1 and -1, and it is not symmetric. "
            "If it holds weights, name it W."
        )
    for table in others:
        if table is not chosen:
            _check_unused(table, len(weights))
    if not named_thresholds:
        return Numbers(weights)
    thresholds = _as_list(_only(named_thresholds, "thresholds"))
    if len(thresholds) == 1:
        thresholds = real_array("thresholds", thresholds.repeat(len(weights)), check_list)
    if len(thresholds) != len(weights):
        raise HoptuiError(f"it has {len(thresholds)} thresholds for {len(weights)} cells.")
    return Numbers(weights, thresholds)


def choose_thresholds(tables: Sequence[Candidate]) -> Numbers:
    """Return the thresholds: the list that is named so, or else the only list."""
    named = [table for table in tables if _is_thresholds(table)]
    uncaptioned = [table for table in tables if not table.is_caption]
    chosen = _only(named or uncaptioned or tables, "thresholds")
    if "bias" in chosen.name.lower():
        _refuse_biases(chosen)
    return Numbers(_as_list(chosen))


def is_alone(tables: Sequence[Candidate]) -> bool:
    """Tell whether there is just one table, apart from thresholds and counts."""
    large = [table for table in tables if _size(table) > 2 and not _is_thresholds(table)]
    return len(large) == 1


def _is_thresholds(table: Candidate) -> bool:
    """A title such as "Network with thresholds" may stand above the weights too."""
    return names_thresholds(table.name) and not _is_square(table)


def _as_list(table: Candidate) -> Array:
    values = table.values()
    with located(table.where):
        return real_array("thresholds", values, check_list).ravel()


def _only(tables: Sequence[Candidate], what: str) -> Candidate:
    if len(tables) > 1:
        raise HoptuiError(
            f"{tables[0].where} and {tables[1].where} could both be the {what}. Keep only one."
        )
    return tables[0]


def _the_matrix(tables: Sequence[Candidate]) -> Candidate:
    squares = [table for table in tables if _is_square(table)]
    if not squares:
        return max(tables, key=_likeness_to_weights)  # Its fault is the one to report.
    named = [table for table in squares if names_weights(table.name)]
    graded = [table for table in squares if not _holds_cells(table.written)]
    chosen = _only(named or graded or squares, "weights")
    if names_patterns(chosen.name) and _holds_cells(chosen.written) and chosen.written.trace():
        raise HoptuiError(f"{chosen.where} holds patterns, and the file has no table of weights.")
    return chosen


def _may_be_memories(name: str, values: Array) -> bool:
    """A program may keep three memories of three cells under a name such as T."""
    if not name.isidentifier() or names_weights(name):
        return False
    return bool((abs(values) == 1).all() and (values != values.T).any())


def _likeness_to_weights(table: Candidate) -> tuple[bool, bool, int]:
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
    return _size(table) >= 4 and table.written.shape == (len(table.written),) * 2


def _holds_cells(values: Array) -> bool:
    """Tell whether the numbers are all 1 and -1, or all 1 and 0."""
    return bool((abs(values) == 1).all() or np.isin(values, (0, 1)).all())


def _check_unused(table: Candidate, cells: int) -> None:
    """Refuse a table that is not used, unless it is plainly no part of the network."""
    is_named = names_weights(table.name) and not table.is_caption
    if table.is_in_code and not is_named and _size(table) == 0:
        return
    values = table.written
    has_one_for_each_cell = values.size == cells
    if names_biases(table.name) and (has_one_for_each_cell or "bias" in table.name.lower()):
        _refuse_biases(table)
        return
    are_patterns = _holds_cells(values) and values.size % cells == 0 and _may_be_patterns(table)
    are_column_names = table.is_caption and counts_up(values.flat)
    if are_patterns or are_column_names:
        return
    if table.is_in_code or table.is_caption:
        may_be_weights = _is_square(table) or (is_named and values.size > 1)
        if may_be_weights or has_one_for_each_cell or names_factor(table.name):
            raise _unused(table)
    elif not _are_counts(values, cells):
        raise _unused(table)


def _may_be_patterns(table: Candidate) -> bool:
    """One row with no name may as well be thresholds."""
    return bool(table.name) or min(table.written.shape) > 1


def _are_counts(values: Array, cells: int) -> bool:
    """A line such as "3" or "3 3" counts the cells, and perhaps the patterns."""
    numbers = values.ravel().tolist()
    return len(numbers) <= 2 and cells in numbers and bool((values == values.round()).all())


def _refuse_biases(table: Candidate) -> None:
    if table.written.any():
        raise HoptuiError(
            f"{table.where} holds biases, but hoptui takes thresholds. "
            "Change the sign of each bias, and name the list 'thresholds'."
        )


def _unused(table: Candidate) -> HoptuiError:
    return HoptuiError(
        f"{table.where} has {counted(table.written.size, 'number')} that hoptui cannot place. "
        "Put 'thresholds:' before thresholds, and remove what is no part of the network."
    )
