"""What a format finds in a file: blocks of cells, and evidence about their shape."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hoptui.base.errors import HoptuiError
from hoptui.model.patterns import MAX_MEMORIES, MAX_TOTAL_CELLS, Array, Shape


class NotPatterns(HoptuiError):
    """A file of another kind, which a folder passes over."""


class CellBlock(NamedTuple):
    cells: Array  # rows that stand together: true for the first of the sheet's symbols
    name: str = ""
    line: int = 0
    labels: Sequence[str] = ()  # one for each row
    wraps: bool = False  # its rows are one list, and a printer may have chosen their length
    is_printed: bool = False  # NumPy did choose their length


class Sheet(NamedTuple):
    blocks: list[CellBlock]
    symbols: tuple[str, str]  # the likelier ink first
    stated: Shape = (0, 0)  # of one pattern, if the file or its format says so
    header: Sequence[int] = ()
    doubtful: bool = False  # something suggests that the blocks are not the patterns
    sections: Sequence[CellBlock] = ()  # on spaces: the same rows, with empty lines as blank rows
    others: Sequence[str] = ()  # the lists or arrays that were passed over
    remark: str = ""
    stem: str = ""  # of the file's name
    among_others: bool = False  # other files are read with this one
    separate: int = 0  # how many separate lists or lines became the rows of its one block
    rival: "Sheet | None" = None  # the same stack of pictures, cut along its other axis
    unknown_code: str = ""  # This code may change the cells, so the user is asked.

    @property
    def is_numeric(self) -> bool:
        return all(symbol.lstrip("-").isdecimal() for symbol in self.symbols)


def check_size(blocks: int = 0, cells: int = 0) -> None:
    if blocks > MAX_MEMORIES or cells > MAX_TOTAL_CELLS:
        limit = f"{MAX_MEMORIES:,} memories" if blocks > MAX_MEMORIES else "50 million cells in all"
        raise HoptuiError(f"it passes the limit of {limit}. Use fewer patterns.")


def as_cells(rows: Sequence[str], width: int) -> Array:
    """Rows of '#' and '.', each made `width` long."""
    check_size(cells=len(rows) * width)
    return np.equal(np.array(rows, f"S{width}").view(np.uint8), ord("#")).reshape(-1, width)
