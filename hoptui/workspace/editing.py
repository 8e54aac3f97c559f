"""Drawing the state, and changing the memories."""

from dataclasses import replace

import numpy as np

from hoptui.files.sources import Source
from hoptui.model.errors import HoptuiError, brief
from hoptui.model.patterns import Array, Patterns, Shape, pack, size_text
from hoptui.model.start import Start
from hoptui.workspace.bench import DRAWING, Bench, Moment, opening_start
from hoptui.workspace.shelf import Part, Shelf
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
    rows, cols = ws.network.memories.shape
    row, col = divmod(ws.focus.cursor, cols)
    ws.look(cursor=min(max(row + down, 0), rows - 1) * cols + min(max(col + right, 0), cols - 1))


def mark_unstable(ws: Workspace) -> None:
    ws.look(mark_unstable=not ws.focus.mark_unstable)
    marked = "Marked the cells that would flip: ++ to ink, -- to background."
    ws.say(marked if ws.focus.mark_unstable else "Took the marks off.")


def point(ws: Workspace, row: int, col: int) -> None:
    now = divmod(ws.focus.cursor, ws.network.memories.shape[1])
    move_cursor(ws, row - now[0], col - now[1])


def toggle(ws: Workspace) -> None:
    state = ws.state
    state[ws.focus.cursor] *= -1
    _draw(ws, state, HINTS["draw"])


def drag(ws: Workspace, row: int, col: int) -> None:
    """Carry on a stroke, in a line from the cursor: a quick hand skips cells."""
    grid = ws.state.reshape(ws.network.memories.shape)
    start = divmod(ws.focus.cursor, grid.shape[1])
    point(ws, row, col)
    stop = divmod(ws.focus.cursor, grid.shape[1])
    line = np.linspace(start, stop, abs(np.subtract(start, stop)).max() + 1).round().astype(int)
    grid[*line.T] = grid[start]
    _draw(ws, grid, HINTS["draw"], merge=True)


def clear(ws: Workspace) -> None:
    ws.change(
        replace(ws.bench, start=_blank(ws.network.size), sketch=b""), "Cleared. Press u to undo."
    )


def shift(ws: Workspace, down: int, right: int) -> None:
    grid = ws.state.reshape(ws.network.memories.shape)
    _draw(
        ws, np.roll(grid, (down, right), (0, 1)), "Shifted. What leaves one edge enters the other."
    )


def store(ws: Workspace, name: str) -> None:
    """Keep the state as a memory, in place of any of that name."""
    did = "Replaced" if name in ws.network.memories else "Added"
    start = Start(((1, name),), restarts=ws.bench.start.restarts + 1)
    bench = Bench(
        ws.bench.shelf.with_memory(name, ws.state), ws.bench.settings, start, _sketch_left(ws)
    )
    ws.change(bench, f"{did} the memory {brief(name)}. Press s to save the set.")


def rename(ws: Workspace, old: str, new: str) -> None:
    start = ws.bench.start
    terms = tuple((sign, new if name == old else name) for sign, name in start.terms)
    bench = replace(
        ws.bench, shelf=ws.bench.shelf.renamed(old, new), start=replace(start, terms=terms)
    )
    ws.amend(bench, f"Renamed {brief(old)} to {brief(new)}.")


def forget(ws: Workspace, name: str) -> None:
    _restock(ws, ws.bench.shelf.without(name), f"Forgot {brief(name)}. Press u to undo.")


def start_blank(ws: Workspace, shape: Shape) -> None:
    shelf = Shelf.of("new set", Part(Patterns(np.ones((0, *shape)))))
    bench = Bench(shelf, ws.bench.settings, _blank(shelf.memories.size))
    ws.change(bench, f"A blank {size_text(shape)} set. Draw, then press a to add a memory.")


def open_source(ws: Workspace, source: Source, add: bool = False) -> None:
    part, said = Part.read(source)
    if add:
        return _restock(ws, ws.bench.shelf.extended(source.title, part), f"Added {said}.")
    shelf = Shelf.of(source.title, part)
    back = " Press u for your drawings." if ws.bench.unsaved else ""
    return ws.change(
        Bench(shelf, ws.bench.settings, opening_start(shelf, ws.bench.settings)),
        f"Read {said}.{back}",
    )


def reload(ws: Workspace, source: Source) -> None:
    shelf, stamp = ws.bench.shelf, source.stamp()
    old = next((part for part in shelf.parts if part.source == source), None)
    if not old or old.stamp == stamp:
        return
    # If the reading fails or is cancelled, the memories may be in no file.
    ws.record(replace(ws.bench, shelf=shelf.with_part(replace(old, stamp=stamp, missing=True))))
    try:
        fresh, said = Part.read(source)
        if fresh.patterns != old.patterns:
            _restock(ws, shelf.reloaded(fresh), f"Reloaded {source.title}: {said}.")
            return
    except HoptuiError as error:
        ws.say(f"Kept the last good memories. {error}", alarm=True)
        return
    ws.record(replace(ws.bench, shelf=shelf.with_part(fresh)))
    if old.missing:
        ws.say(f"Reloaded {source.title}: no change.")


def resume(ws: Workspace, moment: Moment) -> None:
    ws.visit(moment, "Resumed. Press u to go back.")


def _sketch_left(ws: Workspace) -> bytes:
    """The drawing that is still unsaved, once the state has been kept."""
    return b"" if pack(ws.state) == ws.bench.sketch else ws.bench.sketch


def _blank(size: int) -> Start:
    return Start(bits=pack(np.zeros(size)), origin="blank")


def _draw(ws: Workspace, state: Array, note: str, merge: bool = False) -> None:
    start = Start(bits=pack(state), origin=DRAWING, restarts=ws.bench.start.restarts + 1)
    ws.change(replace(ws.bench, start=start, sketch=start.bits), note, merge=merge)


def _restock(ws: Workspace, shelf: Shelf, note: str) -> None:
    """Change the memories, and keep the cue as far as it still makes sense."""
    start = ws.bench.start
    if shelf.memories.shape != ws.network.memories.shape:
        if ws.bench.sketch:
            raise HoptuiError("The size has changed. First save your drawing (s), or clear it (c).")
        start = opening_start(shelf, ws.bench.settings)
    elif any(name not in shelf.memories for _, name in start.terms):
        start = Start(bits=pack(ws.run.cue), origin="earlier cue", restarts=start.restarts + 1)
    ws.change(replace(ws.bench, shelf=shelf, start=start), note)
