"""The pictures: the state, the memories, and the strip of frames."""

from typing import NamedTuple

import numpy as np

from hoptui.model import Array, Shape
from hoptui.model.patterns import as_grid, folded
from hoptui.render import theme
from hoptui.render.grid import draw, size_at
from hoptui.render.lines import Call, Line, clip, text, wrap
from hoptui.render.screen.board import Board, Rect, Zone
from hoptui.render.screen.layout import LEAST_CARD, Layout
from hoptui.workspace.view import View

MAX_MARKS = 4000


class Corner(NamedTuple):
    """The first cell on show, where the state has to pan."""

    top: int = 0
    left: int = 0


def state_pane(board: Board, view: View, plan: Layout, corner: Corner) -> Corner:
    """Under a cursor, cells stay big enough to click, and the picture pans to follow it."""
    shape, tool, zoom = folded(view.network.shape), view.nav.tool, plan.zoom
    rows, cols = shape
    row, col = divmod(view.focus.cursor, shape[1])
    if tool != "run" and zoom < 2:
        zoom, rows, cols = 2, min(rows, plan.state.height), min(cols, plan.state.width // 2)
    top = min(max(corner.top, row - rows + 1), row, shape[0] - rows)
    left = min(max(corner.left, col - cols + 1), col, shape[1] - cols)
    crop = np.s_[top : top + rows, left : left + cols]
    grid = as_grid(view.state, view.network.shape)[crop]
    marks = {}
    if view.focus.mark_unstable:
        spots = np.argwhere(as_grid(view.unstable, view.network.shape)[crop] > 0)
        for y, x in spots[:: len(spots) // MAX_MARKS + 1].tolist():
            marks[y, x] = "--" if grid[y, x] > 0 else "++"
    if tool != "run":
        marks[row - top, col - left] = "▓▓" if view.state[view.focus.cursor] > 0 else "░░"
    elif view.last_update:
        marks[divmod(view.last_update.cell, shape[1])] = "▓▓" if view.last_update.new > 0 else "░░"
    lines = draw(grid, zoom, marks, dotted=tool == "draw")
    where = board.picture(plan.state, _title(view, zoom, grid.shape != shape), lines)

    def cell(x: int, y: int) -> tuple[int, int]:
        return top + int(2 * y // zoom), left + int(x // zoom)

    def press(x: int, y: int) -> list[Call]:
        return [("point", *cell(x, y)), *[("toggle",)] * (tool == "draw")]

    board.zones.append(Zone(where, press, lambda x, y: [("drag", *cell(x, y))] * (tool == "draw")))
    return Corner(top, left)


def _title(view: View, zoom: float, is_part: bool) -> Line:
    if view.nav.tool == "draw":
        return text("drawing", theme.KEY) + text(" (part)" * is_part, theme.FAINT)
    if zoom < 0.5:
        return text("a sample: x zooms in", theme.KEY)
    return text("part of " * is_part + "from " * (not is_part), theme.FAINT) + text(
        str(view.setup.start), theme.KEY
    )


def memory_panes(board: Board, view: View, plan: Layout) -> None:
    memories, shown = view.memories, view.foremost(len(plan.memories))
    stable = view.diagnosis.stable if view.diagnosis else ()
    for rect, index in zip(plan.memories, shown, strict=False):
        name = memories.labels[index]
        title = name if name.isdecimal() or len(memories) > 10 else f"{index + 1} {name}"
        title = f"memory {title}" if plan.memories[0].width >= 20 else title
        line = text(title, theme.CHOSEN if index == view.nearest else theme.STRONG)
        if index < len(stable) and not stable[index]:
            line = clip(line, rect.width - 1) + text("!", theme.ALARM)
        picture = draw(as_grid(memories.cells[index], memories.shape), plan.memory_zoom)
        board.picture(rect, line, picture, ("memory", memories.names[index]))
    for rect in plan.memories[len(shown) :]:
        board.pane(rect, [] if memories else text("no memories", theme.FAINT), _hint(view, rect))


def _hint(view: View, rect: Rect) -> list[Line]:
    if view.memories:
        return []
    words = (
        "The weights are given. Press w to read them."
        if view.settings.weights
        else "Draw a pattern (d), and add it (a)."
    )
    return [[], *(text(" ") + line for line in wrap(words, rect.width - 2, theme.FAINT))]


def frame_panes(board: Board, view: View, plan: Layout) -> None:
    """Those still to come are dim. Where not all fit, the strip slides to keep up."""
    shape: Shape = view.network.shape
    places = list(view.frames)
    fitting = (plan.strip.width + 1) // (
        max(size_at(shape, plan.strip_zoom)[0], LEAST_CARD - 2) + 1
    )
    here = max(index for index, place in enumerate(places) if place <= view.position or not index)
    first = min(max(0, here - fitting + 2), max(0, len(places) - fitting))
    places = places[first : first + fitting]
    for rect, place in zip(plan.strip.columns(len(places)), places, strict=True):
        state: Array | None = view.frames[place]
        title = (
            "cue"
            if not place
            else f"step {place // view.stride:,}"
            if view.stride > 1
            else f"{place:,}"
        )
        if (
            place
            and view.stride == 1
            and len(f"at {places[-1]:,}") + 2 <= plan.strip.width // len(places) - 1
        ):
            title = f"at {title}"
        past = place <= view.position
        style = theme.CHOSEN if place == view.position else None if past else theme.FAINT
        picture = (
            [] if state is None else draw(as_grid(state, shape), plan.strip_zoom, dim=not past)
        )
        board.picture(rect, text(title, style), picture, ("seek", place))
