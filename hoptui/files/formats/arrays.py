"""NumPy's .npy and .npz: every array in the file that holds two values."""

import re
from collections.abc import Iterator
from io import BytesIO
from math import prod

import numpy as np
from numpy.lib import format as npy

from hoptui.files.formats.sheet import Block, NotPatterns, Sheet, check_size
from hoptui.model import Array


def read_arrays(data: bytes) -> Sheet:
    arrays, blocks, others, stated = list(_arrays(data)), list[Block](), [], (0, 0)
    counts = {array.shape[:1] for _, array in arrays if array.ndim > 1}  # as long as labels are
    for number, (name, array) in enumerate(arrays, 1):
        if array.shape in counts or not (values := _two_values(array)):
            others.append(name or f"array {number}")
            continue
        symbols = f"{values[0]:g}", f"{values[1]:g}"
        has_channel = array.ndim > 3 or array.shape[2:] == (1,)
        ink = np.atleast_2d((array.squeeze() if has_channel else array) == values[0])
        grids = ink.reshape(1, -1, ink.shape[-1])
        if ink.ndim == 3 and not ink.shape[0] == ink.shape[1] != ink.shape[2]:  # 5x5x3 may be 3
            grids, stated = ink, ink.shape[1:]
        check_size(len(blocks) + len(grids))
        blocks += [Block(grid, name if len(grids) == 1 else "") for grid in grids]
    if not blocks:
        raise NotPatterns("no array has just two values, as 1 and -1. Pickled ones are not read.")
    # Beside weights or labels, a lone table is likely to hold a pattern in each row or column.
    return Sheet(blocks, symbols, stated, doubtful=bool(others and not blocks[1:]), others=others)


def _two_values(array: Array) -> tuple[float, float] | None:
    """An array may be all ink, or all background."""
    if array.dtype.kind not in "biuf" or array.size < 2:
        return None
    high, low = float(array.max()), float(array.min())
    high, low = (high, low) if high > low else (1, min(low, 0))
    return (high, low) if ((array == high) | (array == low)).all() else None


def _arrays(data: bytes) -> Iterator[tuple[str, Array]]:
    """The size of each is checked before it is read."""
    from zipfile import ZipFile  # which is slow to import

    archive = ZipFile(BytesIO(data)) if data.startswith(b"PK") else None
    members = [name for name in archive.namelist() if name.endswith(".npy")] if archive else [""]
    if not members:
        raise NotPatterns("this is a zip archive. Unpack it or, if a workbook, save it as CSV.")
    readers, cells = (npy.read_array_header_1_0, npy.read_array_header_2_0), 0
    for member in members:
        name = re.sub(r"(^arr_\d+)?\.npy$", "", member)
        stream = archive.open(member) if archive else BytesIO(data)
        while stream.read(1):
            start = stream.seek(-1, 1)
            shape, _, kind = readers[npy.read_magic(stream) != (1, 0)](stream)
            check_size(0, cells := cells + prod(shape) * (kind.itemsize // 17 + 1))
            if kind.hasobject:
                yield name, np.empty(0)
                break
            stream.seek(start)
            yield name, npy.read_array(stream, allow_pickle=False)
