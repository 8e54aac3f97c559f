"""The trials behind every parameter sweep: measure some points over and over, in constant memory.

A trial draws its own memories, noise and order, from a seed that depends on its number. So a
point's result is the same whichever points are measured with it, and however work is grouped.

A point is one row of the result: some settings, p memories and a level of noise. Points that can
share each trial's network form a group. At T > 0, `burn_in` is how many sweeps at the start of a
run are left out of its mean. `trial` is a trial's number from 0, and `seed` is that trial's seed.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import numpy as np

from hoptui.base import progress
from hoptui.experiments.intervals import Mean, columns
from hoptui.experiments.measures import Measure, Stored
from hoptui.experiments.points import Point
from hoptui.model import Array, Network, Patterns
from hoptui.model.cues import noise_count
from hoptui.model.draws import of_a_trial, shuffles
from hoptui.model.many import run_many
from hoptui.model.patterns import signs
from hoptui.model.seeds import Stream, child
from hoptui.model.wiring import check_wiring
from hoptui.results.table import Row, Table

SHARING_A_NETWORK = ("noise", "temperature", "memory")  # Points may differ in these, and share it.
# These bound the memory. No result depends on them.
POINTS_AT_ONCE = 1024
TRIALS_AT_ONCE = 256  # whose values wait to be added together
SAMPLES_AT_ONCE = 2**20  # overlaps that the runs of one call keep


def measure_points(
    task: str,
    points: Sequence[Point],
    measures: Mapping[str, Measure],
    trials: int,
    table: Callable[[list[Row]], Table],
    burn_in: int = 0,
) -> Table:
    """Return a row for each point: what was varied, and each measure with its errors.

    `task` names the work in the progress bar. `table` turns rows into the experiment's result,
    both at the end and whenever a watcher asks for the rows so far.
    """
    for point in points:
        check_wiring(point.size, point.settings)
    groupings = _groupings(points)
    finished: dict[int, Row] = {}
    group: Group | None = None

    def so_far() -> Table:
        """Return the table of the finished points, and of those being measured now."""
        rows = finished.copy()
        if group and group.trials_done:
            rows.update(zip(indices, group.rows(), strict=True))
        return table([rows[index] for index in sorted(rows)])

    def share(of_the_runs: float) -> float:
        """Return the share of all the work that is done, given that of the current trial's runs."""
        of_the_group = group.share_done(of_the_runs) if group else 0.0
        return (number + of_the_group) / len(groupings)

    with progress.as_one_task(task, share, so_far):
        for number, indices in enumerate(groupings):  # noqa: B007 (`share` reads the number)
            group = Group([points[index] for index in indices], measures, trials, burn_in)
            group.run()
            finished.update(zip(indices, group.rows(), strict=True))
            group = None
    return so_far()


def _groupings(points: Sequence[Point]) -> list[list[int]]:
    """Split the points into groups that can share each trial's network, as lists of indices."""
    alike: dict[object, list[int]] = {}
    for index, point in enumerate(points):
        rest = [value for name, value in point.varied.items() if name not in SHARING_A_NETWORK]
        has_temperature = point.settings.temperature > 0
        alike.setdefault((has_temperature, *rest), []).append(index)
    groupings = []
    for indices in alike.values():
        for start in range(0, len(indices), POINTS_AT_ONCE):
            groupings.append(indices[start : start + POINTS_AT_ONCE])
    return groupings


class Tally:
    """One measure at some points, over the trials so far."""

    def __init__(self, measure: Measure, points: Sequence[Point], trials: int) -> None:
        """Begin an empty mean for each point, and decide how many of the `trials` are needed.

        One is enough if chance has no part at any point. A costly measure may ask for fewer too.
        """
        self.measure = measure
        self._is_sampled = [point.is_sampled(measure) for point in points]
        self._means = [_new_mean(measure, point) for point in points]
        self._waiting: list[Array | float] = []
        self.trials = trials
        if not any(self._is_sampled):
            self.trials = 1
        elif measure.trials_wanted:
            self.trials = measure.trials_wanted(trials)

    def add(self, values: Array | float) -> None:
        """Take one trial's value at each point, or one value for all the points."""
        self._waiting.append(values)
        if len(self._waiting) == TRIALS_AT_ONCE:
            self._add_those_waiting()

    def columns(self, name: str) -> list[Row]:
        """The mean and its errors at each point.

        Each point gets a dict, with the keys `name`, `name` plus "_se", and so on. The errors are
        None where chance has no part.
        """
        self._add_those_waiting()
        found: list[Row] = []
        for mean, is_sampled in zip(self._means, self._is_sampled, strict=True):
            found.append(columns(name, mean.value, mean.spread() if is_sampled else None))
        return found

    def _add_those_waiting(self) -> None:
        """Add the values that `add` has collected to each point's mean, and empty the list."""
        shape = len(self._means), len(self._waiting)
        by_point = np.broadcast_to(np.array(self._waiting).T, shape)
        for mean, values in zip(self._means, by_point, strict=True):
            mean.add(values)
        self._waiting = []


def _new_mean(measure: Measure, point: Point) -> Mean:
    """Return an empty Mean for a measure at a point, with its bounds and its reach.

    The reach is how far beyond the trials seen a rare one may lie, as a share of the bounds. It is
    the worth of four of a trial's runs, unless the measure has its own `reach`. A reach of None
    means anywhere within the bounds.
    """
    if measure.bounds is None:
        return Mean(None)
    low, high = measure.bounds
    if measure.counts_memories:
        high *= point.p
    reach = 1.0
    if measure.reach:
        reach = measure.reach(point.p, point.size)
    elif measure.needs_runs:
        reach = 4 / point.runs_a_trial
    return Mean((low, high), reach if reach < 1 else None)


class Group:
    """Points that share each trial's network, and so run together."""

    def __init__(
        self, points: list[Point], measures: Mapping[str, Measure], trials: int, burn_in: int
    ) -> None:
        """Begin a tally for each measure. The first point stands for all in what they share."""
        self._points = points
        self._first = points[0]
        self._burn_in = burn_in
        self._tallies = {name: Tally(each, points, trials) for name, each in measures.items()}
        self._trials = max(tally.trials for tally in self._tallies.values())
        self.trials_done = 0

    def share_done(self, of_the_runs: float) -> float:
        """Return the share of the group's work that is done, from 0 to 1.

        `of_the_runs` is the share of the current trial's runs that is done.
        """
        return (self.trials_done + of_the_runs) / self._trials

    def rows(self) -> list[Row]:
        """A row for each point, from the trials so far."""
        rows: list[Row] = [dict(point.varied) for point in self._points]
        for name, tally in self._tallies.items():
            for row, found in zip(rows, tally.columns(name), strict=True):
                row |= found
        return rows

    def run(self) -> None:
        """Make all the trials."""
        network = None
        has_one_network = self._first.has_one_network
        for trial, memories in zip(range(self._trials), self._first.memory_sets(), strict=False):
            progress.report_progress("Running", 0.0)
            if network is None or not has_one_network:
                network = self._network(memories, trial)
            wanted = [tally for tally in self._tallies.values() if trial < tally.trials]
            seed = child(self._first.settings.seed, self._first.p, trial)
            values = self._of_the_memories(network, wanted, seed)
            values |= self._of_the_runs(network, wanted, seed, trial)
            for tally in wanted:
                tally.add(values[tally])
            self.trials_done += 1

    def _network(self, memories: Patterns, trial: int) -> Network:
        """Build a trial's network. Each trial has its own cut, or its own random weights.

        The first trial uses the seed itself, and so has the network that other commands build.
        """
        settings = self._first.settings
        if trial and settings.is_seeded:
            settings = settings.changed(seed=child(settings.seed, trial))
        return Network.of(memories, settings)

    def _of_the_memories(
        self, network: Network, wanted: list[Tally], seed: int
    ) -> dict[Tally, Array | float]:
        """For each measure that needs no runs, its value for this network.

        `wanted` holds the tallies that take part in this trial. The result has those as its keys.
        """
        tallies = [tally for tally in wanted if not tally.measure.needs_runs]
        if not tallies:
            return {}
        wrong = network.wrong_cells(network.memories.cells, network.settings.tie)
        stored = Stored(network, wrong, seed)
        return {tally: tally.measure.function(stored) for tally in tallies}

    def _of_the_runs(
        self, network: Network, wanted: list[Tally], seed: int, trial: int
    ) -> dict[Tally, Array | float]:
        """For each measure of runs, its mean over the trial's runs at each point.

        `wanted` holds the tallies that take part in this trial. The result maps each of those that
        needs runs to an array, with a mean for each point.
        """
        tallies = [tally for tally in wanted if tally.measure.needs_runs]
        if not tallies:
            return {}
        settings = self._first.settings.changed(seed=seed)
        each = self._first.runs_a_trial
        memories = self._memories_to_run(seed, trial)
        # Each run flips its cells of lowest rank, so that more noise adds to less.
        ranks = shuffles(seed, Stream.NOISE, range(each), network.size)
        values = np.empty((len(tallies), len(memories)))
        samples = 1  # the overlaps that each run keeps: at T > 0, one for each sweep
        if settings.temperature:
            sweeps = settings.bounded().sweeps
            if sweeps:
                samples = sweeps
        at_once = max(1, min(network.batch_size, SAMPLES_AT_ONCE // samples))
        for start in range(0, len(memories), at_once):
            numbers = np.arange(start, min(start + at_once, len(memories)))
            points, places = np.divmod(numbers, each)
            targets = network.memories.cells[memories[numbers]]
            cues = targets * signs(ranks[places] >= self._flips[points, None])
            runs = run_many(
                network,
                cues,
                settings,
                targets=targets,
                temperatures=self._temperatures[points],
                burn_in=self._burn_in,
                draw=of_a_trial,
            )
            for row, tally in zip(values, tallies, strict=True):
                row[numbers] = tally.measure.function(runs)
        means = values.reshape(len(tallies), -1, each).mean(axis=2)
        return dict(zip(tallies, means, strict=True))

    def _memories_to_run(self, seed: int, trial: int) -> Array:
        """Return the index of the memory that each run starts from, for one point after another."""
        first = self._first
        if first.memory is not None:
            return np.array([point.memory for point in self._points])
        if first.settings.temperature:
            chosen = np.array([trial % first.p])
        elif first.runs_a_trial == first.p:
            chosen = np.arange(first.p)
        else:
            chosen = shuffles(seed, Stream.TRIALS, range(1), first.p)[0, : first.runs_a_trial]
        return np.tile(chosen, len(self._points))

    @cached_property
    def _flips(self) -> Array:
        """How many cells the noise flips, at each point."""
        return np.array([noise_count(point.noise, point.size) for point in self._points])

    @cached_property
    def _temperatures(self) -> Array:
        """The temperature of each point."""
        return np.array([point.settings.temperature for point in self._points])
