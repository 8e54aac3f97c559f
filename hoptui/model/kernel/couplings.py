"""What the kernel needs of a network: fields and energy, from a short summary of the state.

States are columns of ±1 here, (N, k), so that the cells of a block are whole rows.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from hoptui.model.patterns import Array

ROUNDING = 1e-9  # real-valued fields closer to zero than this are ties


class Block(NamedTuple):
    """Some distinct cells, in the order in which they will be updated."""

    fields: Array  # before any of them moves
    fields_after: Callable[[Array], Array]  # each one's, given the changes to those before it
    effect: Callable[[Array], Array]  # what their changes add to the summary


class Couplings(ABC):
    """Fields and energies are in the couplings' own units: divide by `scale`."""

    scale = 1.0
    tolerance = ROUNDING
    exact = False  # whether fields are whole numbers, free of rounding
    symmetric = True  # if not, there is no energy
    remark = ""  # anything that users should know about the training
    dtype: np.dtype[np.floating]  # of the states
    width: int  # of the summary
    diagonal: Array  # (N, 1) self-couplings

    @abstractmethod
    def summary(self, states: Array) -> Array: ...

    @abstractmethod
    def fields(self, states: Array, summary: Array) -> Array: ...

    def energy(self, states: Array, summary: Array) -> Array:
        """For weights between pairs. Other couplings have their own."""
        energy: Array = (states * self.fields(states, summary)).sum(axis=0, dtype=np.float64) / -2
        return energy

    @abstractmethod
    def block(self, cells: Array, states: Array, summary: Array) -> Block: ...

    def block_size(self, batch: int) -> int:
        if batch < 32:
            return 128
        return 64 if batch < 256 else 34

    @cached_property
    def ties(self) -> Array:
        """For each cell, as (N, 1), how close to zero a field must be to count as zero."""
        return np.full(self.diagonal.shape, self.tolerance)

    @cached_property
    def rounding(self) -> Array:
        """For each cell, how far rounding can move its field, where that may pass ROUNDING."""
        return np.zeros(self.diagonal.shape)

    @cached_property
    def descends(self) -> bool:
        """Whether no single update can raise the energy, so that every run comes to rest."""
        return self.symmetric and bool(self.diagonal.min() >= -self.tolerance)

    def true_energy(self, energy: float) -> float | None:
        """A real-valued one loses its last digits, which differ from one BLAS to the next."""
        if not self.symmetric:
            return None
        scaled = float(energy) / self.scale + 0.0
        if self.exact:
            return scaled
        return float(f"{scaled:.10g}") if abs(energy) > self.tolerance else 0.0


class Pairwise(Couplings):
    """Couplings that are a weight for each pair of cells."""

    @abstractmethod
    def matrix(self) -> Array:
        """All the weights, in own units."""

    @abstractmethod
    def row(self, cell: int) -> Array:
        """The true weights into one cell."""

    @abstractmethod
    def sums(self, edges: Array) -> Array:
        """The sum of the weights between each two runs of cells, where runs begin at `edges`."""

    def mean_weights(self, edges: Array) -> Array:
        counts = np.diff(edges, append=len(self.diagonal))
        weights = self.sums(edges)
        weights /= counts * self.scale
        weights /= counts[:, None]
        return weights


@cache
def below_diagonal(size: int, dtype: np.dtype[np.floating]) -> Array:
    return np.tri(size, k=-1, dtype=dtype)
