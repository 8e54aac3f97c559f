"""Ways to make a starting state: noise, masks, superpositions and chance."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hoptui.base.errors import HoptuiError
from hoptui.base.kinds import SHARE, Choice, Share, Whole
from hoptui.model.patterns import Array, Patterns, Shape, State, check_limits, signs, spins
from hoptui.model.seeds import Stream, resolve, stream

SIDES = ("bottom", "right", "top", "left")


@dataclass(frozen=True)
class Cells:
    """Noise as a number of cells, where a share is usual."""

    count: int


class Noise(Share):
    value_name = "AMOUNT"

    def parse(self, what: str, text: str) -> Any:
        if match := re.fullmatch(r"(\d{1,9}) *cells?", text):
            return Cells(int(match[1]))
        if text.isdecimal() and text.strip("0") and text != "1":
            raise HoptuiError(f"{what} needs a unit. Did you mean {text}%, or {text}cells?")
        return super().parse(what, text)

    def check(self, what: str, value: Any) -> Any:
        value = self.parse(what, value) if isinstance(value, str) else value
        return value if isinstance(value, Cells) else super().check(what, value)

    def show(self, value: Any) -> str:
        return f"{value.count}cells" if isinstance(value, Cells) else super().show(value)


def noise_count(noise: float | Cells | str, size: int) -> int:
    """How many cells the noise flips. A share is rounded half up."""
    checked = Noise().check("Noise", noise)
    if not isinstance(checked, Cells):
        return int(round(checked * size, 6) + 0.5)  # 0.35 * 90 is 31.499... in binary
    if checked.count > size:
        raise HoptuiError(f"Cannot flip {checked.count:,} cells of {size:,}.")
    return checked.count


def noise_share(noise: float | Cells, size: int) -> float:
    return noise_count(noise, size) / size if isinstance(noise, Cells) else noise


def distort(pattern: ArrayLike, noise: float | Cells | str, seed: int | None = None) -> State:
    """Flip a share of the cells, or '12 cells'. With one seed, more noise adds to less."""
    state = spins(pattern, "the pattern").astype(np.int64).ravel()
    cells = stream(resolve(seed), Stream.NOISE).permutation(state.size)
    state[cells[: noise_count(noise, state.size)]] *= -1
    return state


def mask(pattern: ArrayLike, shape: Shape, side: str, seed: int | None = None) -> State:
    """Make one half of a picture random."""
    Choice(SIDES).check("side", side)
    check_limits(1, shape)
    state = spins(pattern, "the pattern").astype(np.int64)
    if state.size != shape[0] * shape[1]:
        raise HoptuiError(f"A pattern of {state.size} cells does not have the shape {shape}.")
    grid = state.reshape(shape)
    lines = grid if side in ("top", "bottom") else grid.T
    half = (len(lines) + 1) // 2
    hidden = lines[:half] if side in ("top", "left") else lines[-half:]
    # Random signs, not random values: then masks, noise and inversion commute.
    hidden *= coins(stream(resolve(seed), Stream.MASK), hidden.shape)
    return grid.ravel()


def superpose(patterns: ArrayLike, seed: int | None = None) -> State:
    """The sign of the sum of some patterns. The seed breaks the ties."""
    terms = spins(patterns, "the patterns")
    if terms.ndim < 2 or not len(terms):
        raise HoptuiError("Superpose takes a list of patterns, such as [a, b, -c].")
    total = terms.sum(axis=0, dtype=np.int64).ravel()
    state: State = np.sign(2 * total + coins(stream(resolve(seed), Stream.TIES), total.shape))
    return state


def coins(rng: np.random.Generator, shape: tuple[int, ...], density: float = 0.5) -> Array:
    return signs(rng.random(shape, dtype=np.float32) < density)


def random_cells(rng: np.random.Generator, count: int, shape: Shape, density: float) -> Array:
    """Some random ±1 pictures. A sparse one that comes out blank is drawn again."""
    if density == 0:
        raise HoptuiError("With a density of 0, every memory would be blank. Give a larger one.")
    cells = coins(rng, (count, shape[0] * shape[1]), density)
    if density < 0.5:
        for blank in np.flatnonzero(cells.max(axis=1) < 0):
            cells[blank] = _not_blank(rng, cells.shape[1], density)
    return cells.reshape(count, *shape)


def _not_blank(rng: np.random.Generator, size: int, density: float) -> Array:
    """Draw until some cell is on. That could take very long, so draw the first on cell directly."""
    chances = (1 - density) ** np.arange(size)
    first = rng.choice(size, p=chances / chances.sum())
    cells = coins(rng, (size,), density)
    cells[:first] = -1
    cells[first] = 1
    return cells


def random_state(size: int, seed: int) -> State:
    return coins(stream(seed, Stream.START), (size,)).astype(np.int64)


def random_patterns(
    count: int, shape: Shape = (10, 10), density: float = 0.5, seed: int | None = None
) -> Patterns:
    """Memories whose cells are +1 with chance `density`, each on its own."""
    Whole(1).check("The number of random memories", count)
    check_limits(count, shape)
    SHARE.check("Density", density)
    return Patterns(random_cells(stream(resolve(seed), Stream.MEMORIES), count, shape, density))
