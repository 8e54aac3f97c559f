"""Each experiment's page: a chart or pictures, and a table with 95% intervals."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from hoptui.experiments import Table
from hoptui.experiments.table import Row
from hoptui.model.errors import counted
from hoptui.model.patterns import from_picture
from hoptui.render import theme
from hoptui.render.charts import Series, bar, chart
from hoptui.render.grid import best_zoom, card
from hoptui.render.lines import Line, beside, fit, flow, table, text, width_of, wrap
from hoptui.render.runs import ending, filmstrip
from hoptui.workspace.lab import MAX_CHOICES

MAX_ROWS = 200


class Room(NamedTuple):
    width: int
    chart_height: int = 15
    chosen: int | None = None


class Report(NamedTuple):
    lines: list[Line]
    spans: Sequence[range] = ()  # the lines of each row that can be chosen


def byline(memories: str, rule: str | list[str], rows: Table) -> str:
    """What an experiment was run on."""
    rules = rule if isinstance(rule, str) else ", ".join(rule)
    trials = counted(rows.facts["trials"], "trial")
    return f"{memories}; {rules}; {trials}; seed {rows.facts['seed']}; ± is a 95% interval"


def examples(rows: Table, room: Room) -> Report:
    lines = wrap(
        "The report's six runs. A frame has its update above, and its energy below.", room.width
    )
    spans = []
    for index, row in enumerate(rows):
        start, lit = len(lines), index == room.chosen
        title = f"{'▸ ' * lit}{row['example']}. From {row['title']}, seed {row['seed']}"
        odds = f"{_percent(row, 'odds')}% of runs end so."
        lines += [[], *wrap(title, room.width, theme.CHOSEN if lit else theme.STRONG)]
        lines += filmstrip(row, room.width, 2 if room.width > 110 else 1)
        lines += wrap(f"{ending(row)} {odds}", room.width)
        spans.append(range(start if index else 0, len(lines)))
    return Report(lines, spans)


def capacity(rows: Table, room: Room) -> Report:
    random = rows.facts["random"]
    groups = {
        label: list(group)
        for label, group in groupby(
            rows, lambda row: row["rule"] + f", density {row['density']:.2g}" * random
        )
    }
    reported = {row["p"]: row for row in rows if row["report_unstable"] is not None}
    charts = []
    for key, title in (("unstable", "Unstable memories"), ("robustness", "Robustness")):
        series = [_series(label, group, "p", key) for label, group in groups.items()]
        if points := [row for row in reported.values() if row[f"report_{key}"] is not None]:
            series.append(_series("the report", points, "p", f"report_{key}"))
        top = 0.5 if key == "robustness" and max(max(each.ys) for each in series) <= 0.5 else 1
        wide = room.width // 2 - 2 if room.width >= 120 else room.width
        charts.append(
            chart(
                f"{title} against p",
                series,
                wide,
                room.chart_height,
                "{:g}".format,
                y_range=(0, top),
            )
        )
    lines = [*flow(charts, room.width, 3, 1), []]
    if reported:
        lines += wrap(
            "The report loses memories much sooner than unbiased ones are lost. Its pictures were "
            "probably alike: memories with a third of their cells on overlap more, and fit its "
            "figures. That is a fit and no proof, since the pictures are gone.",
            min(room.width, 100),
        )
        lines.append([])
    tables = [_capacity_table(label, group) for label, group in groups.items()]
    return Report(lines + flow(tables, room.width, 4, 1))


def _capacity_table(label: str, rows: list[Row]) -> list[Line]:
    columns = [
        ("p", [str(row["p"]) for row in rows]),
        ("load", [f"{row['load']:.2f}" for row in rows]),
        ("unstable %", [_percent(row, "unstable") for row in rows]),
        ("report", [_percent(row, "report_unstable", 0) for row in rows]),
        ("bit error %", [_percent(row, "bit_error", 3) for row in rows]),
        ("theory", [_percent(row, "bit_error_theory", 3) for row in rows]),
        ("robust %", [_percent(row, "robustness") for row in rows]),
        ("report", [_percent(row, "report_robustness", 0) for row in rows]),
    ]
    heads, cells = zip(*(column for column in columns if any(column[1])), strict=True)
    return [text(label, theme.KEY), *table(heads, zip(*cells, strict=True))]


def basins(rows: Table, room: Room) -> Report:
    groups = {name: list(group) for name, group in groupby(rows, lambda row: row["memory"])}
    series = [_series(name, group, "noise", "recalled") for name, group in groups.items()]
    levels = series[0].xs
    if len(series) > 6:
        ranked = sorted(series, key=lambda each: sum(each.ys))
        mean = [
            sum(column) / len(series) for column in zip(*(each.ys for each in series), strict=True)
        ]
        series = [
            Series(f"mean of {len(series):,}", levels, mean),
            ranked[-1]._replace(label=f"best: {ranked[-1].label}"),
            ranked[0]._replace(label=f"worst: {ranked[0].label}"),
        ]
    width = min(room.width, 120)
    lines = chart(
        "Exact recall against noise", series, width, room.chart_height, lambda x: f"{100 * x:g}%"
    )
    across = max(
        1, (room.width - 12) // (1 + max(len(_percent(row, "recalled", 0, "±")) for row in rows))
    )
    for start in range(0, len(levels), size := -(-len(levels) // -(-len(levels) // across))):
        heads = ["recall %", *(f"{100 * level:g}%" for level in levels[start : start + size])]
        body = [
            [name[:12], *(_percent(row, "recalled", 0, "±") for row in group[start : start + size])]
            for name, group in list(groups.items())[:MAX_ROWS]
        ]
        lines += [[], *table(heads, body, left=1, gap=1 if size + 2 > across else 2)]
    return Report(lines + _more(len(groups) - MAX_ROWS, "memories"))


def census(rows: Table, room: Room) -> Report:
    facts = rows.facts
    kinds = [
        {"kind": kind, "share": share, "share_ci": facts["kinds_ci"][kind]}
        for kind, share in facts["kinds"].items()
        if share
    ]
    figures = table(
        ["ends at", "%"], [[row["kind"], _percent(row, "share")] for row in kinds], left=1
    )
    bars = [[], *(text(bar(row["share"], min(60, room.width - 30)), theme.ACCENT) for row in kinds)]
    lines = [
        text(f"Where {facts['trials']:,} random starts end", theme.STRONG),
        *beside([figures, bars], 2),
        [],
    ]
    lines += [*wrap(_claims(rows), min(room.width, 100)), []]
    entries = [
        _attractor(row, index == room.chosen, room.width)
        for index, row in enumerate(rows[:MAX_CHOICES])
    ]
    across, spans = max(1, room.width // max(width_of(entry[0]) for entry in entries)), []
    for start in range(0, len(entries), across):
        top = len(lines) if start else 0
        lines += beside(entries[start : start + across])
        spans += [range(top, len(lines))] * len(entries[start : start + across])
    return Report(lines + _more(len(rows) - MAX_CHOICES, "attractors"), spans)


def _claims(rows: Table) -> str:
    kinds, margin = rows.facts["kinds"], rows.facts["inverse_gap_ci"]
    gap = kinds["memory"] - kinds["inverse"]
    even = margin is None or abs(gap) <= margin
    tie = (
        "With ties kept, the first is exactly true."
        if rows.facts["tie"] == "keep"
        else "Ties going up can tilt the first by a few points; with ties kept it is exactly true."
    )
    verdicts = [
        "yes" if holds else "no"
        for holds in (
            even,
            kinds["mixture"] < kinds["memory"] + kinds["inverse"],
            kinds["spin-glass"] < 0.1,
        )
    ]
    return (
        "The report's claims. A memory and its inverse are equally likely: {}. Mixtures are less "
        "likely: {}. Spin glasses are rare, under 10%: {}. "
    ).format(*verdicts) + tie


def _attractor(row: Row, lit: bool, width: int) -> list[Line]:
    grids = [from_picture(row[key]) for key in ("picture", "next_picture") if row[key]]
    zoom = best_zoom(
        grids[0].shape, (width - 26) // len(grids) - 2, 8, 2 if grids[0].size <= 36 else 1
    )
    pictures = beside([card(grid, zoom, [], lit=lit) for grid in grids])
    words = [
        *wrap(row["label"], 24, theme.CHOSEN if lit else theme.STRONG)[:3],
        text(f"{_percent(row, 'share')}%"),
        text(f"energy {row['energy']:,.2f}", theme.FAINT),
    ]
    if len(pictures) > 4:
        words.insert(0, [])
    return beside([pictures, [fit(line, 25) for line in words]], 1)


def thermal(rows: Table, room: Room) -> Report:
    series = [
        _series("m = tanh(m/T)", rows, "temperature", "theory")._replace(faint=True),
        _series("mean |m|", rows, "temperature", "abs_overlap"),
        _series("mean m", rows, "temperature", "overlap"),
    ]
    low = -1 if min(series[-1].ys) < -0.15 else 0
    title = "Overlap with the first memory against temperature"
    lines = chart(
        title,
        series,
        min(room.width, 120),
        room.chart_height,
        "{:g}".format,
        "{:.1f}".format,
        (low, 1),
    )
    body = [
        [
            f"{row['temperature']:g}",
            _figure(row, "overlap"),
            _figure(row, "abs_overlap"),
            f"{row['theory']:.3f}",
        ]
        for row in rows
    ]
    note = (
        "The theory is for one memory and large N. A small network "
        "also visits the inverse, so compare it with |m|."
    )
    return Report(
        [
            *lines,
            [],
            *table(["T", "mean m", "mean |m|", "theory"], body),
            [],
            *wrap(note, min(room.width, 100)),
        ]
    )


REPORTS: dict[str, Callable[[Table, Room], Report]] = {
    page.__name__: page for page in (examples, capacity, basins, census, thermal)
}


def _series(label: str, rows: Sequence[Row], x: str, y: str) -> Series:
    return Series(label, [row[x] for row in rows], [row[y] for row in rows])


def _figure(row: Row, key: str, places: int = 3, scale: int = 1, between: str = " ± ") -> str:
    if row[key] is None:
        return ""
    margin = row.get(f"{key}_ci")
    interval = "" if margin is None else f"{between}{scale * margin:.{places}f}"
    return f"{scale * row[key]:.{places}f}{interval}"


def _percent(row: Row, key: str, places: int = 1, between: str = " ± ") -> str:
    return _figure(row, key, places, 100, between)


def _more(count: int, what: str) -> list[Line]:
    return [text(f"And {count:,} more {what}, which --csv lists.")] if count > 0 else []
