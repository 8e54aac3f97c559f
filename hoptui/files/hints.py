"""What a reader is told, and what it gives back."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from hoptui.model import HoptuiError
from hoptui.model.patterns import (
    MAX_MEMORIES,
    MAX_TOTAL_CELLS,
    Array,
    Shape,
    check_limits,
)

MOST_SYMBOLS = MAX_TOTAL_CELLS + 100 * MAX_MEMORIES  # in a file: cells, and room for names
TOO_MANY_CELLS = "it passes the limit of 50 million cells in all. Use fewer patterns."
TOO_MANY_MEMORIES = f"it passes the limit of {MAX_MEMORIES:,} memories. Use fewer."


class InkNotFound(HoptuiError):
    """The ink that was asked for is not one of a file's symbols."""


@dataclass(frozen=True)
class Hints:
    """The user's answers to what a file leaves open."""

    shape: Shape | None = None
    ink: str | None = None

    def __post_init__(self) -> None:
        if self.shape:
            check_limits(1, self.shape)
        if self.ink is not None and len(self.ink) != 1:
            raise HoptuiError(f"--ink takes one character, such as '#', not '{self.ink}'.")


class Block(NamedTuple):
    """Rows that stand together in a file: one pattern, or several stacked or flattened."""

    cells: Array  # 2-D, true for ink
    name: str = ""
    line: int = 0

    @property
    def where(self) -> str:
        name = f"'{self.name}'" if self.name else "the pattern"
        return f"{name} at line {self.line}" if self.line else name


class Found(NamedTuple):
    """What one file holds."""

    grids: Array  # (p, rows, cols), true for ink
    names: list[str]  # empty strings where the file gives none
    how: str = ""  # what the reader had to decide, such as "ink '*'"


def parse_size(text: str) -> Shape:
    """'14x9' is 14 columns by 9 rows."""
    if not (match := re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)):
        raise HoptuiError(f"--size takes columns by rows, such as 10x16, not '{text}'.")
    shape = int(match[2]), int(match[1])
    check_limits(1, shape)
    return shape
