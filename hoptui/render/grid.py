"""A state as square cells. The zoom is columns a cell: 2 and up, half blocks at 1, then braille."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import ceil

import numpy as np
from rich.segment import Segment

from hoptui.model import Array, Shape
from hoptui.model.patterns import as_grid, folded
from hoptui.render import theme
from hoptui.render.lines import Line, box

Marks = Mapping[tuple[int, int], str]  # two characters, for a (row, column)
MAX_ZOOM = 16

_HALVES = np.array([ord(glyph) for glyph in " ▀▄█"], np.uint32)
_STYLES = theme.GRID, theme.MARK, theme.INK_MARK
_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]], np.uint32)


def zooms(largest: float = MAX_ZOOM) -> Iterator[float]:
    """From the largest down. Below a half, braille shows one cell in every few."""
    every = [*range(MAX_ZOOM, 0, -2), 1, *(0.5 / step for step in range(1, 64))]
    yield from (zoom for zoom in every if zoom <= largest)
    yield from (0.5 / 2**power for power in range(6, 19))


def size_at(shape: Shape, zoom: float) -> tuple[int, int]:
    """The width and height in characters."""
    shape = folded(shape)
    if zoom >= 1:
        return int(shape[1] * zoom), ceil(shape[0] * zoom / 2)
    step = round(0.5 / zoom)
    return ceil(shape[1] / step / 2), ceil(shape[0] / step / 4)


def best_zoom(shape: Shape, width: int, height: int, largest: float = MAX_ZOOM) -> float:
    for zoom in zooms(largest):
        across, down = size_at(shape, zoom)
        if across <= width and down <= height:
            break
    return zoom


def draw(
    grid: Array, zoom: float, marks: Marks | None = None, dotted: bool = False, dim: bool = False
) -> list[Line]:
    """`dotted` puts a dot in each empty cell, to draw by."""
    ink = as_grid(grid, grid.shape) > 0
    if zoom >= 2:
        codes = _HALVES[3 * ink].repeat(int(zoom) // 2, axis=0).repeat(int(zoom), axis=1)
        if dotted:
            middles = codes[int(zoom) // 4 :: int(zoom) // 2, (int(zoom) - 1) // 2 :: int(zoom)]
            middles[~ink] = ord("·")
    elif zoom == 1:
        pairs = _tiles(ink, 2, 1)
        codes = _HALVES[pairs[:, 0, :, 0] + 2 * pairs[:, 1, :, 0]]
    else:
        step = round(0.5 / zoom)
        dots = (_tiles(ink[::step, ::step], 4, 2) * _DOTS[:, None, :]).sum(axis=(1, 3))
        codes = np.where(dots, 0x2800 + dots, ord(" ")).astype(np.uint32)
    marked = np.zeros(codes.shape, int)
    for (row, column), glyphs in (marks or {}).items():
        if zoom >= 2:
            tall, wide = int(zoom) // 2, int(zoom)
            spot = np.s_[row * tall : (row + 1) * tall, column * wide : (column + 1) * wide]
            codes[spot] = np.repeat([ord(glyph) for glyph in glyphs], wide // 2)
        else:  # a character holds several cells
            spot = np.s_[
                int(row * zoom / 2) : int(row * zoom / 2) + 1,
                int(column * zoom) : int(column * zoom) + 1,
            ]
            codes[spot] = ord(glyphs[0])
        marked[spot] = 1 + ink[row, column]
    rows = np.ascontiguousarray(codes).view(f"U{codes.shape[1]}")[:, 0].tolist()
    lines = [[Segment(row, theme.DIM_GRID if dim else theme.GRID)] for row in rows]
    for y in np.flatnonzero(marked.any(axis=1)):
        edges = [0, *(np.flatnonzero(np.diff(marked[y])) + 1), codes.shape[1]]
        lines[y] = [
            Segment(rows[y][start:stop], _STYLES[marked[y, start]])
            for start, stop in pairwise(edges)
        ]
    return lines


def card_size(shape: Shape, zoom: float, least: int = 8) -> tuple[int, int]:
    width, height = size_at(shape, zoom)
    return max(width, least) + 2, height + 2


def card(
    grid: Array,
    zoom: float,
    title: Line,
    caption: Line | None = None,
    *,
    lit: bool = False,
    dim: bool = False,
    least: int = 8,
) -> list[Line]:
    """A picture in a frame that is at least `least` wide inside, for its title."""
    inner = card_size(grid.shape, zoom, least)[0] - 2
    margin = [Segment(" " * ((inner - size_at(grid.shape, zoom)[0]) // 2))]
    return box([margin + line for line in draw(grid, zoom, dim=dim)], inner, title, caption, lit)


def _tiles(ink: Array, tall: int, wide: int) -> Array:
    rows, cols = ceil(ink.shape[0] / tall), ceil(ink.shape[1] / wide)
    padded = np.zeros((rows * tall, cols * wide), np.uint32)
    padded[: ink.shape[0], : ink.shape[1]] = ink
    return padded.reshape(rows, tall, cols, wide)
