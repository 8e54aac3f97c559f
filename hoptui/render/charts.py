"""Bars, curves and line charts, in characters."""

from collections.abc import Callable, Sequence
from itertools import cycle, groupby, pairwise
from typing import NamedTuple

import numpy as np
from rich.style import Style

from hoptui.model.patterns import Array
from hoptui.render import theme
from hoptui.render.grid import draw
from hoptui.render.lines import Line, fit, flow, text

_MARKERS = "●■▲◆×○"


class Series(NamedTuple):
    label: str
    xs: Sequence[float]
    ys: Sequence[float]
    faint: bool = False  # a line to compare with: it has no markers


def bar(share: float, width: int) -> str:
    whole, eighths = divmod(round(min(max(share, 0), 1) * width * 8), 8)
    return ("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(width)


def signed_bar(value: float, width: int) -> Line:
    """From -1 to +1, either side of an axis."""
    half = (width - 1) // 2
    whole, rest = divmod(round(min(max(-value, 0), 1) * half * 2), 2)
    return (
        text(("▐" * rest + "█" * whole).rjust(half), theme.NEGATIVE)
        + text("│", theme.FAINT)
        + text(bar(value, half), theme.POSITIVE)
    )


def area(
    values: Array, points: int, low: float, high: float, width: int, height: int
) -> list[Line]:
    """The first few of `points` values, as columns of dots."""
    picks = np.linspace(0, points - 1, 2 * width).round().astype(int)
    shown = values[picks[picks < len(values)]]
    tops = np.full(2 * width, -1.0)
    tops[: len(shown)] = ((shown - low) / (high - low or 1) * (4 * height - 1)).round()
    dots = np.arange(4 * height)[::-1, None] <= tops
    return [text(line[0].text, theme.ACCENT) for line in draw(dots, 0.5)]


def chart(
    title: str,
    series: Sequence[Series],
    size: tuple[int, int],
    x_label: Callable[[float], str],
    y_label: Callable[[float], str] = "{:.0%}".format,
    y_range: tuple[float, float] = (0, 1),
) -> list[Line]:
    """A title, a plot with its axes, and a legend."""
    width, height = size
    rows, cols = max(3, (height - 4) | 1), width - 7
    every_x = sorted({x for each in series for x in each.xs})
    left, span = every_x[0], every_x[-1] - every_x[0] or 1

    def column(x: float) -> int:
        return round((x - left) / span * (cols - 1))

    def depth(y: float) -> float:
        return (1 - min(max((y - y_range[0]) / (y_range[1] - y_range[0]), 0), 1)) * (rows - 1)

    cells: list[list[tuple[str, Style | None]]] = [[(" ", None)] * cols for _ in range(rows)]
    looks = [
        ("⠒", theme.FAINT) if each.faint else next(pens)
        for pens in [zip(cycle(_MARKERS), cycle(theme.SERIES))]
        for each in series
    ]
    paths = [sorted((column(x), depth(y)) for x, y in zip(s.xs, s.ys, strict=True)) for s in series]
    for path, (_, style) in zip(paths, looks, strict=True):
        for y, line in enumerate(_braille(path, rows, cols)):
            cells[y] = [
                old if new == " " else (new, style) for old, new in zip(cells[y], line, strict=True)
            ]
    for each, path, look in zip(series, paths, looks, strict=True):
        for x, down in [] if each.faint else path:
            cells[int(down + 0.5)][x] = look
    lines = [text(title, theme.STRONG)]
    for y, row in enumerate(cells):
        value = y_range[1] - (y_range[1] - y_range[0]) * y / (rows - 1)
        axis = f"{y_label(value):>5} ┤" if y in (0, rows // 2, rows - 1) else "      │"
        plot = [
            text("".join(c for c, _ in run), style)[0]
            for style, run in groupby(row, lambda c: c[1])
        ]
        lines.append(text(axis, theme.FAINT) + plot)
    ticks = ""
    for place, label in ((column(x), x_label(x)) for x in every_x):
        start = min(7 + place - len(label) // 2, width - len(label))
        ticks = ticks.ljust(start) + label if start > len(ticks) else ticks
    legend = [
        [fit(text(marker, style) + text(f" {each.label}"), min(len(each.label) + 2, 26))]
        for each, (marker, style) in zip(series, looks, strict=True)
    ]
    axis_line = text("      └" + "─" * cols, theme.FAINT)
    return [
        *lines,
        axis_line,
        text(ticks, theme.FAINT),
        *(text(" " * 7) + line for line in flow(legend, cols, 2)),
    ]


def _braille(path: Sequence[tuple[int, float]], rows: int, cols: int) -> list[str]:
    dots = np.zeros((4 * rows, 2 * cols))
    points = (np.array(path) * (2, 4) + (1, 2)).astype(int)
    for start, stop in pairwise([points[0], *points]):
        x, y = np.linspace(start, stop, abs(stop - start).max() + 1).round().astype(int).T
        dots[y, x] = 1
    return [line[0].text for line in draw(dots, 0.5)]
