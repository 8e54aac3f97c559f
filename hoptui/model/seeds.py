"""One seed feeds separate streams, so that noise, order and the rest are independent."""

import random
from enum import IntEnum

import numpy as np

from hoptui.model.errors import check_whole


class Stream(IntEnum):
    # Saved workspaces replay from these numbers: never change them.
    MEMORIES = 1
    NOISE = 2
    TIES = 3
    MASK = 4
    START = 5
    ORDER = 6
    HEAT = 7
    TRIALS = 8


def stream(seed: int, purpose: Stream, *key: int) -> "np.random.Generator":
    sequence = np.random.SeedSequence(seed, spawn_key=(purpose, *key))
    return np.random.Generator(np.random.PCG64(sequence))


def resolve(seed: int | None) -> int:
    """The seed given, or a fresh one."""
    if seed is None:
        return random.SystemRandom().getrandbits(48)
    check_whole("The seed", seed, 0)
    return int(seed)


def short_seed() -> int:
    """A fresh seed that is easy to read off a screen."""
    return random.SystemRandom().randrange(1, 100_000)


def child(rng: "np.random.Generator") -> int:
    """A seed for one trial of many."""
    return int(rng.integers(2**48))
