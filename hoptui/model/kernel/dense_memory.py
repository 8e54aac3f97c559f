"""Couplings with no weights: the energy is a steep function of the overlaps.

The summary is the dot products ξ·s, and a cell's field is half the energy that +1 saves.
"""

from abc import abstractmethod
from collections.abc import Callable

import numpy as np

from hoptui.model.kernel.couplings import Block, Couplings
from hoptui.model.patterns import Array

Vote = Callable[[Array], Array]  # from a number for each memory, Σ ξ_i × that for each cell


class DenseMemory(Couplings):
    def __init__(self, memories: Array) -> None:
        self._memories = memories  # (N, p)
        self.dtype, self.width = memories.dtype, memories.shape[1]
        self.diagonal = np.zeros((len(memories), 1))

    @abstractmethod
    def _fields(self, vote: Vote, states: Array, summary: Array) -> Array:
        """The summary is (p, k), or one of those for each cell."""

    def summary(self, states: Array) -> Array:
        dots: Array = self._memories.T @ states
        return dots

    def fields(self, states: Array, summary: Array) -> Array:
        return self._fields(self._memories.__matmul__, states, summary)

    def block(self, cells: Array, states: Array, summary: Array) -> Block:
        rows = self._memories.take(cells, axis=0)

        def fields_after(change: Array) -> Array:
            steps = rows[:, :, None] * change[:, None, :]
            summaries = steps.cumsum(axis=0) - steps + summary
            return self._fields(lambda each: (rows[:, None, :] @ each)[:, 0], states, summaries)

        fields = self._fields(rows.__matmul__, states, summary)
        return Block(fields, fields_after, rows.T.__matmul__)

    def block_size(self, batch: int) -> int:
        # A block holds a summary for each of its cells, so it must stay in the cache.
        size = min(512, 16_384 // (batch * self.width))
        return size if size >= 8 else 1


class Exponential(DenseMemory):
    def energy(self, states: Array, summary: Array) -> Array:
        energy: Array = -np.logaddexp.reduce(summary, axis=0)
        return energy

    def _fields(self, vote: Vote, states: Array, summary: Array) -> Array:
        # The floor keeps exp() out of subnormal numbers, which are slow.
        shares = np.exp(np.maximum(summary - summary.max(axis=-2, keepdims=True), -100))
        shares /= shares.sum(axis=-2, keepdims=True)
        votes, pull = vote(shares), np.tanh(1)
        without_itself = (votes - pull * states) / (1 - pull * states * votes)
        fields: Array = np.arctanh(pull * without_itself)
        return fields


class Polynomial(DenseMemory):
    tolerance = 0.1  # fields come in steps of a quarter

    def __init__(self, memories: Array, degree: int) -> None:
        super().__init__(memories)
        size = len(memories)
        self.scale = degree * float(size) ** (degree - 1)
        self._offset = size + 2
        self._powers = np.arange(-size - 2.0, size + 3).clip(0) ** degree

    def energy(self, states: Array, summary: Array) -> Array:
        energy: Array = -self._powers[summary.astype(np.intp) + self._offset].sum(axis=0)
        return energy

    def _fields(self, vote: Vote, states: Array, summary: Array) -> Array:
        """A flip takes 2 from each dot product that agrees with the cell, and adds 2 to others."""
        places = summary.astype(np.intp) + self._offset
        now, up, down = self._powers[places], self._powers[places + 2], self._powers[places - 2]
        fields: Array = (states * (2 * now - up - down).sum(axis=-2) + vote(up - down)) / 4
        fields *= abs(fields) > 1e-14 * up.sum(axis=-2)  # past 2⁵³, a tie leaves some rounding
        return fields
