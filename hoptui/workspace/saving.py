"""Writing the memories or the state to a file."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from hoptui.files.sources import Source
from hoptui.files.writer import backup_note, refuse_loaded, write_patterns
from hoptui.model import HoptuiError, counted, printable
from hoptui.model.patterns import Patterns, join, pack
from hoptui.model.progress import shielded
from hoptui.workspace.memory_set import MemorySet, same_in_both
from hoptui.workspace.workspace import Workspace


def save_memories(ws: Workspace, path: Path) -> None:
    """In their own file, they take their places among the patterns that were not loaded."""
    memory_set = ws.setup.memory_set
    memories, old = memory_set.memories, _own_file(memory_set, path)
    others = old.take(_not_loaded(memory_set, old))
    whole = _in_order_of(old, join([memories, others])) if memories and others else memories
    backup = write_patterns(whole, path, dropped=old.names)
    source = Source((str(path.absolute()),), only=memories.names if others else ())
    with shielded():  # the file is written, so the workspace must learn of it
        ws.record(memory_set=memory_set.saved_to(source))
    note = f"Saved {counted(len(memories), 'memory')} to {printable(str(path))}"
    note += f", beside the {len(others):,} not loaded." if others else "."
    if ws.setup.drawing:
        note += " Your last drawing is not one of them: add it, or save the state."
    ws.say(note + backup_note(backup))


def save_state(ws: Workspace, path: Path) -> None:
    refuse_loaded(path, ws.loaded)
    state = ws.state.reshape(1, *ws.network.shape)
    backup = write_patterns(Patterns(state, [path.stem]), path)
    if pack(state) == ws.setup.drawing:
        ws.record(drawing=b"")
    ws.say(f"Saved the state to {printable(str(path))}.{backup_note(backup)}")


def _own_file(memory_set: MemorySet, path: Path) -> Patterns:
    """All that the file holds now, if the memories came from it and still fit it."""
    for part in memory_set.parts:
        if part.source and part.source.holds(path):
            with suppress(HoptuiError):
                patterns = Source((str(path.absolute()),), part.source.hints).read()[0]
                if patterns.shape == memory_set.memories.shape:
                    return patterns
    return memory_set.memories.take([])


def _not_loaded(memory_set: MemorySet, old: Patterns) -> list[int]:
    loaded = {cells.tobytes() for cells in memory_set.on_file.cells}
    # Read among other files, a pattern may have got another name. Under --only, names matter.
    by_name = any(part.source and part.source.only for part in memory_set.parts)
    return [
        index
        for index, name in enumerate(old.names)
        if old.cells[index].tobytes() not in loaded or (by_name and name not in memory_set.on_file)
        if not same_in_both(name, old, memory_set.memories)
    ]


def _in_order_of(old: Patterns, new: Patterns) -> Patterns:
    places = [old.places.get(name, len(old)) for name in new.names]
    return new.take(np.argsort(places, kind="stable"))
