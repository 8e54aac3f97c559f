"""Whether a lone block of numbers looks like one picture, and not like a pattern in each line.

A list of patterns is about as smooth in any order, even if the patterns are sparse or similar.
A picture is much smoother than the same block with its rows and its columns shuffled.
A small letter has too few cells to show that, but it is drawn as one figure.

`cells` is always a 2-D array that is true for the ink, the symbol that means "on". An edge is a
pair of neighbouring cells that differ, and a block with few edges is smooth.
"""

from itertools import product
from math import isqrt

import numpy as np

from hoptui.model import Array

SMALLEST_PICTURE = 5  # A block with fewer rows or columns than this shows too little.
LONGEST_SIDE = 512  # This many rows and columns are looked at.
SHUFFLES = 2000
MOST_AS_SMOOTH = 5  # So about 1 list of patterns in 300 passes as a picture by chance.
LARGEST_LETTER = 32  # A larger picture is judged only by its shuffles.
SMALLEST_BOLD = 9  # In a smaller block, a letter's strokes are one cell thick.
FEWEST_UNUSUAL = 4  # If fewer cells differ from the usual row, the rows may be noisy copies.
SMOOTH = 0.8  # A letter has at most this share of the edges that random cells would have.


def looks_like_a_picture(cells: Array) -> bool:
    """Tell whether a block of cells is one picture: either a letter, or unusually smooth."""
    if min(cells.shape) < SMALLEST_PICTURE:
        return False
    if _has_flat_squares(cells):
        return False
    if max(cells.shape) <= LARGEST_LETTER and _is_like_a_letter(cells):
        return True
    return _is_smoother_than_shuffles(cells[:LONGEST_SIDE, :LONGEST_SIDE])


def _edges(cells: Array) -> int:
    """Count the pairs of neighbours that differ."""
    down = np.sum(cells[1:] != cells[:-1])
    across = np.sum(cells[:, 1:] != cells[:, :-1])
    return int(down + across)


def _is_smoother_than_shuffles(cells: Array) -> bool:
    """Tell whether almost every shuffle of the rows and columns has more edges than the block."""
    generator = np.random.default_rng(0)  # A file is read the same way every time.
    shuffled_edges = _edges_of_shuffles(cells, generator) + _edges_of_shuffles(cells.T, generator)
    return bool(np.sum(shuffled_edges <= _edges(cells)) <= MOST_AS_SMOOTH)


def _edges_of_shuffles(cells: Array, generator: np.random.Generator) -> Array:
    """For each shuffle of the rows, count the cells that differ from the cell under them.

    The result has one count for each of the `SHUFFLES` random orders.
    """
    ink = cells.astype(np.float32)
    only_in_first = ink @ (1 - ink).T
    distances = only_in_first + only_in_first.T
    in_order = np.tile(np.arange(len(cells)), (SHUFFLES, 1))
    orders = generator.permuted(in_order, axis=1)
    return np.asarray(distances[orders[:, :-1], orders[:, 1:]].sum(axis=1))


def _is_like_a_letter(cells: Array) -> bool:
    """A letter is one clean figure that is nearly as tall as its block, and smooth or symmetric."""
    height = cells.any(axis=1).sum()
    width = cells.any(axis=0).sum()
    if height < max(SMALLEST_PICTURE, len(cells) - 2) or width < 3:
        return False
    usual_row = cells.mean(axis=0) > 0.5
    if np.sum(cells != usual_row) < FEWEST_UNUSUAL:
        return False
    if not _has_clean_strokes(cells):
        return False
    if not _is_one_figure(cells):
        return False
    return _is_symmetric(cells) or _is_smooth(cells)


def _has_clean_strokes(cells: Array) -> bool:
    """Tell whether the strokes are one cell thick, or else are bold and free of specks."""
    if _is_thin(cells):
        return True
    return min(cells.shape) >= SMALLEST_BOLD and not _has_specks(cells)


def _is_thin(cells: Array) -> bool:
    """Tell whether no square of 2x2 cells is all ink."""
    full_squares = cells[1:, 1:] & cells[1:, :-1] & cells[:-1, 1:] & cells[:-1, :-1]
    return not full_squares.any()


def _has_specks(cells: Array) -> bool:
    """Tell whether some cell is unlike all its neighbours: above, below, left and right."""
    mirrored = np.pad(cells, 1, mode="reflect")
    neighbours = (mirrored[:-2, 1:-1], mirrored[2:, 1:-1], mirrored[1:-1, :-2], mirrored[1:-1, 2:])
    specks = np.all([cells != neighbour for neighbour in neighbours], axis=0)
    return bool(specks.any())


def _is_one_figure(cells: Array) -> bool:
    """Tell whether all the ink is joined, by sides or by corners."""
    unreached = {(row, column) for row, column in np.argwhere(cells).tolist()}
    reached = [unreached.pop()]
    while reached:
        row, column = reached.pop()
        near = set(product(range(row - 1, row + 2), range(column - 1, column + 2)))
        reached.extend(near & unreached)
        unreached -= near
    return not unreached


def _is_symmetric(cells: Array) -> bool:
    """Tell whether the block is the same upside down, from right to left, or after a half turn."""
    mirrors = (cells[::-1], cells[:, ::-1], cells[::-1, ::-1])
    return any(np.array_equal(cells, mirror) for mirror in mirrors)


def _is_smooth(cells: Array) -> bool:
    """Tell whether the block has clearly fewer edges than random cells would have."""
    rows, columns = cells.shape
    pairs = (rows - 1) * columns + rows * (columns - 1)
    ink = float(cells.mean())
    edges_by_chance = pairs * 2 * ink * (1 - ink)
    return bool(_edges(cells) <= SMOOTH * edges_by_chance)


def _has_flat_squares(cells: Array) -> bool:
    """Tell whether each line seems to be a square picture, with its rows put end to end.

    In such a line, a cell is like the cell that is one side of the square further on. That must be
    so more often than a cell is like the cell in the next line.
    """
    side = isqrt(cells.shape[1])
    if side <= 3 or side**2 != cells.shape[1]:
        return False
    unlike_in_square = np.mean(cells[:, side:] != cells[:, :-side])
    unlike_in_block = np.mean(cells[1:] != cells[:-1])
    return bool(unlike_in_square < unlike_in_block)
