"""Lines of styled text, and ways to put them together. No markup is ever parsed.

A line is a list of Rich's segments, and a segment is some text with one style. So `+` joins two
lines. A block is a list of lines. Widths are in columns of the terminal, and some characters
take two columns.
"""

import textwrap
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import Literal

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from rich.style import Style

from hoptui.render import theme

Line = list[Segment]
Call = tuple[object, ...]  # an action's name, and then its arguments
Glyph = tuple[str, Style | None]  # one character and its style
Align = Literal["left", "centre", "right"]


def text(words: str, style: Style | None = None) -> Line:
    """Make a line that has one style."""
    return [Segment(words, style)]


def joined(glyphs: Iterable[Glyph]) -> Line:
    """Make a line from single characters. Neighbours with the same style share a segment."""
    runs = groupby(glyphs, lambda glyph: glyph[1])
    return [Segment("".join(glyph for glyph, _ in run), style) for style, run in runs]


def linked(line: Line, *call: object) -> Line:
    """Make a line clickable. `call` is an action's name, followed by its arguments."""
    return [Segment(part.text, theme.clickable(*call, style=part.style)) for part in line]


def width_of(line: Line) -> int:
    """Return how many columns of the terminal a line takes."""
    return sum([_columns(segment.text) for segment in line])


# Each frame measures much the same pieces of text again, and Rich is slow on those with blocks.
_columns = lru_cache(maxsize=2048)(cell_len)


def clip(line: Line, width: int) -> Line:
    """Cut a line that is wider than `width`, and end it with "…"."""
    if width_of(line) <= width:
        return line
    if width <= 0:
        return []
    return Segment.adjust_line_length(line, width - 1) + text("…")


def fit(line: Line, width: int, align: Align = "left") -> Line:
    """Cut a line, or fill it with spaces, so that it takes exactly `width` columns."""
    spare = width - width_of(line)
    if spare == 0:
        return line
    if spare < 0:
        return clip(line, width)
    before = {"left": 0, "centre": spare // 2, "right": spare}[align]
    return [Segment(" " * before), *line, Segment(" " * (spare - before))]


def spread(left: Line, right: Line, width: int) -> Line:
    """Put two lines at the two ends of one line. If they do not fit, the left one is cut."""
    return fit(left, width - width_of(right)) + right


def wrap(words: str, width: int, style: Style | None = None) -> list[Line]:
    """Break text into lines of at most `width` columns.

    An indented paragraph is cut, and not wrapped. It is an excerpt from a file, and may have a
    mark under one of its columns.
    """
    lines = []
    for paragraph in words.split("\n"):
        if paragraph.startswith("  "):
            lines.append(clip(text(paragraph, style), width))
            continue
        for row in textwrap.wrap(paragraph, max(width, 2), break_on_hyphens=False):
            lines += [text(part, style) for part in chop_cells(row, max(width, 2))]
    return lines


def pad(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    """Cut a block, or fill it with spaces, so that it is exactly `width` by `height`."""
    blank_lines: list[Line] = [[]] * height
    kept = [*lines, *blank_lines][:height]
    return [fit(line, width) for line in kept]


def indent(lines: Iterable[Line], columns: int) -> list[Line]:
    """Move a block to the right by some columns."""
    return [text(" " * columns) + line for line in lines]


def beside(blocks: Sequence[Sequence[Line]], gap: int = 0) -> list[Line]:
    """Put blocks side by side, with `gap` columns between neighbours."""
    widths = [max(map(width_of, block), default=0) + gap for block in blocks]
    if widths:
        widths[-1] -= gap  # No gap follows the last block.
    lines = []
    for parts in zip_longest(*blocks, fillvalue=[]):
        line: Line = []
        for part, width in zip(parts, widths, strict=True):
            line += fit(part, width)
        lines.append(line)
    return lines


def flow(blocks: Sequence[Sequence[Line]], width: int, gap: int = 0, apart: int = 0) -> list[Line]:
    """Arrange blocks from left to right, and start a new row when `width` is full.

    There are `gap` columns between neighbours, and `apart` blank lines between rows.
    """
    widest = max((width_of(line) for block in blocks for line in block), default=1)
    per_row = max(1, (width + gap) // (widest + gap))
    lines: list[Line] = []
    for start in range(0, len(blocks), per_row):
        if start > 0:
            lines += [[]] * apart
        lines += beside(blocks[start : start + per_row], gap)
    return lines


def box(
    body: Sequence[Line], inner: int, title: Line, caption: Line | None = None, lit: bool = False
) -> list[Line]:
    """Draw a frame that is `inner` columns wide inside, with a title above and a caption below.

    A `lit` frame is coloured. It is also heavy, so that it stands out without colour.
    """
    if lit:
        style = theme.ACCENT
        characters = tuple("┏┓┗┛━┃")
    else:
        style = theme.FAINT
        characters = tuple("╭╮╰╯─│")
    top_left, top_right, bottom_left, bottom_right, horizontal, vertical = characters
    if caption is None:
        caption = []

    def edge(left: str, words: Line, right: str) -> Line:
        """Draw the top or the bottom edge: the corner `left`, the words, and the corner `right`."""
        if 0 < width_of(words) <= inner - 2:
            words = text(" ") + words + text(" ")
        words = clip(words, inner)
        rest = horizontal * (inner - width_of(words))
        return text(left, style) + words + text(rest + right, style)

    side = text(vertical, style)
    return [
        edge(top_left, title, top_right),
        *(side + fit(line, inner) + side for line in body),
        edge(bottom_left, caption, bottom_right),
    ]


def table(
    heads: Sequence[str], rows: Iterable[Sequence[str]], names: int = 0, gap: int = 2
) -> list[Line]:
    """Lay out a table with a bold heading. Its columns are aligned to the right.

    If `names` is not 0, the first column holds names. That column is then aligned to the left,
    and is at most `names` wide.

    `heads` has the heading of each column, and `gap` is the number of spaces between columns.
    """
    all_rows = [heads, *rows]
    widths = [max(map(cell_len, column)) for column in zip(*all_rows, strict=True)]
    first_width = widths[0]
    first_align: Align = "right"
    if names:
        first_width = min(first_width, names)
        first_align = "left"
    lines: list[Line] = []
    for index, (first, *rest) in enumerate(all_rows):
        style = theme.STRONG if index == 0 else None
        line = fit(text(first, style), first_width, first_align)
        for entry, width in zip(rest, widths[1:], strict=True):
            line = line + fit(text(entry, style), width + gap, "right")
        lines.append(line)
    return lines
