"""NumPy's .npy and .npz: every array in the file that holds two values."""

import re
from collections.abc import Iterator
from io import BytesIO

import numpy as np

from hoptui.files.formats.sheet import Block, NotPatterns, Sheet, check_size
from hoptui.model import Array


def read_arrays(data: bytes) -> Sheet:
    arrays, blocks, others, stated = list(_arrays(data)), list[Block](), [], (0, 0)
    check_size(cells=sum(array.size for _, array in arrays))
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
    return Sheet(blocks, symbols, stated, others=others)


def _two_values(array: Array) -> tuple[float, float] | None:
    """An array may be all ink, or all background."""
    if array.dtype.kind not in "biuf" or array.size < 2:
        return None
    high, low = float(array.max()), float(array.min())
    high, low = (high, low) if high > low else (1, min(low, 0))
    return (high, low) if ((array == high) | (array == low)).all() else None


def _arrays(data: bytes) -> Iterator[tuple[str, Array]]:
    stream = BytesIO(data)
    if not data.startswith(b"PK"):
        while stream.tell() < len(data):
            yield "", np.load(stream)
        return
    archive = np.load(stream)
    if not (members := [each for each in archive.zip.filelist if each.filename.endswith(".npy")]):
        raise NotPatterns("this is a zip archive. Unpack it or, if a workbook, save it as CSV.")
    check_size(cells=sum(each.file_size for each in members) // 8)  # before any is unpacked
    for member in members:
        name = re.sub(r"(^arr_\d+)?\.npy$", "", member.filename)
        try:
            yield name, archive[member.filename]
        except ValueError:  # pickled objects
            yield name, np.empty(0)
