"""How well a memory lasts against temperature."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from hoptui.experiments.common import check_trials, in_force, refuse_unused, trained
from hoptui.experiments.intervals import Mean
from hoptui.experiments.table import Table, listed
from hoptui.experiments.theory import thermal_overlap
from hoptui.model.cues import random_patterns
from hoptui.model.dynamics import THERMAL_SWEEPS, Batch, Dynamics
from hoptui.model.errors import HoptuiError, check_whole
from hoptui.model.network import Network
from hoptui.model.patterns import Patterns, Shape
from hoptui.model.progress import report
from hoptui.model.seeds import Stream, child, resolve, stream
from hoptui.model.threads import one_thread

TEMPERATURES = tuple(step / 10 for step in range(1, 15))


@one_thread
def thermal(
    memories: Patterns | ArrayLike | None = None,
    *,
    temperature: float | Iterable[float] = TEMPERATURES,
    random: int | None = None,
    shape: Shape | None = None,
    density: float | None = None,
    rule: str = "hebb",
    keep_diagonal: bool = False,
    order: str = "shuffle",
    tie: str = "up",
    sweeps: int = THERMAL_SWEEPS,
    trials: int = 20,
    seed: int | None = None,
) -> Table:
    """Start at the first memory, and average the overlap with it after each sweep.

    With `random`, each trial draws that many new memories.
    """
    check_trials(trials)
    check_whole("The number of sweeps", sweeps, 1)
    if random is not None and memories is not None:
        raise HoptuiError("Give memories or `random`, not both.")
    if random is None:
        refuse_unused(shape=shape, density=density)
    shape, density = shape or (10, 10), 0.5 if density is None else density
    heats = [Dynamics(order, tie, heat).temperature for heat in listed("temperature", temperature)]
    seed, temperatures = resolve(seed), np.array(heats, float)
    rng = stream(seed, Stream.TRIALS)
    settings = in_force(rule, keep_diagonal, order, tie, sweeps=sweeps)
    means = [(Mean(floor=-1), Mean()) for _ in heats]

    def crosstalk() -> float:
        if random is not None:
            return (random - 1) * (1 / net.size + (2 * density - 1) ** 4)
        others = net.overlaps(net.memories[0])[1:]
        return max(float((others**2).sum()), len(others) / net.size)

    def table() -> Table:
        rows = (
            {"temperature": float(heat)}
            | signed.columns("overlap")
            | absolute.columns("abs_overlap")
            | {"theory": None if keep_diagonal else thermal_overlap(rule, heat, crosstalk())}
            for heat, (signed, absolute) in zip(heats, means, strict=True)
            if signed.count
        )
        return Table(rows, seed=seed, trials=trials, sweeps=sweeps, settings=settings)

    for trial in range(trials):
        if random is not None:
            net = Network(random_patterns(random, shape, density, child(rng)), rule, keep_diagonal)
        elif not trial:
            net = trained(memories, rule, keep_diagonal)
        batch = Batch(net.couplings, net.memories.cells[:1].repeat(len(heats), axis=0), tie)
        first, own_seed = batch.states[:, 0].copy(), child(rng)
        total, total_size = np.zeros((2, len(heats)))
        for sweep in range(sweeps):
            report("Thermal", (trial + sweep / sweeps) / trials, table)
            batch.sweep(order, own_seed, sweep, temperatures)
            dots = first @ batch.states
            total += dots
            total_size += abs(dots)
        for (signed, absolute), one, other in zip(means, total, total_size, strict=True):
            signed.add(one / (sweeps * net.size))
            absolute.add(other / (sweeps * net.size))
    return table()
