"""What each line of a grid is. A letter stands for each kind, so that a page is one string.

r  row        s  row of spaces    b  blank    -  rule
h  header     n  'name:' line     t  text     d  damaged row
"""

import re
from collections import Counter

from hoptui.base.errors import HoptuiError
from hoptui.files.formats.spelling import Spelling, numbers
from hoptui.files.table_reader.text import SPACING

_HEADER = re.compile(r"(?![01]{4}|1\W++1$)(?:[1-9]\d{0,5}+[\sx×,;]*+){1,4}+(?:(?:[(#]|//).*)?")
_RULE = re.compile(r"([-=;_*~#/%|+])(?:\s?\1)*+")
_REMARK = re.compile(r"[#*%/!;=-]++:? \w|=\w$|\w=$")
_DECORATED = re.compile(r"[=#:!>/%*\s[-]*+(?i:(?:name|label) *[:=])?(.*[^]=#:*|\s-])[]=#:*|\s-]*")
# Headers, what spreadsheets and Octave write above their data, and rows of column names.
_NO_NAME = (
    r"(?i)\d+[\sx,;]+[\d(#/]|\W*(sep|size|width|height|rows|columns|type) *[:=]|([^,;\t]*+.){4}"
)


def usual_width(spelt: list[str], on_spaces: bool) -> int:
    """On spaces, blank columns on the right count if most rows have them."""
    rows = [cells for cells in spelt if "?" not in cells and ("#" in cells or not on_spaces)]
    if on_spaces and rows:
        return max(sorted(map(len, rows))[len(rows) // 4], *(row.rfind("#") + 1 for row in rows))
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: width * widths[width], default=0)


def is_header(text: str) -> bool:
    """Tell whether a line is a few counts, such as "10 20 1" or "25 (cells)"."""
    return _HEADER.fullmatch(text) is not None


def kind_of(line: str, cells: str, width: int, on_spaces: bool) -> str:
    """No row may pass for a name: that would split a pattern, shorten it or drop it."""
    text, foreign = line.strip().strip(SPACING), cells.count("?")
    if not foreign and (len(cells) > (not text) if on_spaces else len(cells) == width):
        return "r" if text else "s"
    if not text or text.startswith("name:"):
        return "n" if text else "b"
    one_slip = len(cells) == width and foreign == 1
    holds_row = width in (cells.find("?"), cells[::-1].find("?"))
    if (one_slip or holds_row) and width > 2 and not on_spaces:
        return "d"
    if _RULE.fullmatch(text) and (foreign or not 1 < len(cells) <= width + 1):
        return "-"
    if is_header(text) and not (one_slip and width > 2):
        return "h"
    strangers = len(set(text) - set(SPACING)) - len(set(cells) - {"?"})
    mostly_cells = 2 * (len(cells) - foreign) > max(len(cells), width - 1)
    redrawn = len(cells) == width > 2 and strangers <= 1 + (foreign == width > 3)
    if on_spaces:
        mostly_cells, redrawn = cells.count("#") >= foreign, len({*text, " "}) == 2 < foreign
    return "d" if (mostly_cells or redrawn) and not _REMARK.match(text) else "t"


def name_in(line: str) -> str:
    """'== A ==' gives 'A'."""
    if (text := line.strip(SPACING)).startswith("name:"):
        return text.removeprefix("name:").strip()
    bare = _DECORATED.fullmatch(text)
    return "" if re.match(_NO_NAME, text) else bare[1].strip() if bare else text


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
    before, after = (part.replace("\t", " ") for part in (line[:column][-40:], line[column:][:20]))
    excerpt = f"  {before}{after}", f"  {' ' * cell_len(before)}^"
    return HoptuiError(f"line {number}, column {column + 1}: {problem}", *excerpt)
