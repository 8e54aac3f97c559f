"""The update kernel: one sweep of many states at once, exactly as if cell by cell."""

from collections.abc import Iterator

import numpy as np

from hoptui.model.kernel.couplings import Couplings
from hoptui.model.kernel.stack import Singles
from hoptui.model.patterns import Array, signs
from hoptui.model.progress import report
from hoptui.model.seeds import Stream, stream

Order = str | tuple[int, ...]


def visits(order: Order, size: int, seed: int, sweep: int) -> Array:
    """The cells that one sweep updates, in turn."""
    if order == "shuffle":
        return stream(seed, Stream.ORDER, sweep).permutation(size)
    if order == "random":
        return stream(seed, Stream.ORDER, sweep).integers(size, size=size)
    return np.arange(size) if isinstance(order, str) else np.array(order) - 1


def thermal_noise(shape: tuple[int, int], seed: int, sweep: int) -> Array:
    """A threshold for each update at T = 1: a field h passes it with chance 1/(1 + exp(-2h))."""
    rng = stream(seed, Stream.HEAT, sweep)
    if shape[1] == 1:  # saved runs replay from these draws
        return rng.logistic(scale=0.5, size=shape)
    # For a batch, the same distribution several times as fast: the log-odds of a uniform.
    bits = rng.bit_generator.random_raw(-(-shape[0] * shape[1] // 2)).view(np.uint32)
    odd = (bits[: shape[0] * shape[1]] >> 8 | 1).view(np.int32).astype(np.float32).reshape(shape)
    noise: Array = np.log(odd / (2**24 - odd)) / 2
    return noise


class Batch:
    """States that move together, in one visiting order. They are columns: (N, k)."""

    def __init__(self, couplings: Couplings, rows: Array, tie: str = "up") -> None:
        self.couplings, self.tie = couplings, tie
        self.states: Array = rows.T.astype(couplings.dtype, order="C")
        self.summary: Array = couplings.summary(self.states)

    def fields(self) -> Array:
        return self.couplings.fields(self.states, self.summary)

    def energy(self) -> Array:
        return self.couplings.energy(self.states, self.summary)

    def unstable(self) -> Array:
        """Which cells an update at T = 0 would flip."""
        unstable: Array = (self.fields() > self._to_beat(self.states, self.couplings.ties)) != (
            self.states > 0
        )
        return unstable

    def keep(self, chosen: Array) -> None:
        self.states = self.states.compress(chosen, axis=1)
        self.summary = self.summary.compress(chosen, axis=1)

    def sweep(
        self, order: Order, seed: int, number: int, temperature: float | Array = 0.0
    ) -> tuple[Array, Array, Array]:
        """Make N updates. Return the cells visited, and each visit's field and change.

        The temperature may be one for each state, if none of them is zero.
        """
        size, count = self.states.shape
        cells = visits(order, size, seed, number)
        report("Running")
        heat = None
        if isinstance(temperature, np.ndarray) or temperature:
            heat = thermal_noise((size, count), seed, number) * (temperature * self.couplings.scale)
        if order == "sync":
            fields = self.fields()
            changes = (
                signs(fields > self._to_beat(self.states, self.couplings.ties, heat)) - self.states
            )
            self.states = self.states + changes
            self.summary = self.couplings.summary(self.states)
            return cells, fields, changes
        longest = self.couplings.block_size(count)
        if size <= longest and order != "random":
            return cells, *self._update(cells, heat)
        fields = np.empty_like(self.states, self.couplings.diagonal.dtype)
        changes = np.empty_like(self.states)
        for part in _blocks(cells, longest, repeats=order == "random"):
            report("Running")
            fields[part], changes[part] = self._update(
                cells[part], None if heat is None else heat[part]
            )
        return cells, fields, changes

    def _update(self, cells: Array, heat: Array | None) -> tuple[Array, Array]:
        """Update distinct cells in turn.

        Guess the changes, work out the fields that they would give, and repeat. Each cell
        depends on earlier ones alone, so the guesses end at the one-by-one result.
        """
        old = self.states.take(cells, axis=0)
        to_beat = self._to_beat(old, self.couplings.ties.take(cells, axis=0), heat)
        if isinstance(self.couplings, Singles):
            on = self.couplings.in_turn(cells, old, self.summary, to_beat)
            self.states[cells] = signs(on)
            return old, old  # nobody replays a stack, so its fields and changes are not kept
        fields, fields_after, effect = self.couplings.block(cells, old, self.summary)
        guess, up = old > 0, fields > to_beat
        if up.tobytes() == guess.tobytes():
            return fields, np.zeros_like(old)
        while True:
            change = np.subtract(signs(up), old)
            if up[:-1].tobytes() == guess[:-1].tobytes():  # nothing depends on the last cell
                break
            fields = fields_after(change)
            guess, up = up, fields > to_beat
        self.states[cells] = old + change
        self.summary += effect(change)
        return fields, change

    def _to_beat(self, states: Array, ties: Array, heat: Array | None = None) -> Array:
        """What a field must pass for its cell to become +1."""
        if heat is not None:
            return heat
        bar: Array = -ties * (states if self.tie == "keep" else 1)
        return bar


def _blocks(cells: Array, longest: int, repeats: bool) -> Iterator[slice]:
    """Cut a sweep into runs of distinct cells."""
    start = 0
    while start < len(cells):
        stop = start + longest
        if repeats:
            seen = set()
            for cell in cells[start:stop].tolist():
                if cell in seen:
                    break
                seen.add(cell)
            stop = start + len(seen)
        yield slice(start, stop)
        start = stop
