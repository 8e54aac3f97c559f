"""The cursor, and drawing the state."""

import numpy as np

from hoptui.model import Array, Start, pack
from hoptui.workspace.setup import DRAWING
from hoptui.workspace.workspace import Workspace

HINTS = {
    "run": "Space runs, and the arrows step.",
    "draw": "Move with the arrows and toggle with Space, or click and drag.",
    "explain": "Move with the arrows, or click a cell, to see its field.",
}


def introduce_tool(ws: Workspace, tool: str) -> None:
    ws.look(mark_flip=False)
    ws.running = False
    ws.say(HINTS[tool])


def move_cursor(ws: Workspace, down: int, right: int) -> None:
    rows, cols = ws.network.shape
    row, col = divmod(ws.focus.cursor, cols)
    ws.look(cursor=min(max(row + down, 0), rows - 1) * cols + min(max(col + right, 0), cols - 1))


def mark_unstable(ws: Workspace) -> None:
    ws.look(mark_unstable=not ws.focus.mark_unstable)
    marked = "Marked the cells that would flip: ++ to ink, -- to background."
    ws.say(marked if ws.focus.mark_unstable else "Took the marks off.")


def point(ws: Workspace, row: int, col: int) -> None:
    now = divmod(ws.focus.cursor, ws.network.shape[1])
    move_cursor(ws, row - now[0], col - now[1])


def toggle(ws: Workspace) -> None:
    state = ws.state
    state[ws.focus.cursor] *= -1
    _draw(ws, state, HINTS["draw"])


def drag(ws: Workspace, row: int, col: int) -> None:
    """Carry on a stroke, in a line from the cursor: a quick hand skips cells."""
    grid = ws.state.reshape(ws.network.shape)
    start = divmod(ws.focus.cursor, grid.shape[1])
    point(ws, row, col)
    stop = divmod(ws.focus.cursor, grid.shape[1])
    line = np.linspace(start, stop, abs(np.subtract(start, stop)).max() + 1).round().astype(int)
    grid[*line.T] = grid[start]
    _draw(ws, grid, HINTS["draw"], merge=True)


def clear(ws: Workspace) -> None:
    ws.change("Cleared. Press u to undo.", start=blank(ws.network.size), drawing=b"")


def shift(ws: Workspace, down: int, right: int) -> None:
    grid = np.roll(ws.state.reshape(ws.network.shape), (down, right), (0, 1))
    _draw(ws, grid, "Shifted. What leaves one edge enters the other.")


def blank(size: int) -> Start:
    return Start(bits=pack(np.zeros(size)), origin="blank")


def _draw(ws: Workspace, state: Array, note: str, merge: bool = False) -> None:
    start = Start(bits=pack(state), origin=DRAWING, restarts=ws.setup.start.restarts + 1)
    ws.change(note, merge, start=start, drawing=start.bits)
