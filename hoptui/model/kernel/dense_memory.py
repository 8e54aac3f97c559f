"""Couplings with no weights: the energy is a steep function of the overlaps."""

import numpy as np

from hoptui.model.kernel.couplings import ROUNDING, Block
from hoptui.model.patterns import Array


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
