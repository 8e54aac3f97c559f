"""The cursor, and drawing the state."""

import numpy as np

from hoptui.base.errors import HoptuiError
from hoptui.model import Array, Start, pack
from hoptui.model.patterns import as_grid, folded
from hoptui.workspace import story
from hoptui.workspace.playback import last_flip
from hoptui.workspace.setup import DRAWING
from hoptui.workspace.workspace import Workspace

HINTS = {
    "run": "Space runs, and the arrows step.",
    "draw": "Move with the arrows and toggle with Space, or click and drag.",
    "explain": "Pick a cell with the arrows or a click. Tab finds one that would flip.",
}


def introduce_tool(ws: Workspace, tool: str) -> None:
    """Explaining opens on the last flip, or else on a cell that is unstable or wrong."""
    ws.running = False
    ws.say(HINTS[tool])
    if tool != "explain":
        ws.look(mark_flip=False)
    elif (cell := last_flip(ws)) is not None:
        ws.look(cursor=cell)
    elif cells := _of_interest(ws):
        ws.look(cursor=cells[0])


def next_unstable(ws: Workspace) -> None:
    if not (cells := _of_interest(ws)):
        raise HoptuiError("No cell would flip, and none is wrong.")
    ws.look(cursor=next((cell for cell in cells if cell > ws.focus.cursor), cells[0]))


def _of_interest(ws: Workspace) -> list[int]:
    unstable = ws.network.couplings.unstable(ws.state[None], ws.settings.tie)
    target = story.wanted(ws)
    return np.flatnonzero(unstable).tolist() or (story.wrong_cells(ws, target) if target else [])


def move_cursor(ws: Workspace, down: int, right: int) -> None:
    row, col = divmod(ws.focus.cursor, folded(ws.network.shape)[1])
    point(ws, row + down, col + right)


def swap_chart(ws: Workspace) -> None:
    ws.look(chart_overlaps=not ws.focus.chart_overlaps)


def mark_unstable(ws: Workspace) -> None:
    ws.look(mark_unstable=not ws.focus.mark_unstable)
    marked = "Marked the cells that would flip: ++ to ink, -- to background."
    ws.say(marked if ws.focus.mark_unstable else "Took the marks off.")


def point(ws: Workspace, row: int, col: int) -> None:
    rows, cols = folded(ws.network.shape)
    cell = min(max(row, 0), rows - 1) * cols + min(max(col, 0), cols - 1)
    ws.look(cursor=min(cell, ws.network.size - 1))


def toggle(ws: Workspace) -> None:
    state = ws.state
    state[ws.focus.cursor] *= -1
    _draw(ws, state, HINTS["draw"])


def drag(ws: Workspace, row: int, col: int) -> None:
    """Carry on a stroke, in a line from the cursor: a quick hand skips cells."""
    grid = as_grid(ws.state, ws.network.shape)
    start = divmod(ws.focus.cursor, grid.shape[1])
    point(ws, row, col)
    stop = divmod(ws.focus.cursor, grid.shape[1])
    line = np.linspace(start, stop, abs(np.subtract(start, stop)).max() + 1).round().astype(int)
    grid[*line.T] = grid[start]
    _draw(ws, grid.ravel()[: ws.network.size], HINTS["draw"], merge=True)


def clear(ws: Workspace) -> None:
    note = "Cleared. Press u to undo."
    ws.change(note, on_purpose=True, start=blank(ws.network.size), drawing=b"")


def shift(ws: Workspace, down: int, right: int) -> None:
    grid = np.roll(ws.state.reshape(ws.network.shape), (down, right), (0, 1))
    _draw(ws, grid, "Shifted. What leaves one edge enters the other.")


def blank(size: int) -> Start:
    return Start(bits=pack(np.zeros(size)), origin="blank")


def _draw(ws: Workspace, state: Array, note: str, merge: bool = False) -> None:
    start = Start(bits=pack(state), origin=DRAWING, restarts=ws.setup.start.restarts + 1)
    ws.change(note, merge, on_purpose=True, start=start, drawing=start.bits)
