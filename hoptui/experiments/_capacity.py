"""How many memories a network holds, and how firmly."""

from itertools import product, takewhile
from typing import Any

from hoptui.base.errors import HoptuiError
from hoptui.base.kinds import SHARE, Many
from hoptui.experiments import theory
from hoptui.experiments.charting import curves, grouped
from hoptui.experiments.experiment import ORDER, REPORT, Experiment, is_reports_job, trials
from hoptui.experiments.measures import MEASURES, Measure, Stored, stable
from hoptui.experiments.points import Point, rule_names, split_settings
from hoptui.experiments.robustness import ROBUSTNESS
from hoptui.experiments.trials import measure_points
from hoptui.model.patterns import Patterns, Shape, check_limits
from hoptui.model.settings import SETTINGS, Setting, Settings, captions
from hoptui.options import RANDOM, SIZE, Counts
from hoptui.results.blocks import Block, Headline, TextTable
from hoptui.results.error_bars import percent, series
from hoptui.results.table import Row, Table

USUAL_MOST = 17  # memories, as in the report
DENSITIES = [0.5, 1 / 3]  # the second is only for the report's job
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


def unstable(stored: Stored) -> float:
    """The share of the memories that are not fixed points."""
    return 1 - stable(stored)


MEASURED = {
    "unstable": Measure(unstable, "share of memories that are unstable", needs_runs=False),
    "bit_error": MEASURES["bit_error"],
    "robustness": ROBUSTNESS,
}


def measure(given: Patterns | None, settings: Settings, errors: str, **options: Any) -> Table:
    """Store p random memories, or the first p of those given, and test each of them."""
    if settings.weights is not None:
        raise HoptuiError("capacity stores memories by a rule, so weights cannot be given.")
    rules = options["rule"] or [settings.rule]
    names = rule_names(rules)
    shape = given.shape if given else options["shape"]
    size = shape[0] * shape[1]
    if options["order"]:
        settings = settings.changed(order=options["order"])
    unchanged = not (given or options["p"] or options["random"] or options["density"])
    reports_job = unchanged and size == 100 and len(rules) == 1 and is_reports_job(None, settings)
    densities = options["density"] or (DENSITIES if reports_job else DENSITIES[:1])
    counts = _counts(options["p"], options["random"], shape, given)

    points = {}
    for name, rule in zip(names, rules, strict=True):
        under_rule = settings.changed(rule=rule)
        if options["order"]:
            under_rule = under_rule.changed(order=options["order"])
        for density, count in product(densities, counts):
            share = _share_on(given, count, density)
            varied = {"rule": name, "density": share, "p": count, "load": count / size}
            points[name, share, count] = Point(varied, under_rule, given, count, shape, density)
    listed = list(points.values())
    common, differing = split_settings(listed)
    for point, own in zip(listed, differing, strict=True):
        point.varied.update({name: value for name, value in own.items() if name != "rule"})

    facts = {"seed": settings.seed, "errors": errors, "trials": options["trials"], "size": size}
    facts |= {"random": not given, "reports_job": reports_job}

    def table(rows: list[Row]) -> Table:
        for row in rows:
            point = points[row["rule"], row["density"], row["p"]]
            row |= theory.columns(point, ["bit_error"])
            for key, percents in theory.REPORT.items():
                known = reports_job and row["p"] <= len(percents)
                row[key] = percents[row["p"] - 1] / 100 if known else None
        return Table(rows, common | {"rule": names}, describe, **facts)

    return measure_points("Capacity", listed, MEASURED, options["trials"], table)


def _share_on(given: Patterns | None, count: int, density: float) -> float:
    """The share of cells that are on, in a set of given memories and then random ones."""
    if given is None:
        return density
    stored = given.cells[:count]
    share = float((stored > 0).mean())
    return share + (density - share) * (count - len(stored)) / count


def _counts(
    p: list[int] | None, most: int | None, shape: Shape, given: Patterns | None
) -> list[int]:
    if given:  # Random memories are then added to those given.
        at_hand = len(given) + (most or 0)
        counts = [count for count in p or range(1, USUAL_MOST + 1) if count <= at_hand]
    elif p and most:
        raise HoptuiError("--random P means --p 1-P here. Give one of them.")
    else:
        check_limits(most or 1, shape)
        counts = p or list(range(1, (most or USUAL_MOST) + 1))
    if not counts:
        raise HoptuiError("Every p is more than the number of patterns. Give a smaller one.")
    check_limits(max(counts), shape)
    return counts


def describe(rows: Table) -> list[Block]:
    several = rows.facts["random"] and len({row["density"] for row in rows}) > 1
    groups = dict(grouped(rows, ["rule", "density"][: 1 + (several or rows.facts["reports_job"])]))
    limits = []
    for label, group in groups.items():
        held = [*takewhile(lambda row: row["unstable"] <= 0.1, sorted(group, key=lambda r: r["p"]))]
        most = f"p = {held[-1]['p']}" if held else "no p that was tried"
        limits.append(f"{most}{' or more' * (len(held) == len(group))} ({label})")
    answer = f"Nine in ten stay stable up to {', and '.join(limits)}."
    blocks: list[Block] = [Headline("How many memories does the network hold?", answer)]
    if rows.facts["reports_job"]:
        blocks.append(REPORT)
    for key, measure in MEASURED.items():
        chart = curves(list(groups.items()), "p", key, rows.errors, measure)
        if reported := {row["p"]: row for row in rows if row.get(f"report_{key}") is not None}:
            line = series("the report", list(reported.values()), "p", f"report_{key}", rows.errors)
            top = max(chart.y_range[1], *line.ys)
            chart = chart._replace(series=[*chart.series, line], y_range=(0, top))
        blocks.append(chart)
    if rows.facts["reports_job"]:
        blocks.append(WHY)
    for label, group in groups.items():
        used = [column for column in COLUMNS if any(row[column[1]] is not None for row in group)]
        body = [
            [str(row["p"]), f"{row['load']:.2f}", *_figures(row, used, rows.errors)]
            for row in group
        ]
        own = {name: value for name, value in group[0].items() if name in SETTINGS}
        title = ", ".join([label, *captions(own)[1:]])  # The first caption is the rule again.
        blocks.append(TextTable(title, ["p", "load", *(each[0] for each in used)], body))
    return blocks


def _figures(row: Row, used: list[tuple[str, str, int]], errors: str) -> list[str]:
    return [percent(row, key, errors, places) for _, key, places in used]


capacity = Experiment(
    "capacity",
    "unstable memories and robustness against p",
    measure,
    options={
        "p": Setting(None, Counts(), "how many memories to store, as 1-17 (the default) or 5,10"),
        "rule": Setting(None, Many(SETTINGS["rule"].kind), "the rules to compare"),
        "order": ORDER,
        "random": RANDOM,
        "shape": SIZE,
        "density": Setting(None, Many(SHARE), "the shares of +1 cells in random memories (0.5)"),
        "trials": trials(160, "sets for each p"),
    },
    usage=("letters --p 1-26 --rule hebb,projection", "--size 120x1 --p 12,24 --density 0.5 --csv"),
    always_draws=True,
)
