"""Writing the memories, the state, the weights or the thresholds to a file."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from hoptui.base.errors import HoptuiError, counted, printable
from hoptui.base.progress import shielded
from hoptui.files import weights_writer
from hoptui.files.places import stamp_of
from hoptui.files.sources import Source
from hoptui.files.writer import backup_note, refuse_loaded, write_patterns
from hoptui.model.given import Numbers
from hoptui.model.patterns import Patterns, join, pack
from hoptui.workspace.memory_set import MemorySet, same_in_both
from hoptui.workspace.originals import Originals, of_file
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


def save_weights(ws: Workspace, path: Path) -> None:
    """The thresholds go into the same file. Given weights, if uncut, follow it from now on."""
    network = ws.network
    is_cut = ws.settings.cut > 0
    is_whole = isinstance(ws.settings.weights, Numbers) and not is_cut
    own = _originals_in(ws, path, "weights")
    if not own or ("weights" in own and is_cut):
        refuse_loaded(path, ws.setup.sources)

    revising = is_whole and "weights" in own and _is_last_save(own, path)
    backup = weights_writer.write_weights(network.weights, network.thresholds, path, revising)
    saved = _just_saved(Numbers(network.weights, network.thresholds), path, "weights")
    if not is_whole:
        del saved["weights"]
    elsewhere = ws.setup.originals.get("threshold")
    if elsewhere and "threshold" not in own and not ws.setup.thresholds_unsaved:
        moves_with_weights = is_whole and elsewhere.read_as == "weights"
        if not moves_with_weights:
            del saved["threshold"]  # they go on following the file that holds them already
    ws.record(originals=ws.setup.originals | saved)

    note = f"Saved the weights to {printable(str(path))}."
    if network.units == "binary":
        note += " Open them with --units binary."
    ws.say(note + backup_note(backup))


def save_thresholds(ws: Workspace, path: Path) -> None:
    """A list of thresholds follows its file from now on."""
    own = _originals_in(ws, path, "threshold")
    if not own:
        refuse_loaded(path, ws.setup.sources)
    thresholds = ws.network.thresholds
    revising = bool(own) and _is_last_save(own, path)
    backup = weights_writer.write_thresholds(thresholds, path, revising)
    if isinstance(ws.settings.threshold, Numbers):
        saved = _just_saved(Numbers(thresholds), path, "threshold")
        ws.record(originals=ws.setup.originals | saved)
    ws.say(f"Saved the thresholds to {printable(str(path))}.{backup_note(backup)}")


def _originals_in(ws: Workspace, path: Path, read_as: str) -> Originals:
    """The originals that came from this file, if it was read as that kind of file."""
    found: Originals = {}
    for name, original in ws.setup.originals.items():
        if original.path and original.read_as == read_as and Source((original.path,)).holds(path):
            found[name] = original
    return found


def _is_last_save(own: Originals, path: Path) -> bool:
    """Whether the simulator wrote this file, and nobody has changed it since."""
    stamp = stamp_of([path])
    return all(original.saved_here and original.stamp == stamp for original in own.values())


def _just_saved(numbers: Numbers, path: Path, read_as: str) -> Originals:
    in_file = replace(numbers, path=str(path.absolute()), stamp=stamp_of([path]))
    originals = of_file(in_file, read_as)
    return {name: replace(original, saved_here=True) for name, original in originals.items()}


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
