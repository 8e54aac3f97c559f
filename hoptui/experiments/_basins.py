"""How much noise each memory can be recalled from."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from hoptui.experiments.common import check_trials, in_force, trained
from hoptui.experiments.intervals import share_columns
from hoptui.experiments.table import Table, listed
from hoptui.model.cues import distort_rows
from hoptui.model.patterns import Patterns
from hoptui.model.progress import report, slices
from hoptui.model.seeds import Stream, child, resolve, stream
from hoptui.model.threads import one_thread

NOISES = tuple(step / 20 for step in range(11))


@one_thread
def basins(
    memories: Patterns | ArrayLike | None = None,
    *,
    noise: float | Iterable[float] = NOISES,
    rule: str = "hebb",
    keep_diagonal: bool = False,
    order: str = "shuffle",
    tie: str = "up",
    trials: int = 200,
    seed: int | None = None,
) -> Table:
    """The share of noisy cues that return exactly, for each memory and noise."""
    check_trials(trials)
    net = trained(memories, rule, keep_diagonal)
    noises, seed, stored = listed("noise", noise), resolve(seed), net.memories
    rng = stream(seed, Stream.TRIALS)
    hits, tries = np.zeros((len(noises), len(stored)), int), np.zeros(len(stored), int)

    def table() -> Table:
        rows = (
            {"memory": name, "noise": float(level), "rule": rule}
            | share_columns("recalled", hit, tried)
            for name, column, tried in zip(
                stored.names, hits.T.tolist(), tries.tolist(), strict=True
            )
            for level, hit in zip(noises, column, strict=True)
            if tried
        )
        return Table(
            rows, seed=seed, trials=trials, settings=in_force(rule, keep_diagonal, order, tie)
        )

    # A trial is one visiting order, so the cues behind any one figure are independent.
    for trial in range(trials):
        for part in slices("Settling", len(stored), max(1, net.batch_size // len(noises))):
            report("Basins", (trial + part.start / len(stored)) / trials, table)
            targets = stored.cells[part]
            finals = net.settle(
                distort_rows(targets, noises, rng), child(rng), order=order, tie=tie
            )
            back = (finals.reshape(len(noises), *targets.shape) == targets).all(axis=2)
            if order == "sync":  # a cycle may pass through the memory
                back &= net.unstable_cells(targets, tie) == 0
            hits[:, part] += back
            tries[part] += 1
    return table()
