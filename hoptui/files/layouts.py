"""The ways to cut blocks of cells into patterns of one shape. Each uses every cell."""

from itertools import product, takewhile

import numpy as np

from hoptui.files.formats.sheet import CellBlock, Sheet
from hoptui.model import Array, Shape

Pieces = list[tuple[CellBlock, Array]]  # each block, and its patterns


def cut(sheet: Sheet, shape: Shape, layout: str) -> Pieces:
    """Empty if it does not fit. On spaces, an empty line may also be a blank row."""
    spaced = [(sheet.blocks, _spaced), (sheet.sections, _spaced)] if sheet.sections else []
    for blocks, how in [(sheet.blocks, _packed), *spaced]:
        found = list(takewhile(len, (how(block, shape, layout) for block in blocks)))
        if len(found) == len(blocks):
            return list(zip(blocks, found, strict=True))
    return []


def _packed(block: CellBlock, shape: Shape, layout: str) -> Array:
    cells, (height, width), size = block.cells, shape, shape[0] * shape[1]
    rows, cols = cells.shape
    stacked = cols == width and rows % height == 0
    wrapped = cells.size == size and (block.wraps or (cols % width == 0 and rows != width))
    if layout == "rows" and (stacked or wrapped or cols % size == 0):
        return cells.reshape(-1, height, width)
    if layout == "beside" and rows == height > 1 and cols % width == 0 and cols > width:
        return cells.reshape(height, -1, width).swapaxes(0, 1)
    return cells.T.reshape(-1, height, width) if layout == "columns" and rows == size else cells[:0]


def is_spread(cells: Array) -> bool:
    """Whether there may be a space after each cell."""
    return cells.shape[1] > 4 and not cells[:, 1::2].any()


def _spaced(block: CellBlock, shape: Shape, layout: str) -> Array:
    """Blank columns come and go on the right."""
    cells, (height, width) = block.cells, shape
    if layout == "beside" and len(cells) == height and cells[:, width:].any():
        return _apart(cells.T, (width, height), (0,)).swapaxes(1, 2)
    if (cells.shape[1] + 1) // 2 == width and is_spread(cells):
        cells = cells[:, ::2]
    if layout != "rows" or cells[:, width:].any():
        return cells[:0]
    # A header is usually followed by an empty line, and a name is not.
    leads = (1, 0, 2) if block.line > 1 and not block.name else (0, 1, 2)
    return _apart(cells[:, :width], shape, leads)


def _apart(cells: Array, shape: Shape, leads: tuple[int, ...]) -> Array:
    """Patterns at even steps, with only blank rows before and between them."""
    inked, height = np.flatnonzero(cells.any(axis=1)), shape[0]
    for gap, lead in product((1, 2, 3), leads):
        number, row = np.divmod(inked - lead, height + gap)
        none_missing = number[0] == 0 and np.diff(number, prepend=0).max() <= 1
        if none_missing and row.max() < height <= len(cells) - inked[-1] + row[-1]:
            patterns = np.zeros((number[-1] + 1, *shape), bool)
            patterns[number, row, : cells.shape[1]] = cells[inked]
            return patterns
    return np.zeros((0, *shape))


def merged(sheet: Sheet) -> Sheet:
    """A column is a line too, and lines of one length are one block with a label for each."""
    blocks = [b._replace(cells=b.cells.T) if b.cells.shape[1] == 1 else b for b in sheet.blocks]
    if blocks[1:] and {block.cells.shape for block in blocks} == {(1, blocks[0].cells.size)}:
        labels = [(block.labels or [block.name])[0] for block in blocks]
        cells = np.concatenate([block.cells for block in blocks])
        block = CellBlock(cells, "", blocks[0].line, labels)
        return sheet._replace(blocks=[block], doubtful=True, separate=len(blocks))
    return sheet._replace(blocks=blocks)
