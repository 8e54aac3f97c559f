from hoptui.experiments import Table
from hoptui.render.charts import chart
from hoptui.render.lines import table
from hoptui.render.reports.common import Report, Room, figure, series

TITLE = "Overlap with the first memory against temperature"
NOTES = {
    True: "The theory is for one memory and large N. A small network also visits the inverse, so "
    "compare it with |m|.",
    False: "No theory is shown: ours is for one memory, or for a few unlike ones under Hebb, with "
    "a zero diagonal.",
}


def report(rows: Table, room: Room) -> Report:
    curves = [
        series("mean |m|", rows, "temperature", "abs_overlap"),
        series("mean m", rows, "temperature", "overlap"),
    ]
    if known := rows[0]["theory"] is not None:
        field = "1" if rows.facts["settings"]["rule"] == "exponential" else "m"
        theory = series(f"m = tanh({field}/T)", rows, "temperature", "theory")
        curves.insert(0, theory._replace(faint=True))
    low = -1 if min(curves[-1].ys) < -0.15 else 0
    plot = chart(TITLE, curves, room.chart, "{:g}".format, "{:.1f}".format, (low, 1))
    keys = "overlap", "abs_overlap", "theory"
    body = [[f"{row['temperature']:g}", *(figure(row, key) for key in keys)] for row in rows]
    figures = table(["T", "mean m", "mean |m|", "theory" * known], body)
    return Report([*plot, [], *figures, [], *room.prose(NOTES[known])])
