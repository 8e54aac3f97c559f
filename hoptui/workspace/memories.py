"""Changing the memories: by hand, or from files."""

from dataclasses import replace

import numpy as np

from hoptui.files.sources import Source
from hoptui.model import HoptuiError, Patterns, Shape, Start, brief, pack, size_text
from hoptui.workspace.drawing import blank
from hoptui.workspace.memory_set import MemorySet, Part
from hoptui.workspace.setup import opening_start
from hoptui.workspace.workspace import Workspace


def store(ws: Workspace, name: str) -> None:
    """Keep the state as a memory, in place of any of that name."""
    did = "Replaced" if name in ws.memories else "Added"
    ws.change(
        f"{did} the memory {brief(name)}. Press s to save the set.",
        memory_set=ws.setup.memory_set.with_memory(name, ws.state),
        start=Start(((1, name),), restarts=ws.setup.start.restarts + 1),
        drawing=b"" if pack(ws.state) == ws.setup.drawing else ws.setup.drawing,
    )


def rename(ws: Workspace, old: str, new: str) -> None:
    start, renamed = ws.setup.start, ws.setup.memory_set.renamed(old, new)
    terms = tuple((sign, new if name == old else name) for sign, name in start.terms)
    note = f"Renamed {brief(old)} to {brief(new)}."
    ws.amend(note, memory_set=renamed, start=replace(start, terms=terms))


def forget(ws: Workspace, name: str) -> None:
    _restock(ws, ws.setup.memory_set.without(name), f"Forgot {brief(name)}. Press u to undo.")


def start_blank(ws: Workspace, shape: Shape) -> None:
    empty = MemorySet.of("new set", Part(Patterns(np.ones((0, *shape)))))
    note = f"A blank {size_text(shape)} set. Draw, then press a to add a memory."
    ws.change(note, memory_set=empty, start=blank(empty.memories.size), drawing=b"")


def open_source(ws: Workspace, source: Source, add: bool = False) -> None:
    part, said = Part.read(source)
    if add:
        _restock(ws, ws.setup.memory_set.extended(source.title, part), f"Added {said}.")
    else:
        opened = MemorySet.of(source.title, part)
        note = f"Read {said}." + (" Press u for your drawings." if ws.setup.unsaved else "")
        ws.change(note, memory_set=opened, start=opening_start(opened, ws.settings), drawing=b"")


def reload(ws: Workspace, source: Source) -> None:
    memory_set, stamp = ws.setup.memory_set, source.stamp()
    old = next((part for part in memory_set.parts if part.source == source), None)
    if not old or old.stamp == stamp:
        return
    # If the reading fails or is cancelled, the memories may be in no file.
    ws.record(memory_set=memory_set.with_part(replace(old, stamp=stamp, missing=True)))
    try:
        fresh, said = Part.read(source)
        if fresh.patterns != old.patterns:
            _restock(ws, memory_set.reloaded(fresh), f"Reloaded {source.title}: {said}.")
            return
    except HoptuiError as error:
        ws.say(f"Kept the last good memories. {error}", alarm=True)
        return
    ws.record(memory_set=memory_set.with_part(fresh))
    if old.missing:
        ws.say(f"Reloaded {source.title}: no change.")


def _restock(ws: Workspace, memory_set: MemorySet, note: str) -> None:
    """Change the memories, and keep the cue as far as it still makes sense."""
    start = ws.setup.start
    if memory_set.memories.shape != ws.network.shape:
        if ws.setup.drawing:
            raise HoptuiError("The size has changed. First save your drawing (s), or clear it (c).")
        start = opening_start(memory_set, ws.settings)
    elif any(name not in memory_set.memories for _, name in start.terms):
        start = Start(bits=pack(ws.run.cue), origin="earlier cue", restarts=start.restarts + 1)
    ws.change(note, memory_set=memory_set, start=start)
