"""Patterns that come as arrays, from lists or from .npy files."""

from io import BytesIO
from math import prod

import numpy as np

from hoptui.files.hints import TOO_MANY_MEMORIES, Block, Found, Hints, InkNotFound
from hoptui.files.shapes import arrange
from hoptui.model import HoptuiError
from hoptui.model.patterns import MAX_MEMORIES, MAX_TOTAL_CELLS, Array, check_limits, spins

Named = tuple[str, Array]


def read_npy(data: bytes, hints: Hints, stem: str) -> Found:
    stream = BytesIO(data)
    try:
        version = np.lib.format.read_magic(stream)
        readers = np.lib.format.read_array_header_1_0, np.lib.format.read_array_header_2_0
        if prod(readers[version != (1, 0)](stream)[0]) > MAX_TOTAL_CELLS:
            raise ValueError("it passes the limit of 50 million cells")
        array = np.load(BytesIO(data), allow_pickle=False)
    except Exception as error:  # a damaged header fails in the tokenizer, among other places
        raise HoptuiError(f"cannot read the array ({error}). Save ±1 with numpy.save.") from None
    if array.ndim > 2 and array.shape[-1] == 1:  # an image's one channel
        array = array[..., 0]
    return from_arrays([("", array)], hints, stem)


def from_arrays(arrays: list[Named], hints: Hints, stem: str) -> Found:
    if not arrays or not all(array.size and 1 <= array.ndim <= 3 for _, array in arrays):
        raise HoptuiError("no pattern found. Give lists of rows, or a list of those.")
    if len(arrays) > MAX_MEMORIES:
        raise HoptuiError(TOO_MANY_MEMORIES)
    if hints.ink not in (None, "1", "+", "0", "-"):
        raise InkNotFound(f"--ink '{hints.ink}' is not in this file, which holds numbers.")
    blocks = []
    for name, array in arrays:
        if array.ndim == 3:
            check_limits(len(array), array.shape[1:])
        ink = (spins(array, "a pattern") > 0) != (hints.ink in ("0", "-"))
        grids = ink.reshape(-1, *np.atleast_2d(ink).shape[-2:])
        blocks += [Block(grid, name if len(grids) == 1 else "") for grid in grids]
    declared = all(array.ndim == 3 for _, array in arrays)
    return arrange(blocks, hints.shape, stem, digits=True, declared=declared)
