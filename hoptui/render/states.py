"""Every state of a tiny network: as a list, and as a graph."""

from itertools import pairwise

import numpy as np

from hoptui.analysis.formulas import short
from hoptui.analysis.states import States
from hoptui.base.errors import HoptuiError, counted
from hoptui.render import theme
from hoptui.render.grid import draw
from hoptui.render.lines import Glyph, Line, clip, fit, joined, text, wrap
from hoptui.results.table import Row

MOST_DRAWN = 5  # cells


def summary(states: States) -> str:
    found = states.attractors
    fixed = sum(len(each.states) == 1 for each in found)
    kinds = "all fixed points" if fixed == len(found) else counted(fixed, "fixed point")
    return f"{counted(len(found), 'attractor')} ({kinds}) among {len(states.cells):,} states"


def row_count(states: States) -> int:
    """The attractors come first, and then every state."""
    return len(states.attractors) + len(states.cells)


def state_of(states: States, row: int) -> int:
    found = states.attractors
    return found[row].states[0] if row < len(found) else row - len(found)


def listing(states: States, rows: range, width: int, chosen: int | None = None) -> list[Line]:
    """Each of its two parts has a heading wherever it begins."""
    found, across = states.attractors, max(states.cells.shape[1], 9)
    lines = []
    for row in rows:
        state = state_of(states, row)
        if row == len(found) or row == rows.start:
            heads = ("attractor", " basin  kind") if row < len(found) else ("state", "leads to")
            lines.append(text(f"{heads[0]:{across}}  {'energy':>9}  {heads[1]}", theme.FAINT))
        if row < len(found):
            rest = f"{found[row].basin:6,}  {found[row].label}"
            rest += "".join(f" → {states.labels[each]}" for each in found[row].states[1:9])
        else:
            rest = _successors(states, state, width - across - 13)
        energy = "none" if (value := states.energies[state]) is None else short(value)
        style = theme.clickable("load state", state, style=theme.CHOSEN if row == chosen else None)
        lines.append(
            clip(text(f"{states.labels[state]:{across}}  {energy:>9}  {rest}", style), width)
        )
    return lines


def _successors(states: States, state: int, room: int) -> str:
    after, size = states.after(state), states.cells.shape[1]
    if len(whole := "  ".join(states.labels[each] for each in after)) <= room:
        return whole or "(stays)"
    return "a flip of " + " ".join(str(size + 1 - (each ^ state).bit_length()) for each in after)


def state_rows(states: States) -> list[Row]:
    columns = zip(states.texts, states.energies, states.next_texts(), strict=True)
    return [{"state": state, "energy": energy, "next": after} for state, energy, after in columns]


def check_drawn(states: States) -> None:
    if states.cells.shape[1] > MOST_DRAWN:
        raise HoptuiError(
            f"The graph is drawn for up to {MOST_DRAWN} cells. The list, or a .csv, has them all."
        )


def graph(states: States, width: int, height: int, chosen: int | None = None) -> list[Line]:
    """High energy at the top, so that every run goes downhill."""
    check_drawn(states)
    levels, margin = graph_levels(states), 9
    spots, labels = graph_places(states, levels, width - margin, height - 3)
    rows = max(y for _, y in spots.values()) + 1
    cells = _arrows(states, spots, rows, width - margin)
    resting = {state for each in states.attractors for state in each.states}
    for state, (x, y) in spots.items():
        word = f"({states.labels[state]})" if state in resting else f" {states.labels[state]} "
        look = theme.CHOSEN if state == chosen else theme.GOOD if state in resting else theme.STRONG
        style, left = theme.clickable("load state", state, style=look), x - len(word) // 2
        cells[y][left : left + len(word)] = [(glyph, style) for glyph in word]
    axis = "steps to an attractor" if states.energies[0] is None else "energy"
    lines = [
        fit(text(f"{labels[y]} ┤" if y in labels else "│", theme.FAINT), margin, "right")
        + joined(row)
        for y, row in enumerate(cells)
    ]
    about = f"Height is {axis}. An arrow is {states.move}. Attractors are in brackets."
    return [*lines, [], *wrap(about, width, theme.FAINT)]


def graph_levels(states: States) -> dict[float, list[int]]:
    """From the lowest up. With no energy, the height is the fewest updates to an attractor."""
    count = len(states.cells)
    steps = {state: 0 for each in states.attractors for state in each.states}
    for step in range(1, count):
        near = [state for state in range(count) if not steps.keys().isdisjoint(states.after(state))]
        steps = dict.fromkeys(near, step) | steps
    levels: dict[float, list[int]] = {}
    for state, energy in enumerate(states.energies):
        levels.setdefault(steps[state] if energy is None else energy, []).append(state)
    return dict(sorted(levels.items()))


def graph_places(
    states: States, levels: dict[float, list[int]], width: int, height: int
) -> tuple[dict[int, tuple[int, int]], dict[int, str]]:
    """Each state goes near those that it leads to. A level too wide for one row takes several."""
    across = width // (states.cells.shape[1] + 5)
    lines = [
        (level, group[start : start + across])
        for level, group in levels.items()
        for start in range(0, len(group), across)
    ]
    gap = min(max((height - 1) // max(1, len(lines) - 1), 2), 5)
    spots: dict[int, tuple[int, int]] = {}
    labels = {}
    for index, (level, group) in enumerate(lines):
        y = (len(lines) - 1 - index) * gap
        labels[y] = f"{level:z.3g}"
        pull = {
            state: np.mean([spots[e][0] for e in states.after(state) if e in spots] or [width // 2])
            for state in group
        }
        # Levels are staggered, so that an arrow that skips one misses its states.
        shift = (0.5, 0.2, 0.8, 0.35, 0.65)[index % 5]
        edge = states.cells.shape[1] // 2 + 2
        for place, state in enumerate(sorted(group, key=pull.__getitem__)):
            spots[state] = edge + int((place + shift) / len(group) * (width - 2 * edge)), y
    return spots, labels


def _arrows(
    states: States, spots: dict[int, tuple[int, int]], rows: int, width: int
) -> list[list[Glyph]]:
    dots, heads = np.zeros((4 * rows, 2 * width)), {}
    beside = states.cells.shape[1] // 2 + 2
    for state, start in spots.items():
        for end in map(spots.__getitem__, states.after(state)):
            ends = np.array([start, end]) * (2, 4) + (1, 2)
            path = (
                np.linspace(ends[0], ends[1], abs(ends[1] - ends[0]).max() + 1).round().astype(int)
            )
            dots[path[:, 1], path[:, 0]] = 1
            crossed = [(x // 2, y // 4) for x, y in path.tolist()]
            for (x, y), (next_x, next_y) in pairwise(crossed):
                if next_y == end[1] and abs(next_x - end[0]) < beside:  # about to arrive
                    heads[x, y] = {1: "▾", -1: "▴"}.get(next_y - y, "▸" if next_x > x else "◂")
                    break
    cells: list[list[Glyph]] = [
        [(g, theme.ACCENT) for g in line[0].text] for line in draw(dots, 0.5)
    ]
    for (x, y), head in heads.items():
        cells[y][x] = head, theme.KEY
    return cells
