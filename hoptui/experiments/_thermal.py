"""How well a memory lasts against temperature."""

from typing import Any

from hoptui.experiments import theory
from hoptui.experiments.charting import curves
from hoptui.experiments.experiment import Experiment, trials
from hoptui.experiments.points import measure_points
from hoptui.experiments.report import Block, Figures, Question, figure, series
from hoptui.experiments.table import Row, Table
from hoptui.experiments.trials import Point
from hoptui.files.options import DENSITY, RANDOM, SIZE
from hoptui.model import SETTINGS, Patterns, Setting, Settings
from hoptui.model.kinds import Many, Whole
from hoptui.model.patterns import check_limits
from hoptui.model.settings import THERMAL_SWEEPS
from hoptui.model.wiring import all_on

TEMPERATURES = [step / 10 for step in range(1, 15)]
THEORY = "The theory is for one memory and large N. A small network also visits the inverse."
NO_THEORY = "No theory is shown: ours is for one memory, or a few unlike ones under plain Hebb."


def measure(given: Patterns | None, settings: Settings, **options: Any) -> Table:
    """Start at the first memory, and average the overlap with it after each sweep."""
    given, sweeps, trials = all_on(given, settings), options["sweeps"], options["trials"]
    count, shape = (len(given), given.shape) if given else (options["random"], options["shape"])
    check_limits(count, shape)
    points = {}
    for heat in options["temperature"]:
        chosen = settings.changed(temperature=heat, sweeps=sweeps)
        points[heat] = Point({"temperature": heat}, chosen, count, shape, options["density"], 0, 0)

    def table(rows: list[Row]) -> Table:
        for row in rows:
            row["theory"] = theory.overlap(points[row["temperature"]], given)
        return Table(
            rows, settings, report, varied={"sweeps": sweeps}, trials=trials, sweeps=sweeps
        )

    return measure_points(
        "Thermal", [*points.values()], given, ["overlap", "abs_overlap"], trials, table
    )


def report(rows: Table) -> list[Block]:
    columns = {"mean m": "overlap", "mean |m|": "abs_overlap"}
    chart = curves([("mean m", rows)], "temperature", "overlap")
    lines = [*chart.series, series("mean |m|", rows, "temperature", "abs_overlap")]
    if known := rows[0]["theory"] is not None:
        field = "1" if rows.settings["rule"] == "exponential" else "m"
        lines.append(series(f"m = tanh({field}/T)", rows, "temperature", "theory", faint=True))
        columns["theory"] = "theory"
    body = [
        [f"{row['temperature']:g}", *(figure(row, k) for k in columns.values())] for row in rows
    ]
    warm = [row["temperature"] for row in rows if row["abs_overlap"] < 0.5]
    answer = f"At T = {min(warm):g}, less than half" if warm else "At each one tried, over half"
    return [
        Question("How warm can a memory get?", f"{answer} of its overlap m is left, either sign."),
        chart._replace(series=lines, y_range=(chart.y_range[0], 1)),
        Figures("", ["T", *columns], body),
        THEORY if known else NO_THEORY,
    ]


thermal = Experiment(
    "thermal",
    "mean overlap against temperature",
    measure,
    options={
        "temperature": Setting(TEMPERATURES, Many(SETTINGS["temperature"].kind), "those to try"),
        "sweeps": Setting(THERMAL_SWEEPS, Whole(1), "the length of each run"),
        "random": RANDOM,
        "shape": SIZE,
        "density": DENSITY,
        "trials": trials(100, "runs at each temperature"),
    },
    usage=(
        "--random 7 --size 200x1 --temperature 0.5,0.8",
        "--weights lattice --size 16x16 --temperature 1,2,3 --trials 5",
    ),
    needs=0,
)
