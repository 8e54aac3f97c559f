"""The name of the state that a run ends in."""

from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, product

import numpy as np

from hoptui.base.errors import brief, counted
from hoptui.model.overlaps import overlaps
from hoptui.model.patterns import Array, Patterns
from hoptui.model.settings import Settings

KINDS = (
    "memory",
    "inverse",
    "blank",
    "mixture",
    "near",
    "spin-glass",
    "fixed-point",
    "cycle",
    "unsettled",
)
NEAR = 0.9  # the least overlap of a state that is called near a memory
SUSPECTS = 7  # mixtures are sought among this many of the largest overlaps


@dataclass(frozen=True)
class Outcome:
    kind: str
    terms: list[int] = field(default_factory=list)  # signed memory numbers, from 1
    names: list[str] = field(default_factory=list)
    wrong: int = 0  # cells, for `near`
    period: int = 0  # sweeps, for `cycle`
    in_steps: bool = False  # whether each of those sweeps is one step of all the cells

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
                return cycle_name(self.period, self.in_steps)
        return self.kind.replace("-", " ")


def cycle_name(period: int, in_steps: bool) -> str:
    """A 2-cycle has two states. Cells that update in turn pass through more states than sweeps."""
    if in_steps:
        return f"{period}-cycle"
    return f"cycle of {period} sweeps"


def signed_names(signs: list[int], names: list[str]) -> str:
    return " ".join("-+"[sign > 0] + brief(name) for sign, name in zip(signs, names, strict=True))


def end_of(memories: Patterns, state: Array, period: int | None, settings: Settings) -> Outcome:
    """The period is 1 at a fixed point. A run that never came round has none."""
    if not period:
        return Outcome("unsettled")
    if period > 1:
        return Outcome("cycle", period=period, in_steps=settings.order == "sync")
    return classify(memories, state, settings)


def classify(memories: Patterns, state: Array, settings: Settings) -> Outcome:
    """Name a fixed point."""

    def named(kind: str, terms: list[int], wrong: int = 0) -> Outcome:
        return Outcome(kind, terms, [memories.names[abs(term) - 1] for term in terms], wrong)

    size = memories.size
    dots = memories.dots(state)
    if dots.max(initial=0) == size:
        return named("memory", [int(dots.argmax()) + 1])
    if dots.min(initial=0) == -size:
        return named("inverse", [-int(dots.argmin()) - 1])
    if state.max() < 0:
        return Outcome("blank")
    if not memories:
        return Outcome("fixed-point")
    likeness = overlaps(memories, state, settings)
    nearest = np.argsort(-abs(likeness), kind="stable")[:SUSPECTS]
    if terms := _mixture(memories.cells[nearest], nearest + 1, state):
        return named("mixture", terms)
    best = int(nearest[0])
    if abs(likeness[best]) >= NEAR - 1e-12:
        sign = int(np.sign(likeness[best]))
        wrong = (size - sign * int(dots[best])) // 2
        return named("near", [sign * (best + 1)], wrong)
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
