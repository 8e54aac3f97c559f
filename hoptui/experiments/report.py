"""A result described for people, as blocks. `render` lays them out."""

from collections.abc import Sequence
from typing import NamedTuple

from hoptui.experiments.table import Row


class Series(NamedTuple):
    label: str
    xs: Sequence[float]
    ys: Sequence[float]
    faint: bool = False  # a line to compare with: it has no markers


class Chart(NamedTuple):
    title: str
    series: Sequence[Series]
    x_format: str = "g"
    y_format: str = ".0%"
    y_range: tuple[float, float] = (0, 1)


class Figures(NamedTuple):
    """A table. Its first column names the rows, and `bars` are shares to draw beside them."""

    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    bars: Sequence[float] = ()


class Entry(NamedTuple):
    """A row that can be loaded, with its pictures or the frames of its run."""

    title: str
    words: Sequence[str]
    pictures: Sequence[list[str]] = ()
    frames: Sequence[Row] = ()


Block = str | Chart | Figures | Entry


def series(label: str, rows: Sequence[Row], x: str, y: str, faint: bool = False) -> Series:
    return Series(label, [row[x] for row in rows], [row[y] for row in rows], faint)


def figure(row: Row, key: str, places: int = 3, scale: int = 1) -> str:
    """A value, with its interval if the row has one."""
    values = (row[key], row.get(f"{key}_ci"))
    return " ± ".join(f"{scale * value:.{places}f}" for value in values if value is not None)


def percent(row: Row, key: str, places: int = 1) -> str:
    return figure(row, key, places, 100)


def left_out(count: int, what: str) -> list[Block]:
    return [f"And {count:,} more {what}, which --csv lists."] if count > 0 else []
