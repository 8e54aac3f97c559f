"""Runs of the textbook model. They share nothing with the kernel but the random draws."""

import numpy as np

from hoptui.model import textbook
from hoptui.model.kernel.batch import thermal_noise, visits


class Model:
    def __init__(self, memories, rule="hebb", keep_diagonal=False):
        self.memories, self.weights = np.array(memories), None
        if rule == "exponential":
            return
        extra = [keep_diagonal] * (rule == "perceptron")
        self.weights = getattr(textbook, rule)(self.memories, *extra)
        if not keep_diagonal:
            self.weights = textbook.zero_diagonal(self.weights)
        if rule != "hebb":
            self.weights = textbook.normalised(self.weights, self.memories)

    def energy(self, state):
        if self.weights is None:
            return textbook.exponential_energy(self.memories, state)
        return textbook.energy(self.weights, state)

    def field(self, state, cell):
        if self.weights is not None:
            return textbook.field(self.weights, state, cell)
        up, down = state.copy(), state.copy()
        up[cell], down[cell] = 1, -1
        return (self.energy(down) - self.energy(up)) / 2

    def updated(self, state, cell, tie, noise=0):
        return textbook.updated(state[cell], self.field(state, cell), tie, noise)

    def is_stable(self, state, tie):
        return all(self.updated(state, cell, tie) == state[cell] for cell in range(len(state)))

    def states(self, cue, seed, order, tie, temperature, sweeps):
        """The state after each update, or under `sync` after each step. The first is the cue."""
        size, states = len(cue), [np.array(cue)]
        for sweep in range(sweeps):
            noises = temperature * thermal_noise((size, 1), seed, sweep)[:, 0]
            if order == "sync":
                new = [self.updated(states[-1], i, tie, noises[i]) for i in range(size)]
                states.append(np.array(new))
                continue
            for cell, noise in zip(visits(order, size, seed, sweep), noises, strict=True):
                states.append(states[-1].copy())
                states[-1][cell] = self.updated(states[-2], cell, tie, noise)
        return states
