"""How many memories a network holds, and how firmly."""

from itertools import product, takewhile
from typing import Any

from hoptui.experiments import theory
from hoptui.experiments.axes import MEASURES, Measure
from hoptui.experiments.charting import curves, grouped
from hoptui.experiments.experiment import REPORT, Experiment, is_reports_job, trials
from hoptui.experiments.points import measure_points
from hoptui.experiments.report import Block, Figures, Question, percent, series
from hoptui.experiments.table import Row, Table
from hoptui.experiments.trials import Point
from hoptui.files.options import RANDOM, SIZE, Counts
from hoptui.model import HoptuiError
from hoptui.model.kinds import SHARE, Many
from hoptui.model.patterns import Patterns, Shape, check_limits
from hoptui.model.settings import SETTINGS, Setting, Settings

DENSITIES = [0.5, 1 / 3]  # the second is only for the report's job
CHARTS = {
    "unstable": Measure("share of memories that are unstable", True),
    "bit_error": MEASURES["bit_error"],
    "robustness": Measure("robustness to noise", False),
}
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
    if settings.weights is not None:
        raise HoptuiError("capacity stores memories by a rule, so weights cannot be given.")
    shape, trials = given.shape if given else options["shape"], options["trials"]
    size, rules = shape[0] * shape[1], options["rule"] or [settings.rule]
    names = [SETTINGS["rule"].kind.show(rule) for rule in rules]
    unchanged = not (given or options["p"] or options["random"] or options["density"])
    reports_job = unchanged and (size, names) == (100, ["hebb"]) and is_reports_job(None, settings)
    densities = options["density"] or DENSITIES[: 1 + reports_job]
    points = {}
    counts = _counts(options["p"], options["random"], shape, given)
    for (name, rule), density, count in product(zip(names, rules, strict=True), densities, counts):
        share = float((given.cells[:count] > 0).mean()) if given else density
        varied = {"rule": name, "density": share, "p": count, "load": count / size}
        points[name, share, count] = Point(
            varied, settings.changed(rule=rule), count, shape, density, 0
        )

    def table(rows: list[Row]) -> Table:
        for row in rows:
            if "bit_error_theory" not in row:
                row |= theory.columns(
                    points[row["rule"], row["density"], row["p"]], given, ["bit_error"]
                )
                for key, percents in theory.REPORT.items():
                    known = reports_job and row["p"] <= len(percents)
                    row[key] = percents[row["p"] - 1] / 100 if known else None
        facts = {"trials": trials, "size": size, "random": not given, "reports_job": reports_job}
        return Table(rows, settings, report, varied={"rule": names}, **facts)

    return measure_points("Capacity", [*points.values()], given, list(CHARTS), trials, table)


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


def report(rows: Table) -> list[Block]:
    several = rows.facts["random"] and len({row["density"] for row in rows}) > 1
    groups = dict(grouped(rows, ["rule", "density"][: 1 + (several or rows.facts["reports_job"])]))
    limits = []
    for label, group in groups.items():
        held = [*takewhile(lambda row: row["unstable"] <= 0.1, sorted(group, key=lambda r: r["p"]))]
        most = f"p = {held[-1]['p']}" if held else "no p that was tried"
        limits.append(f"{most}{' or more' * (len(held) == len(group))} ({label})")
    answer = f"Nine in ten stay stable up to {', and '.join(limits)}."
    blocks: list[Block] = [Question("How many memories does the network hold?", answer)]
    if rows.facts["reports_job"]:
        blocks.append(REPORT)
    for key, measure in CHARTS.items():
        chart = curves(list(groups.items()), "p", key, measure)
        if reported := {row["p"]: row for row in rows if row.get(f"report_{key}") is not None}:
            line = series("the report", list(reported.values()), "p", f"report_{key}")
            top = max(chart.y_range[1], *line.ys)
            chart = chart._replace(series=[*chart.series, line], y_range=(0, top))
        blocks.append(chart)
    if rows.facts["reports_job"]:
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
    options={
        "p": Setting(None, Counts(), "how many memories to store, as 1-17 (the default) or 5,10"),
        "rule": Setting(None, Many(SETTINGS["rule"].kind), "the rules to compare"),
        "random": RANDOM,
        "shape": SIZE,
        "density": Setting(None, Many(SHARE), "the shares of +1 cells in random memories (0.5)"),
        "trials": trials(160, "sets for each p"),
    },
    usage=("letters --p 1-26 --rule hebb,projection", "--size 120x1 --p 12,24 --density 0.5 --csv"),
    always_draws=True,
)
