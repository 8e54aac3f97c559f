"""Pairwise weights, kept as two thin factors."""

import numpy as np

from hoptui.model.kernel.couplings import ROUNDING, Block, Pairwise, below_diagonal
from hoptui.model.patterns import Array


class Factored(Pairwise):
    """The weights are left @ right.T, and are never multiplied out unless that is smaller."""

    def __init__(self, left: Array, right: Array, keep_diagonal: bool, exact: bool) -> None:
        size, rank = left.shape
        if rank > size:
            left, right = left @ right.T, np.eye(size, dtype=left.dtype)
        self.left, self.right = left, right
        self.dtype, self.width = right.dtype, right.shape[1]
        own = np.vecdot(left, right)[:, None]
        none = np.zeros(own.shape, own.dtype)
        self.diagonal = own if keep_diagonal else none
        self._excess: Array = none if keep_diagonal else own
        self.exact, self.tolerance = exact, 0.5 if exact else ROUNDING

    def summary(self, states: Array) -> Array:
        summary: Array = self.right.T @ states
        return summary

    def set_diagonal(self, diagonal: Array) -> None:
        self._excess = self._excess + self.diagonal - diagonal
        self.diagonal = diagonal

    def fields(self, states: Array, summary: Array) -> Array:
        fields: Array = self.left @ summary
        fields -= self._excess * states
        return fields

    def block(self, cells: Array, states: Array, summary: Array) -> Block:
        left = self.left.take(cells, axis=0)
        right = left if self.right is self.left else self.right.take(cells, axis=0)
        fields = left @ summary
        fields -= self._excess.take(cells, axis=0) * states
        couplings, many = None, left.shape[1] > 24 * states.shape[1]

        def fields_after(change: Array) -> Array:
            nonlocal couplings
            earlier = below_diagonal(len(cells), left.dtype)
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

        return Block(fields, fields_after, right.T.__matmul__)

    def matrix(self) -> Array:
        weights: Array = self.left @ self.right.T.copy()
        np.fill_diagonal(weights, self.diagonal)
        return weights

    def row(self, cell: int) -> Array:
        weights: Array = (self.right @ self.left[cell]).astype(np.float64)
        weights[cell] = self.diagonal[cell, 0]
        return weights / self.scale

    def sums(self, edges: Array) -> Array:
        left, right, excess = (
            np.add.reduceat(factor, edges, dtype=np.float64)
            for factor in (self.left, self.right, self._excess)
        )
        weights: Array = left @ right.T
        weights[np.diag_indices(len(edges))] -= excess[:, 0]
        weights[abs(weights) < self.tolerance / 1000] = 0
        return weights
