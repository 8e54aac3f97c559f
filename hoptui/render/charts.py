"""Bars, curves and line charts, in characters."""

from itertools import cycle, pairwise

import numpy as np

from hoptui.experiments.report import Chart
from hoptui.model import Array
from hoptui.render import theme
from hoptui.render.grid import draw
from hoptui.render.lines import Glyph, Line, clip, flow, indent, joined, text

Path = list[tuple[int, float]]  # columns, and rows from the top
MARGIN = 7
_MARKERS = "●■▲◆×○"
_FAINT_LINE: Glyph = "⠒", theme.FAINT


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


def chart(spec: Chart, width: int, height: int) -> list[Line]:
    """A title, a plot with its axes, and a legend."""
    rows, cols = max(3, (height - 4) | 1), width - MARGIN
    every_x = sorted({x for each in spec.series for x in each.xs})
    columns = np.interp(every_x, (every_x[0], every_x[-1] + 1e-12), (0, cols - 1)).round()
    column_of = dict(zip(every_x, columns.astype(int).tolist(), strict=True))
    paths = []
    for each in spec.series:
        depths = np.interp(each.ys, spec.y_range, (rows - 1, 0)).tolist()
        paths.append(sorted(zip(map(column_of.__getitem__, each.xs), depths, strict=True)))
    pens = zip(cycle(_MARKERS), cycle(theme.SERIES))
    looks = [_FAINT_LINE if each.faint else next(pens) for each in spec.series]
    lines = [text(spec.title, theme.STRONG)]
    levels = np.linspace(*spec.y_range, rows)[::-1]
    for y, row in enumerate(_plot(paths, looks, rows, cols)):
        is_tick = y in (0, rows // 2, rows - 1)
        axis = f"{format(levels[y], spec.y_format)} ┤" if is_tick else "│"
        lines.append(text(axis.rjust(MARGIN), theme.FAINT) + joined(row))
    lines.append(text("└".rjust(MARGIN) + "─" * cols, theme.FAINT))
    lines.append(text(_ticks(column_of, spec.x_format, width), theme.FAINT))
    legend = [
        [clip(text(*look) + text(f" {each.label}"), 26)]
        for each, look in zip(spec.series, looks, strict=True)
    ]
    return lines + indent(flow(legend, cols, 2), MARGIN)


def _plot(paths: list[Path], looks: list[Glyph], rows: int, cols: int) -> list[list[Glyph]]:
    """All the lines first, so that no line hides a marker."""
    cells: list[list[Glyph]] = [[(" ", None)] * cols for _ in range(rows)]
    for path, (_, style) in zip(paths, looks, strict=True):
        for y, line in enumerate(_braille(path, rows, cols)):
            for x, dots in enumerate(line):
                if dots != " ":
                    cells[y][x] = dots, style
    for path, look in zip(paths, looks, strict=True):
        if look != _FAINT_LINE:
            for x, depth in path:
                cells[int(depth + 0.5)][x] = look
    return cells


def _ticks(column_of: dict[float, int], x_format: str, width: int) -> str:
    """As many labels as fit."""
    ticks = ""
    for x, column in column_of.items():
        label = format(x, x_format)
        start = min(MARGIN + column - len(label) // 2, width - len(label))
        if start > len(ticks):
            ticks = ticks.ljust(start) + label
    return ticks


def _braille(path: Path, rows: int, cols: int) -> list[str]:
    dots = np.zeros((4 * rows, 2 * cols))
    points = (np.array(path) * (2, 4) + (1, 2)).astype(int)
    for start, stop in pairwise([points[0], *points]):
        x, y = np.linspace(start, stop, abs(stop - start).max() + 1).round().astype(int).T
        dots[y, x] = 1
    return [line[0].text for line in draw(dots, 0.5)]
