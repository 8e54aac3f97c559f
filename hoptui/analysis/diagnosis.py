"""Which memories a network holds, why it drops the rest, and a cure that has been tried."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from hoptui.base.errors import brief
from hoptui.base.progress import Progress, slices, watching
from hoptui.model.network import Network
from hoptui.model.patterns import Array, Patterns
from hoptui.model.rules import RULES, rules_after

HEBB_LIMIT = 0.138
CURE_CELLS = 2**21  # in all the memories; other rules would take over 100 MB to try on more


class _OutOfTime(Exception):
    pass


@dataclass(eq=False)
class Diagnosis:
    holder: str  # the rule, or whatever else made the weights
    stable: Array  # for each memory that was checked
    count: int
    remark: str = ""
    cause: str = ""
    cure: str = ""  # a rule that holds them all
    curable: bool = True  # whether it is the rule that fails
    tried_all: bool = False  # the other rules
    complete: bool = False

    @property
    def held(self) -> int:
        return int(self.stable.sum())

    @property
    def all_held(self) -> bool:
        return 0 < self.held == self.count

    def sentences(self, switch: Callable[[str], str], brief: bool = False) -> str:
        """`switch` words how a user gets to another rule. Empty when all is well."""
        checked = len(self.stable)
        said = f"{self.holder} holds {self.held:,} of "
        if checked < self.count:
            said += f"the first {checked:,}; {self.count - checked:,} memories are unchecked."
        elif self.held < self.count:
            said += f"{self.count:,}."
        else:
            return self.remark
        if self.cure:
            cure = f"{switch(self.cure)}: {self.cure} holds all {self.count:,}."
        elif self.tried_all:
            cure = "No other rule holds them all, with this diagonal."
        else:
            cure = "Other rules are unchecked." if self.curable and checked == self.count else ""
        return " ".join(filter(None, [said, *(() if brief else (self.remark, self.cause)), cure]))


def diagnose(network: Network, tie: str, seconds: float) -> Diagnosis:
    """Find out as much as the time allows."""
    memories = network.memories
    found = Diagnosis(_holder(network), np.zeros(0, bool), len(memories), network.couplings.remark)
    settings = network.settings
    if not settings.traits.holds_still:
        found.count, found.complete = 0, True
        return found
    found.curable = not (settings.weights or settings.is_seeded or network.thresholds.any())
    deadline = time.monotonic() + seconds

    def watch(_: Progress) -> None:
        if time.monotonic() > deadline:
            raise _OutOfTime

    with suppress(_OutOfTime), watching(watch):
        for part in slices("Checking stability", len(memories), 64):
            found.stable = np.append(found.stable, _holds(network, part, tie))
        if found.held < len(memories) and found.curable:
            found.cause = _cause(network)
            if memories.cells.size <= CURE_CELLS:
                cures = (rule for rule in rules_after(network.rule) if _cures(network, rule, tie))
                found.cure, found.tried_all = next(cures, ""), True
        found.complete = True
    return found


def _holder(network: Network) -> str:
    settings = network.settings
    holder = "The given network" if settings.weights else str(network.rule).capitalize()
    return f"{holder}, cut by {settings.cut:.0%}," if settings.network["cut"] else holder


def _holds(network: Network, part: slice, tie: str) -> Array:
    stable: Array = network.unstable_cells(network.memories.cells[part], tie) == 0
    return stable


def _cures(network: Network, rule: str, tie: str) -> bool:
    memories = network.memories
    if RULES[rule].has_weights and len(memories) > 2 * memories.size > 100:
        return False  # past Gardner's bound of 2N, training would only use up the time
    other = Network.of(memories, replace(network.settings, rule=rule))
    return all(_holds(other, part, tie).all() for part in slices("Checking", len(memories), 64))


def _cause(network: Network) -> str:
    memories = network.memories
    if len(memories) < 2:
        return ""
    first, second, dot = _closest_pair(memories)
    pair = f"{brief(memories.names[first])} and {brief(memories.names[second])}"
    if dot == memories.size - 2 and not network.keep_diagonal:
        return f"{pair} are one cell apart, and that cell cannot suit both."
    load = len(memories) / memories.size
    if 2 * abs(dot) < memories.size and load > 0.1:
        limit = f" (it fails by {HEBB_LIMIT:.2f})" if network.settings.traits.is_hebbian else ""
        return f"The load p/N of {load:.2f} is too high{limit}."
    return f"{pair} overlap by {dot / memories.size:.2f}."


def _closest_pair(memories: Patterns) -> tuple[int, int, int]:
    """Two memories one cell apart if there are any, or else the two most alike."""
    cells = memories.cells.astype(np.float32)
    best = (-1.0, 0, 1, 0)
    for part in slices("Comparing memories", len(cells) - 1, 128):
        dots = cells[part] @ cells[part.start + 1 :].T
        score = np.triu(np.where(dots == memories.size - 2, np.inf, abs(dots) + 1))
        row, column = map(int, np.unravel_index(score.argmax(), score.shape))
        if score[row, column] > best[0]:
            best = (
                score[row, column],
                part.start + row,
                part.start + 1 + column,
                int(dots[row, column]),
            )
    return best[1:]
