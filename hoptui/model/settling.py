"""Many cues at once, to their ends."""

from typing import NamedTuple

import numpy as np

from hoptui.model.kernel.batch import Batch
from hoptui.model.kernel.couplings import Couplings
from hoptui.model.patterns import Array
from hoptui.model.progress import report
from hoptui.model.settings import MAX_SWEEPS, Settings

WANDERING_UPDATES = 200_000
SHORTEST_LIMIT = 100  # sweeps


def longest_run(couplings: Couplings, memory_count: int) -> int:
    """In sweeps. A network that need not settle gets fewer, but enough to play its memories."""
    if couplings.descends:
        return MAX_SWEEPS
    return (
        min(MAX_SWEEPS, max(SHORTEST_LIMIT, WANDERING_UPDATES // len(couplings.diagonal)))
        + memory_count
    )


def can_cycle(couplings: Couplings, settings: Settings) -> bool:
    """Under a fixed order, a state that comes round at the end of a sweep does so for ever."""
    if settings.temperature or settings.order in ("shuffle", "random"):
        return False
    return settings.order == "sync" or not couplings.descends


class Ends(NamedTuple):
    states: Array  # (k, N), as ±1
    periods: Array  # 1 at a fixed point, and 0 if unsettled
    updates: Array  # as a run counts them if they were timed, and else by whole sweeps


def settle(
    couplings: Couplings, cues: Array, settings: Settings, seed: int, limit: int, timed: bool
) -> Ends:
    """Where each of (k, N) cues ends, within `limit` sweeps."""
    finals, periods = np.empty(cues.shape, np.int8), np.ones(len(cues), int)
    size, last_flips, made = cues.shape[1], np.zeros(len(cues), int), np.zeros(len(cues), int)
    batch, active = Batch(couplings, cues, settings.tie), np.arange(len(cues))
    cycles = can_cycle(couplings, settings)
    seen: dict[tuple[int, int], int] = {}
    for number in range(limit + 1):
        moving = np.asarray(batch.unstable().any(axis=0))
        if cycles:
            keys = map(hash, map(bytes, np.packbits(batch.states.T[moving] > 0, axis=1)))
            first = [
                seen.setdefault(key, number)
                for key in zip(active[moving].tolist(), keys, strict=True)
            ]
            periods[active[moving]] = lengths = number - np.array(first, int)
            periods[active[~moving]] = 1
            moving[moving] = lengths == 0
        if not moving.all():
            finals[active[~moving]] = batch.states.compress(~moving, axis=1).T
            active = active[moving]
            batch.keep(moving)
        if not active.size or number == limit:
            break
        report("Running")
        changes = batch.sweep(settings.order, seed, number)[2]
        made[active] = last_flips[active] = (number + 1) * size
        if timed and settings.order != "sync":
            last_flips[active] -= (changes[::-1] != 0).argmax(axis=0)
    finals[active], periods[active] = batch.states.T, 0
    return Ends(finals, periods, np.where(periods == 1, last_flips, made))
