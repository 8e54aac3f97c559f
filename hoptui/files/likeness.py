"""Whether a lone block of numbers looks like one picture, and not like a pattern in each line."""

from math import isqrt

import numpy as np

from hoptui.model import Array

SMALLEST_PICTURE = 5  # A block with fewer rows or columns than this shows too little.
SMOOTH = 0.8  # A picture has at most this share of the edges that shuffled cells would have.


def looks_like_a_picture(cells: Array) -> bool:
    """In a picture, most cells are like their neighbours, or one half mirrors the other."""
    if min(cells.shape) < SMALLEST_PICTURE:
        return False
    down = _unlike(cells[1:], cells[:-1])
    across = _unlike(cells[:, 1:], cells[:, :-1])
    side = isqrt(cells.shape[1])
    # If each line is a flat square, a cell is like the cell that is one side further on.
    if side > 3 and side**2 == cells.shape[1] and _unlike(cells[:, side:], cells[:, :-side]) < down:
        return False
    ink = float(cells.mean())
    by_chance = 2 * ink * (1 - ink)
    return (down + across) / 2 <= SMOOTH * by_chance or _is_symmetric(cells)


def _unlike(first: Array, second: Array) -> float:
    return float(np.mean(first != second))


def _is_symmetric(cells: Array) -> bool:
    mirrors = (cells[::-1], cells[:, ::-1], cells[::-1, ::-1])
    return any(np.array_equal(cells, mirror) for mirror in mirrors)
