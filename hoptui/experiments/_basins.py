"""How much noise each memory can be recalled from."""

from itertools import groupby, takewhile
from typing import Any

import numpy as np

from hoptui.base.errors import brief
from hoptui.base.kinds import Many
from hoptui.experiments.charting import curves
from hoptui.experiments.experiment import Experiment, recorded, trials
from hoptui.experiments.measures import MEASURES
from hoptui.experiments.points import Point, trials_made
from hoptui.experiments.trials import measure_points
from hoptui.model import SETTINGS, Patterns, Setting, Settings
from hoptui.model.cues import Noise, noise_share
from hoptui.model.start import noise_text
from hoptui.results.blocks import (
    Block,
    Headline,
    Series,
    TextTable,
    left_out,
)
from hoptui.results.error_bars import percent
from hoptui.results.table import Row, Table

MAX_ROWS = 200


def measure(
    memories: Patterns, settings: Settings, errors: str, noise: list[Any], trials: int
) -> Table:
    """The share of noisy cues that return exactly, for each memory and noise."""
    levels = list(dict.fromkeys(noise_share(level, memories.size) for level in noise))
    points = []
    for index, name in enumerate(memories.names):
        at_the_memory = Point({}, settings, memories, len(memories), memories.shape, memory=index)
        for level in levels:
            varied: Row = {"memory": name, "noise": level}
            points.append(at_the_memory._replace(varied=varied, noise=level))
    rule = {"rule": None if settings.weights else SETTINGS["rule"].kind.show(settings.rule)}

    made = trials_made(points, [MEASURES["recalled"]], trials)
    facts = {"seed": settings.seed, "errors": errors, "trials": made}

    def table(rows: list[Row]) -> Table:
        return Table((row | rule for row in rows), recorded(settings), describe, **facts)

    return measure_points("Basins", points, {"recalled": MEASURES["recalled"]}, trials, table)


def describe(rows: Table) -> list[Block]:
    groups = [(brief(name), list(group)) for name, group in groupby(rows, lambda r: r["memory"])]
    chart = curves(groups, "noise", "recalled", rows.errors)
    heads = ["recall %", *(f"{100 * level:.4g}%" for level in chart.series[0].xs)]
    body = [
        [name, *(percent(row, "recalled", rows.errors, 0).replace(" ± ", "±") for row in group)]
        for name, group in groups[:MAX_ROWS]
    ]
    means = np.mean([line.ys for line in chart.series], axis=0)
    answer = _answer(dict(zip(chart.series[0].xs, means, strict=True)))
    return [
        Headline("How much noise can the memories bear?", answer),
        chart._replace(series=_few(list(chart.series)), y_range=(0, 1), y_format=".0%"),
        TextTable("", heads, body),
        *left_out(len(groups) - MAX_ROWS, "memories"),
    ]


def _answer(recall_by_noise: dict[float, float]) -> str:
    """Claim no more than was tried: the most noise may lie beyond the levels, or between two."""
    levels = sorted(recall_by_noise)
    borne = list(takewhile(lambda level: recall_by_noise[level] >= 0.9, levels))
    if not borne:
        return f"Even with {noise_text(levels[0])}, fewer than 9 in 10 runs recall the memory."
    answer = f"With {noise_text(borne[-1])}, at least 9 in 10 runs recall the memory."
    if len(borne) == len(levels):
        return f"{answer} More noise was not tried."
    return f"{answer} With {noise_text(levels[len(borne)])}, fewer do."


def _few(lines: list[Series]) -> list[Series]:
    """Many memories are charted as their mean, best and worst."""
    if len(lines) <= 6:
        return lines
    worst, *_, best = sorted(lines, key=lambda curve: sum(curve.ys))
    mean = np.mean([curve.ys for curve in lines], axis=0).tolist()
    return [
        Series(f"mean of {len(lines):,}", best.xs, mean),
        best._replace(label=f"best: {best.label}"),
        worst._replace(label=f"worst: {worst.label}"),
    ]


basins = Experiment(
    "basins",
    "recall rate against noise, for each memory",
    measure,
    options={
        "noise": Setting([step / 20 for step in range(11)], Many(Noise()), "as 10% or 12cells"),
        "trials": trials(200, "cues for each memory and noise"),
    },
    usage=("letters --only A,B,C --noise 10%,20%",),
)
