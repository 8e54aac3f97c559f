"""From blocks of cells to patterns of one size, without guessing."""

import re
from collections.abc import Sequence
from math import isqrt

import numpy as np

from hoptui.files.hints import Block, Found
from hoptui.model import HoptuiError, counted
from hoptui.model.patterns import Array, Shape, check_limits, size_text


def arrange(
    blocks: Sequence[Block], given: Shape | None, stem: str, *, digits: bool, declared: bool = False
) -> Found:
    """Only `digits` come flattened, and a `declared` block is a pattern whatever its shape."""
    if given:
        return _cut(blocks, given, digits)
    if not declared and (named := _size_in(stem)) and all(_fits(b, named, digits) for b in blocks):
        return _cut(blocks, named, digits)._replace(how="size from the file name")
    if declared or not (doubt := _doubt(blocks, digits)):
        first = blocks[0]
        for block in blocks:
            if block.cells.shape != first.cells.shape:
                raise HoptuiError(
                    f"{block.where} is {size_text(block.cells.shape)}, but {first.where} is "
                    f"{size_text(first.cells.shape)}. Give all patterns one size."
                )
        return _cut(blocks, first.cells.shape, digits=False)
    if digits and (side := _square(blocks)):
        return _cut(blocks, (side, side), digits)._replace(how="taken as square")
    raise HoptuiError(doubt)


def _size_in(stem: str) -> Shape | None:
    match = re.search(r"(?<!\d)([1-9]\d{0,5})[xX×]([1-9]\d{0,5})(?!\d)", stem)
    return (int(match[2]), int(match[1])) if match else None


def _doubt(blocks: Sequence[Block], digits: bool) -> str:
    """Why the blocks may not be the patterns."""
    rows, cols = blocks[0].cells.shape
    lone = len(blocks) == 1
    ask = "Give the size of one pattern, columns by rows, with --size"
    if digits and cols == 1:
        return f"one column of {rows:,} numbers does not show a shape. {ask}, {_guess(rows)}."
    wide = cols > 2 * rows or (cols > rows and cols >= 64 and isqrt(cols) ** 2 == cols)
    if digits and (wide if lone else all(len(block.cells) == 1 for block in blocks)):
        lines = counted(sum(len(block.cells) for block in blocks), "row")
        return f"{lines} of {cols:,} cells may hold flattened patterns. {ask}, {_guess(cols)}."
    if lone and rows > 2 * cols and _is_ruled(blocks[0].cells):
        return (
            f"{rows:,} rows of {cols} cells may be several patterns with a blank row between them. "
            f"Put an empty line there, or give --size {cols}x{rows} if it is all one."
        )
    heights = [height for height in range(3, min(rows // 2, 3 * cols) + 1) if rows % height == 0]
    if lone and rows > 2 * cols and cols > 2 and heights:
        height = min(heights, key=lambda height: abs(height - 1.2 * cols))
        return (
            f"{rows:,} rows of {cols} cells may be several patterns with nothing between them. "
            f"{ask}, such as {cols}x{height}, or {cols}x{rows} if it is all one."
        )
    return ""


def _is_ruled(cells: Array) -> bool:
    """Whether blank rows cut a block into equal parts."""
    blank = np.count_nonzero(cells, axis=1) == 0
    steps = range(4, min(len(cells) // 2 + 2, 600))
    return cells.shape[1] > 2 and any(
        (len(cells) + 1) % step == 0 and blank[step - 1 :: step].all() for step in steps
    )


def _guess(cells: int) -> str:
    side = next(side for side in range(isqrt(cells), 0, -1) if cells % side**2 == 0)
    if side >= 8:
        return f"such as {side}x{side}"
    cols = next(cols for cols in range(isqrt(cells), 0, -1) if cells % cols == 0)
    return f"such as {cols}x{cells // cols} or {cells}x1" if cols > 1 else f"such as {cells}x1"


def _square(blocks: Sequence[Block]) -> int | None:
    """The side of a square, if the data is plainly flattened and has that many cells."""
    rows, cols = blocks[0].cells.shape
    cells = rows if cols == 1 else cols
    side = isqrt(cells)
    plainly_flat = cols == 1 or cols > 4 * rows
    alike = all(block.cells.shape == (rows, cols) for block in blocks)
    return side if side * side == cells and side > 2 and plainly_flat and alike else None


def _fits(block: Block, shape: Shape, digits: bool) -> bool:
    rows, cols = block.cells.shape
    if cols == shape[1]:
        return bool(rows % shape[0] == 0)
    return digits and (rows if cols == 1 else cols) % (shape[0] * shape[1]) == 0


def _cut(blocks: Sequence[Block], shape: Shape, digits: bool) -> Found:
    for block in blocks:
        if not _fits(block, shape, digits):
            raise HoptuiError(
                f"{block.where} is {size_text(block.cells.shape)}, which does not divide into "
                f"patterns of {size_text(shape)}. Sizes, and --size, are columns by rows."
            )
    counts = [block.cells.size // (shape[0] * shape[1]) for block in blocks]
    check_limits(sum(counts), shape)
    names = []
    for block, count in zip(blocks, counts, strict=True):
        names += [block.name] if count == 1 else [""] * count
    return Found(np.concatenate([block.cells.reshape(-1, *shape) for block in blocks]), names)
