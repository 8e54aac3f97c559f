"""Finds the unsaved work that a change of setup would drop.

Work is unsaved if none of the user's files holds it. A setup's `drawing` is the last state that the
user drew, packed with one bit for each cell, or b"" if there is none. `memory_set.drawn` lists the
indices of the memories that were made or changed in the simulator.
"""

from hoptui.model import pack
from hoptui.model.given import Numbers
from hoptui.workspace.originals import same_values
from hoptui.workspace.setup import Setup


def dropped_work(old: Setup, new: Setup) -> list[str]:
    """List the kinds of unsaved work that `old` has and `new` lacks, in the user's words.

    The kinds are "memories", "drawing", "weights" and "thresholds".
    """
    dropped = []
    if _drops_memories(old, new):
        dropped.append("memories")
    if _drops_drawing(old, new):
        dropped.append("drawing")
    if old.weights_unsaved and not _same(old.settings.weights, new.settings.weights):
        dropped.append("weights")
    if old.thresholds_unsaved and not _same(old.settings.threshold, new.settings.threshold):
        dropped.append("thresholds")
    return dropped


def _drops_memories(old: Setup, new: Setup) -> bool:
    """Whether a memory that was drawn in `old` is neither a memory nor a cue in `new`."""
    if old.memories is new.memories:
        return False
    if not old.memory_set.drawn:
        return False
    drawn = {pack(old.memories.cells[index]) for index in old.memory_set.drawn}
    return not drawn.issubset(_pictures(new))


def _drops_drawing(old: Setup, new: Setup) -> bool:
    """Whether `old` has a drawing that `new` keeps neither as its drawing nor as a pattern."""
    if old.drawing in (b"", new.drawing):
        return False
    return old.drawing not in _pictures(new)


def _pictures(setup: Setup) -> set[bytes]:
    """Return the packed cells of every memory and cue."""
    return {pack(cells) for cells in setup.named.cells}


def _same(old: object, new: object) -> bool:
    """Whether two values of a setting are both arrays of numbers, and are equal."""
    if not isinstance(old, Numbers) or not isinstance(new, Numbers):
        return False
    return same_values(old, new)
