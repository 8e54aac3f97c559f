"""A board is a screen that is made of panes, and neighbouring panes share an edge.

A pane is a rectangle with a title in its top edge. A zone is a rectangle that answers the mouse.
Places are in characters, and are counted from the top left corner.

A call is a tuple: the name of an action to perform, and then its arguments.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hoptui.render import theme
from hoptui.render.lines import Call, Line, clip, fit, text, width_of

# Lines may leave a character in four directions. Their sum is the character's place in _JOINTS.
_UP = 1
_DOWN = 2
_LEFT = 4
_RIGHT = 8
_JOINTS = " │││─╯╮┤─╰╭├─┴┬┼"


class Rect(NamedTuple):
    """The inside of a pane. Its edges lie just outside."""

    x: int
    y: int
    width: int
    height: int

    def columns(self, count: int) -> list["Rect"]:
        """Split into `count` panes, side by side, with an edge between neighbours."""
        starts = [self.x + (self.width + 1) * n // count for n in range(count + 1)]
        return [self._replace(x=start, width=stop - start - 1) for start, stop in pairwise(starts)]

    def rows(self, count: int) -> list["Rect"]:
        """Split into `count` panes, from top to bottom, with an edge between neighbours."""
        starts = [self.y + (self.height + 1) * n // count for n in range(count + 1)]
        return [self._replace(y=start, height=stop - start - 1) for start, stop in pairwise(starts)]

    def cut_top(self, height: int) -> tuple["Rect", "Rect"]:
        """Split into a pane of this height, and the pane that is left below it."""
        rest = self._replace(y=self.y + height + 1, height=self.height - height - 1)
        return self._replace(height=height), rest

    def cut_left(self, width: int) -> tuple["Rect", "Rect"]:
        """Split into a pane of this width, and the pane that is left on its right."""
        rest = self._replace(x=self.x + width + 1, width=self.width - width - 1)
        return self._replace(width=width), rest

    def centre(self, width: int, height: int) -> "Rect":
        """Return a rectangle of this size in the middle, or a smaller one if that does not fit."""
        x = self.x + max(0, self.width - width) // 2
        y = self.y + max(0, self.height - height) // 2
        return Rect(x, y, min(width, self.width), min(height, self.height))


class Zone(NamedTuple):
    """A rectangle that answers the mouse.

    `press` and `drag` take a place (x, y) within the rectangle, and return the actions to perform.
    """

    rect: Rect
    press: Callable[[int, int], Sequence[Call]]
    drag: Callable[[int, int], Sequence[Call]] | None = None

    def holds(self, x: int, y: int) -> bool:
        """Return whether a place on the screen is inside the zone."""
        return 0 <= x - self.rect.x < self.rect.width and 0 <= y - self.rect.y < self.rect.height


class Board:
    """Collects the panes and the zones of one screen. `lines` then draws them all."""

    def __init__(self, width: int, height: int) -> None:
        """Make an empty board of this size, in characters."""
        self.width = width
        self.height = height
        self.zones: list[Zone] = []
        self._rects: list[Rect] = []
        # For each row, the pieces of text in it, by the column where each piece starts.
        self._pieces: list[dict[int, Line]] = [{} for _ in range(height)]

    def pane(
        self, rect: Rect, title: Line, lines: Sequence[Line] = (), aside: Line | None = None
    ) -> None:
        """Add a pane. `aside` stands at the right end of the top edge, if there is room."""
        self._rects.append(rect)
        top_edge = rect.y - 1
        room = rect.width
        if aside and width_of(title + aside) + 2 <= rect.width:
            room -= width_of(aside) + 2
            self.put(rect.x + room, top_edge, text(" ") + aside + text(" "))
        if 0 < width_of(title) <= room - 2:
            title = text(" ") + title + text(" ")
        self.put(rect.x, top_edge, clip(title, room))
        self.fill(rect, lines)

    def picture(self, rect: Rect, title: Line, lines: Sequence[Line], click: Call = ()) -> Rect:
        """Add a pane with the lines in its middle, and return where the lines are.

        `click` is the call that a click on the pane performs. If it is empty, a click does nothing.
        """
        width = 0
        if lines:
            width = width_of(lines[0])
        inner = rect.centre(width, len(lines))
        self.pane(rect, title)
        self.fill(inner, lines)
        if click:
            self.link(rect, click)
        return inner

    def link(self, rect: Rect, call: Call) -> None:
        """Make a click on a pane, or on its title, perform an action."""
        with_title = rect._replace(y=rect.y - 1, height=rect.height + 1)
        self.zones.append(Zone(with_title, lambda *_: [call]))

    def fill(self, rect: Rect, lines: Sequence[Line]) -> None:
        """Write lines into a rectangle, and cut off what does not fit."""
        for y, line in enumerate(lines[: rect.height], rect.y):
            self.put(rect.x, y, clip(line, rect.width))

    def put(self, x: int, y: int, line: Line) -> None:
        """Write one line at a place. It covers any edge that is there."""
        self._pieces[y][x] = line

    def lines(self) -> list[Line]:
        """Draw the board: the pieces of text, with the panes' edges in the gaps between them."""
        edge_rows = _edges(tuple(self._rects), self.width, self.height)
        lines = []
        for edges, pieces in zip(edge_rows, self._pieces, strict=True):
            line = []
            done = 0  # the number of columns that are drawn
            for x, piece in sorted(pieces.items()):
                line += _gap(edges[done:x]) + piece
                done = x + width_of(piece)
            lines.append(fit(line + _gap(edges[done:]), self.width))
        return lines


def _gap(edges: str) -> Line:
    """Give a style to the edges and spaces between two pieces of text."""
    if not edges:
        return []
    if edges.isspace():
        return text(edges)
    return text(edges, theme.FAINT)


@lru_cache(maxsize=4)
def _edges(rects: tuple[Rect, ...], width: int, height: int) -> list[str]:
    """Draw the edges of all the panes, joined where they meet. Return a string for each row."""
    joints = np.zeros((height, width), int)
    for x, y, wide, tall in rects:
        rows = [y - 1, y + tall]
        cols = [x - 1, x + wide]
        joints[rows, x - 1 : x + wide] |= _RIGHT
        joints[rows, x : x + wide + 1] |= _LEFT
        joints[y - 1 : y + tall, cols] |= _DOWN
        joints[y : y + tall + 1, cols] |= _UP
    return ["".join(_JOINTS[joint] for joint in row) for row in joints.tolist()]
