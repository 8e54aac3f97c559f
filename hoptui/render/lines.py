"""Lines of styled text, and ways to put them together. No markup is ever parsed."""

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
Glyph = tuple[str, Style | None]
Align = Literal["left", "centre", "right"]


def text(words: str, style: Style | None = None) -> Line:
    return [Segment(words, style)]


def joined(glyphs: Iterable[Glyph]) -> Line:
    runs = groupby(glyphs, lambda glyph: glyph[1])
    return [Segment("".join(glyph for glyph, _ in run), style) for style, run in runs]


def linked(line: Line, *call: object) -> Line:
    """A click on it performs an action."""
    return [Segment(part.text, theme.clickable(*call, style=part.style)) for part in line]


def width_of(line: Line) -> int:
    """How many columns of the terminal a line takes."""
    return sum([_columns(segment.text) for segment in line])


# Each frame measures much the same pieces of text again, and Rich is slow on those with blocks.
_columns = lru_cache(maxsize=2048)(cell_len)


def clip(line: Line, width: int) -> Line:
    if width_of(line) <= width:
        return line
    return Segment.adjust_line_length(line, width - 1) + text("…") if width > 0 else []


def fit(line: Line, width: int, align: Align = "left") -> Line:
    """Exactly `width` columns."""
    spare = width - width_of(line)
    if spare <= 0:
        return clip(line, width) if spare else line
    before = {"left": 0, "centre": spare // 2, "right": spare}[align]
    return [Segment(" " * before), *line, Segment(" " * (spare - before))]


def spread(left: Line, right: Line, width: int) -> Line:
    return fit(left, width - width_of(right)) + right


def wrap(words: str, width: int, style: Style | None = None) -> list[Line]:
    """Indented lines are excerpts, with a mark under a column, so they are not wrapped."""
    lines = []
    for paragraph in words.split("\n"):
        if paragraph.startswith("  "):
            lines.append(clip(text(paragraph, style), width))
            continue
        for row in textwrap.wrap(paragraph, max(width, 2), break_on_hyphens=False):
            lines += [text(part, style) for part in chop_cells(row, max(width, 2))]
    return lines


def pad(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    """Exactly `width` by `height`."""
    return [fit(line, width) for line in [*lines, *[[]] * height][:height]]


def indent(lines: Iterable[Line], columns: int) -> list[Line]:
    return [text(" " * columns) + line for line in lines]


def beside(blocks: Sequence[Sequence[Line]], gap: int = 0) -> list[Line]:
    widths = [max(map(width_of, block), default=0) + gap for block in blocks]
    widths[-1:] = [width - gap for width in widths[-1:]]
    return [
        [segment for line, width in zip(row, widths, strict=True) for segment in fit(line, width)]
        for row in zip_longest(*blocks, fillvalue=[])
    ]


def flow(blocks: Sequence[Sequence[Line]], width: int, gap: int = 0, apart: int = 0) -> list[Line]:
    """Blocks from left to right, and then down, with `apart` blank lines between rows."""
    widest = max((width_of(line) for block in blocks for line in block), default=1)
    across = max(1, (width + gap) // (widest + gap))
    lines: list[Line] = []
    for start in range(0, len(blocks), across):
        lines += [[]] * (apart if start else 0) + beside(blocks[start : start + across], gap)
    return lines


def box(
    body: Sequence[Line], inner: int, title: Line, caption: Line | None = None, lit: bool = False
) -> list[Line]:
    """A frame round lines that are `inner` wide. A lit one is heavy, as well as coloured."""
    style = theme.ACCENT if lit else theme.FAINT
    top_left, top_right, bottom_left, bottom_right, across, down = "┏┓┗┛━┃" if lit else "╭╮╰╯─│"

    def edge(left: str, words: Line, right: str) -> Line:
        if 0 < width_of(words) <= inner - 2:
            words = text(" ") + words + text(" ")
        words = clip(words, inner)
        return text(left, style) + words + text(across * (inner - width_of(words)) + right, style)

    side = text(down, style)
    return [
        edge(top_left, title, top_right),
        *(side + fit(line, inner) + side for line in body),
        edge(bottom_left, caption or [], bottom_right),
    ]


def table(
    heads: Sequence[str], rows: Iterable[Sequence[str]], names: int = 0, gap: int = 2
) -> list[Line]:
    """Columns of figures, set right. The first may be of names, set left and cut to a width."""
    cells = [heads, *rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    lines: list[Line] = []
    for first, *rest in cells:
        style = None if lines else theme.STRONG
        line = fit(
            text(first, style), min(widths[0], names or widths[0]), "left" if names else "right"
        )
        for cell, width in zip(rest, widths[1:], strict=True):
            line = line + fit(text(cell, style), width + gap, "right")
        lines.append(line)
    return lines
