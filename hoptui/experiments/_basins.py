"""How much noise each memory can be recalled from."""

from itertools import groupby
from typing import Any

import numpy as np

from hoptui.experiments.experiment import Experiment, trials
from hoptui.experiments.intervals import share_columns
from hoptui.experiments.report import Block, Chart, Figures, Series, left_out, percent, series
from hoptui.experiments.table import Row, Table
from hoptui.model import SETTINGS, Network, Patterns, Setting, Settings, brief, progress
from hoptui.model.cues import Noise, distort_rows, noise_share
from hoptui.model.kinds import Many
from hoptui.model.seeds import Stream, child, stream

MAX_ROWS = 200


def measure(memories: Patterns, settings: Settings, noise: list[Any], trials: int) -> Table:
    """The share of noisy cues that return exactly, for each memory and noise."""
    net = Network.of(memories, settings)
    noise = [noise_share(level, net.size) for level in noise]
    rng = stream(settings.seed, Stream.TRIALS)
    hits, tries = np.zeros((len(noise), len(memories)), int), np.zeros(len(memories), int)

    rule = None if settings.weights else SETTINGS["rule"].kind.show(settings.rule)

    def table() -> Table:
        rows: list[Row] = []
        for index in np.flatnonzero(tries):
            for level, hit in zip(noise, hits[:, index].tolist(), strict=True):
                row = {"memory": memories.names[index], "noise": level, "rule": rule}
                rows.append(row | share_columns("recalled", hit, int(tries[index])))
        return Table(rows, settings, trials=trials)

    # A trial is one visiting order, so the cues behind any one figure are independent.
    for trial in range(trials):
        for part in progress.slices("Settling", len(memories), net.batch_size // len(noise) or 1):
            progress.report("Basins", (trial + part.start / len(memories)) / trials, table)
            targets = memories.cells[part]
            finals, periods = net.ends(distort_rows(targets, noise, rng), settings, child(rng))
            back = (finals.reshape(len(noise), *targets.shape) == targets).all(axis=2)
            back &= periods.reshape(back.shape) == 1  # a cycle may pass through the memory
            hits[:, part] += back
            tries[part] += 1
    return table()


def report(rows: Table) -> list[Block]:
    groups = [(brief(name), list(group)) for name, group in groupby(rows, lambda r: r["memory"])]
    curves = [series(name, group, "noise", "recalled") for name, group in groups]
    heads = ["recall %", *(f"{100 * level:.4g}%" for level in curves[0].xs)]
    body = [
        [name, *(percent(row, "recalled", 0).replace(" ", "") for row in group)]
        for name, group in groups[:MAX_ROWS]
    ]
    chart = Chart("Exact recall against noise", _few(curves), ".0%")
    return [chart, Figures("", heads, body), *left_out(len(groups) - MAX_ROWS, "memories")]


def _few(curves: list[Series]) -> list[Series]:
    """Many memories are charted as their mean, best and worst."""
    if len(curves) <= 6:
        return curves
    worst, *_, best = sorted(curves, key=lambda curve: sum(curve.ys))
    mean = np.mean([curve.ys for curve in curves], axis=0).tolist()
    return [
        Series(f"mean of {len(curves):,}", best.xs, mean),
        best._replace(label=f"best: {best.label}"),
        worst._replace(label=f"worst: {worst.label}"),
    ]


basins = Experiment(
    "basins",
    "recall rate against noise, for each memory",
    measure,
    report,
    options={
        "noise": Setting([step / 20 for step in range(11)], Many(Noise()), "as 10% or 12cells"),
        "trials": trials(200, "cues for each memory and noise"),
    },
    usage=("letters --only A,B,C --noise 10%,20%",),
)
