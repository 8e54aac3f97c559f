"""Reading weights and thresholds: a table, a nested list or .npy."""

import os
import re
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from hoptui.files.places import blaming, contents, expand, stamp_of
from hoptui.files.reader import decode
from hoptui.model import Array, HoptuiError, brief
from hoptui.model.given import Numbers, check_cells, check_list, check_square, real_array
from hoptui.model.progress import report

MOST_HEADINGS = 1000  # lines of text above the numbers
_THRESHOLDS = re.compile(r"^# thresholds:(.*)", re.MULTILINE)
_COMMENT = re.compile(r"[#%].*")
_DASHES = str.maketrans('−–"', "-- ")


def load_weights(path: str | os.PathLike[str]) -> Numbers:
    """Read a matrix, and any thresholds saved with it, for `Network.from_weights`."""
    return read_numbers(str(path), "weights")


def read_numbers(place: str, what: str) -> Numbers:
    """`what` is 'weights' or 'threshold'."""
    path = expand(place).absolute()
    with blaming(expand(place)):
        stamp = stamp_of([path])
        if path.suffix.lower() == ".npy":  # mapped, so that a wrong shape costs nothing
            numbers = _checked(what, _mapped(path), None)
        else:
            numbers = parse_numbers(decode(contents(path)), what)
    return Numbers(numbers.values, numbers.thresholds, str(path), stamp)


def parse_numbers(text: str, what: str) -> Numbers:
    saved = _THRESHOLDS.search(text) if what == "weights" else None
    thresholds = parse_numbers(saved[1], "threshold").values if saved else None
    rows: list[Array] = []
    labelled = headed = False
    for number, words in enumerate(_rows(_COMMENT.sub("", text).translate(_DASHES))):
        report("Reading")
        if number > MOST_HEADINGS and not rows:
            break
        if len(rows) > 1:
            check_cells(max(len(rows), len(words)) - 1)  # one may yet prove to be labels
        if len(rows) == 1 and labelled and len(words) > len(rows[0]) + 1:
            rows.clear()  # that was a title with a number in it
        labelled = _number(words[0]) is None
        try:
            rows.append(_row(words, len(rows) + 1))
        except _Heading:
            headed = len(words) > 1
    if not rows:
        raise HoptuiError(f"there are no numbers for the {what}.")
    return _checked(
        what, _without_numbering(rows, headed) if what == "weights" else rows, thresholds
    )


def is_matrix(path: Path) -> bool:
    """Whether a small file that is no set of patterns would do as weights."""
    with suppress(HoptuiError, OSError):
        if path.is_file() and (path.suffix == ".npy" or path.stat().st_size < 2**24):
            values = set(read_numbers(str(path), "weights").values[:50].flat)
            return len(values) > 2 or (min(values) < 0 and values != {-1, 1})
    return False


class _Heading(Exception):
    pass


def _mapped(path: Path) -> Any:
    try:
        return np.load(path, mmap_mode="r", allow_pickle=False)
    except (ValueError, EOFError):
        raise HoptuiError("this is not an array of numbers. Save it with numpy.save.") from None


def _rows(text: str) -> Any:
    """The words of each row."""
    if "[" in text:  # rows end at a bracket, or as MATLAB ends them
        inside = text[text.index("[") + 1 : text.rfind("]")]
        lines = re.split(r"\]" if "[" in inside else r"[;\n]", inside)
        return filter(None, (re.findall(r"[^\s,\[]+", line) for line in lines))
    lines = [line.strip(" ;") for line in text.strip().split("\n")]
    if len(lines) == 1:
        lines = lines[0].split(";")
    elif any(mark in lines[-1] for mark in ";\t") and not re.search(r",\s", lines[-1]):
        lines = [line.replace(",", ".") for line in lines]  # then a comma is a decimal point
    return filter(None, (re.findall(r"[^\s,;]+", line) for line in lines))


def _row(words: list[str], number: int) -> Array:
    """A row may begin with a label, and text may stand above the first."""
    with suppress(ValueError):
        return np.array(words, np.float64)
    values = [_number(word) for word in words]
    if values[0] is None and len(values) > 1 and values[1] is not None:
        del values[0], words[0]
    if None not in values:
        return np.array(values)
    if number == 1 and values[0] is None:
        raise _Heading
    raise HoptuiError(f"'{brief(words[values.index(None)])}' in row {number} is not a number.")


def _number(word: str) -> float | None:
    with suppress(ValueError, ZeroDivisionError, OverflowError):
        return float(Fraction(word) if "/" in word else word)
    return None


def _without_numbering(rows: list[Array], headed: bool) -> list[Array]:
    """Spreadsheets, pandas and R may number the columns, and then the rows too."""

    def counts_up(values: Any) -> bool:
        return values[0] in (0, 1) and bool((np.diff(values) == 1).all())

    if len(rows) > 2 and len(rows[0]) == len(rows) - 1 and counts_up(rows[0]):
        rows, headed = rows[1:], True
    if (
        headed
        and {len(row) for row in rows} == {len(rows) + 1}
        and counts_up([row[0] for row in rows])
    ):
        rows = [row[1:] for row in rows]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise HoptuiError(f"row {number} has {len(row)} numbers, but row 1 has {len(rows[0])}.")
    return rows


def _checked(what: str, values: Any, thresholds: Array | None) -> Numbers:
    if what != "weights":
        return Numbers(real_array("thresholds", values, check_list).ravel())
    weights = real_array("weights", values, check_square)
    if thresholds is not None and len(thresholds) != len(weights):
        raise HoptuiError(f"it has {len(thresholds)} thresholds for {len(weights)} cells.")
    return Numbers(weights, thresholds)
