"""The readings that a file's cells allow, and the question that lists them."""

from dataclasses import replace
from math import log
from typing import NamedTuple

import numpy as np

from hoptui.files.formats.sheet import Sheet
from hoptui.files.hints import LAYOUTS, Hints
from hoptui.files.layouts import Pieces, cut, likely_shapes
from hoptui.model import HoptuiError, counted
from hoptui.model.patterns import MAX_CELLS, MAX_MEMORIES, Array, Shape, size_text

MOST_LISTED = 12


class Reading(NamedTuple):
    sheet: Sheet
    pieces: Pieces
    shape: Shape
    layout: str = "rows"
    hints: Hints = Hints()  # the options that select it

    @property
    def total(self) -> int:
        return sum(len(patterns) for _, patterns in self.pieces)

    @property
    def how(self) -> str:
        rows, cols = self.pieces[0][0].cells.shape
        if self.layout != "rows":
            return {"beside": "side by side", "columns": "one a column"}[self.layout]
        if self.total == len(self.pieces) and (self.shape == (rows, cols) or self.sheet.sections):
            return ""
        if cols == self.shape[0] * self.shape[1]:
            return "one a line"
        return "stacked" if cols == self.shape[1] or self.sheet.sections else "end to end"

    def grids(self, most: int | None = None) -> Array:
        """(p, rows, cols), true for ink."""
        grids = np.concatenate([patterns[:most] for _, patterns in self.pieces[:most]])[:most]
        return ~grids if self.hints.ink == self.sheet.symbols[1] else grids

    def names(self) -> list[str]:
        names: list[str] = []
        for block, patterns in self.pieces:
            labelled = self.layout == "rows" and len(block.labels) == len(patterns)
            names += (
                block.labels if labelled else [block.name * (len(patterns) == 1)] * len(patterns)
            )
        return names

    def with_ink(self, ink: str | None) -> "Reading":
        return self._replace(hints=replace(self.hints, ink=ink))

    def __str__(self) -> str:
        return f"{counted(self.total, 'pattern')} of {size_text(self.shape)}, {self.how}".strip(
            ", "
        )


class Question(HoptuiError):
    """A file that can be read in several ways."""

    def __init__(self, why: str, readings: list[Reading]) -> None:
        lines = [f"  {each.hints!s:<28} {each}" for each in readings[:MOST_LISTED]]
        lines += [f"  and {len(readings) - MOST_LISTED} more"] * (len(readings) > MOST_LISTED)
        super().__init__(f"{why} Choose a reading:", *lines)
        self.readings = readings

    @property
    def summary(self) -> str:
        """Without the list, for a screen that shows it as pictures."""
        return str(self).partition(" Choose a reading:")[0]


def of_shape(sheet: Sheet, shape: Shape) -> list[Reading]:
    """--size alone selects the first layout that fits."""
    readings: list[Reading] = []
    for layout in LAYOUTS.choices if 2 <= shape[0] * shape[1] <= MAX_CELLS else ():
        if pieces := cut(sheet, shape, layout):
            hints = Hints(shape, layout=layout if readings else None)
            readings.append(Reading(sheet, pieces, shape, layout, hints))
    return readings


def every_reading(sheet: Sheet) -> list[Reading]:
    """Those most like pictures come first. That is only their order: it chooses nothing."""
    found = [
        each for shape in dict.fromkeys(likely_shapes(sheet)) for each in of_shape(sheet, shape)
    ]
    return sorted((each for each in found if _is_usual(each)), key=_roughness)


def is_numeric(sheet: Sheet) -> bool:
    return all(symbol.lstrip("-").isdecimal() for symbol in sheet.symbols)


def _is_usual(reading: Reading) -> bool:
    """Numbers may be columns of a matrix, or short vectors. Drawings are not."""
    sheet, (rows, cols) = reading.sheet, reading.pieces[0][0].cells.shape
    if reading.total > MAX_MEMORIES or (
        reading.shape[0] == 1 and reading.shape[1] < min(rows, cols)
    ):
        return False
    if reading.layout == "columns":
        return is_numeric(sheet) and rows > cols
    return reading.shape[0] > 1 or cols >= 2 * rows or is_numeric(sheet) or sheet.doubtful


def _roughness(reading: Reading) -> float:
    rows, cols = reading.shape
    grids = reading.grids(1 + 20_000 // (rows * cols))
    changes = [np.diff(grids, axis=n).mean() if grids.shape[n] > 1 else 0.5 for n in (1, 2)]
    if reading.how == "one a line" and rows == 1 and reading.total < cols < 15:
        return 0  # too short for a picture, so it is a vector from an exercise
    oddness = abs(log(rows / cols / 1.1)) + 9 / (rows * cols)
    joins_lines = reading.how == "end to end" and len(reading.pieces[0][0].cells) > 1
    oddness += 2 * (reading.layout != "rows") + 3 * joins_lines
    return float(sum(changes)) + 0.1 * oddness
