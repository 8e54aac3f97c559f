"""Runs of the textbook model. They share nothing with the kernel but the random draws."""

import numpy as np

from hoptui.model import textbook
from hoptui.model.kernel.batch import thermal_noise, visits
from hoptui.model.wiring import cut_weights


class Model:
    """States are in its own units."""

    def __init__(self, memories, rule="hebb", keep_diagonal=False, **more):
        self.memories, self.rule, self.degree = np.array(memories), rule, more.get("degree", 3)
        size = self.memories.shape[1]
        self.off = 0 if more.get("units") == "binary" else -1
        self.thresholds = np.zeros(size) + more.get("threshold", 0)
        self.weights = more.get("weights")
        if self.weights is None and rule not in ("exponential", "polynomial"):
            self.weights = self.learnt(keep_diagonal) * (size if more.get("unscaled") else 1)
        if more.get("cut"):
            gone = cut_weights(size, more["cut"], more.get("one_way"), more["seed"])
            self.weights = np.where(gone, 0, self.weights)

    def learnt(self, keep_diagonal):
        rule = self.rule
        values = self.own(self.memories) if rule == "covariance" else self.memories
        weights = getattr(textbook, rule)(values, *[keep_diagonal] * (rule == "perceptron"))
        if not keep_diagonal:
            weights = textbook.zero_diagonal(weights)
        if rule in ("projection", "perceptron", "storkey"):
            weights = textbook.normalised(weights, self.memories)
        return weights

    def own(self, states):
        return np.where(np.array(states) > 0, 1, self.off)

    def energy(self, state):
        if self.weights is not None:
            symmetric = np.allclose(self.weights, self.weights.T, atol=1e-10)
            return textbook.energy(self.weights, state, self.thresholds) if symmetric else None
        spins, cost = np.where(state > 0, 1, -1), self.thresholds @ state
        if self.rule == "polynomial":
            return textbook.polynomial_energy(self.memories, spins, self.degree) + cost
        return textbook.exponential_energy(self.memories, spins) + cost

    def field(self, state, cell):
        if self.weights is not None:
            return textbook.field(self.weights, state, cell, self.thresholds[cell])
        on, off = state.copy(), state.copy()
        on[cell], off[cell] = 1, self.off
        return (self.energy(off) - self.energy(on)) / (1 - self.off)

    def updated(self, state, cell, tie, noise=0):
        return textbook.updated(state[cell], self.field(state, cell), tie, noise, self.off)

    def is_stable(self, state, tie):
        return all(self.updated(state, cell, tie) == state[cell] for cell in range(len(state)))

    def states(self, cue, seed, order, tie, temperature, sweeps):
        """The state after each update, or under `sync` after each step. The first is the cue."""
        size, states = len(cue), [self.own(cue)]
        for sweep in range(sweeps):
            noises = 2 * temperature * thermal_noise((size, 1), seed, sweep)[:, 0]
            if order == "sync":
                new = [self.updated(states[-1], i, tie, noises[i]) for i in range(size)]
                states.append(np.array(new))
                continue
            named = isinstance(order, str)
            cells = visits(order, size, seed, sweep) if named else [cell - 1 for cell in order]
            for cell, noise in zip(cells, noises, strict=True):
                states.append(states[-1].copy())
                states[-1][cell] = self.updated(states[-2], cell, tie, noise)
        return states
