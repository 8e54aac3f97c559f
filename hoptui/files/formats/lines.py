"""What each line of a grid is. A letter stands for each kind, so that a page is one string.

r  row        s  row of spaces    b  blank    -  rule
h  header     n  'name:' line     t  text     d  damaged row

The `cells` of a line come from `Spelling.cells`. They have "#" for the ink, "." for the background
and "?" for anything else, which is called foreign. `width` is the number of cells in a usual row.
`on_spaces` says that the background is the space, so that rows may differ in length.

`text` is a line without the spaces and separators at its ends. A rule is a line such as "-----". A
slip is one foreign cell in a row, as a typing mistake makes.
"""

import re
from collections import Counter

from hoptui.base.errors import HoptuiError
from hoptui.files.formats.spelling import Spelling, numbers
from hoptui.files.table_reader.text import SPACING

# One to four counts, and perhaps a remark: "10 20 1" or "25 (cells)", but not the row "1011".
_HEADER = re.compile(r"(?![01]{4}|1\W++1$)(?:[1-9]\d{0,5}+[\sx×,;]*+){1,4}+(?:(?:[(#]|//).*)?")
# One mark, repeated: "-----" or "* * *".
_RULE = re.compile(r"([-=;_*~#/%|+])(?:\s?\1)*+")
# The start of a comment, or a short title: "## A", "=A" or "A=".
_REMARK = re.compile(r"[#*%/!;=-]++:? \w|=\w$|\w=$")
# A name with marks round it: "== A ==" or "# label: A". The group is the name.
_DECORATED = re.compile(r"[=#:!>/%*\s[-]*+(?i:(?:name|label) *[:=])?(.*[^]=#:*|\s-])[]=#:*|\s-]*")
# A header ("5 x 7"), what spreadsheets and Octave write above their data ("sep=;" or "# rows: 5"),
# or a row of column names ("a,b,c,d,e").
_NO_NAME = (
    r"(?i)\d+[\sx,;]+[\d(#/]|\W*(sep|size|width|height|rows|columns|type) *[:=]|([^,;\t]*+.){4}"
)
# One cell in a row of numbers, such as "-1", and one cell in a row of symbols, such as "#".
_NUMBER_CELL = r'[^\s,;"]+'
_SYMBOL_CELL = r'[^\s,;"]'


def usual_width(spelt: list[str], on_spaces: bool) -> int:
    """Return the number of cells in a usual row, given the cells of every line.

    `spelt` has the cells of each line. Lines with a foreign cell are ignored, and 0 means no rows.
    """
    rows = [cells for cells in spelt if "?" not in cells]
    if on_spaces:
        return _width_on_spaces(rows)
    # The width that accounts for the most cells wins.
    row_counts = Counter(map(len, rows))
    return max(row_counts, key=lambda width: width * row_counts[width], default=0)


def _width_on_spaces(rows: list[str]) -> int:
    """Return a width that holds all the ink. Blank columns count if most rows have them."""
    inked_rows = [row for row in rows if "#" in row]
    if not inked_rows:
        return 0
    lengths = sorted(map(len, inked_rows))
    reached_by_most = lengths[len(lengths) // 4]
    end_of_ink = max(row.rfind("#") + 1 for row in inked_rows)
    return max(reached_by_most, end_of_ink)


def is_header(text: str) -> bool:
    """Tell whether a line is a few counts, such as "10 20 1" or "25 (cells)"."""
    return _HEADER.fullmatch(text) is not None


def kind_of(line: str, cells: str, width: int, on_spaces: bool) -> str:
    """Return the letter for the kind of a line."""
    text = line.strip().strip(SPACING)
    if not text:
        return _kind_of_blank(cells, width, on_spaces)
    if "?" not in cells:
        fits = len(cells) > 0 if on_spaces else len(cells) == width
        if fits:
            return "r"
    if text.startswith("name:"):
        return "n"
    return _kind_of_other(text, cells, width, on_spaces)


def _kind_of_blank(cells: str, width: int, on_spaces: bool) -> str:
    """Return "s" if a line with nothing visible is a row of blank cells, and "b" if it is not."""
    if "?" in cells:
        return "b"
    fits = len(cells) > 1 if on_spaces else len(cells) == width
    if fits:
        return "s"
    return "b"


def _kind_of_other(text: str, cells: str, width: int, on_spaces: bool) -> str:
    """Return the kind of a line that is neither a sound row, nor blank, nor a 'name:' line.

    No damaged row may pass for a name. That would split a pattern, shorten it or drop it.
    """
    if not on_spaces and _is_nearly_a_row(cells, width):
        return "d"
    if _is_rule(text, cells, width):
        return "-"
    if is_header(text) and not _has_one_slip(cells, width):
        return "h"
    if _REMARK.match(text):
        return "t"
    is_damaged = _is_drawn_on_spaces(text, cells) if on_spaces else _is_drawn(text, cells, width)
    if is_damaged:
        return "d"
    return "t"


def _has_one_slip(cells: str, width: int) -> bool:
    """Tell whether a line is a whole row but for one foreign cell."""
    if width <= 2:
        return False
    return len(cells) == width and cells.count("?") == 1


def _is_nearly_a_row(cells: str, width: int) -> bool:
    """Tell whether a line has one slip, or is a whole row with something foreign beside it."""
    if width <= 2:
        return False
    if _has_one_slip(cells, width):
        return True
    cells_at_start = cells.find("?")
    cells_at_end = cells[::-1].find("?")
    return width in (cells_at_start, cells_at_end)


def _is_rule(text: str, cells: str, width: int) -> bool:
    """Tell whether a line is a rule, such as "-----", and not a row of the wrong length."""
    if not _RULE.fullmatch(text):
        return False
    if "?" in cells:
        return True
    may_be_a_row = 1 < len(cells) <= width + 1
    return not may_be_a_row


def _is_drawn(text: str, cells: str, width: int) -> bool:
    """Tell whether a line is mostly cells, or is a whole row that was drawn in other symbols."""
    foreign = cells.count("?")
    if 2 * (len(cells) - foreign) > max(len(cells), width - 1):
        return True
    if len(cells) != width or width <= 2:
        return False
    other_symbols = len(set(text) - set(SPACING)) - len(set(cells) - {"?"})
    if foreign == width and width > 3:
        return other_symbols <= 2  # Both the ink and the background were replaced.
    return other_symbols <= 1


def _is_drawn_on_spaces(text: str, cells: str) -> bool:
    """Tell whether a line is mostly ink, or is drawn in one other ink."""
    foreign = cells.count("?")
    if cells.count("#") >= foreign:
        return True
    visible_symbols = set(text) - {" "}
    return len(visible_symbols) == 1 and foreign > 2


def name_in(line: str) -> str:
    """Return the name in a line, or "" if it holds none. For example, '== A ==' gives 'A'."""
    text = line.strip(SPACING)
    if text.startswith("name:"):
        return text.removeprefix("name:").strip()
    if re.match(_NO_NAME, text):
        return ""
    decorated = _DECORATED.fullmatch(text)
    if decorated:
        return decorated[1].strip()
    return text


def damage(line: str, number: int, spelling: Spelling, width: int) -> HoptuiError:
    """Return an error that shows line `number`, with a mark under the first wrong thing.

    `spelling` splits a line into cells, and knows the file's two symbols.
    """
    from rich.cells import cell_len

    column, problem = _first_problem(line, spelling, width)
    before = line[:column][-40:].replace("\t", " ")
    after = line[column:][:20].replace("\t", " ")
    excerpt = f"  {before}{after}"
    mark = f"  {' ' * cell_len(before)}^"
    return HoptuiError(f"line {number}, column {column + 1}: {problem}", excerpt, mark)


def _first_problem(line: str, spelling: Spelling, width: int) -> tuple[int, str]:
    """Return the index of the first wrong thing in a damaged row, and words that describe it."""
    ink, background = spelling.symbols
    one_cell = _NUMBER_CELL if spelling.split is numbers else _SYMBOL_CELL
    for word in re.finditer(one_cell, line):
        if "?" in spelling.cells(word[0]):
            problem = f"'{word[0][:30]}' is not a cell. Rows here are '{ink}' and '{background}'."
            return word.start(), problem
    # Every cell is sound, so the row has the wrong length.
    count = len(spelling.cells(line))
    column = len(line.rstrip())
    if count > width:
        column -= 1
    return column, f"this row has {count} cells, but the others have {width}. Make them equal."
