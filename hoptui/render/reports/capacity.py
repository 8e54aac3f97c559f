from hoptui.experiments.table import Row, Table
from hoptui.render import theme
from hoptui.render.charts import chart
from hoptui.render.lines import Line, flow, table, text
from hoptui.render.reports.common import Report, Room, percent, series

WHY = (
    "The report loses memories much sooner than unbiased ones are lost. Its pictures were "
    "probably alike: memories with a third of their cells on overlap more, and fit its figures. "
    "That is a fit and no proof, since the pictures are gone."
)
COLUMNS = (  # heading, key, decimals
    ("unstable %", "unstable", 1),
    ("report", "report_unstable", 0),
    ("bit error %", "bit_error", 3),
    ("theory", "bit_error_theory", 3),
    ("robust %", "robustness", 1),
    ("report", "report_robustness", 0),
)


def report(rows: Table, room: Room) -> Report:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        density = f", density {row['density']:.3g}" if rows.facts["random"] else ""
        groups.setdefault(row["rule"] + density, []).append(row)
    size = room.width // 2 - 2 if room.width >= 120 else room.width, room.chart_height
    charts = [
        _chart("Unstable memories against p", "unstable", rows, groups, size),
        _chart("Robustness against p", "robustness", rows, groups, size),
    ]
    lines = [*flow(charts, room.width, 3, 1), []]
    if any(row["report_unstable"] is not None for row in rows):
        lines += [*room.prose(WHY), []]
    return Report(lines + flow([_table(*group) for group in groups.items()], room.width, 4, 1))


def _chart(
    title: str, key: str, rows: Table, groups: dict[str, list[Row]], size: tuple[int, int]
) -> list[Line]:
    curves = [series(label, group, "p", key) for label, group in groups.items()]
    if reported := {row["p"]: row for row in rows if row[f"report_{key}"] is not None}:
        curves.append(series("the report", list(reported.values()), "p", f"report_{key}"))
    top = 0.5 if key == "robustness" and max(row[key] for row in rows) <= 0.5 else 1
    return chart(title, curves, size, "{:g}".format, y_range=(0, top))


def _table(label: str, rows: list[Row]) -> list[Line]:
    used = [column for column in COLUMNS if any(row[column[1]] is not None for row in rows)]
    body = [
        [
            str(row["p"]),
            f"{row['load']:.2f}",
            *(percent(row, key, places) for _, key, places in used),
        ]
        for row in rows
    ]
    return [text(label, theme.KEY), *table(["p", "load", *(column[0] for column in used)], body)]
