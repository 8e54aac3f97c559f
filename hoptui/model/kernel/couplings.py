"""What a rule leaves behind: fields and energy, from a short summary of the state.

States are columns here, (N, k), so that the cells of a block are whole rows.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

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


def in_true_units(couplings: Couplings, energy: float) -> float:
    """Real-valued energies lose their last digits, which differ from one BLAS to the next."""
    scaled = float(energy) / couplings.scale
    return (scaled if couplings.tolerance > ROUNDING else round(scaled, 8)) + 0.0
