"""The points of an experiment: for each, the settings, the memories and the noise."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from hoptui.experiments.experiment import recorded
from hoptui.experiments.measures import Measure
from hoptui.model import SETTINGS, Patterns, Settings, Shape
from hoptui.model.cues import noise_count, random_cells
from hoptui.model.patterns import distinct, join
from hoptui.model.seeds import Stream, stream
from hoptui.model.settings import as_data
from hoptui.results.table import Row

SAMPLE = 12  # the most memories of one set that a trial runs from


class Point(NamedTuple):
    """One row of an experiment, before it is measured."""

    varied: dict[str, object]  # the columns that tell it from the other points
    settings: Settings
    given: Patterns | None  # Any further memories, up to p, are drawn at random in each trial.
    p: int
    shape: Shape
    density: float = 0.5
    noise: float = 0.0
    memory: int | None = None  # the one that runs start from, if not a sample of them

    @property
    def size(self) -> int:
        """The number of cells."""
        return self.shape[0] * self.shape[1]

    @property
    def runs_a_trial(self) -> int:
        """A run at T > 0 is long, so a trial makes only one."""
        if self.memory is not None or self.settings.temperature:
            return 1
        return min(self.p, SAMPLE)

    @property
    def has_one_network(self) -> bool:
        """Whether every trial has the same memories and the same weights."""
        return self.p <= len(self.given or ()) and not self.settings.is_seeded

    def memory_sets(self) -> Iterator[Patterns]:
        """A set for each trial. Points that differ in other ways get the same, and compare well."""
        if self.given and self.p <= len(self.given):
            yield from repeat(self.given.take(range(self.p)))
        count = self.p - len(self.given or ())
        rng = stream(self.settings.seed, Stream.TRIALS, self.p, round(self.density * 1e6))
        while True:
            cells = random_cells(rng, count, self.shape, self.density)
            drawn = Patterns.unchecked(cells.reshape(count, -1), self.shape)
            yield join([self.given, drawn]) if self.given else drawn

    def is_sampled(self, measure: Measure) -> bool:
        """Whether chance has a part in a measure, so that one trial may differ from the next."""
        if not self.has_one_network:
            return True
        if not measure.needs_runs:
            return measure.trials_wanted is not None
        if self.settings.temperature or self.settings.has_random_order:
            return True
        if self.memory is None and self.p > SAMPLE:
            return True
        return 0 < noise_count(self.noise, self.size) < self.size


def trials_made(points: Sequence[Point], measures: Sequence[Measure], trials: int) -> int | None:
    """The number of trials to report. Where nothing is left to chance, there is none."""
    if any(point.is_sampled(measure) for point in points for measure in measures):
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
