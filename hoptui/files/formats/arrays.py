"""NumPy's .npy and .npz: every array in the file that holds two values."""

import re
from collections.abc import Iterator
from io import BytesIO
from math import prod
from typing import IO

import numpy as np

from hoptui.files.formats.sheet import Block, NotPatterns, Sheet, check_size
from hoptui.model import Array, HoptuiError


def read_arrays(data: bytes) -> Sheet:
    arrays = list(_arrays(data))
    counts = {array.shape[:1] for _, array in arrays if array.ndim > 1}  # as long as labels are
    blocks: list[Block] = []
    others, symbols, settled = [], ("1", "0"), True
    for number, (name, array) in enumerate(arrays, 1):
        if array.shape in counts or not (values := _two_values(array)):
            others.append(name or f"array {number}")
            continue
        has_channel = array.ndim > 3 or array.shape[2:] == (1,)
        ink = np.atleast_2d((array.squeeze() if has_channel else array) == values[0])
        # 5x5x3 may be five patterns, or three.
        is_set = ink.ndim == 3 and (ink.shape[0] != ink.shape[1] or ink.shape[1] == ink.shape[2])
        grids = ink if is_set else [ink.reshape(-1, ink.shape[-1])]
        check_size(len(blocks) + len(grids), 0)
        blocks += [Block(grid, name if len(grids) == 1 else "") for grid in grids]
        symbols, settled = (f"{values[0]:g}", f"{values[1]:g}"), settled and is_set
    if not blocks:
        raise NotPatterns(
            "no array has just two values, as 1 and -1. Pickled objects are not read."
        )
    return Sheet(blocks, symbols, settled, others=others)


def _two_values(array: Array) -> tuple[float, float] | None:
    if array.dtype.kind not in "biuf" or array.size < 2:
        return None
    high, low = float(array.max()), float(array.min())
    if high == low:  # all ink, or all background
        return (1, min(low, 0)) if low in (1, 0, -1) else None
    return (high, low) if ((array == high) | (array == low)).all() else None


def _arrays(data: bytes) -> Iterator[tuple[str, Array]]:
    """The size of each is checked before it is read."""
    readers, cells = (np.lib.format.read_array_header_1_0, np.lib.format.read_array_header_2_0), 0
    try:
        for name, stream in _members(data) if data.startswith(b"PK") else [("", BytesIO(data))]:
            while stream.read(1):
                start = stream.seek(-1, 1)
                shape, _, kind = readers[np.lib.format.read_magic(stream) != (1, 0)](stream)
                check_size(0, cells := cells + prod(shape) * (kind.itemsize // 17 + 1))
                if kind.hasobject:
                    yield name, np.empty(0)
                    break
                stream.seek(start)
                yield name, np.lib.format.read_array(stream, allow_pickle=False)
    except HoptuiError:
        raise
    except Exception as error:  # a damaged header fails in the tokenizer, among other places
        raise HoptuiError(f"cannot read the array ({error}). Save ±1 with numpy.save.") from None


def _members(data: bytes) -> Iterator[tuple[str, IO[bytes]]]:
    from zipfile import ZipFile  # which is slow to import

    archive = ZipFile(BytesIO(data))
    if not (members := [name for name in archive.namelist() if name.endswith(".npy")]):
        raise NotPatterns(
            "this is a zip archive. Unpack it or, if it is a workbook, save it as CSV."
        )
    return ((re.sub(r"(^arr_\d+)?\.npy$", "", name), archive.open(name)) for name in members)
