"""The ways to cut blocks of cells into patterns of one shape. Each uses every cell."""

from collections.abc import Iterator
from itertools import permutations, product, takewhile
from math import isqrt

import numpy as np

from hoptui.files.formats.sheet import Block, Sheet
from hoptui.model.patterns import MAX_CELLS, Array, Shape

GAPS = (1, 2, 3)  # blank rows or columns between patterns that are drawn on spaces
Pieces = list[tuple[Block, Array]]  # each block, and its patterns


def cut(sheet: Sheet, shape: Shape, layout: str) -> Pieces:
    """Empty if it does not fit. On spaces, an empty line may also be a blank row."""
    for blocks, how in (
        (sheet.blocks, _padded if sheet.sections else _cut),
        (sheet.sections, _apart),
    ):
        found = list(takewhile(len, (how(block, shape, layout) for block in blocks)))
        if len(found) == len(blocks):
            return list(zip(blocks, found, strict=True))
    return []


def _cut(block: Block, shape: Shape, layout: str) -> Array:
    cells, (height, width), size = block.cells, shape, shape[0] * shape[1]
    rows, cols = cells.shape
    stacked = cols == width and rows % height == 0
    wrapped = cells.size == size and cols % width == 0 and rows != width
    if layout == "rows" and (stacked or wrapped or cols % size == 0):
        return cells.reshape(-1, height, width)
    if layout == "beside" and rows == height > 1 and cols % width == 0 and cols > width:
        return cells.reshape(height, -1, width).swapaxes(0, 1)
    if layout == "columns" and rows == size:
        return cells.reshape(height, width, cols).transpose(2, 0, 1)
    return cells[:0]


def is_spread(cells: Array) -> bool:
    """Whether there may be a space after each cell."""
    return cells.shape[1] > 4 and not cells[:, 1::2].any()


def _to_width(cells: Array, width: int) -> Array:
    """Blank columns come and go on the right."""
    if cells.shape[1] in (2 * width - 1, 2 * width) and is_spread(cells):
        return cells[:, ::2]
    if cells[:, width:].any():
        return cells
    return np.pad(cells[:, :width], [(0, 0), (0, max(0, width - cells.shape[1]))])


def _padded(block: Block, shape: Shape, layout: str) -> Array:
    cells = _to_width(block.cells, shape[1])
    if layout == "beside" and len(cells) == shape[0] and cells.shape[1] > shape[1]:
        found = _apart(Block(cells.T), shape[::-1], "rows")
        return found.swapaxes(1, 2) if len(found) else _cut(block, shape, layout)
    return _cut(Block(cells), shape, layout) if cells.shape[1] == shape[1] else cells[:0]


def _apart(block: Block, shape: Shape, layout: str) -> Array:
    """Patterns at even steps, with blank rows between them."""
    cells, height = _to_width(block.cells, shape[1]), shape[0]
    inked = np.flatnonzero(cells.any(axis=1))
    # A header is usually followed by an empty line, and a name is not.
    leads = (1, 0, 2) if block.line > 1 and not block.name else (0, 1, 2)
    for lead, gap in product(leads, GAPS) if (layout, cells.shape[1]) == ("rows", shape[1]) else ():
        number, row = np.divmod(inked - lead, height + gap)
        none_missing = number[0] == 0 and np.diff(number, prepend=0).max() <= 1
        if none_missing and row.max() < height <= len(cells) - inked[-1] + row[-1]:
            patterns = np.zeros((number[-1] + 1, *shape), bool)
            patterns[number, row] = cells[inked]
            return patterns
    return cells[:0]


def likely_shapes(sheet: Sheet) -> Iterator[Shape]:
    """Those worth offering. `cut` tells which of them fit."""
    shapes = [block.cells.shape for block in sheet.blocks]
    (rows, cols), gaps = max(shapes), (0, *GAPS) if sheet.sections else (0,)
    yield from [(rows, cols), min(shapes), (rows, (cols + 1) // 2 if sheet.sections else cols)]
    yield from ((height, cols) for height in _parts(rows, cols, gaps))
    yield from ((rows, width) for width in _parts(cols, rows, gaps))
    if sheet.sections:  # every pattern may have lost blank rows
        yield from ((rows + lost, cols) for lost in (1, 2, 3) if len(set(shapes)) > 1)
    elif len(shapes) == 1 or cols >= 15 or cols >= 2 * rows:
        yield from [(1, cols), (1, rows), *_pictures(cols), *_pictures(rows)]
        yield from _pictures(rows * cols) if shapes[1:] or cols > 2 * rows else ()
    if rows == 1:  # one pattern after another
        yield from (each for count in _parts(cols, 0, (0,)) for each in _pictures(cols // count))
    for header in sheet.headers[:9]:
        yield from permutations(header, 2)
        yield from (each for number in header for each in [(number, number), *_pictures(number)])


def _parts(length: int, across: int, gaps: tuple[int, ...]) -> list[int]:
    """The sides that a length divides into, within a factor of two of the other side."""
    sides = range(max(2, (across + 1) // 2), min(2 * across or 10_000, length // 2) + 1)
    return [side for side in sides if any((length + gap) % (side + gap) == 0 for gap in gaps)]


def _pictures(cells: int) -> list[Shape]:
    """The shapes of that many cells that are at most twice as long as wide."""
    sides = range(2, isqrt(2 * cells) + 1) if cells <= MAX_CELLS else ()
    return [(side, cells // side) for side in sides if cells % side == 0 and cells <= 2 * side**2]
