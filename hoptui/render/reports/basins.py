from itertools import groupby
from math import ceil
from statistics import fmean

from hoptui.experiments import Table
from hoptui.model.errors import brief
from hoptui.render.charts import Series, chart
from hoptui.render.lines import table
from hoptui.render.reports.common import Report, Room, more, percent, series

MAX_ROWS = 200
NAME_WIDTH = 12


def report(rows: Table, room: Room) -> Report:
    groups = [
        (brief(name), list(group)) for name, group in groupby(rows, lambda row: row["memory"])
    ]
    curves = [series(name, group, "noise", "recalled") for name, group in groups]
    lines = chart("Exact recall against noise", _few(curves), room.chart, _share)
    heads = [_share(level) for level in curves[0].xs]
    cells = [[percent(row, "recalled", 0, "±") for row in group] for _, group in groups[:MAX_ROWS]]
    widest = max(len(cell) for line in [heads, *cells] for cell in line)
    fitting = max(1, (room.width - NAME_WIDTH) // (widest + 1))
    across = ceil(len(heads) / ceil(len(heads) / fitting))  # tables of even width
    gap = 2 if NAME_WIDTH + across * (widest + 2) <= room.width else 1
    for start in range(0, len(heads), across):
        part = slice(start, start + across)
        body = [[name, *line[part]] for (name, _), line in zip(groups, cells, strict=False)]
        lines += [[], *table(["recall %", *heads[part]], body, NAME_WIDTH, gap)]
    return Report(lines + more(len(groups) - MAX_ROWS, "memories"))


def _few(curves: list[Series]) -> list[Series]:
    """Many memories are charted as their mean, best and worst."""
    if len(curves) <= 6:
        return curves
    worst, *_, best = sorted(curves, key=lambda curve: sum(curve.ys))
    mean = [fmean(column) for column in zip(*(curve.ys for curve in curves), strict=True)]
    return [
        Series(f"mean of {len(curves):,}", best.xs, mean),
        best._replace(label=f"best: {best.label}"),
        worst._replace(label=f"worst: {worst.label}"),
    ]


def _share(value: float) -> str:
    return f"{100 * value:.4g}%"
