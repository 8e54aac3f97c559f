"""Evidence leaves one reading, which is the answer. Or else the readings are a question."""

import re
from math import isqrt

from hoptui.base.errors import HoptuiError, printable
from hoptui.files.formats.sheet import CellBlock, Sheet
from hoptui.files.formats.spelling import BACKGROUNDS
from hoptui.files.hints import Hints
from hoptui.files.layouts import is_spread, merged
from hoptui.files.likeness import looks_like_a_picture
from hoptui.files.readings import Reading, every_reading, of_shape, unlikeliness
from hoptui.model.patterns import Shape, check_limits, size_text

MOST_LISTED = 12  # A message lists this many readings.
# A size in the name of a file: the 14x9 of "animals-14x9".
_SIZE_IN_NAME = re.compile(r"(\d{1,9})[xX×](\d{1,9})")


class Question(HoptuiError):
    """A file that can be read in several ways."""

    def __init__(self, why: str, readings: list[Reading]) -> None:
        lines = [f"  {reading}" for reading in readings[:MOST_LISTED]]
        if len(readings) > MOST_LISTED:
            lines.append(f"  and {len(readings) - MOST_LISTED} more")
        super().__init__(f"{why} Choose a reading:", *lines)
        self.readings = readings

    @property
    def summary(self) -> str:
        """The message without its list, for a screen that shows the readings as pictures."""
        return str(self).partition(" Choose a reading:")[0]


def choose(sheet: Sheet, hints: Hints) -> Reading:
    """Return the one reading that the file and the hints leave, or raise a Question."""
    left, doubt = _by_shape(merged(sheet), hints)
    choices = [reading.with_ink(ink) for reading in left for ink in _inks(sheet, hints)]
    if doubt:
        raise Question(doubt, choices)
    if len(choices) > 1:
        first, second = sheet.symbols
        raise Question(f"either of '{first}' and '{second}' could be the ink.", choices)
    return choices[0]


def _inks(sheet: Sheet, hints: Hints) -> list[str | None]:
    """Return the symbols that may be the ink. None stands for the usual ink."""
    first, second = sheet.symbols
    typed = printable(hints.ink or "")
    shown = {printable(symbol): symbol for symbol in sheet.symbols if symbol != " "}
    as_number = {"+": "1", "-": "-1"}.get(typed, "")
    if asked := shown.get(typed) or shown.get(as_number):
        return [asked]
    # Of 0 and 255, either may be the ink.
    is_usual = second in BACKGROUNDS and first not in BACKGROUNDS and len(first) == 1
    if is_usual or second in (" ", "light", "dark"):
        return [None]
    return [first, second]


def _by_shape(sheet: Sheet, hints: Hints) -> tuple[list[Reading], str]:
    """Return the readings that are left, and the reason for a doubt if there is one."""
    if hints.shape:
        return _of_given_shape(sheet, hints.shape, hints.layout)
    if sheet.rival and sheet.doubtful:
        both = [of_shape(each, each.stated)[:1] for each in (sheet, sheet.rival)]
        return both[0] + both[1], "its pictures may be stacked on the last axis, or on the first."
    are_equal = _odd_block(sheet) is None
    if evident := _evident(sheet, are_equal):
        if sheet.unknown_code:
            return [evident], _about_code(sheet)
        return [evident._replace(hints=Hints())], ""
    every = every_reading(sheet)
    if not every:
        check_limits(len(sheet.blocks), sheet.blocks[0].cells.shape)
        raise HoptuiError(f"{_sizes(sheet)} Give all patterns one size.")
    if sheet.unknown_code and are_equal:
        return every, _about_code(sheet)
    if len(every) == 1 and sheet.header and every[0].agrees:
        return every, ""
    doubt = "its cells can be cut into patterns in more than one way."
    if not are_equal:
        doubt = _sizes(sheet)
    if sheet.header:
        doubt += f" Its header ({' '.join(map(str, sheet.header[:4]))}) does not settle it."
    return every, doubt


def _about_code(sheet: Sheet) -> str:
    return (
        f"hoptui does not run code, so it cannot tell what '{sheet.unknown_code}' does. "
        "It can take the cells as they are written."
    )


def _of_given_shape(sheet: Sheet, shape: Shape, layout: str | None) -> tuple[list[Reading], str]:
    if sheet.rival and shape == sheet.rival.stated != sheet.stated:
        sheet = sheet.rival
    left = [reading for reading in of_shape(sheet, shape) if layout in (None, reading.layout)]
    if not left:
        misfit = f"That does not divide into patterns of {size_text(shape)}."
        raise HoptuiError(f"{_sizes(sheet)} {misfit} Sizes are columns by rows.")
    first = sheet.blocks[0]
    if layout is None and _is_swapped(first, shape) and not first.is_printed:
        rewrapped = left[0]._replace(hints=Hints(shape, layout=left[0].layout))
        doubt = f"{_where(first)}, not {size_text(shape)}. Sizes are columns by rows."
        return [*of_shape(sheet, first.cells.shape)[:1], rewrapped], doubt
    return left[:1], ""


def _is_swapped(block: CellBlock, shape: Shape) -> bool:
    """A list on several lines would also fit a size that is only written as rows by columns."""
    rows, cols = block.cells.shape
    return block.wraps and rows != cols and shape == (cols, rows)


def _evident(sheet: Sheet, are_equal: bool) -> Reading | None:
    """Read in the shape that the file or its name states, or that its blocks plainly have."""
    first = sheet.blocks[0]
    rows, cols = first.cells.shape
    named = [(int(height), int(width)) for width, height in _SIZE_IN_NAME.findall(sheet.stem)]
    shapes = [shape for shape in (sheet.stated, *named) if not _is_swapped(first, shape)]
    is_stated = (rows, cols) == sheet.stated
    if is_stated and not are_equal:
        return None
    if are_equal and (is_stated or _are_pictures(sheet, rows, cols)):
        check_limits(len(sheet.blocks), (rows, cols))
        shapes.append((rows, cols))
    elif _has_square_lines(sheet, rows, cols):
        shapes.append((isqrt(cols), isqrt(cols)))
    for shape in shapes:
        for reading in of_shape(sheet, shape):
            if reading.layout == "rows" and reading.agrees:
                return reading
    return None


def _has_square_lines(sheet: Sheet, rows: int, cols: int) -> bool:
    """Long lines of numbers are squares, but a lone line may hold four or nine squares."""
    side = isqrt(cols)
    if not sheet.is_numeric or side**2 != cols or cols <= max(15, 4 * rows):
        return False
    sides = [side]
    if rows == 1:
        sides += [smaller for smaller in range(5, side) if side % smaller == 0]
    squares = [reading for each in sides for reading in of_shape(sheet, (each, each))]
    return len(squares) < 2 or min(squares, key=unlikeliness).shape == (side, side)


def _are_pictures(sheet: Sheet, rows: int, cols: int) -> bool:
    """Short vectors of numbers, and pictures of 3x5 and up, often come one a line."""
    if sheet.doubtful or (sheet.sections and all(is_spread(each.cells) for each in sheet.blocks)):
        return False
    holds_a_square = isqrt(cols) ** 2 == cols >= 16 and rows != cols
    if len(sheet.blocks) > 1:
        has_long_lines = holds_a_square or cols >= 3 * rows or rows < cols >= 15
        return not (sheet.is_numeric and has_long_lines)
    if sheet.is_numeric and not _is_one_picture_of_numbers(sheet):
        return False
    if rows == cols:
        return True
    is_flat = holds_a_square or (sheet.is_numeric and (cols > rows or cols >= 15))
    return max(rows, cols) < 2 * min(rows, cols) and not is_flat


def _is_one_picture_of_numbers(sheet: Sheet) -> bool:
    """Where there are several files, each file is one picture."""
    return sheet.among_others or looks_like_a_picture(sheet.blocks[0].cells)


def _odd_block(sheet: Sheet) -> CellBlock | None:
    """Return the first block whose size differs from the size of those before it."""
    shape = sheet.blocks[0].cells.shape
    return next((block for block in sheet.blocks if block.cells.shape != shape), None)


def _sizes(sheet: Sheet) -> str:
    first = _where(sheet.blocks[0])
    if odd := _odd_block(sheet):
        return f"{_where(odd)}, but {first}."
    return f"{first}."


def _where(block: CellBlock) -> str:
    what = "the pattern"
    if block.name:
        what = f"'{block.name}'"
    if block.line:
        what += f" at line {block.line}"
    return f"{what} is {size_text(block.cells.shape)}"
