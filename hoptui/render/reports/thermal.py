from hoptui.experiments import Table
from hoptui.render.charts import chart
from hoptui.render.lines import table
from hoptui.render.reports.common import Report, Room, figure, series

TITLE = "Overlap with the first memory against temperature"
NOTE = (
    "The theory is for one memory and large N. A small network also visits the inverse, so "
    "compare it with |m|."
)


def report(rows: Table, room: Room) -> Report:
    curves = [
        series("m = tanh(m/T)", rows, "temperature", "theory")._replace(faint=True),
        series("mean |m|", rows, "temperature", "abs_overlap"),
        series("mean m", rows, "temperature", "overlap"),
    ]
    low = -1 if min(curves[-1].ys) < -0.15 else 0
    plot = chart(TITLE, curves, room.chart, "{:g}".format, "{:.1f}".format, (low, 1))
    keys = "overlap", "abs_overlap", "theory"
    body = [[f"{row['temperature']:g}", *(figure(row, key) for key in keys)] for row in rows]
    figures = table(["T", "mean m", "mean |m|", "theory"], body)
    return Report([*plot, [], *figures, [], *room.prose(NOTE)])
