"""Pairwise weights, kept as two thin factors."""

from functools import cache

import numpy as np

from hoptui.model.kernel.couplings import ROUNDING, Block
from hoptui.model.patterns import Array


class Factored:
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


@cache
def _below_diagonal(size: int, dtype: np.dtype[np.floating]) -> Array:
    return np.tri(size, k=-1, dtype=dtype)
