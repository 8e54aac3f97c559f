"""Changing the memories: by hand, or from files."""

from dataclasses import replace

from hoptui.analysis.unlike import most_unlike
from hoptui.base.errors import HoptuiError, brief, counted
from hoptui.files.evidence import Question
from hoptui.files.sources import Source
from hoptui.model import DEFAULTS, Shape, Start, pack, size_text
from hoptui.workspace.drawing import blank
from hoptui.workspace.memory_set import MemorySet, Part
from hoptui.workspace.opening import invitation, opening_start
from hoptui.workspace.setup import Moment, Setup
from hoptui.workspace.workspace import Workspace


def store(ws: Workspace, name: str) -> None:
    """Keep the state as a memory, in place of any of that name."""
    did = "Replaced" if name in ws.memories else "Added"
    ws.change(
        f"{did} the memory {brief(name)}. Press s to save the set.",
        on_purpose=True,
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
    note = f"Forgot {brief(name)}. Press u to undo."
    _restock(ws, ws.setup.memory_set.without(name), note, on_purpose=True)


def add_random(ws: Workspace, count: int, density: float) -> None:
    more = ws.setup.memory_set.with_random(count, ws.settings.seed, density)
    _restock(ws, more, f"Added {counted(count, 'random memory')}.")


def keep_unlike(ws: Workspace, count: int) -> None:
    found = most_unlike(ws.setup.named, count)
    kept = ws.setup.memory_set.storing(found.names)
    note = f"Stored {found}: {', '.join(kept.memories.labels[:12])}. The rest are cues."
    ws.change(note, memory_set=kept, start=opening_start(kept, ws.settings))


def store_or_drop(ws: Workspace, name: str) -> None:
    """A memory becomes a cue, or a cue a memory."""
    names, drop = ws.memories.names, name in ws.memories
    kept = [each for each in names if each != name] if drop else [*names, name]
    note = f"{brief(name)} is now {'only a cue' if drop else 'stored'}. Press u to undo."
    _restock(ws, ws.setup.memory_set.storing(kept), note)


def start_blank(ws: Workspace, shape: Shape) -> None:
    empty = MemorySet.empty("new set", shape)
    note = f"A blank {size_text(shape)} set. Draw, then press a to add a memory."
    settings, start = ws.settings.fitted(empty.memories.size), blank(empty.memories.size)
    ws.change(note, memory_set=empty, settings=settings, start=start, drawing=b"")


def open_source(ws: Workspace, source: Source, add: bool = False) -> None:
    part, said = Part.read(source)
    if source.as_cues:
        more = ws.setup.memory_set.extended(source.title, part)
        first = more.named.names[min(len(ws.setup.named), len(more.named) - 1)]
        note = f"Read {said}, as cues. ↓ and ↑ go through them."
        ws.change(note, memory_set=more, start=Start(((1, first),)))
    elif add:
        _restock(ws, ws.setup.memory_set.extended(source.title, part), f"Added {said}.")
    else:
        opened = MemorySet.of(source.title, part)
        settings = ws.settings.fitted(part.patterns.size)
        if ws.settings.weights:  # or the new memories would have no part in the network
            settings = settings.changed(weights=None, threshold=None, units=DEFAULTS.units)
        start = opening_start(opened, settings)
        setup = Setup(opened, settings, start, originals=ws.setup.originals)
        ws.visit(Moment(setup), f"Read {said}.\n{invitation(setup)}")


def read_again(ws: Workspace, source: Source) -> None:
    """The set's first file, in another way. In its old size, all that was added to it stays."""
    stored, (part, said) = ws.setup.memory_set, Part.read(source)
    if part.patterns.shape != stored.memories.shape:
        return open_source(ws, source)
    parts = replace(stored.parts[0], source=part.source), *stored.parts[1:]
    return _restock(ws, replace(stored, parts=parts).reloaded(part), f"Read {said}.")


def reload(ws: Workspace, source: Source) -> None:
    memory_set, stamp = ws.setup.memory_set, source.stamp()
    old = next((part for part in memory_set.parts if part.source == source), None)
    if not old or old.stamp == stamp:
        return
    # If the reading fails or is cancelled, the memories may be in no file.
    ws.record(memory_set=memory_set.with_part(replace(old, stamp=stamp, missing=True)))
    try:
        fresh, said = Part.read(source)
        if (fresh.patterns, fresh.cues) != (old.patterns, old.cues):
            _restock(ws, memory_set.reloaded(fresh), f"Reloaded {source.title}: {said}.")
            return
    except HoptuiError as error:
        why = f"{error.summary} Press F to choose." if isinstance(error, Question) else error
        ws.say(f"Kept the last good memories. {why}", alarm=True)
        return
    ws.record(memory_set=memory_set.with_part(fresh))
    if old.missing:
        ws.say(f"Reloaded {source.title}: no change.")


def _restock(ws: Workspace, memory_set: MemorySet, note: str, on_purpose: bool = False) -> None:
    """Change the memories, and keep the cue as far as it still makes sense."""
    start = ws.setup.start
    if memory_set.memories.shape != ws.network.shape:
        if ws.setup.drawing:
            raise HoptuiError("The size has changed. First save your drawing (s), or clear it (c).")
        start = opening_start(memory_set, ws.settings)
    elif any(name not in memory_set.named for _, name in start.terms):
        start = Start(
            bits=pack(ws.run.spins_at(0)), origin="earlier cue", restarts=start.restarts + 1
        )
    ws.change(note, on_purpose=on_purpose, memory_set=memory_set, start=start)
