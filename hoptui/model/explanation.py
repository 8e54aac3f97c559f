"""Why one cell feels the field that it does."""

from hoptui.model.network import Network
from hoptui.model.patterns import Array


class Explanation:
    def __init__(self, network: Network, state: Array, cell: int) -> None:
        memories, couplings = network.memories, network.couplings
        self.value, self.field = int(state[cell]), float(network.fields(state)[cell])
        to_itself = float(couplings.diagonal[cell, 0]) / couplings.scale
        self.energy_change = 2 * (self.value * self.field - to_itself)  # if it flipped
        dots, votes = memories.dots(state), memories.cells[:, cell]
        own = 0 if network.keep_diagonal else self.value
        self.pulls = (votes * dots - own) / network.size  # each memory's Hebb term in the field
        self.nearest = int(abs(dots).argmax()) if memories else None
        self.signal = 0.0 if self.nearest is None else float(self.pulls[self.nearest])
        self.crosstalk = float(self.pulls.sum()) - self.signal
        self.correction = self.field - float(self.pulls.sum())  # what another rule adds
