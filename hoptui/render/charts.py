"""Bars, curves and line charts, in characters."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len
from rich.style import Style

from hoptui.base.progress import Progress
from hoptui.model import Array
from hoptui.render import theme
from hoptui.render.grid import draw
from hoptui.render.lines import (
    Glyph,
    Line,
    clip,
    fit,
    flow,
    indent,
    joined,
    linked,
    spread,
    text,
    width_of,
)
from hoptui.results.blocks import Chart

Path = list[tuple[int, float]]  # columns, and rows from the top
MARGIN = 7
_MARKERS = "●■▲◆×○"
_FAINT_LINE: Glyph = "⠒", theme.FAINT


def bar(share: float, width: int) -> str:
    whole, eighths = divmod(round(min(max(share, 0), 1) * width * 8), 8)
    return ("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(width)


def progress_line(progress: Progress, width: int) -> Line:
    words = text(f"{progress.task}… ")
    if progress.share is not None:
        words += text(bar(progress.share, 20), theme.ACCENT) + text(
            f"▏{progress.share:.0%}{progress.time_left}"
        )
    return spread(words, linked(text("esc", theme.KEY) + text(" Cancel"), "back"), width)


def signed_bar(value: float, width: int) -> Line:
    """From -1 to +1, either side of an axis. It is thin, so that neighbours do not fuse."""
    half = (width - 1) // 2
    whole, rest = divmod(round(min(abs(value), 1) * half * 2), 2)
    left = "╺" * rest + "━" * whole if value < 0 else ""
    right = "━" * whole + "╸" * rest if value > 0 else ""
    axis = text("│", theme.FAINT)
    return text(left.rjust(half), theme.NEGATIVE) + axis + text(right.ljust(half), theme.POSITIVE)


def largest(values: Array, count: int) -> list[int]:
    """Their indices, in order."""
    return sorted(np.argsort(-abs(values), kind="stable")[:count].tolist())


def bar_rows(
    names: Sequence[str],
    values: Array,
    shown: Sequence[int],
    width: int,
    lead: int | None,
    flags: Array | None = None,
) -> list[Line]:
    """A name, a value and a signed bar for each. `flags` get a '!'."""
    name_width = max(2, min(max(map(cell_len, names[:100]), default=0), width - 15, 20))
    rows = []
    for index in shown:
        flagged = flags is not None and index < len(flags) and flags[index]
        row = text("▸" if index == lead else " ", theme.KEY)
        row += fit(text(names[index], theme.STRONG if index == lead else None), name_width)
        row += text("!" if flagged else " ", theme.ALARM) + text(f" {values[index]:+z.2f} ")
        rows.append(row + signed_bar(values[index], width - name_width - 9))
    return rows


class Trace(NamedTuple):
    xs: Array
    ys: Array
    style: Style
    dashed: bool = False


def time_chart(
    traces: Sequence[Trace],
    span: tuple[int, int],
    scale: tuple[float, float],
    width: int,
    height: int,
    labels: Sequence[tuple[float, Line]] = (),
) -> list[Line]:
    """Small enough for a side panel. Each label stands at its value, unless an earlier one does."""
    ends = [f"{value:z,.{0 if scale[1] - scale[0] >= 10 else 1}f}" for value in scale]
    margin, rows = max(map(len, ends)) + 1, max(1, height - 1)
    aside = max((width_of(label) + 1 for _, label in labels), default=0) * (width >= 28)
    cols = max(2, width - margin - aside)
    scale = scale if scale[0] < scale[1] else (scale[0], scale[0] + 1)
    cells: list[list[Glyph]] = [[(" ", None)] * cols for _ in range(rows)]
    for xs, ys, style, dashed in traces:
        across = np.interp(xs, (span[0], span[1] + 1e-9), (0, 2 * cols - 1))
        dots = polyline(across, np.interp(ys, scale, (4 * rows - 1, 0)), 4 * rows, 2 * cols)
        dots[:, 1::2] &= not dashed
        _overlay(cells, dots, style)
    beside = {
        int(np.interp(y, scale, (4 * rows - 1, 0)) + 0.5) // 4: label for y, label in labels[::-1]
    }
    lines = []
    for y, row in enumerate(cells):
        tick = {0: ends[1], rows - 1: ends[0]}.get(y)
        axis = text((f"{tick}┤" if tick else "│").rjust(margin), theme.FAINT)
        lines.append(axis + joined(row) + (text(" ") + beside[y] if aside and y in beside else []))
    first, last = f"{span[0]:,}", f"{span[1]:,}"
    unit = "updates" if cols > len(first + last) + 8 else ""
    ticks = first + unit.center(cols - len(first + last)) + last
    return [*lines, text(" " * margin + ticks, theme.FAINT)]


def polyline(xs: Array, ys: Array, height: int, width: int) -> Array:
    """The dots along a path, which is given in dots."""
    lengths = np.maximum(abs(np.diff(xs)), abs(np.diff(ys)))
    along = np.concatenate([[0], lengths.cumsum()])
    steps = np.linspace(0, along[-1], 2 * int(along[-1]) + 2)
    dots = np.zeros((height, width), bool)
    dots[*(np.interp(steps, along, values).round().astype(int) for values in (ys, xs))] = True
    return dots


def braille(dots: Array) -> list[str]:
    return [line[0].text for line in draw(dots, 0.5)]


def _overlay(cells: list[list[Glyph]], dots: Array, style: Style | None) -> None:
    for y, line in enumerate(braille(dots)):
        if not line.isspace():
            pairs = zip(cells[y], line, strict=True)
            cells[y] = [old if new == " " else (new, style) for old, new in pairs]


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
    lines.append(text(_ticks(column_of, spec, width), theme.FAINT))
    legend = [
        [clip(text(*look) + text(f" {each.label}"), 26)]
        for each, look in {
            each.label: (each, look) for each, look in zip(spec.series, looks, strict=True)
        }.values()
    ]
    return lines + indent(flow(legend, cols, 2), MARGIN)


def _plot(paths: list[Path], looks: list[Glyph], rows: int, cols: int) -> list[list[Glyph]]:
    """All the lines first, so that no line hides a marker."""
    cells: list[list[Glyph]] = [[(" ", None)] * cols for _ in range(rows)]
    for path, (_, style) in zip(paths, looks, strict=True):
        xs, ys = (np.array(path) * (2, 4) + (1, 2)).astype(int).T
        _overlay(cells, polyline(xs, ys, 4 * rows, 2 * cols), style)
    for path, look in zip(paths, looks, strict=True):
        if look != _FAINT_LINE:
            for x, depth in path:
                cells[int(depth + 0.5)][x] = look
    return cells


def _ticks(column_of: dict[float, int], spec: Chart, width: int) -> str:
    """As many labels as fit."""
    ticks = ""
    for x, column in column_of.items():
        label = spec.ticks[int(x)] if spec.ticks else format(x, spec.x_format)
        start = min(max(1, MARGIN + column - len(label) // 2), width - len(label))
        if start > len(ticks):
            ticks = ticks.ljust(start) + label
    return ticks
