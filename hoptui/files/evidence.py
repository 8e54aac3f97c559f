"""Evidence leaves one reading, which is the answer. Or else the readings are a question."""

import re
from math import isqrt

from hoptui.files.formats.sheet import Block, Sheet
from hoptui.files.formats.spelling import BACKGROUNDS
from hoptui.files.hints import Hints
from hoptui.files.layouts import is_spread, merged
from hoptui.files.readings import Reading, every_reading, of_shape, unlikeliness
from hoptui.model.errors import HoptuiError, printable
from hoptui.model.patterns import check_limits, size_text


class Question(HoptuiError):
    """A file that can be read in several ways."""

    def __init__(self, why: str, readings: list[Reading]) -> None:
        more = [f"  and {len(readings) - 12} more"] * (len(readings) > 12)
        super().__init__(f"{why} Choose a reading:", *(f"  {r}" for r in readings[:12]), *more)
        self.readings = readings

    @property
    def summary(self) -> str:
        """Without the list, for a screen that shows it as pictures."""
        return str(self).partition(" Choose a reading:")[0]


def choose(sheet: Sheet, hints: Hints) -> Reading:
    left, doubt = _by_shape(merged(sheet), hints)
    first, second = sheet.symbols
    typed = printable(hints.ink or "")
    shown = {printable(each): each for each in sheet.symbols if each != " "}  # as a message has it
    asked = shown.get(typed) or shown.get({"+": "1", "-": "-1"}.get(typed, ""))
    usual = second in BACKGROUNDS and first not in BACKGROUNDS and len(first) == 1  # 255 is not
    inks = [asked] if asked or usual or second in (" ", "light", "dark") else [first, second]
    choices = [each.with_ink(ink) for each in left for ink in inks]
    if doubt or len(choices) > 1:
        raise Question(doubt or f"either of '{first}' and '{second}' could be the ink.", choices)
    return choices[0]


def _by_shape(sheet: Sheet, hints: Hints) -> tuple[list[Reading], str]:
    """The readings that are left, and why there is a doubt, if there is."""
    first = sheet.blocks[0]
    odd = next((block for block in sheet.blocks if block.cells.shape != first.cells.shape), None)
    sizes = f"{_where(odd)}, but {_where(first)}." if odd else f"{_where(first)}."
    if hints.shape:
        if left := [r for r in of_shape(sheet, hints.shape) if hints.layout in (None, r.layout)]:
            return left[:1], ""
        misfit = f"That does not divide into patterns of {size_text(hints.shape)}."
        raise HoptuiError(f"{sizes} {misfit} Sizes are columns by rows.")
    if evident := _evident(sheet, are_equal=not odd):
        return [evident._replace(hints=Hints())], ""
    if not (every := every_reading(sheet)):
        check_limits(len(sheet.blocks), first.cells.shape)
        raise HoptuiError(f"{sizes} Give all patterns one size.")
    if len(every) == 1 and sheet.header and every[0].agrees:
        return every, ""
    header = f" Its header ({' '.join(map(str, sheet.header[:4]))}) does not settle it."
    doubt = sizes if odd else "its cells can be cut into patterns in more than one way."
    return every, doubt + header * bool(sheet.header)


def _evident(sheet: Sheet, are_equal: bool) -> Reading | None:
    """In the shape that the file or its name states, or that its blocks plainly have."""
    rows, cols = sheet.blocks[0].cells.shape
    named, side = re.findall(r"(\d{1,9})[xX×](\d{1,9})", sheet.stem), isqrt(cols)
    shapes = [sheet.stated, *((int(height), int(width)) for width, height in named)]
    if sheet.blocks[0].wraps:  # it would fit a size that is only written as rows by columns
        shapes = [shape for shape in shapes if shape != (cols, rows) or rows == cols]
    if (rows, cols) == sheet.stated and not are_equal:
        return None
    if are_equal and ((rows, cols) == sheet.stated or _are_pictures(sheet, rows, cols)):
        check_limits(len(sheet.blocks), (rows, cols))
        shapes.append((rows, cols))
    elif sheet.is_numeric and side**2 == cols > max(15, 4 * rows):
        # Long lines are squares, but a lone one may hold four or nine.
        sides = [n for n in range(5, side) if side % n == 0 and rows == 1]
        squares = [each for n in [side, *sides] for each in of_shape(sheet, (n, n))]
        if len(squares) < 2 or min(squares, key=unlikeliness).shape == (side, side):
            shapes.append((side, side))
    found = (each for shape in shapes for each in of_shape(sheet, shape))
    return next((each for each in found if each.layout == "rows" and each.agrees), None)


def _are_pictures(sheet: Sheet, rows: int, cols: int) -> bool:
    if sheet.doubtful or (sheet.sections and all(is_spread(each.cells) for each in sheet.blocks)):
        return False
    # Short vectors of numbers, and pictures of 3x5 and up, often come one a line.
    numeric, holds_a_square = sheet.is_numeric, isqrt(cols) ** 2 == cols >= 16 and rows != cols
    if len(sheet.blocks) > 1:
        return not (numeric and (holds_a_square or cols >= 3 * rows or rows < cols >= 15))
    flat = holds_a_square or (numeric and (cols > rows or cols >= 15))
    return rows == cols or (max(rows, cols) < 2 * min(rows, cols) and not flat)


def _where(block: Block) -> str:
    name = f"'{block.name}'" if block.name else "the pattern"
    line = f" at line {block.line}" if block.line else ""
    return f"{name}{line} is {size_text(block.cells.shape)}"
