"""Why one cell feels the field that it does."""

import numpy as np

from hoptui.analysis.formulas import written_sum
from hoptui.model.couplings.base import Pairwise
from hoptui.model.network import Network
from hoptui.model.patterns import Array
from hoptui.model.rules import in_units


class Explanation:
    """All in the network's own units."""

    def __init__(self, network: Network, state: Array, cell: int) -> None:
        memories, settings = network.memories, network.settings
        values, flipped = in_units(state, network.units), in_units(-state, network.units)
        self.value, self.flipped = int(values[cell]), int(flipped[cell])
        self.field, self.threshold = float(network.fields(state)[cell]), network.thresholds[cell]
        self.sum = written_sum(network, state, cell)
        self.votes = None  # w_ij s_j, for each other cell j
        if isinstance(network.plain, Pairwise):
            self.votes = network.plain.row(cell) * values
        self.energy_change = None  # if it flipped
        if network.symmetric:
            step = self.flipped - self.value
            to_itself = float(network.plain.diagonal[cell, 0]) / network.plain.scale
            self.energy_change = -step * (self.field + step * to_itself / 2)
        # Each memory's Hebb term in the field. Given weights owe nothing to the memories.
        self.pulls, self.nearest = np.zeros(0), None
        if memories and settings.weights is None:
            dots, votes = memories.dots(state), memories.cells[:, cell]
            self.nearest = int(abs(dots).argmax())
            if network.units == "binary":
                dots = (dots + memories.dots(abs(state))) // 2
            own = 0 if network.keep_diagonal else self.value
            unscaled = settings.unscaled and settings.applies("unscaled")
            self.pulls = (votes * dots - own) / (1 if unscaled else network.size)
        self.signal = 0.0 if self.nearest is None else float(self.pulls[self.nearest])
        self.crosstalk = float(self.pulls.sum()) - self.signal
        self.correction = self.field + self.threshold - float(self.pulls.sum())  # by the weights
