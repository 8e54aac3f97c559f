"""The name of the state that a run ends in."""

from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, product

import numpy as np

from hoptui.model.errors import brief, counted
from hoptui.model.patterns import Array, Patterns

KINDS = ("memory", "inverse", "mixture", "near", "spin-glass", "fixed-point", "cycle", "unsettled")
SUSPECTS = 7  # mixtures are sought among this many of the largest overlaps


@dataclass(frozen=True)
class Outcome:
    kind: str
    terms: list[int] = field(default_factory=list)  # signed memory numbers, from 1
    names: list[str] = field(default_factory=list)
    wrong: int = 0  # cells, for `near`
    period: int = 0  # sweeps, for `cycle`

    def __str__(self) -> str:
        name = brief(self.names[0]) if self.names else ""
        match self.kind:
            case "memory":
                return f"memory {name}"
            case "inverse":
                return f"inverse of {name}"
            case "mixture":
                return f"mixture {signed_names(self.terms, self.names)}"
            case "near":
                inverse = "inverse of " if self.terms[0] < 0 else ""
                return f"near {inverse}{name}, {counted(self.wrong, 'cell')} wrong"
            case "cycle":
                return f"{self.period}-cycle"
        return self.kind.replace("-", " ")


def signed_names(signs: list[int], names: list[str]) -> str:
    return " ".join("-+"[sign > 0] + brief(name) for sign, name in zip(signs, names, strict=True))


def end_of(memories: Patterns, state: Array, period: int | None) -> Outcome:
    """The period is 1 at a fixed point. A run that never came round has none."""
    if period == 1:
        return classify(memories, state)
    return Outcome("cycle", period=period) if period else Outcome("unsettled")


def classify(memories: Patterns, state: Array) -> Outcome:
    """Name a fixed point."""

    def named(kind: str, terms: list[int], wrong: int = 0) -> Outcome:
        return Outcome(kind, terms, [memories.names[abs(term) - 1] for term in terms], wrong)

    if not memories:
        return Outcome("fixed-point")
    size, dots = memories.size, memories.dots(state)
    if dots.max() == size:
        return named("memory", [int(dots.argmax()) + 1])
    if dots.min() == -size:
        return named("inverse", [-int(dots.argmin()) - 1])
    nearest = np.argsort(-abs(dots), kind="stable")[:SUSPECTS]
    if terms := _mixture(memories.cells[nearest], nearest + 1, state):
        return named("mixture", terms)
    best = int(nearest[0])
    if 10 * abs(dots[best]) >= 9 * size:
        term = best + 1 if dots[best] > 0 else -best - 1
        return named("near", [term], (size - abs(int(dots[best]))) // 2)
    return Outcome("spin-glass")


def _mixture(suspects: Array, numbers: Array, state: Array) -> list[int]:
    """Cells on which the suspects vote alike stand or fall together, so test kinds of cell."""
    if len(suspects) < 3:
        return []
    recipes, verdicts = _mixtures(len(suspects))
    kinds = np.packbits(suspects > 0, axis=0, bitorder="little")[0]
    votes = np.bincount(kinds, weights=state, minlength=verdicts.shape[1])
    if abs(votes).sum() < state.size:
        return []
    fits = np.flatnonzero(verdicts @ votes == state.size)
    if not fits.size:
        return []
    return sorted((int(term) for term in recipes[fits[0]] * numbers if term), key=abs)


@cache
def _mixtures(count: int) -> tuple[Array, Array]:
    """Each signed choice of 3 or 5 from `count`, and its sign for each kind of cell."""
    recipes = []
    for terms in (3, 5):
        for chosen, signs in product(
            combinations(range(count), terms), product((1, -1), repeat=terms)
        ):
            recipe = dict(zip(chosen, signs, strict=True))
            recipes.append([recipe.get(place, 0) for place in range(count)])
    kinds = (np.arange(2**count) >> np.arange(count)[:, None] & 1) * 2.0 - 1
    return np.array(recipes), np.sign(recipes @ kinds)
