"""The readings that a file's cells allow."""

from collections import Counter
from dataclasses import replace
from itertools import product
from math import isqrt, log, prod
from typing import NamedTuple

import numpy as np

from hoptui.base.errors import counted
from hoptui.files.formats.sheet import Sheet
from hoptui.files.hints import LAYOUTS, Hints
from hoptui.files.layouts import Pieces, cut
from hoptui.files.likeness import SMALLEST_PICTURE
from hoptui.model import Array, Patterns, Shape, size_text
from hoptui.model.patterns import MAX_CELLS, MAX_MEMORIES

SIDES = range(2, isqrt(3 * MAX_CELLS) + 1)  # of a picture at most thrice as long as it is wide


class Reading(NamedTuple):
    sheet: Sheet
    pieces: Pieces
    shape: Shape
    layout: str
    hints: Hints  # the options that select it

    @property
    def total(self) -> int:
        return sum(len(patterns) for _, patterns in self.pieces)

    @property
    def how(self) -> str:
        cols = self.pieces[0][0].cells.shape[1]
        if self.layout != "rows":
            return "side by side" if self.layout == "beside" else "one a column"
        if cols == prod(self.shape):
            return "one a line"
        if cols == self.shape[1] or self.sheet.sections:
            return "stacked" if self.total > len(self.pieces) else ""
        return "end to end"

    @property
    def said(self) -> str:
        ink = self.hints.ink or self.sheet.symbols[0]
        inked = f"{ink} is ink" if ink in ("dark", "light") else f"ink '{ink}'"
        return ", ".join(filter(None, [self.how, self.sheet.remark, inked]))

    @property
    def misfits(self) -> int:
        """How many numbers of the header are not the count, a side or the number of cells."""
        fitting = Counter([self.total, *self.shape, prod(self.shape)])
        return (Counter(self.sheet.header) - fitting).total()

    @property
    def agrees(self) -> bool:
        return self.misfits == 0

    def grids(self, most: int | None = None) -> Array:
        """(p, rows, cols), true for ink."""
        grids = np.concatenate([patterns[:most] for _, patterns in self.pieces[:most]])[:most]
        return ~grids if self.hints.ink == self.sheet.symbols[1] else grids

    def patterns(self, among_others: bool) -> Patterns:
        """A lone one is named after its file. So are several, if they are among others."""
        names: list[str] = []
        for block, patterns in self.pieces:
            labelled = self.layout == "rows" and len(block.labels) == len(patterns)
            name = block.name if len(patterns) == 1 else ""
            names += block.labels if labelled else [name] * len(patterns)
        if among_others and len(names) > 1:
            names = [name or f"{self.sheet.stem} {n}" for n, name in enumerate(names, 1)]
        return Patterns(self.grids(), [self.sheet.stem] if names == [""] else names)

    def with_ink(self, ink: str | None) -> "Reading":
        return self._replace(hints=replace(self.hints, ink=ink))

    def __str__(self) -> str:
        what = f"{counted(self.total, 'pattern')} of {size_text(self.shape)}"
        return f"{self.hints!s:<28} {what}, {self.how}".removesuffix(", ")


def of_shape(sheet: Sheet, shape: Shape) -> list[Reading]:
    """--size alone selects the first layout that fits."""
    readings: list[Reading] = []
    for layout in LAYOUTS.choices if 2 <= shape[0] * shape[1] <= MAX_CELLS else ():
        if pieces := cut(sheet, shape, layout):
            hints = Hints(shape, layout=layout if readings else None)
            readings.append(Reading(sheet, pieces, shape, layout, hints))
    return readings


def every_reading(sheet: Sheet) -> list[Reading]:
    """Those worth offering, with the likeliest first."""
    rows, cols = max(block.cells.shape for block in sheet.blocks)
    sides = [side for side in SIDES if rows * cols % side == 0 and not sheet.sections]
    parts = [*product(SIDES, [cols]), *product([rows], SIDES[: cols - 2]), *product(sides, sides)]
    shapes = [(rows, cols), *(shape for shape in parts if max(shape) <= 3 * min(shape))]
    for number in sheet.header[:9]:  # a side, or the number of cells
        shapes += [(number, other) for other in sheet.header[:9]]
        shapes += [(side, number // side) for side in SIDES if number % side == 0]
    shapes += [(1, cols), (1, rows)] * (sheet.is_numeric or sheet.doubtful or cols >= 2 * rows)
    found = (each for shape in dict.fromkeys(shapes) for each in of_shape(sheet, shape))
    usual = (each for each in found if sheet.is_numeric or each.layout != "columns")
    return sorted((each for each in usual if each.total <= MAX_MEMORIES), key=unlikeliness)


def unlikeliness(reading: Reading) -> tuple[int, bool, float]:
    """A reading comes first if it fits the header, and next if each list is one pattern."""
    is_one_for_each = reading.layout == "rows" and reading.total == reading.sheet.separate
    return reading.misfits, not is_one_for_each, _roughness(reading)


def _roughness(reading: Reading) -> float:
    """In a picture, most cells are like their neighbours, and the shape is about square."""
    rows, cols = reading.shape
    lines = len(reading.pieces[0][0].cells)
    if rows == 1 and lines == reading.total and (lines < cols or lines == cols < SMALLEST_PICTURE):
        return 0 if cols < 15 else 1.3  # A short vector is too short for a picture.
    grids = reading.grids(1 + 20_000 // (rows * cols))
    changes = 0.0
    for axis in (1, 2):
        changes += np.diff(grids, axis=axis).mean() if grids.shape[axis] > 1 else 0.5
    oddness = 2 * log(rows / cols / 1.2) ** 2 + 20 / (rows * cols)
    if reading.layout != "rows":
        oddness += 2
    if reading.how == "end to end" and lines > 1:
        oddness += 3
    return float(changes) + oddness / 10
