"""What a format finds in a file: blocks of cells, and evidence about their shape."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hoptui.model import HoptuiError
from hoptui.model.patterns import MAX_MEMORIES, MAX_TOTAL_CELLS, Array, Shape


class NotPatterns(HoptuiError):
    """A file of another kind, which a folder passes over."""


class Block(NamedTuple):
    cells: Array  # rows that stand together: true for the first of the sheet's symbols
    name: str = ""
    line: int = 0
    labels: Sequence[str] = ()  # one for each row


class Sheet(NamedTuple):
    blocks: list[Block]
    symbols: tuple[str, str]  # the likelier ink first
    settled: bool = False  # the format says that each block is one pattern
    doubtful: bool = False  # something in the file suggests that it is not
    stated: Shape = (0, 0)
    headers: Sequence[Sequence[int]] = ()
    sections: Sequence[Block] = ()  # on spaces: the same rows, with empty lines as blank rows
    others: Sequence[str] = ()  # the lists or arrays that were passed over
    remark: str = ""


def check_size(blocks: int, cells: int) -> None:
    if blocks > MAX_MEMORIES:
        raise HoptuiError(f"it passes the limit of {MAX_MEMORIES:,} memories. Use fewer.")
    if cells > MAX_TOTAL_CELLS:
        raise HoptuiError("it passes the limit of 50 million cells in all. Use fewer patterns.")


def as_cells(rows: Sequence[str], width: int) -> Array:
    """Rows of '#' and '.', each made `width` long."""
    check_size(1, len(rows) * width)
    text = "".join([row[:width].ljust(width) for row in rows]).encode()
    return np.equal(np.frombuffer(text, np.uint8), ord("#")).reshape(len(rows), width)
