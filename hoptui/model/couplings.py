"""What a rule leaves behind: fields and energy, from a short summary of the state.

States are columns here, (N, k), so that the cells of a block are whole rows.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np

from hoptui.model.patterns import Array

ROUNDING = 1e-9  # real-valued fields closer to zero than this are ties


class Block(NamedTuple):
    """Some distinct cells, in the order in which they will be updated."""

    fields: Array  # before any of them moves
    fields_after: Callable[[Array], Array]  # each one's, given the changes to those before it
    rows: Array  # how each cell enters the summary


class Couplings(Protocol):
    """Fields and energies are in the rule's own units: divide by `scale`."""

    scale: float
    tolerance: float
    right: Array  # (N, r): the summary of some states is right.T @ states
    diagonal: Array  # (N, 1) self-couplings
    remark: str  # anything that users should know about the training

    def fields(self, states: Array, summary: Array) -> Array: ...
    def energy(self, states: Array, summary: Array) -> Array: ...
    def block(self, cells: Array, states: Array, summary: Array) -> Block: ...
    def block_size(self, batch: int) -> int: ...


class Pairwise:
    """Symmetric weights left @ right.T, never multiplied out unless that is smaller."""

    remark = ""

    def __init__(self, left: Array, right: Array, keep_diagonal: bool, whole: bool) -> None:
        size, rank = left.shape
        if rank > size:
            left, right = left @ right.T, np.eye(size, dtype=left.dtype)
        self.left, self.right = left, right
        own = np.vecdot(left, right)[:, None]
        self.diagonal = own * keep_diagonal
        self._excess = own - self.diagonal
        self.scale = 1.0
        self.tolerance = 0.5 if whole else ROUNDING

    def set_diagonal(self, diagonal: Array) -> None:
        self._excess += self.diagonal - diagonal
        self.diagonal = diagonal

    def fields(self, states: Array, summary: Array) -> Array:
        fields: Array = self.left @ summary
        fields -= self._excess * states
        return fields

    def energy(self, states: Array, summary: Array) -> Array:
        energy: Array = (states * self.fields(states, summary)).sum(axis=0, dtype=np.float64) / -2
        return energy

    def block(self, cells: Array, states: Array, summary: Array) -> Block:
        left = self.left.take(cells, axis=0)
        right = left if self.right is self.left else self.right.take(cells, axis=0)
        fields = left @ summary
        fields -= self._excess.take(cells, axis=0) * states
        couplings, many = None, left.shape[1] > 24 * states.shape[1]

        def fields_after(change: Array) -> Array:
            nonlocal couplings
            earlier = _below_diagonal(len(cells), left.dtype)
            # With many memories, it pays to work out only the couplings from cells that moved.
            moved = np.flatnonzero(change.any(axis=1)) if couplings is None and many else cells
            if 3 * len(moved) < len(cells):
                after: Array = (left @ right[moved].T * earlier.take(moved, axis=1)) @ change[moved]
            else:
                if couplings is None:
                    couplings = left @ right.T.copy()  # the copy keeps BLAS on its quick path
                    couplings *= earlier
                after = couplings @ change
            after += fields
            return after

        return Block(fields, fields_after, right)

    def block_size(self, batch: int) -> int:
        return 128 if batch < 32 else 64 if batch < 256 else 34

    def row(self, cell: int) -> Array:
        """One cell's weight to every cell."""
        weights: Array = (self.right @ self.left[cell]).astype(np.float64)
        weights[cell] = self.diagonal[cell, 0]
        return weights / self.scale

    def mean_weights(self, edges: Array) -> Array:
        """The mean weight between each two runs of cells, where runs begin at `edges`."""
        left, right, excess = (
            np.add.reduceat(factor, edges, dtype=np.float64)
            for factor in (self.left, self.right, self._excess)
        )
        counts = np.diff(edges, append=len(self.left))
        weights: Array = left @ right.T
        weights[np.diag_indices(len(edges))] -= excess[:, 0]
        weights[abs(weights) < self.tolerance] = 0
        weights /= counts * self.scale
        weights /= counts[:, None]
        return weights


class Exponential:
    """Dense memory, E = -log Σ exp(ξ·s). The summary is the dot products ξ·s."""

    scale = 1.0
    tolerance = ROUNDING
    remark = ""

    def __init__(self, memories: Array) -> None:
        self.right = memories
        self.diagonal = np.zeros((len(memories), 1))

    def fields(self, states: Array, summary: Array) -> Array:
        return _cavity_field(self.right @ _softmax(summary), states)

    def energy(self, states: Array, summary: Array) -> Array:
        energy: Array = -np.logaddexp.reduce(summary, axis=0)
        return energy

    def block(self, cells: Array, states: Array, summary: Array) -> Block:
        rows = self.right.take(cells, axis=0)

        def fields_after(change: Array) -> Array:
            steps = rows[:, :, None] * change[:, None, :]
            summaries = steps.cumsum(axis=0) - steps + summary
            return _cavity_field((rows[:, None, :] @ _softmax(summaries))[:, 0], states)

        return Block(_cavity_field(rows @ _softmax(summary), states), fields_after, rows)

    def block_size(self, batch: int) -> int:
        # A block holds a summary for each of its cells, so it must stay in the cache.
        size = min(512, 16_384 // (batch * self.right.shape[1]))
        return size if size >= 8 else 1


def in_true_units(couplings: Couplings, energy: float) -> float:
    """Real-valued energies lose their last digits, which differ from one BLAS to the next."""
    scaled = float(energy) / couplings.scale
    return (scaled if couplings.tolerance > ROUNDING else round(scaled, 8)) + 0.0


def _softmax(summary: Array) -> Array:
    # The floor keeps exp() out of subnormal numbers, which are slow.
    weights: Array = np.exp(np.maximum(summary - summary.max(axis=-2, keepdims=True), -100))
    weights /= weights.sum(axis=-2, keepdims=True)
    return weights


def _cavity_field(vote: Array, states: Array) -> Array:
    """Half the energy that +1 saves, from the memories' weighted vote on each cell."""
    pull = np.tanh(1)
    without_itself = (vote - pull * states) / (1 - pull * states * vote)
    fields: Array = np.arctanh(pull * without_itself)
    return fields


@cache
def _below_diagonal(size: int, dtype: np.dtype[np.floating]) -> Array:
    return np.tri(size, k=-1, dtype=dtype)
