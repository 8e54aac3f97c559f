"""Any measure against any setting."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from hoptui.experiments import theory
from hoptui.experiments.axes import AXES, MEASURES, Vary, setting_of
from hoptui.experiments.charting import MOST_ROWS, sweep_report
from hoptui.experiments.experiment import Experiment, Loaded, trials
from hoptui.experiments.points import measure_points, memory_sets
from hoptui.experiments.table import Row, Table
from hoptui.experiments.trials import Point
from hoptui.files.options import DENSITY, RANDOM, SIZE
from hoptui.model import SETTINGS, HoptuiError, Patterns, Setting, Settings, Start, counted
from hoptui.model.cues import noise_share
from hoptui.model.kinds import Choice, Many, Whole
from hoptui.model.patterns import check_limits, likely_shape
from hoptui.model.settings import THERMAL_SWEEPS, refuse_unused
from hoptui.model.start import NOISE
from hoptui.model.wiring import all_on

USUAL_COUNT = 10
OF_RUNS = ("noise", "temperature", "sweeps", "order")


def measure(given: Patterns | None, settings: Settings, **options: Any) -> Table:
    vary, measures = Vary().check("vary", options["vary"]), options["measure"]
    given = all_on(given, settings)
    _check(given, settings, options)
    points = [*_points(vary, given, settings, options)]
    _check_points(points, options)

    def table(rows: list[Row]) -> Table:
        for row, point in zip(rows, (by_values[_key(row, vary)] for row in rows), strict=True):
            if len(row) == len(vary) + 4 * len(measures):  # it has none yet
                row |= theory.columns(point, given, measures)
        fixed = {name: options[name] for name in ("temperature", "sweeps") if name not in vary}
        facts = {
            "vary": list(vary),
            "measures": measures,
            "counts": {n: len(v) for n, v in vary.items()},
            "trials": options["trials"],
        }
        facts |= {
            "noise": None if "noise" in vary else points[0].noise,
            "burn_in": options["burn_in"],
        }
        facts |= {"edge": edge, "size": None if given or "size" in vary else points[0].size}
        result = Table(rows, settings, sweep_report, varied=fixed, **facts)
        for name in vary:
            result.forget(setting_of(name))
        return result

    is_phase_diagram = {"load", "temperature"} <= vary.keys()
    edge = is_phase_diagram and all(theory.is_plain(point, given) for point in points)
    by_values = {_key(point.varied, vary): point for point in points}
    return measure_points(
        "Sweep", points, given, measures, options["trials"], table, options["burn_in"]
    )


def _points(vary: Row, given: Patterns | None, settings: Settings, options: Row) -> Iterator[Point]:
    """Points that have the same settings share them, since making those takes longest."""
    made: dict[tuple[object, ...], Settings] = {}
    deciding = [name for name in vary if setting_of(name) in SETTINGS]
    for each in product(*vary.values()):
        values = dict(zip(vary, each, strict=True))
        if (key := _key(values, deciding)) not in made:
            made[key] = _settings_at(values, settings, options)
        yield _point_at(values, given, made[key], options)


def _settings_at(values: Row, settings: Settings, options: Row) -> Settings:
    changes = {name: options[name] for name in ("temperature", "sweeps")}
    changes |= {name: value for name, value in values.items() if name in SETTINGS}
    if "diagonal" in values:
        changes["keep_diagonal"] = values["diagonal"] == "keep"
    return settings.changed(**changes)


def _point_at(values: Row, given: Patterns | None, settings: Settings, options: Row) -> Point:
    chosen = options | values
    shape = given.shape if given else options["shape"]
    shape = likely_shape(values["size"]) if "size" in values else shape
    size = shape[0] * shape[1]
    count = chosen["p"] or chosen["random"] or (len(given) if given else USUAL_COUNT)
    if "load" in values:
        count = max(1, round(values["load"] * size))
    check_limits(count, shape)
    if given and count > len(given):
        raise HoptuiError(f"p = {count:,} is more than the {counted(len(given), 'pattern')} given.")
    noise = noise_share(chosen["noise"], size)
    shown = values | ({"noise": noise} if "noise" in values else {})
    if "rule" in values:
        shown["rule"] = AXES["rule"].kind.show(values["rule"])
    return Point(shown, settings, count, shape, chosen["density"], noise)


def _key(row: Row, vary: Iterable[str]) -> tuple[object, ...]:
    return tuple(row[name] for name in vary)


def _check(given: Patterns | None, settings: Settings, options: Row) -> None:
    vary = options["vary"]
    chosen = {name for name, each in sweep.options.items() if options[name] != each.default}
    chosen |= {name for name, each in SETTINGS.items() if getattr(settings, name) != each.default}
    twins = {"diagonal": {"keep_diagonal"}, "size": {"shape"}, "p": {"p", "random"}}
    for name in vary:
        if (
            twins.get("p" if name == "load" else name, {name}) & chosen
            or {"p", "load"} <= vary.keys()
        ):
            raise HoptuiError(f"{name} is both varied and fixed by another option. Leave one out.")
        if given and name in ("size", "density"):
            raise HoptuiError(f"{name} is for random memories, and these are not.")
    if all(MEASURES[name].is_static for name in options["measure"]):
        for name in {*vary, *chosen} & {*OF_RUNS}:
            first = options["measure"][0]
            raise HoptuiError(f"{name} cannot change {first}. Measure recalled, or recovered.")


def _check_points(points: list[Point], options: Row) -> None:
    cases = list({id(point.settings): point.settings for point in points}.values())
    if len({_key(point.varied, point.varied) for point in points}) < len(points):
        raise HoptuiError("Two of the values varied have one name. Give each rule its own.")
    varied = [setting_of(name) for name in options["vary"]]
    refuse_unused([name for name in SETTINGS if name != "rule" or name in varied], cases)
    warm = [case.sweeps or THERMAL_SWEEPS for case in cases if case.temperature]
    if options["burn_in"] >= min(warm, default=1):
        raise HoptuiError("--burn-in needs a temperature, and must be less than --sweeps.")
    for size in {point.size for point in points}:
        cases[0].check_fit(size)
    lopsided = (c.one_way or c.rule == "sequence" or c.weights == "gaussian" for c in cases)
    if "energy" in options["measure"] and any(lopsided):
        raise HoptuiError("These weights are not symmetric, so there is no energy to measure.")


def load(row: Row, given: Patterns | None, settings: Settings, options: Row) -> Loaded:
    """The point's first trial."""
    given = all_on(given, settings)
    (point,) = _points({name: [row[name]] for name in options["vary"]}, given, settings, options)
    memories = next(memory_sets(point, given))
    where = ", ".join(f"{name} {AXES[name].kind.show(row[name])}" for name in options["vary"])
    start = Start(((1, memories.names[0]),), noise=point.noise)
    return Loaded(memories, point.settings, start, f"A run of the sweep, at {where}. Press Space.")


sweep = Experiment(
    "sweep",
    "any measure against any setting",
    measure,
    options={
        "vary": Setting(
            None, Vary(), f"NAME=a,b,c or 1-17 or low:high:step, up to 3 times: {', '.join(AXES)}"
        ),
        "measure": Setting(["recalled"], Many(Choice(MEASURES)), f"any of {', '.join(MEASURES)}"),
        "noise": NOISE,
        "temperature": SETTINGS["temperature"],
        "sweeps": Setting(None, Whole(1), "the longest run, in sweeps of N updates"),
        "burn_in": Setting(0, Whole(0), "at T > 0, sweeps left out of the mean"),
        "p": Setting(
            None, Whole(1), f"how many memories to store: all those given, or {USUAL_COUNT}"
        ),
        "random": RANDOM,
        "shape": SIZE,
        "density": DENSITY,
        "trials": trials(100, "trials at each point"),
    },
    usage=(
        "--vary p=1-30 --vary rule=hebb,storkey --noise 10% --out capacity.png",
        "letters --rule projection --vary noise=0:50%:5% --measure recalled,overlap",
        "--vary load=0.01:0.2:0.01 --vary temperature=0.1:1.2:0.1 --measure overlap --trials 5",
    ),
    always_draws=True,
    is_general=True,
    needs=0,
    load=load,
    most_shown=MOST_ROWS,
)
