"""What a change of setup would drop of the user's unsaved work."""

import numpy as np

from hoptui.model import pack
from hoptui.model.given import Numbers
from hoptui.workspace.setup import Setup


def dropped_work(old: Setup, new: Setup) -> list[str]:
    """The kinds of work that `old` holds unsaved and `new` lacks, as a user would name them."""
    dropped = []
    if _drops_memories(old, new):
        dropped.append("memories")
    if old.drawing and old.drawing != new.drawing and old.drawing not in _pictures(new):
        dropped.append("drawing")
    if old.weights_unsaved and not _same(old.settings.weights, new.settings.weights):
        dropped.append("weights")
    if old.thresholds_unsaved and not _same(old.settings.threshold, new.settings.threshold):
        dropped.append("thresholds")
    return dropped


def _drops_memories(old: Setup, new: Setup) -> bool:
    if old.memories is new.memories or not old.memory_set.drawn:
        return False
    drawn = {pack(old.memories.cells[index]) for index in old.memory_set.drawn}
    return not drawn <= _pictures(new)


def _pictures(setup: Setup) -> set[bytes]:
    return {pack(cells) for cells in setup.named.cells}


def _same(old: object, new: object) -> bool:
    if not isinstance(old, Numbers) or not isinstance(new, Numbers):
        return False
    return old.values is new.values or np.array_equal(old.values, new.values)
