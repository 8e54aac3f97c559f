"""Reading weights and thresholds, from a text or from NumPy's files.

A file may hold several tables. This module finds them, and `matrix_choice.py` chooses among them.
`what` is always "weights" or "threshold", and says which of the two the user asked for.

The result is a `Numbers`. Its `values` are an (N, N) matrix of weights, or a flat list of
thresholds. Its `thresholds` are those that were found beside weights, or else None.
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from hoptui.base.errors import HoptuiError, brief
from hoptui.files.formats.arrays import ARRAY_STARTS, named_arrays
from hoptui.files.formats.foreign import refuse_foreign
from hoptui.files.matrix_choice import Candidate, choose_thresholds, choose_weights, is_alone
from hoptui.files.places import blaming, contents, decoding, expand, stamp_of
from hoptui.files.reader import decode
from hoptui.files.table_reader.text import code_of_notebook
from hoptui.model import Array
from hoptui.model.given import Numbers, check_list, check_square, real_array

LARGEST_TO_TRY = 2**24  # A larger file is not read again just to improve a message.
# The first line that has a digit: "w = 1 + x".
_LINE_WITH_DIGIT = re.compile(r"^[^\d\n]*+\d.*", re.MULTILINE)


def load_weights(path: str | os.PathLike[str]) -> Numbers:
    """Read a matrix, and any thresholds saved with it, for `Network.from_weights`."""
    return read_numbers(str(path), "weights")


def read_numbers(place: str, what: str) -> Numbers:
    """Read the weights or the thresholds from a file. `place` is its path, as the user typed it.

    The result also has the file's absolute path, and a stamp that changes when the file is saved.
    """
    path = expand(place).absolute()
    with blaming(expand(place)):
        stamp = stamp_of([path])
        if path.suffix.lower() == ".npy":
            numbers = _read_npy(path, what)
        else:
            numbers = _choose(_tables_in(path, what), what)
    return Numbers(numbers.values, numbers.thresholds, str(path), stamp)


def parse_numbers(text: str, what: str) -> Numbers:
    """Read a text, as it was typed or as a file holds it."""
    return _choose(_tables_in_text(text, what), what)


def _tables_in_text(text: str, what: str) -> Sequence[Candidate]:
    """Return the tables of numbers in a text. Refuse a text that has none."""
    from hoptui.files.matrix_text import find_numbers  # It takes 15 ms to import.

    tables = find_numbers(text)
    if tables:
        return tables
    line = _LINE_WITH_DIGIT.search(text)
    if line:
        raise HoptuiError(
            f"no line is a row of numbers for the {what}. "
            f"The first line with a digit is '{brief(line[0].strip())}'."
        )
    raise HoptuiError(f"there are no numbers for the {what}.")


def is_matrix(path: Path) -> bool:
    """Tell whether a small file that is no set of patterns holds weights, and no patterns."""
    with suppress(HoptuiError, OSError):
        if not path.is_file():
            return False
        if path.suffix == ".npy":
            return _is_unlike_a_picture(load_weights(path).values[:50, :50])
        if path.stat().st_size < LARGEST_TO_TRY:
            tables = _tables_in(path, "weights")
            weights = choose_weights(tables).values
            return is_alone(tables) and _is_unlike_a_picture(weights[:50, :50])
    return False


def _is_unlike_a_picture(weights: Array) -> bool:
    """Tell whether the values are not those of a picture, which has just two usual values.

    Two values pass as a picture if they are 1 and -1, or if neither is negative. A third value that
    occurs only once is taken for a typing mistake in a picture.
    """
    values, counts = np.unique(weights, return_counts=True)
    if len(values) <= 2:
        if set(values) <= {-1, 1}:
            return False
        return bool(values[0] < 0)
    is_picture_with_a_slip = len(values) == 3 and counts.min() == 1
    return not is_picture_with_a_slip


def _read_npy(path: Path, what: str) -> Numbers:
    """Read a .npy file. The file is mapped into memory, so that a wrong shape costs nothing."""
    with path.open("rb") as file:
        start = file.read(200)
    if not start.startswith(b"\x93NUMPY"):
        raise HoptuiError("this is not an array of numbers. Save it with numpy.save.")
    refuse_foreign(start, path)
    with decoding():
        array = np.load(path, mmap_mode="r", allow_pickle=False)
    if what == "weights":
        return Numbers(real_array("weights", array, check_square))
    return Numbers(real_array("thresholds", array, check_list).ravel())


def _tables_in(path: Path, what: str) -> Sequence[Candidate]:
    """Return the tables in a text file or a notebook, or the arrays in an .npz file."""
    data = contents(path)
    if not data or data.isspace():
        raise HoptuiError(f"the file is empty. Write the numbers for the {what} in it.")
    refuse_foreign(data, path)
    if data.startswith(ARRAY_STARTS):
        return _arrays_in(data)
    text = decode(data)
    if path.suffix == ".ipynb":
        text = code_of_notebook(text)
    return _tables_in_text(text, what)


def _choose(tables: Sequence[Candidate], what: str) -> Numbers:
    """Return the weights or the thresholds among the tables, as `what` asks."""
    if what == "weights":
        return choose_weights(tables)
    return choose_thresholds(tables)


class _NamedArray:
    """An array of an .npz file, such as the file that is converted from MATLAB's .mat."""

    is_in_code = True
    is_caption = False

    def __init__(self, name: str, array: Array) -> None:
        """Keep the array, with at least two axes, and the words by which a message names it."""
        self.name = name
        self.where = f"the array '{brief(name)}'"
        self.written = np.atleast_2d(array)

    def values(self) -> Array:
        """Return the array. Unlike a table in a text, it has no arithmetic to apply."""
        return self.written


def _arrays_in(data: bytes) -> list[_NamedArray]:
    """Return the arrays of real numbers in an .npz file. Refuse a file that has none."""
    arrays = []
    with decoding():
        for number, (name, array) in enumerate(named_arrays(data)):
            is_real = array.dtype.kind in "biuf"
            if not is_real or array.size == 0:
                continue
            if not name:
                name = f"arr_{number}"
            arrays.append(_NamedArray(name, array))
    if not arrays:
        raise HoptuiError("it holds no array of real numbers.")
    return arrays
