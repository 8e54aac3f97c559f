"""How like a memory a state is: 1 at the memory, and -1 at its inverse.

The usual overlap counts the cells that agree. For a sparse memory that misleads, since a blank
grid agrees in nearly every cell. So the sparse overlap is the share of the memory's on cells that
are on, less the share of its off cells that are on.
"""

import numpy as np

from hoptui.model.patterns import Array, Patterns
from hoptui.model.settings import Settings


def is_sparse(settings: Settings) -> bool:
    """Whether a network with these settings measures the sparse overlap."""
    return settings.weights is None and settings.rule == "covariance"


def overlaps(memories: Patterns, state: Array, settings: Settings) -> Array:
    """The overlap of one ±1 state with each memory."""
    dots: Array = memories.dots(state)
    if is_sparse(settings):
        return sparse_overlaps(dots, memories.sums, state.sum(dtype=np.int64), memories.size)
    return dots / memories.size


def paired_overlaps(memories: Array, states: Array, settings: Settings) -> Array:
    """The overlap of each row of ±1 states with the same row of the memories."""
    size = memories.shape[1]
    dots: Array = (memories * states).sum(axis=1, dtype=np.int64)
    if not is_sparse(settings):
        usual: Array = dots / size
        return usual
    memory_sums = memories.sum(axis=1, dtype=np.int64)
    return sparse_overlaps(dots, memory_sums, states.sum(axis=1, dtype=np.int64), size)


def sparse_overlaps(dots: Array, memory_sums: Array, state_sums: Array, size: int) -> Array:
    """The sparse overlap, from three sums over ±1 cells: of ξs, of ξ and of s."""
    memory_on = (size + memory_sums) / 2
    memory_off = size - memory_on
    rightly_on = (size + memory_sums + state_sums + dots) / 4
    wrongly_on = (size + state_sums) / 2 - rightly_on
    sparse = rightly_on / np.maximum(memory_on, 1) - wrongly_on / np.maximum(memory_off, 1)
    # A memory that is all on or all off lacks one of the two shares, so it takes the usual overlap.
    is_plain = abs(memory_sums) == size
    return np.where(is_plain, dots / size, sparse)
