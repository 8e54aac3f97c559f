"""Why one cell feels the field that it does."""

from dataclasses import dataclass

from hoptui.model.network import Network
from hoptui.model.patterns import Array


@dataclass(frozen=True, eq=False)
class Explanation:
    value: int
    field: float
    energy_change: float  # if it flipped
    pulls: Array  # each memory's Hebb term in the field
    nearest: int | None  # the memory whose pull is the signal

    @property
    def signal(self) -> float:
        return 0.0 if self.nearest is None else float(self.pulls[self.nearest])

    @property
    def crosstalk(self) -> float:
        return float(self.pulls.sum()) - self.signal

    @property
    def correction(self) -> float:
        """What another rule adds to Hebb's field."""
        return self.field - float(self.pulls.sum())


def explain(network: Network, state: Array, cell: int) -> Explanation:
    memories, couplings = network.memories, network.couplings
    value, field = int(state[cell]), float(network.fields(state)[cell])
    dots, votes = memories.dots(state), memories.cells[:, cell]
    own = 0 if network.keep_diagonal else value
    return Explanation(
        value,
        field,
        energy_change=2 * (value * field - float(couplings.diagonal[cell, 0]) / couplings.scale),
        pulls=(votes * dots - own) / network.size,
        nearest=int(abs(dots).argmax()) if memories else None,
    )
