"""What a sweep can measure. To add a measure, write one function here, with its decorator.

A measure of runs gets `Runs`, and returns one value for each run. It serves every temperature.
A measure of the stored memories gets `Stored`, and returns one value.

`runs.overlaps` holds each run's overlap with its memory, and `runs.wrong` counts the cells that
differ from it. Both have a row for each run. At T = 0 they have one column, for the last state. At
T > 0 they have a column for each sweep after the burn-in. `runs.periods` is 1 at a fixed point,
more in a cycle, and 0 for a run that did not settle. p is the number of memories.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np

from hoptui.base.errors import HoptuiError
from hoptui.model import Array, Network
from hoptui.model.many import Runs

NO_ENERGY = "These weights are not symmetric, so there is no energy to measure."
CLUMP = 20  # wrong cells that a rare set may have, beyond the most in any set seen

Function = TypeVar("Function", bound=Callable[..., Any])


class Stored(NamedTuple):
    """One trial's network, before any run."""

    network: Network
    wrong: Array  # for each memory, how many of its cells an update would flip
    seed: int  # for a measure that makes random choices of its own


@dataclass(frozen=True)
class Measure:
    """A function of one trial, with what charts and intervals need to know about it."""

    function: Callable[[Any], Any]
    label: str  # It names the measure in charts and in the help.
    needs_runs: bool
    bounds: tuple[float, float] | None = (0, 1)
    is_share: bool = True  # whether charts show it in per cent
    counts_memories: bool = False  # If so, its bounds are multiplied by p.
    places: int = 3  # the decimals in a table
    # For a network of p memories and N cells, how far a rare trial may lie beyond those seen, as
    # a share of the bounds. Without it, that follows from the number of runs in a trial.
    reach: Callable[[int, int], float] | None = None
    # A measure of the stored memories that makes random choices says in how many of the trials.
    trials_wanted: Callable[[int], int] | None = None


MEASURES: dict[str, Measure] = {}


def measure(label: str, needs_runs: bool = True, **traits: Any) -> Callable[[Function], Function]:
    """Declare a function as a measure, under its own name.

    `label` names it in charts and in the help. `needs_runs` is False for a measure of the stored
    memories. `traits` are any other fields of `Measure`, such as `bounds`.
    """

    def declare(function: Function) -> Function:
        """Add the function to `MEASURES`, and return it unchanged."""
        MEASURES[function.__name__] = Measure(function, label, needs_runs, **traits)
        return function

    return declare


@measure("share recalled exactly")
def recalled(runs: Runs) -> Array:
    """Whether each run ends at its memory. A cycle that only passes through it does not count."""
    is_recalled: Array = (runs.wrong[:, -1] == 0) & (runs.periods <= 1)
    return is_recalled


@measure("number of memories recalled exactly", is_share=False, counts_memories=True)
def recovered(runs: Runs) -> Array:
    """For each run, p if it recalls its memory exactly, and otherwise 0.

    The runs are a sample of the memories, so their mean estimates how many of all p are recalled.
    """
    return recalled(runs) * len(runs.network.memories)


@measure("overlap with the memory", bounds=(-1, 1), is_share=False)
def overlap(runs: Runs) -> Array:
    """The last overlap at T = 0, and its mean over time at T > 0."""
    means: Array = runs.overlaps.mean(axis=1)
    return means


@measure("overlap without its sign", is_share=False)
def abs_overlap(runs: Runs) -> Array:
    """The overlap without its sign, so that the inverse counts as the memory.

    It is the last overlap at T = 0, and a mean over time at T > 0.
    """
    means: Array = abs(runs.overlaps).mean(axis=1)
    return means


@measure("share of cells wrong")
def error(runs: Runs) -> Array:
    """The share of cells that differ from the memory. At T > 0 it is a mean over time."""
    shares: Array = runs.wrong.mean(axis=1) / runs.network.size
    return shares


@measure("number of updates", bounds=None, is_share=False)
def updates(runs: Runs) -> Array:
    """How many updates each run made, up to the flip that reached its fixed point, if any did."""
    return runs.updates


@measure("final energy", bounds=None, is_share=False)
def energy(runs: Runs) -> Array:
    """The energy of each run's last state."""
    couplings = runs.network.couplings
    if not couplings.symmetric:
        raise HoptuiError(NO_ENERGY)
    return couplings.energies_of(runs.states) / couplings.scale


@measure("share of memories that are stable", needs_runs=False)
def stable(stored: Stored) -> float:
    """The share of the memories that are fixed points."""
    return held(stored) / len(stored.wrong)


@measure("number of stable memories", needs_runs=False, is_share=False, counts_memories=True)
def held(stored: Stored) -> int:
    """The number of memories that are fixed points."""
    return len(stored.wrong) - int(np.count_nonzero(stored.wrong))


@measure(
    "bit error after one update", needs_runs=False, places=5, reach=lambda p, n: CLUMP / (p * n)
)
def bit_error(stored: Stored) -> float:
    """The share of all the memories' cells that one update would flip."""
    return int(stored.wrong.sum()) / stored.network.memories.cells.size
