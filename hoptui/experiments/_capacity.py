"""How many memories a network holds, and how firmly."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np

from hoptui.experiments import theory
from hoptui.experiments.experiment import Experiment, trials
from hoptui.experiments.intervals import Mean, columns
from hoptui.experiments.report import Block, Chart, Figures, percent, series
from hoptui.experiments.table import Row, Table
from hoptui.files.options import RANDOM, SIZE, Counts
from hoptui.model import HoptuiError, Network, progress
from hoptui.model.cues import coins, distort_rows
from hoptui.model.kinds import SHARE, Many
from hoptui.model.patterns import Array, Patterns, Shape, check_limits
from hoptui.model.seeds import Stream, child, stream
from hoptui.model.settings import NETWORK, SETTINGS, UPDATE, Setting, Settings

CUES = 10  # all of which must return
STEP = 0.05
CLUMP = 20  # wrong cells that a rare set may have, beyond the most in any set seen
SAMPLE = 12  # memories of one set whose robustness is measured
# Noise levels, in steps. Cues that are tried together settle faster, but most memories
# fail early, so the higher levels wait for those that are left.
STAGES = (range(1, 4), range(4, 7), range(7, 9), range(9, 11), range(11, 16), range(16, 21))
COLUMNS = (  # heading, key, decimals
    ("unstable %", "unstable", 1),
    ("report", "report_unstable", 0),
    ("bit error %", "bit_error", 3),
    ("theory", "bit_error_theory", 3),
    ("robust %", "robustness", 1),
    ("report", "report_robustness", 0),
)
WHY = (
    "The report loses memories much sooner than unbiased ones are lost. Its pictures were "
    "probably alike: memories with a third of their cells on overlap more, and fit its figures. "
    "That is a fit and no proof, since the pictures are gone."
)


def measure(given: Patterns | None, settings: Settings, **options: Any) -> Table:
    """Store p random memories, or the first p of those given, and test each of them."""
    shape, trials = given.shape if given else options["shape"], options["trials"]
    size, rules = shape[0] * shape[1], options["rule"] or [settings.rule]
    if settings.weights is not None:
        raise HoptuiError("capacity stores memories by a rule, so weights cannot be given.")
    names = [SETTINGS["rule"].kind.show(rule) for rule in rules]
    counts = _counts(options["p"], options["random"], shape, given)
    jobs = list(product(rules, [0.5] if given else options["density"], counts))
    rows: list[Row] = []
    table = partial(
        Table, rows, settings, varied={"rule": names}, trials=trials, size=size, random=not given
    )
    probed = min(trials, max(20, trials // 8))  # robustness costs far more than stability
    for rule, density, count in jobs:
        chosen = settings.changed(rule=rule)
        rng = stream(settings.seed, Stream.TRIALS, count, round(density * 1e6))
        # Wrong cells come in clumps, where two memories are alike.
        unstable, errors = Mean(), Mean(reach=CLUMP / (count * size))
        robustness = Mean(reach=2 * STEP)
        for trial in range(probed if given else trials):
            progress.report("Capacity", (len(rows) + trial / trials) / len(jobs), table)
            if not (given and trial):
                stored = given.cells[:count] if given else coins(rng, (count, size), density)
                net = Network.of(Patterns(stored.reshape(-1, *shape)), chosen)
                wrong = net.unstable_cells(stored, settings.tie)
                unstable.add(np.count_nonzero(wrong) / count)
                errors.add(wrong.sum() / stored.size)
            if trial < probed:
                robustness.add(_robustness(net, wrong == 0, stream(child(rng), Stream.NOISE)))
        row: Row = {
            "rule": names[rules.index(rule)],
            "density": float((stored > 0).mean()) if given else density,
        }
        row |= {"p": count, "load": count / size}
        for name, mean in (("unstable", unstable), ("bit_error", errors)):
            exact = mean.value, mean.value  # a given set has no sampling error
            row |= columns(name, mean.value, exact if given else mean.interval())
        rows.append(row | robustness.columns("robustness") | _references(row, size, chosen, given))
    return table()


def _counts(
    p: list[int] | None, most: int | None, shape: Shape, given: Patterns | None
) -> list[int]:
    if p and most:
        raise HoptuiError("--random P means --p 1-P here. Give one of them.")
    check_limits(most or 1, shape)
    counts = [n for n in p or range(1, (most or 17) + 1) if not given or n <= len(given)]
    if not counts:
        raise HoptuiError("Every p is more than the number of patterns. Give a smaller one.")
    check_limits(max(counts), shape)
    return counts


def _robustness(net: Network, stable: Array, rng: np.random.Generator) -> float:
    """The mean, over a sample of memories, of the most noise that all their cues survive."""
    sample = rng.permutation(len(stable))[: max(1, min(SAMPLE, net.batch_size // (5 * CUES)))]
    left = net.memories.cells[sample[stable[sample]]]
    steps = 0
    for levels in STAGES:
        if not len(left):
            break
        targets = left.repeat(CUES, axis=0)
        cues = distort_rows(targets, [level * STEP for level in levels], rng)
        finals, _ = net.ends(cues, net.settings, child(rng))
        right = finals.reshape(len(levels), *targets.shape) == targets
        passed = right.reshape(len(levels), len(left), -1).all(axis=2).cumprod(axis=0)
        steps += int(passed.sum())
        left = left[passed[-1] > 0]
    return steps * STEP / len(sample)


def _references(row: Row, size: int, settings: Settings, given: Patterns | None) -> Row:
    """The theory and the report are for random memories, under Hebb as it usually is."""
    in_force = settings.in_force(NETWORK, UPDATE)
    unusual = {name for name, value in in_force.items() if value != SETTINGS[name].default}
    found = dict.fromkeys(["bit_error_theory", "report_unstable", "report_robustness"])
    if (
        not given
        and row["density"] == 0.5
        and unusual <= {"keep_diagonal", "unscaled", "order", "tie"}
    ):
        error = theory.bit_error(size, row["p"], settings.keep_diagonal, settings.tie)
        found["bit_error_theory"] = error
    if not given and size == 100 and not unusual:
        found["report_unstable"] = theory.report_share(theory.REPORT_UNSTABLE, row["p"])
        found["report_robustness"] = theory.report_share(theory.REPORT_ROBUSTNESS, row["p"])
    return found


def report(rows: Table) -> list[Block]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        density = f", density {row['density']:.3g}" if rows.facts["random"] else ""
        groups.setdefault(row["rule"] + density, []).append(row)
    blocks: list[Block] = []
    for title, key in (("Unstable memories", "unstable"), ("Robustness", "robustness")):
        curves = [series(label, group, "p", key) for label, group in groups.items()]
        if reported := {row["p"]: row for row in rows if row[f"report_{key}"] is not None}:
            curves.append(series("the report", list(reported.values()), "p", f"report_{key}"))
        top = 0.5 if key == "robustness" and max(row[key] for row in rows) <= 0.5 else 1
        blocks.append(Chart(f"{title} against p", curves, y_range=(0, top)))
    if any(row["report_unstable"] is not None for row in rows):
        blocks.append(WHY)
    for label, group in groups.items():
        used = [column for column in COLUMNS if any(row[column[1]] is not None for row in group)]
        body = [
            [str(row["p"]), f"{row['load']:.2f}", *(percent(row, *each[1:]) for each in used)]
            for row in group
        ]
        blocks.append(Figures(label, ["p", "load", *(each[0] for each in used)], body))
    return blocks


capacity = Experiment(
    "capacity",
    "unstable memories and robustness against p",
    measure,
    report,
    options={
        "p": Setting(None, Counts(), "how many memories to store, as 1-17 (the default) or 5,10"),
        "rule": Setting(None, Many(SETTINGS["rule"].kind), "the rules to compare"),
        "random": RANDOM,
        "shape": SIZE,
        "density": Setting([0.5, 1 / 3], Many(SHARE), "the shares of +1 cells in random memories"),
        "trials": trials(160, "sets for each p"),
    },
    usage=("letters --p 1-26 --rule hebb,projection", "--size 120x1 --p 12,24 --density 0.5 --csv"),
    always_draws=True,
)
