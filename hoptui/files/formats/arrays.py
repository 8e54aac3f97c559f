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
    blocks: list[Block] = []
    others, symbols, settled = [], ("1", "0"), True
    for number, (name, array) in enumerate(_arrays(data), 1):
        high, low = (
            (array.max(), array.min()) if array.dtype.kind in "biuf" and array.size > 1 else (2, 2)
        )
        high, low = (1, min(low, 0)) if high == low and low in (1, 0, -1) else (high, low)
        if high == low or not ((array == low) | (array == high)).all():
            others.append(name or f"array {number}")
            continue
        has_channel = array.ndim > 3 or array.shape[2:] == (1,)
        ink = np.atleast_2d((array.squeeze() if has_channel else array) == high)
        is_set = ink.ndim == 3 and not ink.shape[0] == ink.shape[1] != ink.shape[2]  # or 5x5x3
        check_size(len(blocks) + len(ink) * is_set, 0)
        grids = ink if is_set else [ink.reshape(-1, ink.shape[-1])]
        blocks += [Block(grid, name * (len(grids) == 1)) for grid in grids]
        symbols, settled = (f"{float(high):g}", f"{float(low):g}"), settled and is_set
    if not blocks:
        raise NotPatterns(
            "it has no array of just two values, such as 1 and -1. Pickled objects are not read."
        )
    return Sheet(blocks, symbols, settled, others=others)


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
