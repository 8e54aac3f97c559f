"""Any measure against any setting."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from hoptui.base.errors import HoptuiError, counted
from hoptui.base.kinds import Choice, Many, Whole
from hoptui.experiments import theory
from hoptui.experiments.axes import AXES, Vary, setting_of
from hoptui.experiments.charting import MOST_ROWS, describe_sweep
from hoptui.experiments.experiment import ORDER, Experiment, Loaded, trials
from hoptui.experiments.measures import MEASURES, NO_ENERGY
from hoptui.experiments.points import Point, rule_names, split_settings, trials_made
from hoptui.experiments.trials import measure_points
from hoptui.model import SETTINGS, Patterns, Setting, Settings, Start
from hoptui.model.cues import Cells, noise_share
from hoptui.model.given import from_one_file
from hoptui.model.patterns import check_limits, likely_shape
from hoptui.model.settings import refuse_unused
from hoptui.model.start import NOISE
from hoptui.model.wiring import all_on
from hoptui.options import DENSITY, RANDOM, SIZE
from hoptui.results.table import Row, Table

USUAL_COUNT = 10
OF_RUNS = ("noise", "temperature", "sweeps", "order")


def measure(given: Patterns | None, settings: Settings, errors: str, **options: Any) -> Table:
    """A row for each combination of the values that are varied."""
    vary = Vary().check("vary", options["vary"])
    measures = {name: MEASURES[name] for name in options["measure"]}
    if not options["random"]:
        given = all_on(given, settings)
    _check(given, settings, options)
    points = list(_points(vary, given, settings, options))
    _check_points(points, options)

    common, differing = split_settings(points, "temperature", "sweeps")
    varied_settings = {setting_of(name) for name in vary}
    common = {name: value for name, value in common.items() if name not in varied_settings}
    for point, own in zip(points, differing, strict=True):
        point.varied.update({n: value for n, value in own.items() if n not in varied_settings})

    facts = _facts(points, given, options) | {"seed": settings.seed, "errors": errors}
    by_values = {_key(point.varied, vary): point for point in points}

    def table(rows: list[Row]) -> Table:
        for row in rows:
            row |= theory.columns(by_values[_key(row, vary)], list(measures))
        return Table(rows, common, describe_sweep, **facts)

    return measure_points("Sweep", points, measures, options["trials"], table, options["burn_in"])


def _facts(points: list[Point], given: Patterns | None, options: Row) -> Row:
    """What is true of every row, apart from the settings."""
    vary = options["vary"]
    measures = [MEASURES[name] for name in options["measure"]]
    is_phase_diagram = "load" in vary and "temperature" in vary
    facts = {
        "vary": list(vary),
        "measures": options["measure"],
        "counts": {name: len(values) for name, values in vary.items()},
        "trials": trials_made(points, measures, options["trials"]),
        "noise": points[0].noise,
        "burn_in": options["burn_in"],
        "edge": is_phase_diagram and all(theory.is_plain(point) for point in points),
        "size": points[0].size,
    }
    if "noise" in points[0].varied:
        facts["noise"] = None
    if given or "size" in vary:
        facts["size"] = None
    return facts


def _points(vary: Row, given: Patterns | None, settings: Settings, options: Row) -> Iterator[Point]:
    """Points that have the same settings share them, since making those takes longest."""
    made: dict[tuple[object, ...], Settings] = {}
    deciding = [name for name in vary if setting_of(name) in SETTINGS]
    rules = vary.get("rule", [])
    names = dict(zip(rules, rule_names(rules), strict=True))
    for each in product(*vary.values()):
        values = dict(zip(vary, each, strict=True))
        if (key := _key(values, deciding)) not in made:
            made[key] = _settings_at(values, settings, options)
        if "rule" in values:
            values["rule"] = names[values["rule"]]
        yield _point_at(values, given, made[key], options)


def _settings_at(values: Row, settings: Settings, options: Row) -> Settings:
    changes = {name: options[name] for name in ("temperature", "sweeps")}
    if options["order"]:
        changes["order"] = options["order"]
    changes |= {name: value for name, value in values.items() if name in SETTINGS}
    if "diagonal" in values:
        changes["keep_diagonal"] = values["diagonal"] == "keep"
    return settings.changed(**changes)


def _point_at(values: Row, given: Patterns | None, settings: Settings, options: Row) -> Point:
    chosen = options | values
    shape = given.shape if given else options["shape"]
    shape = likely_shape(values["size"]) if "size" in values else shape
    size = shape[0] * shape[1]
    at_hand = len(given or ()) + (options["random"] or 0)
    count = chosen["p"] or at_hand or USUAL_COUNT
    shown = dict(values)
    if "load" in values:
        count = max(1, round(values["load"] * size))
        shown["p"] = count  # Several loads may round to one p.
    check_limits(count, shape)
    if given and count > at_hand:
        raise HoptuiError(f"p = {count:,} is more than the {counted(at_hand, 'pattern')} given.")
    noise = noise_share(chosen["noise"], size)
    if "noise" in values or ("size" in values and isinstance(chosen["noise"], Cells)):
        shown["noise"] = noise
    return Point(shown, settings, given, count, shape, chosen["density"], noise)


def _key(row: Row, vary: Iterable[str]) -> tuple[object, ...]:
    return tuple(row[name] for name in vary)


def _check(given: Patterns | None, settings: Settings, options: Row) -> None:
    vary = options["vary"]
    chosen = {name for name, value in options.items() if value != sweep.options[name].default}
    if given:  # Random memories are then added to those given, and p takes the first of them all.
        chosen.discard("random")
    chosen |= {name for name, each in SETTINGS.items() if getattr(settings, name) != each.default}
    if from_one_file(settings.weights, settings.threshold):  # They came with the weights.
        chosen.discard("threshold")
    twins = {"diagonal": {"keep_diagonal"}, "size": {"shape"}, "p": {"p", "random"}}
    for name in vary:
        if (
            twins.get("p" if name == "load" else name, {name}) & chosen
            or {"p", "load"} <= vary.keys()
        ):
            raise HoptuiError(f"{name} is both varied and fixed by another option. Leave one out.")
        if given and (name == "size" or (name == "density" and not options["random"])):
            raise HoptuiError(f"{name} is for random memories, and these are not.")
    if not any(MEASURES[name].needs_runs for name in options["measure"]):
        for name in {*vary, *chosen} & {*OF_RUNS}:
            first = options["measure"][0]
            raise HoptuiError(f"{name} cannot change {first}. Measure recalled, or recovered.")


def _check_points(points: list[Point], options: Row) -> None:
    cases = list({id(point.settings): point.settings for point in points}.values())
    if len({_key(point.varied, point.varied) for point in points}) < len(points):
        raise HoptuiError("Two of the values varied are the same. Give each value once.")
    varied = [setting_of(name) for name in options["vary"]]
    refuse_unused([name for name in SETTINGS if name != "rule" or name in varied], cases)
    for case in cases:  # A row must not show a value that its network did not use.
        refuse_unused([name for name in varied if name in SETTINGS], [case])
    warm = [case.bounded().sweeps or 0 for case in cases if case.temperature]
    if options["burn_in"] >= min(warm, default=1):
        raise HoptuiError("--burn-in needs a temperature, and must be less than --sweeps.")
    is_lopsided = any(case.network["one_way"] and case.cut < 1 for case in cases)
    if is_lopsided and "energy" in options["measure"]:
        raise HoptuiError(NO_ENERGY)


def load(row: Row, given: Patterns | None, settings: Settings, options: Row) -> Loaded:
    """The point's first trial."""
    given = all_on(given, settings)
    (point,) = _points({name: [row[name]] for name in options["vary"]}, given, settings, options)
    memories = next(point.memory_sets())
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
        "order": ORDER,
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
