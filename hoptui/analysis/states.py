"""Every state of a tiny network, where each can go, and the attractors.

A state's number has its cells as binary digits, the first cell highest.
"""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hoptui.base.errors import HoptuiError
from hoptui.base.progress import report_progress, slices
from hoptui.base.threads import one_thread
from hoptui.model.many import run_many
from hoptui.model.network import Network
from hoptui.model.outcomes import classify, cycle_name
from hoptui.model.patterns import Array, picture, signs
from hoptui.model.settings import SETTINGS, Settings

MAX_CELLS = 16


class Attractor(NamedTuple):
    """States that reach each other, and no other."""

    states: list[int]
    label: str
    basin: int  # how many states can reach it, its own included


class States:
    """Where each state can go in one move.

    Under a random order, a move is an update of any one cell, so a state may have several. Under
    `sync` or a fixed order, a move is one whole sweep, so a state has one at most.
    """

    @one_thread
    def __init__(self, network: Network, settings: Settings) -> None:
        check_size(network.size)
        settings.check_fit(network.size)
        self._network = network
        self._settings = settings
        count = 2**network.size
        numbers, digits = np.arange(count), 1 << np.arange(network.size)[::-1]
        self.cells = signs(numbers[:, None] & digits > 0)
        unstable, energies = np.empty(self.cells.shape, bool), np.empty(count)
        for part in slices("Listing states", count, network.batch_size):
            unstable[part] = network.couplings.unstable(self.cells[part], settings.tie)
            energies[part] = network.couplings.energies_of(self.cells[part])
        levels, level_of = np.unique(energies, return_inverse=True)
        true = list(map(network.couplings.true_energy, levels.tolist()))
        self.energies = [true[level] for level in level_of.tolist()]
        # Each column is one way to move, and holds the digits that the move flips.
        self._flips = unstable * digits
        if not settings.has_random_order:
            self._flips = ((self._after_a_sweep() != self.cells) @ digits)[:, None]
        self._moves = [(np.flatnonzero(way), (numbers ^ way)[way > 0]) for way in self._flips.T]

    @property
    def move(self) -> str:
        """What one move is, in words."""
        order = self._settings.order
        if self._settings.has_random_order:
            return "an update of any one cell"
        if order == "sync":
            return "an update of all the cells at once"
        return f"a sweep in the order {SETTINGS['order'].kind.show(order)}"

    @cached_property
    def texts(self) -> list[str]:
        return picture(self.cells, self.cells.shape)

    @cached_property
    def labels(self) -> list[str]:
        """As a sheet with 0/1 units writes them."""
        digits = str.maketrans("#.", "10") if self._network.units == "binary" else {}
        return [each.translate(digits) for each in self.texts]

    def after(self, state: int) -> list[int]:
        """The other states that one move can reach."""
        return [state ^ flip for flip in self._flips[state].tolist() if flip]

    def next_texts(self) -> list[list[str]]:
        """The same for every state at once, as text."""
        starts, ways = np.nonzero(self._flips)
        texts = np.array(self.texts, object)[starts ^ self._flips[starts, ways]].tolist()
        stops = np.count_nonzero(self._flips, axis=1).cumsum().tolist()
        return [texts[start:stop] for start, stop in pairwise([0, *stops])]

    @cached_property
    def attractors(self) -> list[Attractor]:
        """The largest basin first."""
        # Call a state by the lowest that it can reach. If every state that it can reach has the
        # same name as itself, they all lead back to it, and so make an attractor.
        numbers = np.arange(len(self.cells))
        lowest = self._spread(numbers.copy(), np.minimum)
        roots = np.flatnonzero(self._spread(lowest.copy(), np.maximum) == numbers)
        members: dict[int, list[int]] = {root: [] for root in roots.tolist()}
        for state in np.flatnonzero(self._reached_from(roots)).tolist():
            members[int(lowest[state])].append(state)
        basins = self._basins(roots).tolist()
        found = [self._described(*each) for each in zip(members.values(), basins, strict=True)]
        return sorted(found, key=lambda each: -each.basin)

    def _after_a_sweep(self) -> Array:
        one_sweep = self._settings.changed(sweeps=1, temperature=0.0)
        return run_many(self._network, self.cells, one_sweep).states

    def _spread(self, values: Array, combine: np.ufunc) -> Array:
        """Give each state the values of all that it can reach, combined."""
        changed = True
        while changed:
            report_progress("Following states")
            before = values.copy()
            for starts, ends in self._moves:
                values[starts] = combine(values.take(starts, axis=0), values.take(ends, axis=0))
            changed = not np.array_equal(before, values)
        return values

    def _reached_from(self, states: Array) -> Array:
        reached, count = np.isin(np.arange(len(self.cells)), states), 0
        while count < (count := int(reached.sum())):
            for starts, ends in self._moves:
                reached[ends[reached[starts]]] = True
        return reached

    def _basins(self, roots: Array) -> Array:
        """Each attractor gets a bit, which spreads to all the states that can reach it."""
        sizes = np.ones(len(roots), int)
        entered = np.flatnonzero(np.isin(roots, np.concatenate([e for _, e in self._moves])))
        for part in slices("Measuring basins", len(entered), 256):
            chosen = roots[entered[part]]
            bits = np.zeros((len(self.cells), -(-len(chosen) // 64) * 8), np.uint8)
            bits[chosen] = np.packbits(np.eye(len(chosen), 8 * bits.shape[1], dtype=bool), axis=1)
            reaching = self._spread(bits.view(np.uint64), np.bitwise_or).any(axis=1)
            counts = np.unpackbits(bits[reaching], axis=1).sum(axis=0, dtype=np.int32)
            sizes[entered[part]] = counts[: len(chosen)]
        return sizes

    def _described(self, states: list[int], basin: int) -> Attractor:
        if len(states) == 1:
            label = str(classify(self._network.memories, self.cells[states[0]], self._settings))
        elif np.count_nonzero(self._flips[states]) > len(states):
            label = f"wandering among {len(states):,} states"
        else:
            label = cycle_name(len(states), self._settings.order in ("shuffle", "random", "sync"))
            for place in range(1, len(states)):  # in the order in which they come round
                states[place] = self.after(states[place - 1])[0]
        return Attractor(states, label, basin)


def check_size(size: int) -> None:
    if size > MAX_CELLS:
        raise HoptuiError(
            f"Every state can be listed for up to {MAX_CELLS} cells, not {size:,}. "
            "The census samples larger networks."
        )
