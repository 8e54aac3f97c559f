"""The blocks of a result, drawn by Matplotlib."""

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
from hoptui.results.blocks import Block, Chart, Entry, Headline, Heat, Pictures, TextTable

INK = ListedColormap(["white", "#8B0000"])
ACROSS = 8  # pictures in a row
MOST_PICTURES = 64


def figure_of(blocks: Sequence[Block], caption: str) -> Paper:
    """Tables are left to CSV, unless they have bars. A question's answer joins the caption."""
    entries = [block for block in blocks if isinstance(block, Entry)]
    drawn: list[Any] = [
        block
        for block in blocks
        if isinstance(block, Chart | Heat | Pictures)
        or (isinstance(block, TextTable) and block.bars)
    ]
    drawn += [_frames(entry) for entry in entries if entry.frames]
    if cards := [each for each in entries if each.pictures][: 2 * ACROSS]:
        pictures = [
            (f"{each.title}\n{each.words[0]}", from_picture(each.pictures[0])) for each in cards
        ]
        drawn.append(Pictures("The commonest attractors", pictures))
    answers = [" ".join(block) for block in blocks if isinstance(block, Headline)]
    with paper(list(map(_height, drawn)), "\n".join([*answers, caption])) as (figure, parts):
        for block, part in zip(drawn, parts, strict=True):
            DRAWERS[type(block)](part, block)
    return figure


def draw_chart(part: Any, chart: Chart) -> None:
    axes = part.subplots()
    pens, handles = zip(cycle(COLOURS), cycle(MARKERS), cycle(DASHES)), {}
    for line in chart.series:
        order = np.argsort(line.xs)
        xs, ys = np.array(line.xs)[order], np.array(line.ys)[order]
        if line.faint:
            (handle,) = axes.plot(xs, ys, ":", color="0.25", zorder=3)
            _mark_lone_point(handle)
            handles[line.label] = handle
            continue
        colour, marker, dashes = next(pens)
        errors = abs(np.array([line.lows, line.highs], float)[:, order] - ys) if line.lows else None
        look = {
            "marker": marker,
            "markevery": 1 + len(xs) // 40,
            "linestyle": "" if chart.ticks else dashes,
        }
        handles[line.label] = axes.errorbar(
            xs, ys, errors, color=colour, ms=3.5, elinewidth=0.7, lw=1.2, **look
        )
    axes.set(title=chart.title, xlabel=chart.labels[0], ylabel=chart.labels[1])
    axes.update_datalim([(chart.series[0].xs[0], each) for each in chart.y_range])
    axes.autoscale_view()
    axes.grid(alpha=0.25)
    for axis, form in ((axes.xaxis, chart.x_format), (axes.yaxis, chart.y_format)):
        if form.endswith("%"):
            axis.set_major_formatter(PercentFormatter(1))
    if chart.ticks:
        axes.set_xticks(range(len(chart.ticks)), chart.ticks)
    elif all(isinstance(x, int) for line in chart.series for x in line.xs):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if list(handles) != ["measured"]:
        legend = axes.legend(
            handles.values(), ["."] * len(handles), loc="upper left", bbox_to_anchor=(1, 1)
        )
        for words, label in zip(legend.get_texts(), handles, strict=True):
            words.set_text(label)  # given at once, a label that begins with _ would be left out


def draw_heat(part: Any, heat: Heat) -> None:
    axes, peak = part.subplots(), float(np.nanmax(abs(heat.values))) or 1
    look = {"cmap": "RdBu_r", "vmin": -peak, "vmax": peak} if heat.signed else {"cmap": "viridis"}
    if heat.signed:  # a matrix, with row 1 at the top
        ends = (heat.xs[0] - 0.5, heat.xs[-1] + 0.5, heat.ys[-1] + 0.5, heat.ys[0] - 0.5)
        image = axes.imshow(heat.values, extent=ends, interpolation="nearest", **look)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(integer=True))
    else:
        image = axes.pcolormesh(heat.xs, heat.ys, heat.values, shading="nearest", **look)
    part.colorbar(image, ax=axes)
    axes.set(title=heat.title, xlabel=heat.labels[0], ylabel=heat.labels[1])
    if heat.line:
        axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())  # the line must not widen them
        axes.plot(heat.line.xs, heat.line.ys, color="black", lw=3.5)
        (handle,) = axes.plot(
            heat.line.xs, heat.line.ys, color="white", lw=1.5, label=heat.line.label
        )
        _mark_lone_point(handle)
        axes.legend(loc="upper right", frameon=True, facecolor="0.75")


def draw_bars(part: Any, figures: TextTable) -> None:
    axes = part.subplots()
    axes.bar(range(len(figures.bars)), figures.bars, color=COLOURS[0])
    axes.set_xticks(range(len(figures.rows)), [row[0] for row in figures.rows], size=7)
    axes.set(title=figures.title, xlabel=figures.heads[0], ylabel="share")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    if figures.errors:
        axes.errorbar(range(len(figures.bars)), figures.bars, figures.errors, ls="", color="black")


def draw_pictures(part: Any, block: Pictures) -> None:
    pictures = block.pictures[:MOST_PICTURES]
    part.suptitle(block.title, x=0.015, ha="left", size=10)
    grid = part.subplots(ceil(len(pictures) / ACROSS), ACROSS, squeeze=False)
    for axes in grid.flat[len(pictures) :]:
        axes.set_axis_off()
    for axes, (label, cells) in zip(grid.flat, pictures, strict=False):
        axes.imshow(as_grid(cells, cells.shape) > 0, INK, vmin=0, vmax=1, interpolation="nearest")
        axes.set_xlabel(
            "\n".join(fill(line, 16, max_lines=2) for line in label.split("\n")), size=7
        )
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


def _frames(entry: Entry) -> Pictures:
    frames = (
        entry.frames
        if len(entry.frames) <= ACROSS
        else [*entry.frames[: ACROSS - 1], entry.frames[-1]]
    )
    pictures = [(f"update {each['update']:,}", from_picture(each["picture"])) for each in frames]
    return Pictures(f"{entry.title}\n{' '.join(entry.words)}", pictures)


def _height(block: Block) -> float:
    if not isinstance(block, Pictures):
        return 3.8 if isinstance(block, Heat) else 3.0
    rows = ceil(min(len(block.pictures), MOST_PICTURES) / ACROSS)
    return 0.3 + 0.17 * block.title.count("\n") + rows * (WIDTH / ACROSS + 0.3)
