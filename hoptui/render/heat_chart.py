"""A heat map of a sweep, in characters."""

import numpy as np

from hoptui.render import theme
from hoptui.render.charts import MARGIN, polyline
from hoptui.render.lines import Glyph, Line, joined, text
from hoptui.results.blocks import Heat

SHADES = " ░▒▓█"  # they read in any number of colours


def heat_chart(heat: Heat, width: int, height: int) -> list[Line]:
    rows, cols = max(3, height - 4), width - MARGIN
    low, high = float(np.nanmin(heat.values)), float(np.nanmax(heat.values))
    picks = [
        np.arange(count) * len(axis) // count for axis, count in ((heat.ys, rows), (heat.xs, cols))
    ]
    shares = np.nan_to_num((heat.values[np.ix_(*picks)] - low) / (high - low or 1))
    levels = (shares * (len(SHADES) - 1)).round().astype(int)
    cells: list[list[Glyph]] = [
        [(SHADES[n], theme.ACCENT) for n in line] for line in levels.tolist()
    ]
    legend = text(f"{low:z.2g} ") + text(SHADES, theme.ACCENT) + text(f" {high:z.2g}")
    if heat.line and min(len(heat.xs), len(heat.ys)) > 1:
        xs, ys = np.array(heat.line.xs), np.array(heat.line.ys)
        inside = (heat.xs[0] <= xs) & (xs <= heat.xs[-1]) & (heat.ys[0] <= ys) & (ys <= heat.ys[-1])
        if inside.any():
            across, up = (
                np.interp(
                    values[inside], axis, (np.arange(len(axis)) + 0.5) * count / len(axis) - 0.5
                )
                for values, axis, count in ((xs, heat.xs, cols), (ys, heat.ys, rows))
            )
            for y, x in np.argwhere(polyline(across.clip(0), up.clip(0), rows, cols)).tolist():
                cells[y][x] = "•", theme.ALARM
            legend += text("   •", theme.ALARM) + text(f" {heat.line.label}")
    lines = [text(f"{heat.title}; upward: {heat.labels[1]}", theme.STRONG)]
    for y in reversed(range(rows)):
        axis = f"{heat.ys[picks[0][y]]:.3g} ┤" if y in (0, rows // 2, rows - 1) else "│"
        lines.append(text(axis.rjust(MARGIN), theme.FAINT) + joined(cells[y]))
    first, last = f"{heat.xs[0]:g}", f"{heat.xs[-1]:g}"
    ticks = first + heat.labels[0].center(cols - len(first + last)) + last
    return [*lines, text(" " * MARGIN + ticks, theme.FAINT), text(" " * MARGIN) + legend]
