"""Keeps what the terminal shows and what it should show, and sends only the difference.

In this file a cell is one place on the terminal, and not a cell of the network. A style is a string
of the terminal's own codes (SGR parameters), such as "1;31" for bold red.
"""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len, split_graphemes

GAP = 6  # unchanged cells that cost less to send again than to jump over
HEAD_ROWS = 3  # The top rows hold the status, so they are always sent first.
CLEAR_SCREEN = "\x1b[0m\x1b[2J"
PLAIN_STYLE = "\x1b[m"


class Row(NamedTuple):
    """One row of the terminal. Both lists have an item for each cell."""

    glyphs: list[str]  # The second cell of a wide character is "".
    styles: list[str]


class Painter:
    """`put` says what the screen should show, and `paint` returns the bytes that show it."""

    def __init__(self, width: int, height: int) -> None:
        """Start with a blank screen of this size. The first paint will clear the terminal."""
        self.size = width, height
        self._wanted = _blank_rows(width, height)
        self._shown = _blank_rows(width, height)
        self._cleared = False
        self._turn = HEAD_ROWS  # the row that the next paint takes first, after the top rows

    def put(self, x: int, y: int, runs: Iterable[tuple[str, str]]) -> None:
        """Set what a row should show from column `x` onwards. Each run is (text, style)."""
        glyphs: list[str] = []
        styles: list[str] = []
        for text, style in runs:
            if text.isascii() or cell_len(text) == len(text):  # Each character takes one cell.
                glyphs += text
            else:
                glyphs += _cells(text)
            styles += [style] * (len(glyphs) - len(styles))
        width, height = self.size
        if y >= height or x >= width:
            return
        stop = min(x + len(glyphs), width)
        row = self._wanted[y]
        row.glyphs[x:stop] = glyphs[: stop - x]
        row.styles[x:stop] = styles[: stop - x]

    def paint(self, budget: float) -> str:
        """Return about `budget` bytes that bring rows up to date, or "" if nothing has changed.

        The top rows hold the status, so they are sent even if the budget is spent. Of the other
        rows, those that do not fit in the budget go first the next time.
        """
        output = []
        if not self._cleared:
            output.append(CLEAR_SCREEN)
            self._cleared = True
        pen = ""  # the style that the terminal is writing in
        rows = range(self.size[1])
        order = [*rows[:HEAD_ROWS], *rows[self._turn :], *rows[HEAD_ROWS : self._turn]]
        for y in order:
            wanted = self._wanted[y]
            shown = self._shown[y]
            if wanted == shown:
                continue
            if budget <= 0 and y >= HEAD_ROWS:
                self._turn = y
                break
            data, pen = _paint_row(y, wanted, shown, pen)
            output.append(data)
            budget -= len(data.encode())
            self._shown[y] = Row(wanted.glyphs.copy(), wanted.styles.copy())
        if pen:
            output.append(PLAIN_STYLE)
        return "".join(output)


def _blank_rows(width: int, height: int) -> list[Row]:
    """Return `height` rows of `width` spaces, with no style."""
    return [Row([" "] * width, [""] * width) for _ in range(height)]


def _paint_row(y: int, wanted: Row, shown: Row, pen: str) -> tuple[str, str]:
    """Return what to send for one row, and the style that the terminal is left in.

    `wanted` is what row `y` should show, and `shown` is what it shows now. `pen` is the style that
    the terminal is writing in beforehand.
    """
    parts = []
    for start, stop in _spans(wanted, shown):
        parts.append(f"\x1b[{y + 1};{start + 1}H")  # This moves the cursor.
        for glyph, style in zip(wanted.glyphs[start:stop], wanted.styles[start:stop], strict=True):
            if style != pen:
                parts.append(f"\x1b[0;{style}m" if style else PLAIN_STYLE)
                pen = style
            parts.append(glyph)
    return "".join(parts), pen


def _cells(text: str) -> list[str]:
    """Split text into cells. A wide character takes two, and an accent stays with its letter."""
    cells = []
    graphemes, _ = split_graphemes(text)
    for start, stop, width in graphemes:
        if width >= 1:
            cells.append(text[start:stop])
        if width >= 2:
            cells.append("")
    return cells


def _spans(wanted: Row, shown: Row) -> list[list[int]]:
    """Return [start, stop] for each stretch of a row that must be sent.

    A cell must be sent if `wanted` differs there from `shown`, which the terminal has now.
    Stretches that are at most GAP cells apart are joined.
    """
    # Terminals differ in what they do when half of a wide character is overwritten.
    if "" in wanted.glyphs or "" in shown.glyphs:
        return [[0, len(wanted.glyphs)]]
    spans: list[list[int]] = []
    for x, (glyph, style, old_glyph, old_style) in enumerate(zip(*wanted, *shown, strict=True)):
        if glyph != old_glyph or style != old_style:
            if spans and x - spans[-1][1] <= GAP:
                spans[-1][1] = x + 1
            else:
                spans.append([x, x + 1])
    return spans
