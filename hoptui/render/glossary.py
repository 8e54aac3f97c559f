"""Every word that the screen uses."""

from hoptui.render import theme
from hoptui.render.lines import Line, beside, fit, text, wrap

MODEL = (
    ("cell", "on (+1, red) or off (-1, or 0 in binary units). A state is all N of them"),
    ("memory", "a pattern ξ that was stored. There are p. A cue is where a run starts"),
    ("weights", "w_ij = (1/N) Σ ξ_i ξ_j over the memories, under Hebb's rule"),
    ("diagonal", "a cell's weight to itself, w_ii, which is usually left at zero"),
    ("field", "h_i = Σ w_ij s_j, less any threshold: the other cells' vote on cell i"),
    ("pull", "one memory's part of a field. The nearest's is signal, the rest crosstalk"),
    ("update", "one cell turns on if its field is positive, and off if it is negative"),
    ("tie", "a field of exactly zero. The cell turns on, or with 'keep' it stays"),
    ("sweep", "N updates, by default in a new random order each time"),
    ("stable", "no cell would flip: a fixed point. ! marks a memory that is not"),
    (
        "energy",
        "E = -½ Σ w_ij s_i s_j, which no update can raise. It is negative because each pair of "
        "cells that agrees with its weight counts below zero. A random state is near 0, and a "
        "memory near -N/2",
    ),
    ("overlap", "m = (1/N) Σ ξ_i s_i: +1 at a memory, 0 if unrelated, -1 at its inverse"),
    ("noise", "flips that share of the cells: 50% is random, 100% the inverse"),
    ("heat", "at temperature T, a cell turns on with chance 1 / (1 + exp(-2h/T))"),
    ("false ends", "a mixture is the majority of 3 or 5 memories; a spin glass is like none"),
    ("basin", "the cues that end at one place. The map (M) colours them"),
    ("capacity", "Hebb holds about 0.14 N random memories, and fewer similar ones"),
    ("load", "p/N. Density is the share of cells that are on"),
    ("robustness", "the most noise from which a memory still always returns"),
    ("seed", "the number behind every random choice: the same seed gives the same run"),
)


def glossary(width: int) -> list[Line]:
    return [
        line
        for term, meaning in MODEL
        for line in beside([[fit(text(term, theme.KEY), 12)], wrap(meaning, min(width - 12, 90))])
    ]
