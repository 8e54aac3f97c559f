"""Thresholds and 0/1 units. Both come down to a bias on each ±1 cell.

With v = (s + 1)/2, the energy -½ vᵀWv + θ·v is that of ±1 cells with weights W/4 and a bias
W1/4 - θ/2, plus a constant. The field Wv - θ is twice theirs.
"""

from functools import cached_property

import numpy as np

from hoptui.model.couplings.base import ROUNDING, Couplings, Pairwise
from hoptui.model.loop import Links
from hoptui.model.patterns import Array


class Biased(Couplings):
    def __init__(self, plain: Couplings, thresholds: Array, binary: bool) -> None:
        self._plain = plain
        self.width = plain.width
        self.update_work = plain.update_work
        self.symmetric = plain.symmetric
        self.remark = plain.remark
        self.diagonal = plain.diagonal.astype(np.float64)
        self.scale, pull = plain.scale, np.zeros(self.diagonal.shape)
        if binary and isinstance(plain, Pairwise):
            ones = np.ones(pull.shape, np.int8)
            self.scale *= 4
            pull += plain.fields(ones, plain.summary(ones))
        against = thresholds[:, None] * (self.scale / 2 if binary else self.scale)
        self._bias = pull - against
        self._constant = float(against.sum() - pull.sum() / 2) if binary else 0.0
        # A threshold need not be a whole number, so ties are no wider than rounding makes them.
        self.tolerance = min(plain.tolerance, ROUNDING * plain.scale)
        rounding = plain.rounding + 1e-15 * (abs(pull) + abs(against))
        self.own_ties = np.maximum(self.tolerance, rounding)

    @property
    def bias(self) -> Array:
        bias: Array = self._bias
        return bias

    @cached_property
    def links(self) -> Links:
        return self._plain.links

    def summary(self, states: Array) -> Array:
        return self._plain.summary(states)

    def fields(self, states: Array, summary: Array) -> Array:
        fields: Array = self._plain.fields(states, summary) + self._bias
        return fields

    def energy(self, states: Array, summary: Array) -> Array:
        energy: Array = self._plain.energy(states, summary) - self._bias[:, 0] @ states
        return energy + self._constant

    def for_the_loop(self, summary: Array) -> Array:
        return self._plain.for_the_loop(summary)


def field_scale(couplings: Couplings, units: str) -> float:
    """The couplings' fields, divided by this, are those on the student's sheet."""
    return couplings.scale / 2 if units == "binary" else couplings.scale
