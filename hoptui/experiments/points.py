"""The machinery behind every sweep: measure some points, over and over, in constant memory."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import repeat
from typing import Any

import numpy as np

from hoptui.experiments import trials as one
from hoptui.experiments.axes import COUNTS, MEASURES
from hoptui.experiments.experiment import recorded
from hoptui.experiments.intervals import Mean, columns
from hoptui.experiments.table import Row, Table
from hoptui.experiments.trials import Point, Values
from hoptui.model import DEFAULTS, SETTINGS, HoptuiError, Network, Patterns, progress
from hoptui.model.cues import noise_count, random_cells
from hoptui.model.kernel.stack import STACK_CELLS, stack_of
from hoptui.model.network import BATCH_CELLS
from hoptui.model.patterns import distinct, join
from hoptui.model.seeds import Stream, child, stream
from hoptui.model.settings import as_data
from hoptui.model.wiring import check_wiring

CLUMP = 20  # wrong cells that a rare set may have, beyond the most in any set seen
STATIC = ("held", "stable", "unstable", "bit_error")
NO_ENERGY = "These weights are not symmetric, so there is no energy to measure."
IN_A_BATCH = ("noise", "temperature", "memory")  # points that differ only in these run together


def measure_points(
    task: str,
    points: Sequence[Point],
    given: Patterns | None,
    measures: Sequence[str],
    trials: int,
    table: Callable[[list[Row]], Table],
    burn_in: int = 0,
) -> Table:
    """A row for each point: what was varied, and each measure with its interval."""
    for point in points:
        check_wiring(point.size, point.settings)
    together: dict[object, list[int]] = {}
    for index, point in enumerate(points):
        rest = [value for name, value in point.varied.items() if name not in IN_A_BATCH]
        together.setdefault((point.settings.temperature > 0, *rest), []).append(index)
    places: list[list[int]] = []
    for indices in together.values():
        most = max(1, BATCH_CELLS // points[indices[0]].size)
        places += [indices[start : start + most] for start in range(0, len(indices), most)]
    groups: list[Group] = []

    def so_far() -> Table:
        found: dict[int, Row] = {}
        for group, indices in zip(groups, places, strict=False):
            found |= dict(zip(indices, group.rows(), strict=False))
        return table([found[index] for index in sorted(found)])

    def report(share: float) -> None:
        progress.report(task, (len(groups) - 1 + share) / len(places), so_far)

    for indices in places:
        groups.append(Group([points[index] for index in indices], given, measures, trials))
        groups[-1].run(burn_in, report)
    return so_far()


def memory_sets(point: Point, given: Patterns | None) -> Iterator[Patterns]:
    """For each trial. Points that differ in other ways get the same ones, and so compare well."""
    if given is not None and point.p <= len(given):
        yield from repeat(given.take(range(point.p)))
    count = point.p - len(given or ())
    key = point.p, round(point.density * 1e6)
    rng = stream(point.settings.seed, Stream.TRIALS, *key)
    while True:
        drawn = Patterns(random_cells(rng, count, point.shape, point.density))
        yield drawn if given is None else join([given, drawn])


def is_sampled(point: Point, given: Patterns | None, measure: str) -> bool:
    """Whether chance has a part in a measure, so that one trial may differ from the next."""
    settings = point.settings
    if given is None or point.p > len(given) or settings.is_seeded:
        return True
    if measure in STATIC:
        return False
    if measure == "robustness" or settings.temperature or settings.order in ("shuffle", "random"):
        return True
    if point.memory is None and point.p > one.SAMPLE:
        return True
    return 0 < noise_count(point.noise, point.size) < point.size


def trials_made(
    points: Sequence[Point], given: Patterns | None, measures: Sequence[str], trials: int
) -> int | None:
    """The number of trials to report. Where nothing is left to chance, there is none."""
    if any(is_sampled(point, given, name) for point in points for name in measures):
        return trials
    return None


def split_settings(points: Sequence[Point], *more: str) -> tuple[Row, list[Row]]:
    """The settings that all the points run with, and for each point those that differ.

    They are the settings of the network and of the updates, and any `more` that are named.
    """
    by_identity = {}  # Many points share one Settings, which is slow to list.
    for point in points:
        if id(point.settings) not in by_identity:
            ran = point.settings.bounded()
            by_identity[id(point.settings)] = recorded(ran) | {n: getattr(ran, n) for n in more}
    first, *others = by_identity.values()
    common = {n: v for n, v in first.items() if all(other[n] == v for other in others)}
    differing = {
        key: as_data({name: value for name, value in values.items() if name not in common})
        for key, values in by_identity.items()
    }
    return common, [differing[id(point.settings)] for point in points]


def rule_names(rules: Sequence[Any]) -> list[str]:
    """A name for each rule. Two functions of one name, as lambdas are, get different ones."""
    return list(distinct(SETTINGS["rule"].kind.show(rule) for rule in rules))


class Group:
    """Points that share their networks."""

    def __init__(
        self, points: list[Point], given: Patterns | None, measures: Sequence[str], trials: int
    ) -> None:
        self._points, self._given, self._trials = points, given, trials
        self._first, self._settings = points[0], points[0].settings
        self._is_fixed = not is_sampled(self._first, given, "stable")  # one network for all
        self._means = {name: [self._new_mean(name) for _ in points] for name in measures}
        self._of_runs = [name for name in measures if name not in (*STATIC, "robustness")]
        self._rng = stream(self._settings.seed, Stream.NOISE, self._first.p)
        self._glimpse: Callable[[], Values] = dict
        self._finished: list[Row] = []

    def rows(self) -> list[Row]:
        if self._finished:
            return self._finished
        means = self._means
        if not all(each[0].count for each in means.values()):  # the first long runs are under way
            if not (values := self._glimpse()):
                return []
            means = means.copy()
            for name in self._of_runs:
                means[name] = [self._new_mean(name).add(each) for each in values[name].T]
        rows: list[Row] = [dict(point.varied) for point in self._points]
        for name, each in means.items():
            for point, mean, row in zip(self._points, each, rows, strict=True):
                sampled = is_sampled(point, self._given, name)
                row |= columns(name, mean.value, mean.spread() if sampled else None)
        return rows

    def run(self, burn_in: int, report: Callable[[float], None]) -> None:
        sets, done, net = memory_sets(self._first, self._given), 0, None
        # Robustness costs far more than stability, so it is measured in fewer trials.
        probed = min(self._trials, max(20, self._trials // 8)) * ("robustness" in self._means)
        total = max(probed, 1) if self._is_fixed and not self._of_runs else self._trials
        is_static = not self._means.keys().isdisjoint((*STATIC, "robustness"))
        while done < total:
            report(done / total)
            batch = [next(sets) for _ in range(min(self._at_once, total - done))]
            for trial, memories in enumerate(batch, done):
                if not (net and self._is_fixed) and (is_static or not self._is_stacked):
                    net = Network.of(memories, self._settings.changed(seed=self._seed(trial)))
                    if "energy" in self._means and not net.symmetric:
                        raise HoptuiError(NO_ENERGY)
                    if is_static:
                        values, stable = one.stability(net)
                        self._add(values)
                if net and trial < probed:
                    self._add({"robustness": one.robustness(net, stable, self._rng)})
            if self._of_runs:
                report_part = partial(_report_part, report, done / total, len(batch) / total)
                self._add(self._runs(net, batch, done, burn_in, report_part))
            done += len(batch)
        self._finished = self.rows()
        self._glimpse = dict

    def _runs(
        self,
        net: Network | None,
        sets: list[Patterns],
        done: int,
        burn_in: int,
        report: Callable[[float], None],
    ) -> Values:
        if net and not self._settings.temperature:
            return one.cold_runs(net, self._points, self._of_runs, self._rng)

        def look(part: float, glimpse: Callable[[], Values]) -> None:
            self._glimpse = glimpse
            report(part)

        own = self._first.memory  # or else each memory in turn
        targets = [
            each.cells[n % len(each) if own is None else own] for n, each in enumerate(sets, done)
        ]
        if net and not self._is_stacked:
            couplings = net.couplings
        else:
            memories = np.array([each.cells for each in sets])
            couplings = stack_of(memories, len(self._points), self._settings.keep_diagonal)
        return one.warm_runs(couplings, np.array(targets), self._points, burn_in, self._rng, look)

    @cached_property
    def _is_stacked(self) -> bool:
        """Plain Hebb trials move as one stack, where each is too little work on its own."""
        settings, point = self._settings, self._first
        plain = settings.network == DEFAULTS.network | {"keep_diagonal": settings.keep_diagonal}
        small = point.p <= 200 and 32 * point.p * point.size <= STACK_CELLS
        many = self._trials * len(self._points) >= 32
        warm = settings.temperature > 0 and bool(self._of_runs) and settings.order != "random"
        return self._given is None and plain and small and many and warm

    @cached_property
    def _at_once(self) -> int:
        """Trials."""
        size = self._first.size
        if self._is_stacked:
            states = min(STACK_CELLS // (size * self._first.p), 512)
            return max(1, states // len(self._points))
        if self._is_fixed and self._settings.temperature:
            return max(1, min(2**20 // size, 512) // len(self._points))
        return 1

    def _seed(self, trial: int) -> int:
        """Each trial has its own cut, or its own random weights. The first has the sweep's."""
        seed = self._settings.seed
        return (
            child(stream(seed, Stream.CUT, trial)) if trial and self._settings.is_seeded else seed
        )

    def _add(self, values: Values) -> None:
        for name in values.keys() & self._means.keys():
            by_trial = np.atleast_2d(values[name])
            by_point = np.broadcast_to(by_trial, (len(by_trial), len(self._points))).T
            for mean, each in zip(self._means[name], by_point, strict=True):
                mean.add(each)

    def _new_mean(self, name: str) -> Mean:
        """`reach` is how far a rare trial may lie beyond those seen: a few memories or runs."""
        point = self._first
        cells = point.p * point.size
        if name in MEASURES and MEASURES[name].low is None:
            return Mean(None)
        reaches = {"bit_error": CLUMP / cells, "robustness": 2 * one.STEP}
        reach = reaches.get(name, 1 if name in STATIC else 4 / one.runs_a_trial(point))
        bounds = (0, point.p) if name in COUNTS else (-1 if name == "overlap" else 0, 1)
        return Mean(bounds, reach if reach < 1 else None)


def _report_part(report: Callable[[float], None], start: float, length: float, part: float) -> None:
    report(start + length * part)
