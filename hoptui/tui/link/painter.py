"""What the terminal shows, what it should show, and the fewest bytes from one to the other."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len, split_graphemes

GAP = 6  # unchanged cells that cost less to send again than to jump over
HEAD_ROWS = 3  # they hold the status, so they never wait their turn


class Row(NamedTuple):
    glyphs: list[str]  # the second half of a wide character is empty
    styles: list[str]  # SGR parameters


class Painter:
    def __init__(self, width: int, height: int) -> None:
        self.size = width, height
        self._wanted, self._shown = (
            [Row([" "] * width, [""] * width) for _ in range(height)] for _ in range(2)
        )
        self._cleared = False
        self._turn = HEAD_ROWS

    def put(self, x: int, y: int, runs: Iterable[tuple[str, str]]) -> None:
        """Want these runs of (text, style), from a place on the screen."""
        glyphs: list[str] = []
        styles: list[str] = []
        for text, style in runs:
            glyphs += text if text.isascii() or cell_len(text) == len(text) else _cells(text)
            styles += [style] * (len(glyphs) - len(styles))
        if y < self.size[1] and x < self.size[0]:
            stop = min(x + len(glyphs), self.size[0])
            row = self._wanted[y]
            row.glyphs[x:stop], row.styles[x:stop] = glyphs[: stop - x], styles[: stop - x]

    def paint(self, budget: float) -> str:
        """Bring rows up to date for about `budget` bytes. The rest go first next time."""
        out = [] if self._cleared else ["\x1b[0m\x1b[2J"]
        self._cleared = True
        rows, pen = range(self.size[1]), ""
        for y in (*rows[:HEAD_ROWS], *rows[self._turn :], *rows[HEAD_ROWS : self._turn]):
            wanted, shown = self._wanted[y], self._shown[y]
            if wanted == shown:
                continue
            if budget <= 0 and y >= HEAD_ROWS:
                self._turn = y
                break
            parts = []
            for start, stop in _spans(wanted, shown):
                parts.append(f"\x1b[{y + 1};{start + 1}H")
                for glyph, style in zip(
                    wanted.glyphs[start:stop], wanted.styles[start:stop], strict=True
                ):
                    if style != pen:
                        parts.append(f"\x1b[0;{style}m" if style else "\x1b[m")
                        pen = style
                    parts.append(glyph)
            out.append("".join(parts))
            budget -= len(out[-1].encode())
            self._shown[y] = Row(wanted.glyphs.copy(), wanted.styles.copy())
        return "".join(out) + ("\x1b[m" if pen else "")


def _cells(text: str) -> list[str]:
    cells = []
    for start, stop, width in split_graphemes(text)[0]:
        cells += [text[start:stop], ""][:width]
    return cells


def _spans(wanted: Row, shown: Row) -> list[list[int]]:
    if "" in wanted.glyphs or "" in shown.glyphs:  # terminals differ on half a wide character
        return [[0, len(wanted.glyphs)]]
    spans: list[list[int]] = []
    for x, (glyph, style, old_glyph, old_style) in enumerate(zip(*wanted, *shown, strict=True)):
        if glyph != old_glyph or style != old_style:
            if spans and x - spans[-1][1] <= GAP:
                spans[-1][1] = x + 1
            else:
                spans.append([x, x + 1])
    return spans
