"""How well a memory lasts against temperature."""

from typing import Any

import numpy as np

from hoptui.experiments.experiment import Experiment, trials
from hoptui.experiments.intervals import Mean
from hoptui.experiments.report import Block, Chart, Figures, figure, series
from hoptui.experiments.table import Table
from hoptui.experiments.theory import thermal_overlap
from hoptui.files.options import DENSITY, RANDOM, SIZE
from hoptui.model import Network, Patterns, progress
from hoptui.model.cues import random_patterns
from hoptui.model.kernel.batch import Batch
from hoptui.model.kinds import Many, Whole
from hoptui.model.seeds import Stream, child, stream
from hoptui.model.settings import SETTINGS, THERMAL_SWEEPS, Setting, Settings

TEMPERATURES = [step / 10 for step in range(1, 15)]
THEORY = (
    "The theory is for one memory and large N. A small network also visits the inverse, so "
    "compare it with |m|."
)
NO_THEORY = "No theory is shown: ours is for one memory, or a few unlike ones under plain Hebb."


def measure(given: Patterns | None, settings: Settings, **options: Any) -> Table:
    """Start at the first memory, and average the overlap with it after each sweep."""
    heats, sweeps, trials = options["temperature"], options["sweeps"], options["trials"]
    count, shape, density = options["random"], options["shape"], options["density"]
    if given is not None and not given:  # given weights, such as a magnet's
        given = Patterns(np.ones((1, *given.shape)), ["all on"])
    rng = stream(settings.seed, Stream.TRIALS)
    means = [(Mean(floor=-1), Mean()) for _ in heats]

    def crosstalk() -> float:
        if not given:
            return float((count - 1) * (1 / net.size + (2 * density - 1) ** 4))
        others = net.overlaps(given[0])[1:]
        return max(float((others**2).sum()), len(others) / net.size)

    def table() -> Table:
        rows = (
            {"temperature": heat}
            | signed.columns("overlap")
            | absolute.columns("abs_overlap")
            | {"theory": thermal_overlap(settings, heat, crosstalk())}
            for heat, (signed, absolute) in zip(heats, means, strict=True)
            if signed.count
        )
        return Table(rows, settings, varied={"sweeps": sweeps}, trials=trials, sweeps=sweeps)

    for trial in range(trials):
        if not (given and trial):
            net = Network.of(given or random_patterns(count, shape, density, child(rng)), settings)
        settings.check_fit(net.size)
        batch = Batch(net.couplings, net.memories.cells[:1].repeat(len(heats), 0), settings.tie)
        first, seed = batch.states[:, 0].copy(), child(rng)
        total, total_size = np.zeros((2, len(heats)))
        for sweep in range(sweeps):
            progress.report("Thermal", (trial + sweep / sweeps) / trials, table)
            batch.sweep(settings.order, seed, sweep, np.array(heats))
            dots = first @ batch.states
            total += dots
            total_size += abs(dots)
        for (signed, absolute), one, other in zip(means, total, total_size, strict=True):
            signed.add(one / (sweeps * net.size))
            absolute.add(other / (sweeps * net.size))
    return table()


def report(rows: Table) -> list[Block]:
    columns = {"mean |m|": "abs_overlap", "mean m": "overlap"}
    curves = [series(label, rows, "temperature", key) for label, key in columns.items()]
    low = -1 if min(curves[-1].ys) < -0.15 else 0
    if known := rows[0]["theory"] is not None:
        field = "1" if rows.facts["settings"]["rule"] == "exponential" else "m"
        curves.insert(0, series(f"m = tanh({field}/T)", rows, "temperature", "theory", faint=True))
        columns["theory"] = "theory"
    body = [
        [f"{row['temperature']:g}", *(figure(row, k) for k in columns.values())] for row in rows
    ]
    title = "Overlap with the start against temperature"
    chart = Chart(title, curves, y_format=".1f", y_range=(low, 1))
    return [chart, Figures("", ["T", *columns], body), THEORY if known else NO_THEORY]


thermal = Experiment(
    "thermal",
    "mean overlap against temperature",
    measure,
    report,
    options={
        "temperature": Setting(TEMPERATURES, Many(SETTINGS["temperature"].kind), "those to try"),
        "sweeps": Setting(THERMAL_SWEEPS, Whole(1), "the length of each run"),
        "random": RANDOM,
        "shape": SIZE,
        "density": DENSITY,
        "trials": trials(20, "runs at each temperature"),
    },
    usage=(
        "--random 7 --size 200x1 --temperature 0.5,0.8",
        "--weights lattice --size 16x16 --temperature 1,2,3",
    ),
    needs=0,
)
