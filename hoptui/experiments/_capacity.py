"""How many memories a network holds, and how firmly."""

from collections.abc import Iterable
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from hoptui.experiments import theory
from hoptui.experiments.common import check_trials, in_force, refuse_unused
from hoptui.experiments.intervals import Mean, columns
from hoptui.experiments.table import Row, Table, listed
from hoptui.model.cues import check_share, coins, distort_rows
from hoptui.model.dynamics import Dynamics, settle
from hoptui.model.errors import HoptuiError, check_whole
from hoptui.model.network import Network
from hoptui.model.patterns import Array, Patterns, Shape, as_patterns, check_limits
from hoptui.model.progress import report
from hoptui.model.seeds import Stream, child, resolve, stream
from hoptui.model.threads import one_thread

DENSITIES = (0.5, 1 / 3)
CUES = 10  # all of which must return
STEP = 0.05
CLUMP = 20  # wrong cells that a rare set may have, beyond the most in any set seen
SAMPLE = 12  # memories of one set whose robustness is measured
# Noise levels, in steps. Cues that are tried together settle faster, but most memories
# fail early, so the higher levels wait for those that are left.
STAGES = (range(1, 4), range(4, 7), range(7, 9), range(9, 11), range(11, 16), range(16, 21))


@one_thread
def capacity(
    memories: Patterns | ArrayLike | None = None,
    *,
    p: int | Iterable[int] = range(1, 18),
    shape: Shape | None = None,
    density: float | Iterable[float] | None = None,
    rule: str | Iterable[str] = "hebb",
    keep_diagonal: bool = False,
    order: str = "shuffle",
    tie: str = "up",
    trials: int = 160,
    seed: int | None = None,
) -> Table:
    """Store p random memories, or the first p of those given, and test each of them."""
    given = None if memories is None else as_patterns(memories)
    if given:
        refuse_unused(shape=shape, density=density)
    shape = given.shape if given else shape or (10, 10)
    counts, rules = _counts(p, shape, given), listed("rule", rule)
    densities = [0.5] if given else listed("density", DENSITIES if density is None else density)
    for each in rules:
        Network(np.ones((1, 2)), each, keep_diagonal)  # refuses now, not after the rules before
    for share in densities:
        check_share("Density", share)
    check_trials(trials)
    dynamics, seed, size = Dynamics(order, tie), resolve(seed), shape[0] * shape[1]
    probed = min(trials, max(20, trials // 8))  # robustness costs far more than stability
    table = Table(seed=seed, trials=trials, size=size, random=given is None)
    table.facts["settings"] = in_force(rules, keep_diagonal, order, tie)
    jobs = list(product(rules, densities, counts))
    for done, (name, share, count) in enumerate(jobs):
        rng = stream(seed, Stream.TRIALS, count, round(share * 1e6))  # the same for every rule
        # Wrong cells come in clumps, where two memories are alike.
        errors = Mean(reach=CLUMP / (count * size))
        unstable, robustness = Mean(), Mean(reach=2 * STEP)
        for trial in range(probed if given else trials):
            report(
                "Capacity", (done + trial / trials) / len(jobs), lambda: Table(table, **table.facts)
            )
            if not (given and trial):
                stored = given.cells[:count] if given else coins(rng, (count, size), share)
                net = Network(stored, name, keep_diagonal)
                wrong = net.unstable_cells(stored, tie)
            unstable.add(np.count_nonzero(wrong) / count)
            errors.add(wrong.sum() / stored.size)
            if trial < probed:
                trial_rng = stream(child(rng), Stream.NOISE)
                robustness.add(_robustness(net, wrong == 0, dynamics, trial_rng))
        table.append(
            {"rule": name, "density": float((stored > 0).mean()) if given else float(share)}
            | {"p": count, "load": count / size}
            | _columns("unstable", unstable, exact=bool(given))
            | _columns("bit_error", errors, exact=bool(given))
            | robustness.columns("robustness")
            | _references(
                size, count, None if given or name != "hebb" else share, keep_diagonal, dynamics
            )
        )
    return table


def _columns(name: str, mean: Mean, exact: bool) -> Row:
    """A given set is the same in every trial, so its stability has no sampling error."""
    return columns(name, mean.value, (mean.value, mean.value)) if exact else mean.columns(name)


def _counts(p: int | Iterable[int], shape: Shape, given: Patterns | None) -> list[int]:
    counts = listed("p", p)
    for count in counts:
        check_whole("p", count, 1)
    counts = [int(count) for count in counts if not given or count <= len(given)]
    if not counts:
        raise HoptuiError("Every p is more than the number of patterns. Give a smaller one.")
    check_limits(max(counts), shape)
    return counts


def _robustness(net: Network, stable: Array, dynamics: Dynamics, rng: np.random.Generator) -> float:
    """The mean, over a sample of memories, of the most noise that all their cues survive."""
    sample = rng.permutation(len(stable))[: max(1, min(SAMPLE, net.batch_size // (5 * CUES)))]
    left = net.memories.cells[sample[stable[sample]]]
    steps = 0
    for levels in STAGES:
        if not len(left):
            break
        targets = left.repeat(CUES, axis=0)
        cues = distort_rows(targets, [level * STEP for level in levels], rng)
        finals = settle(net.couplings, cues, dynamics, child(rng))
        right = finals.reshape(len(levels), *targets.shape) == targets
        passed = right.reshape(len(levels), len(left), -1).all(axis=2).cumprod(axis=0)
        steps += int(passed.sum())
        left = left[passed[-1] > 0]
    return steps * STEP / len(sample)


def _references(
    size: int, count: int, density: float | None, keep_diagonal: bool, dynamics: Dynamics
) -> Row:
    """They hold for random memories under Hebb alone: elsewhere the density is None."""
    as_report = density is not None and size == 100 and not keep_diagonal and dynamics == Dynamics()
    return {
        "bit_error_theory": theory.bit_error(size, count, keep_diagonal, dynamics.tie)
        if density == 0.5
        else None,
        "report_unstable": theory.report_share(theory.REPORT_UNSTABLE, count)
        if as_report
        else None,
        "report_robustness": (
            theory.report_share(theory.REPORT_ROBUSTNESS, count) if as_report else None
        ),
    }
