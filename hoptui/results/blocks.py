"""A result described for people, as blocks. `render` lays them out."""

from collections.abc import Sequence
from typing import NamedTuple

from hoptui.model import Array
from hoptui.results.table import Row


class Headline(NamedTuple):
    """What a page opens with."""

    question: str
    answer: str = ""


class Series(NamedTuple):
    label: str
    xs: Sequence[float]
    ys: Sequence[float]
    faint: bool = False  # a line to compare with: it has no markers
    lows: Sequence[float | None] = ()  # the ends of the intervals
    highs: Sequence[float | None] = ()


class Chart(NamedTuple):
    title: str
    series: Sequence[Series]
    labels: tuple[str, str]  # of the axes
    x_format: str = "g"
    y_format: str = ".0%"
    y_range: tuple[float, float] = (0, 1)
    ticks: Sequence[str] = ()  # where x is a choice, and counts from 0


class Heat(NamedTuple):
    title: str
    xs: Sequence[float]
    ys: Sequence[float]
    values: Array  # (ys, xs), with NaN for those to come
    labels: tuple[str, str]
    line: Series | None = None
    signed: bool = False


class TextTable(NamedTuple):
    """A table. Its first column names the rows, and `bars` are shares to draw beside them."""

    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    bars: Sequence[float] = ()
    errors: Sequence[Sequence[float]] = ()  # how far the error bars reach down, and up
    loadable: bool = False


class Pictures(NamedTuple):
    title: str
    pictures: Sequence[tuple[str, Array]]


class Entry(NamedTuple):
    """A row that can be loaded, with its pictures or the frames of its run."""

    title: str
    words: Sequence[str]
    pictures: Sequence[list[str]] = ()
    frames: Sequence[Row] = ()


Block = str | Headline | Chart | Heat | TextTable | Pictures | Entry


def left_out(count: int, what: str) -> list[Block]:
    return [f"And {count:,} more {what}, which --csv lists."] if count > 0 else []
