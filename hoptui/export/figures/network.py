"""The map and the state graph, drawn by Matplotlib."""

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from hoptui.analysis.landscape import Basin, Landscape
from hoptui.analysis.states import States
from hoptui.export.figures.paper import COLOURS, Paper, paper
from hoptui.model import Array
from hoptui.render.states import graph_levels, graph_places, summary

# Light and dark in turn, so that neighbours differ in grey too.
GROUNDS = ("#F2B58A", "#6FA8D1", "#C58FB0", "#CFE7F5", "#7FCDB4", "#FFFFFF")


def map_figure(found: Landscape, overlaps: Array, caption: str) -> Paper:
    """`overlaps` are the run's with the two memories, as (moments, 2)."""
    a, b = (found.slice.memories.labels[index] for index in found.slice.pair)
    shares = np.linspace(0, 1, len(found.basins))
    with paper([5.2], caption) as (figure, (part,)):
        axes = part.subplots()
        axes.pcolormesh(
            shares, shares, found.basins, cmap=ListedColormap(GROUNDS), vmin=-0.5, vmax=5.5
        )
        if found.energies is not None and np.ptp(found.energies):
            axes.clabel(
                axes.contour(
                    shares, shares, found.energies, 6, colors="0.3", linewidths=0.6, linestyles="-"
                ),
                fontsize=7,
            )
        xs, ys = found.slice.places(*overlaps.T)
        (trail,) = axes.plot(xs, ys, color="black", marker="o", markevery=[-1], clip_on=False)
        axes.plot(xs[0], ys[0], "o", color="black", mfc="white", clip_on=False)
        axes.set(xlim=(0, 1), ylim=(1, 0), aspect=1, title="Where cues end, and their mean energy")
        axes.set_xlabel(f"share of cells unlike {a}, where {a} and {b} differ")
        axes.set_ylabel(f"share of cells unlike {a}, where they agree")
        names = a, b, f"inverse of {a}", f"inverse of {b}", "another memory", "no memory"
        patches = [Patch(fc=GROUNDS[basin], ec="0.4") for basin in Basin]
        labels = [f" {name}" for name in (*names, "this run")]
        axes.legend([*patches, trail], labels, loc="upper left", bbox_to_anchor=(1.02, 1))
    return figure


def graph_figure(states: States, caption: str) -> Paper:
    levels = graph_levels(states)
    columns, _ = graph_places(states, levels, 1000, 100)
    spots = {
        state: (columns[state][0], level) for level, group in levels.items() for state in group
    }
    resting = {state for each in states.attractors for state in each.states}
    with paper([5.5], caption) as (figure, (part,)):
        axes, boxes = part.subplots(), {}
        for state, spot in spots.items():
            box = {
                "boxstyle": "round",
                "fc": "#CFE7F5" if state in resting else "white",
                "lw": 1.8 if state in resting else 0.5,
            }
            boxes[state] = axes.text(
                *spot,
                states.labels[state],
                bbox=box,
                family="DejaVu Sans Mono",
                ha="center",
                va="center",
            )
        for state, spot in spots.items():
            for after in states.after(state):
                ends = {
                    "patchA": boxes[state].get_bbox_patch(),
                    "patchB": boxes[after].get_bbox_patch(),
                }
                arrow = {
                    "arrowstyle": "-|>",
                    "color": COLOURS[0],
                    "connectionstyle": "arc3,rad=0.08",
                }
                axes.annotate("", spots[after], spot, arrowprops=arrow | ends)
        axes.update_datalim(list(spots.values()))
        axes.margins(0.08)
        axis = "fewest updates to an attractor" if states.energies[0] is None else "energy"
        axes.set(xticks=[], ylabel=axis, title=summary(states))
        axes.spines["bottom"].set_visible(False)
    return figure
