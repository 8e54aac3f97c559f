"""One trial, or a few at once, of points that share a network. Each gives a value a point."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from hoptui.model import Array, Network, Settings, Shape
from hoptui.model.cues import distort_rows
from hoptui.model.kernel.batch import Batch
from hoptui.model.kernel.couplings import Couplings
from hoptui.model.overlaps import is_sparse, paired_overlaps
from hoptui.model.seeds import child
from hoptui.model.settings import THERMAL_SWEEPS

Values = dict[str, Any]  # by measure: (trials, points), or one number for all the points

CUES = 10  # all of which must return, for robustness
STEP = 0.05
SAMPLE = 12  # memories of one set that are tried in a trial
# Noise levels, in steps. Cues that are tried together settle faster, but most memories
# fail early, so the higher levels wait for those that are left.
STAGES = (range(1, 4), range(4, 7), range(7, 9), range(9, 11), range(11, 16), range(16, 21))


class Point(NamedTuple):
    varied: dict[str, object]
    settings: Settings
    p: int
    shape: Shape
    density: float
    noise: float
    memory: int | None = None  # the one that runs start from, if not a sample of them

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]


def stability(net: Network) -> tuple[Values, Array]:
    """Also which memories are stable."""
    wrong = net.wrong_cells(net.memories.cells, net.settings.tie)
    held = len(wrong) - int(np.count_nonzero(wrong))
    share, errors = held / len(wrong), int(wrong.sum()) / net.memories.cells.size
    values = {"held": held, "stable": share, "unstable": 1 - share, "bit_error": errors}
    return values, wrong == 0


def robustness(net: Network, stable: Array, rng: np.random.Generator) -> float:
    """The mean, over a sample of memories, of the most noise that all their cues survive."""
    sample = rng.permutation(len(stable))[: max(1, min(SAMPLE, net.batch_size // (5 * CUES)))]
    left = net.memories.cells[sample[stable[sample]]]
    steps = 0
    for levels in STAGES:
        if not len(left):
            break
        targets = left.repeat(CUES, axis=0)
        cues = distort_rows(targets, [level * STEP for level in levels], rng)
        finals = net.ends(cues, net.settings, child(rng)).states
        right = finals.reshape(len(levels), *targets.shape) == targets
        passed = right.reshape(len(levels), len(left), -1).all(axis=2).cumprod(axis=0)
        steps += int(passed.sum())
        left = left[passed[-1] > 0]
    return steps * STEP / len(sample)


def runs_a_trial(point: Point) -> int:
    return 1 if point.memory is not None or point.settings.temperature else min(point.p, SAMPLE)


def cold_runs(
    net: Network, points: Sequence[Point], measures: Sequence[str], rng: np.random.Generator
) -> Values:
    """All the cues of a trial share one visiting order, so the trials are independent."""
    settings, runs = points[0].settings, runs_a_trial(points[0])
    chosen = np.tile(rng.permutation(len(net.memories))[:runs], len(points))
    if points[0].memory is not None:
        chosen = np.array([point.memory for point in points])
    noises = np.repeat([point.noise for point in points], runs)
    seed, parts = child(rng), []
    for start in range(0, len(chosen), net.batch_size):
        targets = net.memories.cells[chosen[start : start + net.batch_size]]
        cues = noisy(targets, noises[start : start + net.batch_size], rng)
        ends = net.ends(cues, settings, seed, settings.sweeps or 0, timed="updates" in measures)
        overlaps = paired_overlaps(targets, ends.states, settings)
        errors = (ends.states != targets).mean(axis=1)
        part = _scores(overlaps, abs(overlaps), errors) | {"updates": ends.updates}
        part["recalled"] = (errors == 0) & (ends.periods <= 1)  # a cycle may pass through it
        part["recovered"] = part["recalled"] * points[0].p
        if "energy" in measures:
            part["energy"] = Batch(net.couplings, ends.states).energy() / net.couplings.scale
        parts.append(part)
    joined = {name: np.concatenate([part[name] for part in parts]) for name in measures}
    return {name: values.reshape(1, -1, runs).mean(axis=2) for name, values in joined.items()}


def warm_runs(
    couplings: Couplings,
    targets: Array,
    points: Sequence[Point],
    burn_in: int,
    rng: np.random.Generator,
    look: Callable[[float, Callable[[], Values]], None],
) -> Values:
    """From each of (trials, N) targets, a run for each point. `look` may see the means so far."""
    settings, count, size = points[0].settings, len(targets), targets.shape[1]
    sweeps, seed = settings.sweeps or THERMAL_SWEEPS, child(rng)
    targets = targets.repeat(len(points), axis=0)
    heats = np.tile(np.array([point.settings.temperature for point in points], np.float32), count)
    batch = Batch(
        couplings,
        noisy(targets, np.tile([each.noise for each in points], count), rng),
        settings.tie,
    )
    columns = targets.T.astype(batch.states.dtype, order="C")
    sums, done = np.zeros((3, len(targets))), 0

    def so_far() -> Values:
        values = _scores(*sums / max(1, done - burn_in))
        values["recalled"] = (batch.states == columns).all(axis=0)
        values["recovered"] = values["recalled"] * points[0].p
        values["energy"] = batch.energy() / couplings.scale
        values["updates"] = np.full(len(targets), done * size)
        return {name: each.reshape(count, len(points)) for name, each in values.items()}

    for done in range(1, sweeps + 1):
        batch.sweep(settings.order, seed, done, heats)
        if done > burn_in:
            dots = np.einsum("ik,ik->k", columns, batch.states)
            overlaps = dots / size
            if is_sparse(settings):
                overlaps = paired_overlaps(targets, batch.states.T, settings)
            sums += overlaps, abs(overlaps), (1 - dots / size) / 2
        look(done / sweeps, so_far if done > burn_in else dict)
    return so_far()


def noisy(states: Array, noises: Array, rng: np.random.Generator) -> Array:
    """Each row with its own share of cells flipped."""
    cues = states.copy()
    for noise in np.unique(noises[noises > 0]).tolist():
        cues[noises == noise] = distort_rows(states[noises == noise], [noise], rng)
    return cues


def _scores(overlaps: Array, unsigned: Array, errors: Array) -> Values:
    return {"overlap": overlaps, "abs_overlap": unsigned, "error": errors}
