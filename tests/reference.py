"""The model as the textbooks give it: a full matrix, and one cell at a time.

It shares nothing with hoptui but the random draws.
"""

import numpy as np

from hoptui.model.dynamics import jolts, visits

TIE = 1e-9


def hebb(memories, keep_diagonal):
    return _diagonal(memories.T @ memories, keep_diagonal) / memories.shape[1]


def projection(memories, keep_diagonal):
    return _unit(_diagonal(np.linalg.pinv(memories, 1e-8) @ memories, keep_diagonal), memories)


def storkey(memories, keep_diagonal):
    size = memories.shape[1]
    weights = np.zeros((size, size))
    for memory in memories:
        local = np.array(
            [
                [
                    sum(weights[i, k] * memory[k] for k in range(size) if k not in (i, j))
                    for j in range(size)
                ]
                for i in range(size)
            ]
        )
        weights += (np.outer(memory, memory) - memory[:, None] * local.T - local * memory) / size
    np.fill_diagonal(weights, weights.diagonal().clip(0))
    return _unit(_diagonal(weights, keep_diagonal), memories)


def perceptron(memories, keep_diagonal):
    size = memories.shape[1]
    weights = np.zeros((size, size), int)
    for _ in range(1000):
        short = memories * (memories @ weights) <= 10 * size
        if not short.any():
            break
        lesson = (memories * short).T @ memories
        weights += _diagonal(lesson + lesson.T, keep_diagonal)
    return _unit(weights, memories)


def _diagonal(weights, keep):
    return weights if keep else weights - np.diag(weights.diagonal())


def _unit(weights, memories):
    typical = abs(memories * (memories @ weights)).mean()
    return weights / typical if typical > TIE else weights


class Model:
    def __init__(self, memories, rule="hebb", keep_diagonal=False):
        self.memories = np.array(memories)
        self.weights = (
            None if rule == "exponential" else globals()[rule](self.memories, keep_diagonal)
        )

    def energy(self, state):
        if self.weights is None:
            return -np.log(np.exp(self.memories @ state).sum())
        return -state @ self.weights @ state / 2

    def field(self, state, cell):
        if self.weights is not None:
            return self.weights[cell] @ state
        up, down = state.copy(), state.copy()
        up[cell], down[cell] = 1, -1
        return (self.energy(down) - self.energy(up)) / 2

    def updated(self, state, cell, tie, threshold=0):
        field = self.field(state, cell)
        if not threshold and abs(field) < TIE:
            return 1 if tie == "up" else state[cell]
        return 1 if field > threshold else -1

    def is_stable(self, state, tie):
        return all(self.updated(state, cell, tie) == state[cell] for cell in range(len(state)))

    def states(self, cue, seed, order, tie, temperature, sweeps):
        """The state after each update, or under `sync` after each step. The first is the cue."""
        size, states = len(cue), [np.array(cue)]
        for sweep in range(sweeps):
            thresholds = temperature * jolts((size, 1), seed, sweep)[:, 0]
            if order == "sync":
                new = [self.updated(states[-1], i, tie, thresholds[i]) for i in range(size)]
                states.append(np.array(new))
                continue
            for cell, threshold in zip(visits(order, size, seed, sweep), thresholds, strict=True):
                states.append(states[-1].copy())
                states[-1][cell] = self.updated(states[-2], cell, tie, threshold)
        return states
