"""The blocks of a result, drawn by Matplotlib.

Each block that can be drawn gets one panel of the page. `part` is the subfigure of that panel.

A block is one part of a result: a `Chart` of curves, a `Heat` map, `Pictures` of patterns, a
`TextTable`, a `Headline` with a question and its answer, or an `Entry`. An entry describes one run,
with its `frames`, or one attractor, with its `pictures`. A handle is what Matplotlib draws in a
legend for a curve.
"""

from collections.abc import Callable, Sequence
from itertools import cycle
from math import ceil
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from hoptui.export.figures.paper import COLOURS, DASHES, MARKERS, WIDTH, Paper, paper
from hoptui.model.patterns import as_grid, from_picture
from hoptui.results.blocks import Block, Chart, Entry, Headline, Heat, Pictures, Series, TextTable

INK = ListedColormap(["white", "#8B0000"])
ACROSS = 8  # pictures in a row
MOST_PICTURES = 64


def figure_of(blocks: Sequence[Block], caption: str) -> Paper:
    """Return a figure with a panel for each block that can be drawn.

    A table is drawn only if it has bars. The question and its answer go into the caption.
    """
    panels: list[Block] = [block for block in blocks if _has_own_panel(block)]
    entries = [block for block in blocks if isinstance(block, Entry)]
    panels += [_frames(entry) for entry in entries if entry.frames]
    attractors = [entry for entry in entries if entry.pictures]
    if attractors:
        panels.append(_commonest(attractors))
    answers = [" ".join(block) for block in blocks if isinstance(block, Headline)]
    heights = [_height(block) for block in panels]
    with paper(heights, "\n".join([*answers, caption])) as (figure, parts):
        for block, part in zip(panels, parts, strict=True):
            draw = DRAWERS[type(block)]
            draw(part, block)
    return figure


def draw_chart(part: Any, chart: Chart) -> None:
    """Draw a chart's curves, with their error bars and a legend."""
    axes = part.subplots()
    pens = zip(cycle(COLOURS), cycle(MARKERS), cycle(DASHES))
    handles = {}  # what the legend shows for each label
    for line in chart.series:
        if line.faint:
            handles[line.label] = _draw_faint_curve(axes, line)
            continue
        colour, marker, dashes = next(pens)
        if chart.ticks:  # Nothing lies between two choices, so no line joins them.
            dashes = ""
        handles[line.label] = _draw_curve(axes, line, colour, marker, dashes)
    axes.set(title=chart.title, xlabel=chart.labels[0], ylabel=chart.labels[1])
    first_x = chart.series[0].xs[0]
    axes.update_datalim([(first_x, y) for y in chart.y_range])  # Show at least this range of y.
    axes.autoscale_view()
    axes.grid(alpha=0.25)
    _set_ticks(axes, chart)
    if list(handles) != ["measured"]:
        # Matplotlib leaves out a label that begins with _, so the real labels are set afterwards.
        placeholders = ["."] * len(handles)
        legend = axes.legend(
            handles.values(), placeholders, loc="upper left", bbox_to_anchor=(1, 1)
        )
        for words, label in zip(legend.get_texts(), handles, strict=True):
            words.set_text(label)


def _draw_faint_curve(axes: Any, line: Series) -> Any:
    """Draw a dotted curve to compare with, and return its handle for the legend."""
    order = np.argsort(line.xs)
    xs = np.array(line.xs)[order]
    ys = np.array(line.ys)[order]
    (handle,) = axes.plot(xs, ys, ":", color="0.25", zorder=3)
    _mark_lone_point(handle)
    return handle


def _draw_curve(axes: Any, line: Series, colour: str, marker: str, dashes: Any) -> Any:
    """Draw a measured curve with its error bars, and return its handle for the legend.

    `line.lows` and `line.highs` are the ends of each point's error bar. With none, no bars are
    drawn. `dashes` is a Matplotlib line style, and "" draws only the points.
    """
    order = np.argsort(line.xs)
    xs = np.array(line.xs)[order]
    ys = np.array(line.ys)[order]
    errors = None
    if line.lows:
        ends = np.array([line.lows, line.highs], float)[:, order]
        errors = abs(ends - ys)
    look = {"marker": marker, "markevery": 1 + len(xs) // 40, "linestyle": dashes}
    return axes.errorbar(xs, ys, errors, color=colour, ms=3.5, elinewidth=0.7, lw=1.2, **look)


def _set_ticks(axes: Any, chart: Chart) -> None:
    """Show shares in per cent, choices by name, and whole numbers with no ticks between them."""
    if chart.x_format.endswith("%"):
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    if chart.y_format.endswith("%"):
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    if chart.ticks:
        axes.set_xticks(range(len(chart.ticks)), chart.ticks)
    elif all(isinstance(x, int) for line in chart.series for x in line.xs):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))


def draw_heat(part: Any, heat: Heat) -> None:
    """Draw a heat map with its colour bar, and its curve if it has one.

    `heat.values` has a row for each of `heat.ys`, and a column for each of `heat.xs`. A `signed`
    map is a matrix, such as the weights, whose colours are centred on 0.
    """
    axes = part.subplots()
    if heat.signed:
        image = _draw_matrix(axes, heat)
    else:
        image = axes.pcolormesh(heat.xs, heat.ys, heat.values, shading="nearest", cmap="viridis")
    part.colorbar(image, ax=axes)
    axes.set(title=heat.title, xlabel=heat.labels[0], ylabel=heat.labels[1])
    line = heat.line
    if line:
        axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())  # The line must not widen the axes.
        # White on black shows against every colour of the map.
        axes.plot(line.xs, line.ys, color="black", lw=3.5)
        (handle,) = axes.plot(line.xs, line.ys, color="white", lw=1.5, label=line.label)
        _mark_lone_point(handle)
        axes.legend(loc="upper right", frameon=True, facecolor="0.75")


def _draw_matrix(axes: Any, heat: Heat) -> Any:
    """Draw a matrix with row 1 at the top, red above 0 and blue below 0. Return the image."""
    peak = float(np.nanmax(abs(heat.values)))
    if peak == 0:
        peak = 1
    ends = (heat.xs[0] - 0.5, heat.xs[-1] + 0.5, heat.ys[-1] + 0.5, heat.ys[0] - 0.5)
    image = axes.imshow(
        heat.values, extent=ends, interpolation="nearest", cmap="RdBu_r", vmin=-peak, vmax=peak
    )
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    return image


def draw_bars(part: Any, table: TextTable) -> None:
    """Draw a table's shares as a bar chart, with a bar for each row."""
    axes = part.subplots()
    places = range(len(table.bars))
    axes.bar(places, table.bars, color=COLOURS[0])
    axes.set_xticks(range(len(table.rows)), [row[0] for row in table.rows], size=7)
    axes.set(title=table.title, xlabel=table.heads[0], ylabel="share")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    if table.errors:
        axes.errorbar(places, table.bars, table.errors, ls="", color="black")


def draw_pictures(part: Any, block: Pictures) -> None:
    """Draw patterns in rows, each with its label under it."""
    pictures = block.pictures[:MOST_PICTURES]
    part.suptitle(block.title, x=0.015, ha="left", size=10)
    grid = part.subplots(ceil(len(pictures) / ACROSS), ACROSS, squeeze=False)
    for axes in grid.flat[len(pictures) :]:
        axes.set_axis_off()
    for axes, (label, cells) in zip(grid.flat, pictures, strict=False):
        axes.imshow(as_grid(cells, cells.shape) > 0, INK, vmin=0, vmax=1, interpolation="nearest")
        wrapped = [fill(line, 16, max_lines=2) for line in label.split("\n")]
        axes.set_xlabel("\n".join(wrapped), size=7)
        axes.set(xticks=[], yticks=[])
        axes.spines[:].set(visible=True, color="0.7")


DRAWERS: dict[type, Callable[[Any, Any], None]] = {
    Chart: draw_chart,
    Heat: draw_heat,
    TextTable: draw_bars,
    Pictures: draw_pictures,
}


def _mark_lone_point(line: Line2D) -> None:
    """A line through one point has no length, so the point gets a marker in its place."""
    if len(line.get_xydata()) == 1:  # type: ignore[arg-type]
        line.set(linestyle="", marker="x", markersize=7)


def _has_own_panel(block: Block) -> bool:
    """Whether a block is drawn as it is. An Entry is not: it first becomes Pictures."""
    if isinstance(block, TextTable):
        return bool(block.bars)
    return isinstance(block, Chart | Heat | Pictures)


def _frames(entry: Entry) -> Pictures:
    """Return one row of pictures of an entry's run: its first frames, and its last frame."""
    frames = entry.frames
    if len(frames) > ACROSS:
        frames = [*frames[: ACROSS - 1], frames[-1]]
    pictures = []
    for frame in frames:
        pictures.append((f"update {frame['update']:,}", from_picture(frame["picture"])))
    return Pictures(f"{entry.title}\n{' '.join(entry.words)}", pictures)


def _commonest(attractors: list[Entry]) -> Pictures:
    """Return two rows of pictures of the first attractors, each with its name and its share."""
    pictures = []
    for entry in attractors[: 2 * ACROSS]:
        label = f"{entry.title}\n{entry.words[0]}"
        pictures.append((label, from_picture(entry.pictures[0])))
    return Pictures("The commonest attractors", pictures)


def _height(block: Block) -> float:
    """Return the height of a block's panel, in inches."""
    if isinstance(block, Heat):
        return 3.8
    if not isinstance(block, Pictures):
        return 3.0
    title_height = 0.3 + 0.17 * block.title.count("\n")
    row_height = WIDTH / ACROSS + 0.3
    rows = ceil(min(len(block.pictures), MOST_PICTURES) / ACROSS)
    return title_height + rows * row_height
