"""Many Hebb networks at once: each state has memories of its own."""

import numpy as np

from hoptui.model.kernel.couplings import Block, Couplings
from hoptui.model.patterns import Array


class Stack(Couplings):
    """The summary is each state's dot products with its own memories, (p, k)."""

    exact, tolerance = True, 0.5

    def __init__(self, memories: Array, keep_diagonal: bool) -> None:
        """Memories come as (k, p, N)."""
        _, self.width, size = memories.shape
        self._memories = memories.T.astype(np.float32, order="C")  # (N, p, k)
        self.dtype, self.scale = self._memories.dtype, size
        self.diagonal = np.full((size, 1), self.width * keep_diagonal, self.dtype)
        self._excess = self.width * (not keep_diagonal)

    def summary(self, states: Array) -> Array:
        summary: Array = np.einsum("ipk,ik->pk", self._memories, states)
        return summary

    def fields(self, states: Array, summary: Array) -> Array:
        fields: Array = np.einsum("ipk,pk->ik", self._memories, summary) - self._excess * states
        return fields

    def energy(self, states: Array, summary: Array) -> Array:
        energy: Array = (states * self.fields(states, summary)).sum(axis=0, dtype=np.float64) / -2
        return energy

    def block(self, cells: Array, states: Array, summary: Array) -> Block:
        raise NotImplementedError("a stack goes cell by cell")

    def block_size(self, batch: int) -> int:
        return len(self.diagonal)

    def in_turn(self, cells: Array, old: Array, summary: Array, to_beat: Array | float) -> Array:
        """Which of some distinct cells end up on. It brings the summary up to date.

        Each cell of a wide stack is work enough for a NumPy call, so guessing would not pay. The
        sums run on half the summary, so that a change is +1 or -1.
        """
        half, was_on = summary / 2, (old + 1) / 2
        to_beat = (to_beat + self._excess * old) / 2
        on, sum_rows = np.empty(old.shape, bool), np.ones(self.width, self.dtype).dot
        terms, total = np.empty_like(half), np.empty_like(half[0])
        multiply, greater, subtract, add = np.multiply, np.greater, np.subtract, np.add
        for cell, bar, before, after in zip(cells.tolist(), to_beat, was_on, on, strict=True):
            rows = self._memories[cell]
            greater(sum_rows(multiply(rows, half, terms), total), bar, after)
            add(half, multiply(rows, subtract(after, before, total), terms), half)
        summary[:] = 2 * half
        return on
