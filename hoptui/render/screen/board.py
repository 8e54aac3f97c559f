"""Panes that share their edges, and the zones of a screen that the mouse can point into."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hoptui.render import theme
from hoptui.render.lines import Call, Line, clip, fit, text, width_of

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_JOINTS = " │││─╯╮┤─╰╭├─┴┬┼"


class Rect(NamedTuple):
    """The inside of a pane. Its edges lie just outside."""

    x: int
    y: int
    width: int
    height: int

    def columns(self, count: int) -> list["Rect"]:
        edges = [self.x + (self.width + 1) * n // count for n in range(count + 1)]
        return [self._replace(x=a, width=b - a - 1) for a, b in pairwise(edges)]

    def rows(self, count: int) -> list["Rect"]:
        edges = [self.y + (self.height + 1) * n // count for n in range(count + 1)]
        return [self._replace(y=a, height=b - a - 1) for a, b in pairwise(edges)]

    def cut_top(self, height: int) -> tuple["Rect", "Rect"]:
        rest = self._replace(y=self.y + height + 1, height=self.height - height - 1)
        return self._replace(height=height), rest

    def cut_left(self, width: int) -> tuple["Rect", "Rect"]:
        rest = self._replace(x=self.x + width + 1, width=self.width - width - 1)
        return self._replace(width=width), rest

    def centre(self, width: int, height: int) -> "Rect":
        x, y = self.x + max(0, self.width - width) // 2, self.y + max(0, self.height - height) // 2
        return Rect(x, y, min(width, self.width), min(height, self.height))


class Zone(NamedTuple):
    """What a press or a drag stands for, from its place within the rectangle."""

    rect: Rect
    press: Callable[[int, int], Sequence[Call]]
    drag: Callable[[int, int], Sequence[Call]] | None = None

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.rect.x < self.rect.width and 0 <= y - self.rect.y < self.rect.height


class Board:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.zones: list[Zone] = []
        self._rects: list[Rect] = []
        self._pieces: list[dict[int, Line]] = [{} for _ in range(height)]

    def pane(
        self, rect: Rect, title: Line, lines: Sequence[Line] = (), aside: Line | None = None
    ) -> None:
        """`aside` stands at the right end of the top edge."""
        self._rects.append(rect)
        aside = aside if aside and width_of(title + aside) + 2 <= rect.width else []
        room = rect.width - (width_of(aside) + 2 if aside else 0)
        padding = text(" ") if 0 < width_of(title) <= room - 2 else []
        self.put(rect.x, rect.y - 1, clip(padding + title + padding, room))
        if aside:
            self.put(
                rect.x + rect.width - width_of(aside) - 2,
                rect.y - 1,
                [*text(" "), *aside, *text(" ")],
            )
        self.fill(rect, lines)

    def picture(self, rect: Rect, title: Line, lines: Sequence[Line], click: Call = ()) -> Rect:
        """A pane with the lines in its middle. Returns where they are."""
        inner = rect.centre(width_of(lines[0]) if lines else 0, len(lines))
        self.pane(rect, title)
        self.fill(inner, lines)
        if click:
            self.link(rect, click)
        return inner

    def link(self, rect: Rect, call: Call) -> None:
        """A click on the pane, or on its title, stands for this."""
        self.zones.append(
            Zone(rect._replace(y=rect.y - 1, height=rect.height + 1), lambda *_: [call])
        )

    def fill(self, rect: Rect, lines: Sequence[Line]) -> None:
        for y, line in enumerate(lines[: rect.height], rect.y):
            self.put(rect.x, y, clip(line, rect.width))

    def put(self, x: int, y: int, line: Line) -> None:
        self._pieces[y][x] = line

    def lines(self) -> list[Line]:
        lines = []
        for edges, pieces in zip(
            _edges(tuple(self._rects), self.width, self.height), self._pieces, strict=True
        ):
            line, done = [], 0
            for x, piece in sorted(pieces.items()):
                line += _stretch(edges[done:x]) + piece
                done = x + width_of(piece)
            lines.append(fit(line + _stretch(edges[done:]), self.width))
        return lines


def _stretch(edges: str) -> Line:
    return text(edges, None if edges.isspace() else theme.FAINT) if edges else []


@lru_cache(maxsize=4)
def _edges(rects: tuple[Rect, ...], width: int, height: int) -> list[str]:
    joints = np.zeros((height, width), int)
    for x, y, wide, tall in rects:
        rows, cols = [y - 1, y + tall], [x - 1, x + wide]
        joints[rows, x - 1 : x + wide] |= _RIGHT
        joints[rows, x : x + wide + 1] |= _LEFT
        joints[y - 1 : y + tall, cols] |= _DOWN
        joints[y : y + tall + 1, cols] |= _UP
    return ["".join(_JOINTS[joint] for joint in row) for row in joints.tolist()]
