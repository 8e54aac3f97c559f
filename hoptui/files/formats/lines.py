"""Each line of a grid is a row, blank, a rule, a header or text. Or it is a damaged row."""

import re
from collections import Counter
from enum import Enum

from hoptui.files.formats.sheet import check_size
from hoptui.files.formats.spelling import SPACING, Spelling, numbers
from hoptui.model import HoptuiError

Kind = Enum("Kind", "ROW BLANK RULE HEADER TEXT DAMAGED")
_HEADER = re.compile(r"(?![01]{4}|1\W++1$)(?:[1-9]\d{0,5}+[\sx×,;]*+){1,4}+(?:[(#].*)?")
_RULE = re.compile(r"([-=;_*~#/%|+])(?:\s?\1)*+")
_REMARK = re.compile(r"[#*%/!;=-]++:? \w.*")


def usual_width(spelt: list[str], on_spaces: bool) -> int:
    """On spaces rows may stop short, or run on. Then the ink alone shows the width."""
    rows = Counter(cells for cells in spelt if "?" not in cells and ("#" in cells or not on_spaces))
    widths = Counter[int]()
    for cells, times in rows.items():
        widths[len(cells)] += times * len(cells)
    check_size(0, widths.total())
    width = max(widths, key=widths.__getitem__, default=0)
    inked = max((cells.rfind("#") + 1 for cells in rows), default=0)
    ragged = width < inked or 4 * widths[width] < 3 * widths.total()
    return inked if on_spaces and ragged else width


def classify(line: str, cells: str, width: int, on_spaces: bool) -> Kind:
    """`cells` is the line as the file's spelling reads it."""
    text = line.strip().strip(SPACING)
    if "?" not in cells and (len(cells) > (not text) if on_spaces else len(cells) == width):
        return Kind.ROW
    if not text:
        return Kind.BLANK
    if _RULE.fullmatch(text) and ("?" in cells or not 1 < len(cells) <= width + 1):
        return Kind.RULE
    if _HEADER.fullmatch(text) and not (len(cells) == width > 2 and cells.count("?") == 1):
        return Kind.HEADER
    damaged = not text.startswith("name:") and _is_damaged(text, cells, width, on_spaces)
    return Kind.DAMAGED if damaged else Kind.TEXT


def _is_damaged(text: str, cells: str, width: int, on_spaces: bool) -> bool:
    """No row may pass for a name: that would split a pattern, shorten it or drop it."""
    foreign, remark = cells.count("?"), _REMARK.fullmatch(text)
    if on_spaces:
        in_another_ink = len(set(text) - {" "}) == 1 and foreign > 2
        return in_another_ink or (cells.count("#") >= foreign and not remark)
    if not foreign:
        return len(cells) > 3 or 2 * len(cells) >= width
    holds_row = width in (cells.find("?"), cells[::-1].find("?"))
    one_slip = len(cells) == width and foreign == 1
    strangers = len(set(text) - set(SPACING)) - len(set(cells) - {"?"})
    drawn = width in (len(cells), len(text)) and strangers <= 1 + (foreign == len(cells) > 3)
    mostly_cells = 2 * (len(cells) - foreign) > max(len(cells), width)
    return width > 2 and (holds_row or one_slip or ((drawn or mostly_cells) and not remark))


def damage(line: str, number: int, spelling: Spelling, width: int) -> HoptuiError:
    """An error that shows the line, with a mark under the first thing that is wrong."""
    from rich.cells import cell_len

    count, (ink, background) = len(spelling.cells(line)), spelling.symbols
    column = len(line.rstrip()) - (count > width)
    problem = f"this row has {count} cells, but the others have {width}. Make them equal."
    words = re.finditer(r'[^\s,;"]+' if spelling.split is numbers else r'[^\s,;"]', line)
    if word := next((each for each in words if "?" in spelling.cells(each[0])), None):
        column = word.start()
        problem = f"'{word[0][:30]}' is not a cell. Rows here are '{ink}' and '{background}'."
    start = max(0, column - 40)
    shown = line[start : column + 20].replace("\t", " ")
    mark = " " * cell_len(shown[: column - start]) + "^"
    return HoptuiError(f"line {number}, column {column + 1}: {problem}", f"  {shown}", f"  {mark}")
