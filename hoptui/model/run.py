"""A run: a pure function of couplings, cue and settings, worked out as far as needed."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from hoptui.base.errors import HoptuiError
from hoptui.base.kinds import Whole
from hoptui.base.plotting import figures
from hoptui.base.progress import report_progress
from hoptui.base.threads import one_thread
from hoptui.model import draws
from hoptui.model.batch import start_batch
from hoptui.model.checkpoints import History, Recent
from hoptui.model.couplings.base import Couplings
from hoptui.model.couplings.biased import field_scale
from hoptui.model.limits import SHORTEST_LIMIT, can_cycle, longest_run
from hoptui.model.outcomes import Outcome, end_of
from hoptui.model.overlaps import overlaps
from hoptui.model.patterns import Array, Patterns, State, pack, unpack
from hoptui.model.rules import in_units
from hoptui.model.settings import Settings

KEPT_SWEEPS = 40
FLIP_SEARCH = 1000  # sweeps; a cold thermal run may never flip again


class Checkpoint(NamedTuple):
    """Where a run stands between two sweeps."""

    bits: bytes
    flips: int

    def state(self, size: int) -> Array:
        return unpack(self.bits, size)


class Sweep(NamedTuple):
    """N updates, from `start`."""

    start: Checkpoint
    cells: Array
    fields: Array  # in the couplings' own units
    changes: Array  # -2, 0 or +2


class Update(NamedTuple):
    """What one update did."""

    cell: int
    field: float
    old: int
    new: int


class Run:
    """Positions count the updates made so far. Under `sync`, N of them happen at once."""

    def __init__(
        self, memories: Patterns, couplings: Couplings, cue: Array, settings: Settings
    ) -> None:
        self.memories, self.couplings = memories, couplings
        self.settings, self.seed = settings, settings.seed
        self.size = len(cue)
        self.stride = self.size if settings.order == "sync" else 1
        self.converged = False
        self.period: int | None = None  # in sweeps: 1 at a fixed point
        self._seen: dict[int, int] | None = {} if can_cycle(couplings, settings) else None
        self.end: int | None = None  # the last position, once it is known
        self._made = 0  # sweeps
        self._batch = start_batch(couplings, cue[None], settings)
        self._batch_at: int | None = 0
        first = Checkpoint(pack(cue), 0)
        self._mark_limit = min(4096, 2**27 // self.size)
        self._marks = History({0: first}, self._mark_limit)
        self._sweeps: Recent[Sweep] = Recent(KEPT_SWEEPS)
        self._energies: Recent[Array] = Recent(KEPT_SWEEPS)
        self._look_for_end(first, None)

    def __repr__(self) -> str:
        return f"<Run seed={self.seed}: {self.outcome} after {self.updates} updates>"

    @property
    def updates(self) -> int:
        """Up to the flip that reached the fixed point; else, all that have been worked out."""
        return self._made * self.size if self.end is None else self.end

    @property
    def is_endless(self) -> bool:
        """Whether it goes on until it is stopped, as a run at T > 0 does in the simulator."""
        return self.settings.temperature > 0 and self.settings.sweeps is None

    @property
    def cue(self) -> State:
        return self.state_at(0)

    @property
    def state(self) -> State:
        return self.state_at(self.updates)

    @property
    def energy(self) -> float | None:
        return self.energy_at(self.updates)

    @property
    def overlaps(self) -> Array:
        return self.overlaps_at(self.updates)

    @property
    def outcome(self) -> Outcome:
        return self._ending if self.period else Outcome("unsettled")

    @cached_property
    def _ending(self) -> Outcome:
        return end_of(self.memories, self.spins_at(self.updates), self.period, self.settings)

    def plot(self, *, no_caption: bool = False) -> Any:
        """A Matplotlib figure: the memories, the frames, and energy and overlaps against time."""
        return figures().plot_run(self, no_caption)

    def finish(self) -> None:
        if self.settings.temperature and self.settings.sweeps:  # so the progress is known
            self.reach(self.settings.sweeps * self.size)
        while self.end is None:
            self._sweep(self._made)

    def reach(self, update: int) -> int:
        """Work the run out to `update`, and return the nearest position that it has."""
        while self.end is None and self._made * self.size < update:
            report_progress("Running", self._made * self.size / update)
            self._sweep(self._made)
        update = max(0, min(update, self.updates))
        return update - update % self.stride

    def state_at(self, update: int) -> State:
        """The state after `update` updates, in the network's units. A fixed point stays."""
        return in_units(self.spins_at(update), self.settings.units)

    def spins_at(self, update: int) -> State:
        """The same, as ±1."""
        if self.converged and update == self.end:
            return self._mark(self._made).state(self.size).astype(np.int64)
        Whole(0).check("The update", update)
        position = self.reach(update)
        if update > self.updates and not self.converged:
            raise HoptuiError(f"The run stopped at update {self.updates}, before {update}.")
        number, done = divmod(position, self.size)
        if not done:
            return self._mark(number).state(self.size).astype(np.int64)
        sweep = self._sweep(number)
        moved = np.bincount(sweep.cells[:done], sweep.changes[:done], self.size)
        state: State = sweep.start.state(self.size) + moved.astype(np.int64)
        return state

    def overlaps_at(self, update: int) -> Array:
        """The overlap with each memory after `update` updates."""
        return overlaps(self.memories, self.spins_at(update), self.settings)

    def energy_at(self, update: int) -> float | None:
        """Asymmetric weights have none."""
        if not self.couplings.symmetric:
            return None
        number, done = divmod(self.reach(update), self.size)
        if number and not done and self.stride == 1:  # the end of one sweep, not the next's start
            number, done = number - 1, self.size
        return self.couplings.true_energy(self._energy(number, whole=bool(done))[done])

    def flips_at(self, update: int) -> int:
        number, done = divmod(self.reach(update), self.size)
        later = np.count_nonzero(self._sweep(number).changes[:done]) if done else 0
        return self._mark(number).flips + int(later)

    def update_at(self, position: int) -> Update:
        """The update that led to `position`, in the network's units."""
        number, index = divmod(self.reach(position) - 1, self.size)
        sweep, units = self._sweep(number), self.settings.units
        cell, field = int(sweep.cells[index]), float(sweep.fields[index])
        if abs(field) < self.couplings.ties[cell, 0]:
            field = 0.0
        new = self.spins_at(position)[cell]
        values = in_units(np.array([new - sweep.changes[index], new]), units)
        return Update(cell, field / field_scale(self.couplings, units), *values.tolist())

    def next_flip(self, position: int) -> int:
        """The position just after the next flip, or as far as the search went."""
        first = position // self.size
        for number in range(first, first + FLIP_SEARCH):
            if self.reach(number * self.size + self.stride) <= number * self.size:
                break
            if (later := (flips := self._flips(number))[flips > position]).size:
                return int(later[0])
        return self.reach((number + 1) * self.size)

    def previous_flip(self, position: int) -> int:
        """The position just after the last flip before this one, or else the cue."""
        number = (self.reach(position + self.stride - 1) - 1) // self.size  # none lies past the end
        while number >= 0:
            if (earlier := (flips := self._flips(number))[flips < position]).size:
                return int(earlier[-1])
            number = number - 1 if self._mark(number).flips else -1
        return 0

    def frames(
        self, every: int | None = None, most: int | None = None, last: int | None = None
    ) -> list[int]:
        """The position of each frame from the cue to the last state, thinned to `most`."""
        last = self.updates if last is None else last
        positions = range(0, last, self.frame_size(every))
        if most:
            positions = positions[:: max(1, -(-len(positions) // (most - 1)))]
        return [*positions, last]

    def frame_size(self, every: int | None) -> int:
        if every is None:
            return self.size
        Whole(1).check("A frame", every)
        return -(-every // self.stride) * self.stride

    def bookmarks(self, position: int) -> dict[int, Checkpoint]:
        """What a later copy of this run needs to get to `position` at once."""
        last = position // self.size - KEPT_SWEEPS
        return self._marks.sample(last, 64) if last > 0 else {}

    def adopt(self, bookmarks: dict[int, Checkpoint]) -> None:
        if bookmarks and self.end is None and self._seen is None and max(bookmarks) > self._made:
            self._marks = History(bookmarks | {0: self._mark(0)}, self._mark_limit)
            self._made = max(bookmarks)

    def _flips(self, number: int) -> Array:
        indices = np.flatnonzero(self._sweep(number).changes)
        positions: Array = number * self.size + (indices // self.stride + 1) * self.stride
        return positions

    @one_thread
    def _energy(self, number: int, whole: bool) -> Array:
        """The energy at the start of a sweep and, if `whole`, after each of its updates."""
        energies = self._energies.get(number)
        if energies is None:
            energies = self.couplings.energies_of(self._mark(number).state(self.size)[None])
        if whole and len(energies) == 1:
            _, cells, fields, changes = self._sweep(number)
            # A cell's coupling to itself is in its field, but does no work.
            steps = -changes * (fields + self.couplings.diagonal[cells, 0] * changes / 2)
            energies = np.concatenate([energies, steps]).cumsum()
        self._energies.add(number, energies)
        return energies

    def _mark(self, number: int) -> Checkpoint:
        known, mark = self._marks.at_or_before(number)
        for step in range(known, number):
            report_progress("Seeking", (step - known) / (number - known))
            mark = self._make(step, mark)[1]
        return mark

    def _sweep(self, number: int) -> Sweep:
        return self._sweeps.get(number) or self._make(number, self._mark(number))[0]

    @one_thread
    def _make(self, number: int, start: Checkpoint) -> tuple[Sweep, Checkpoint]:
        if self._batch_at != number:
            self._batch = start_batch(self.couplings, start.state(self.size)[None], self.settings)
        self._batch_at = None  # in case the sweep is cancelled half way
        drawn = draws.of_a_run(self.settings, self.size, range(number, number + 1))
        log = self._batch.advance(drawn)
        self._batch_at = number + 1
        sweep = Sweep(start, drawn.cells, log.fields, log.changes)
        flips = start.flips + int(np.count_nonzero(sweep.changes))
        after = Checkpoint(pack(self._batch.states), flips)
        self._sweeps.add(number, sweep)
        self._marks.add(number + 1, after)
        if number == self._made:
            self._made += 1
            self._look_for_end(after, sweep)
        return sweep, after

    def _look_for_end(self, mark: Checkpoint, last: Sweep | None) -> None:
        made, limit = self._made, self.settings.sweeps
        if not self.settings.temperature:
            self.converged = not np.count_nonzero(self._batch.would_flip())
            if self.converged:
                self.period = 1
            elif limit is None and made >= SHORTEST_LIMIT:
                limit = longest_run(self.couplings, len(self.memories))
            if self._seen is not None and not self.converged:
                self.period = made - self._seen.setdefault(hash(mark.bits), made) or None
        if self.converged and last and self.stride == 1:
            self.end = (made - 1) * self.size + int(last.changes.nonzero()[0][-1]) + 1
        elif self.period or made == limit:
            self.end = made * self.size
