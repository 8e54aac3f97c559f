"""Many Hebb networks at once, each with memories of its own."""

import numpy as np

from hoptui.model.kernel.couplings import Block, Couplings, below_diagonal
from hoptui.model.patterns import Array

STACK_CELLS = 2**24


def stack_of(memories: Array, runs: int, keep_diagonal: bool) -> "Stack":
    """For (networks, p, N) memories. Each network has `runs` states, side by side."""
    count, p, _ = memories.shape
    is_wide = count * runs >= 100 and p <= 80 and memories.size * runs <= STACK_CELLS
    if runs < 4 or is_wide:  # as measured: blocks pay where states share their couplings
        return Singles(memories.repeat(runs, axis=0), keep_diagonal)
    return Stack(memories, keep_diagonal)


class Stack(Couplings):
    """The summary is each state's dot products with its own memories, (p, k)."""

    exact, tolerance = True, 0.5

    def __init__(self, memories: Array, keep_diagonal: bool) -> None:
        _, self.width, size = memories.shape
        self._memories = memories.transpose(2, 0, 1).astype(np.float32, order="C")  # (N, n, p)
        self.dtype, self.scale = self._memories.dtype, size
        self.diagonal = np.full((size, 1), self.width * keep_diagonal, self.dtype)
        self._excess = self.width * (not keep_diagonal)

    def summary(self, states: Array) -> Array:
        return _times(self._memories.transpose(1, 2, 0), states)

    def fields(self, states: Array, summary: Array) -> Array:
        fields: Array = _times(self._memories.transpose(1, 0, 2), summary) - self._excess * states
        return fields

    def block(self, cells: Array, states: Array, summary: Array) -> Block:
        rows = self._memories.take(cells, axis=0).transpose(1, 0, 2)
        fields = _times(rows, summary) - self._excess * states
        couplings = rows @ rows.mT.copy()
        couplings *= below_diagonal(len(cells), self.dtype)
        return Block(
            fields,
            lambda change: _times(couplings, change) + fields,
            lambda change: _times(rows.mT, change),
        )

    def block_size(self, batch: int) -> int:
        return 48


class Singles(Stack):
    """A network for each state. A cell of them all is work enough, so guessing would not pay."""

    def __init__(self, memories: Array, keep_diagonal: bool) -> None:
        super().__init__(memories, keep_diagonal)
        self._by_cell = self._memories.mT.copy()  # (N, p, k)
        self._memories = self._by_cell.mT

    def block_size(self, batch: int) -> int:
        return len(self.diagonal)

    def in_turn(self, cells: Array, old: Array, summary: Array, to_beat: Array | float) -> Array:
        """Which of some distinct cells end up on. It brings the summary up to date.

        The sums run on half the summary, so that a change is +1 or -1.
        """
        half, was_on = summary / 2, (old + 1) / 2
        to_beat = (to_beat + self._excess * old) / 2
        on, sum_rows = np.empty(old.shape, bool), np.ones(self.width, self.dtype).dot
        terms, total = np.empty_like(half), np.empty_like(half[0])
        multiply, greater, subtract, add = np.multiply, np.greater, np.subtract, np.add
        for cell, bar, before, after in zip(cells.tolist(), to_beat, was_on, on, strict=True):
            rows = self._by_cell[cell]
            greater(sum_rows(multiply(rows, half, terms), total), bar, after)
            add(half, multiply(rows, subtract(after, before, total), terms), half)
        summary[:] = 2 * half
        return on


def _times(matrices: Array, columns: Array) -> Array:
    """Each network's matrix, times that network's share of the columns."""
    count, height, width = matrices.shape
    product = np.empty((height, columns.shape[1]), matrices.dtype)
    shares = columns.reshape(width, count, -1).transpose(1, 0, 2)
    np.matmul(matrices, shares, out=product.reshape(height, count, -1).transpose(1, 0, 2))
    return product
