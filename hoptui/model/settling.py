"""Many cues at once, to their ends."""

import numpy as np

from hoptui.model.kernel.batch import Batch
from hoptui.model.kernel.couplings import Couplings
from hoptui.model.patterns import Array
from hoptui.model.progress import report
from hoptui.model.settings import MAX_SWEEPS, Settings


def settle(couplings: Couplings, cues: Array, settings: Settings, seed: int) -> Array:
    """Take (k, N) cues to their fixed points, or to where they first repeat under `sync`."""
    finals = np.empty(cues.shape, np.int8)
    batch = Batch(couplings, cues, settings.tie)
    active = np.arange(len(cues))
    past: list[Array] = []
    for number in range(MAX_SWEEPS):
        moving = np.asarray(batch.unstable().any(axis=0))
        if settings.order == "sync":
            past = [*past[-2:], batch.states]
            if len(past) == 3:
                moving &= (past[0] != batch.states).any(axis=0)
            past = [states[:, moving] for states in past]
        if not moving.all():
            finals[active[~moving]] = batch.states.compress(~moving, axis=1).T
            active = active[moving]
            batch.keep(moving)
        if not active.size:
            break
        report("Running")
        batch.sweep(settings.order, seed, number)
    finals[active] = batch.states.T
    return finals
