"""Evidence removes readings. One that is left is the answer, and several are a question."""

import re
from collections import Counter
from math import isqrt

import numpy as np

from hoptui.files.formats.sheet import Block, Sheet
from hoptui.files.formats.spelling import BACKGROUNDS
from hoptui.files.hints import Hints
from hoptui.files.layouts import is_spread
from hoptui.files.readings import Question, Reading, every_reading, is_numeric, of_shape
from hoptui.model.errors import HoptuiError
from hoptui.model.patterns import Shape, check_limits, size_text


def choose(sheet: Sheet, hints: Hints, stem: str) -> Reading:
    if hints.shape or not sheet.settled:
        sheet = merged(sheet)
    why = ""
    if hints.shape:
        readings = _by_size(sheet, hints.shape, hints.layout)
    elif not (readings := _at_a_glance(sheet, stem)):
        every = every_reading(sheet)
        if not (readings := _sole_survivor(sheet, every)):
            readings = sorted(every, key=lambda each: not _agrees(each))
            why = _unequal(sheet) or _doubt(sheet)
    if not readings:
        check_limits(len(sheet.blocks), sheet.blocks[0].cells.shape)
        raise HoptuiError(f"{why} Give all patterns one size.")
    readings = [each.with_ink(ink) for each in readings for ink in _inks(sheet, hints.ink)]
    if why or len(readings) > 1:
        raise Question(
            why or "either of '{}' and '{}' could be the ink.".format(*sheet.symbols), readings
        )
    return readings[0]


def _by_size(sheet: Sheet, shape: Shape, layout: str | None) -> list[Reading]:
    if found := [each for each in of_shape(sheet, shape) if layout in (None, each.layout)]:
        return found[:1]
    raise HoptuiError(
        f"{_unequal(sheet) or _where(sheet.blocks[0]) + '.'} That does not divide into patterns of "
        f"{size_text(shape)}. Sizes are columns by rows."
    )


def _inks(sheet: Sheet, asked: str | None) -> list[str | None]:
    """Those that are left open. None stands for the usual one."""
    first, second = sheet.symbols
    plain = second in BACKGROUNDS and first not in BACKGROUNDS and len(first) == 1  # 255 is not
    if (ink := ink_in(sheet, asked)) or plain or second in (" ", "light", "dark"):
        return [ink]
    return [first, second]


def ink_in(sheet: Sheet, asked: str | None) -> str | None:
    aliases = asked, {"+": "1", "-": "-1"}.get(asked or "")
    return next((ink for ink in aliases if ink in sheet.symbols and ink != " "), None)


def merged(sheet: Sheet) -> Sheet:
    """A column is a line too, and lines of one length are one block with a label for each."""
    blocks = [b._replace(cells=b.cells.T) if b.cells.shape[1] == 1 else b for b in sheet.blocks]
    if blocks[1:] and {block.cells.shape for block in blocks} == {(1, blocks[0].cells.size)}:
        labels = [(block.labels or [block.name])[0] for block in blocks]
        cells = np.concatenate([block.cells for block in blocks])
        return sheet._replace(blocks=[Block(cells, "", blocks[0].line, labels)], doubtful=True)
    return sheet._replace(blocks=blocks)


def _at_a_glance(sheet: Sheet, stem: str) -> list[Reading]:
    """The reading, if it is plain without listing the others."""
    shape = sheet.blocks[0].cells.shape
    plain = Reading(sheet, [(block, block.cells[None]) for block in sheet.blocks], shape)
    if sheet.settled:
        return [] if _unequal(sheet) else [plain]
    named = re.search(r"(?<!\d)([1-9]\d{0,5})[xX×]([1-9]\d{0,5})(?!\d)", stem)
    for stated in filter(None, [sheet.stated, named and (int(named[2]), int(named[1]))]):
        if found := [each for each in of_shape(sheet, stated) if each.layout == "rows"]:
            return found
    return [plain] if not _unequal(sheet) and _are_pictures(sheet) and _agrees(plain) else []


def _sole_survivor(sheet: Sheet, every: list[Reading]) -> list[Reading]:
    """The reading that the evidence leaves, if it leaves just one."""
    if sheet.settled:  # its blocks are the patterns, and they differ
        return []
    rows, cols = sheet.blocks[0].cells.shape
    left, side = list(filter(_agrees, every)), isqrt(cols)
    if is_numeric(sheet) and side**2 == cols >= 16 and cols > 4 * rows:  # long lines are squares
        left = [each for each in left if each.shape == (side, side)]
    elif not sheet.headers and (sheet.doubtful or _unequal(sheet)):
        return []
    return left if len(left) == 1 else []


def _are_pictures(sheet: Sheet) -> bool:
    """Whether the blocks, which have one shape, are plainly the patterns."""
    rows, cols = sheet.blocks[0].cells.shape
    if sheet.doubtful or (sheet.sections and all(is_spread(each.cells) for each in sheet.blocks)):
        return False
    # Short vectors of numbers, and pictures of 3x5 and up, often come one a line.
    numeric, holds_a_square = is_numeric(sheet), isqrt(cols) ** 2 == cols >= 16 and rows != cols
    if len(sheet.blocks) > 1:
        return not (numeric and (holds_a_square or cols >= 3 * rows or rows < cols >= 15))
    flat = holds_a_square or (numeric and (cols > rows or cols >= 15))
    return rows == cols or (max(rows, cols) < 2 * min(rows, cols) and not flat)


def _agrees(reading: Reading) -> bool:
    """Each number of a header must be the count, a side or the number of cells."""
    rows, cols = reading.shape
    facts = Counter([reading.total, rows, cols, rows * cols])
    return all(Counter(header) <= facts for header in reading.sheet.headers)


def _doubt(sheet: Sheet) -> str:
    if sheet.headers:
        return f"its header ({' '.join(map(str, sheet.headers[0]))}) does not settle its shape."
    return "its cells can be cut into patterns in more than one way."


def _unequal(sheet: Sheet) -> str:
    first = sheet.blocks[0]
    others = (block for block in sheet.blocks if block.cells.shape != first.cells.shape)
    return next((f"{_where(block)}, but {_where(first)}." for block in others), "")


def _where(block: Block) -> str:
    name = f"'{block.name}'" if block.name else "the pattern"
    line = f" at line {block.line}" if block.line else ""
    return f"{name}{line} is {size_text(block.cells.shape)}"
