"""The map: a slice of the landscape through two memories, a and b.

Split the cells into those where a and b differ and those where they agree. A state's place is the
share of each group in which it departs from a: x and y. So every state has an exact place, and the
corners are a (0, 0), b (1, 0), -b (0, 1) and -a (1, 1).
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from hoptui.base.errors import HoptuiError
from hoptui.base.progress import report_progress, slices
from hoptui.base.threads import one_thread
from hoptui.model.many import run_many
from hoptui.model.network import Network
from hoptui.model.overlaps import sparse_overlaps
from hoptui.model.patterns import Array, Patterns, signs
from hoptui.model.seeds import Stream, stream
from hoptui.model.settings import Settings

# Points a side, and states at each. A large network gets the first that the budget allows.
DETAILS = ((33, 8), (33, 3), (17, 3), (9, 3), (9, 1), (5, 1))
BUDGET = 1.5e9
WARM_SWEEPS = 10
WARM_OVERLAP = 0.6  # a warm run never rests, so this much counts as being at a memory
LONGEST = 30  # sweeps, for a network that need not settle


class Basin(IntEnum):
    A = 0
    B = 1
    INVERSE_A = 2
    INVERSE_B = 3
    OTHER = 4  # another memory, or its inverse
    FALSE = 5


class Slice:
    """The places, and a few states at each."""

    def __init__(self, memories: Patterns, pair: tuple[int, int], seed: int) -> None:
        self.memories, self.pair = memories, pair
        self._a, b = memories.cells[list(pair)]
        self._differs, self._seed = self._a != b, seed
        self._sizes = int(self._differs.sum()), int((~self._differs).sum())
        if 0 in self._sizes:
            raise HoptuiError("The map needs two memories that are not the same, or inverses.")

    def places(self, with_a: Array, with_b: Array) -> tuple[Array, Array]:
        """From the overlaps with a and with b."""
        differ, agree = self._sizes
        half = (differ + agree) / 4
        return 0.5 - half * (with_a - with_b) / differ, 0.5 - half * (with_a + with_b) / agree

    def states(self, xs: Array, ys: Array, sample: int) -> Array:
        """One for each place. Within a sample, a further place flips the same cells and more."""
        rng = stream(self._seed, Stream.MAP, sample)
        flipped = np.empty((len(xs), len(self._a)), bool)
        for group, shares in ((self._differs, xs), (~self._differs, ys)):
            ranks = rng.permutation(int(group.sum())).astype(np.int32)
            flipped[:, group] = ranks < (shares * len(ranks)).round().astype(np.int32)[:, None]
        states: Array = self._a * signs(~flipped)
        return states


@dataclass(frozen=True, eq=False)
class Landscape:
    """Arrays are by row (y) and column (x), with points from corner to corner."""

    slice: Slice
    basins: Array  # where most of a point's states end
    energies: Array | None  # their mean, before they run
    typical: Array  # the sample of a state that does end there

    def state_near(self, x: float, y: float) -> Array:
        last = len(self.basins) - 1
        column, row = round(x * last), round(y * last)
        xs, ys = np.array([column / last]), np.array([row / last])
        state: Array = self.slice.states(xs, ys, int(self.typical[row, column]))[0]
        return state


@one_thread
def survey(network: Network, settings: Settings, pair: tuple[int, int]) -> Landscape:
    """From coarse to fine. Each finer map reuses the points of the one before."""
    cut = Slice(network.memories, pair, settings.seed)
    cost = network.size * (network.couplings.width + 50)
    side, samples = next((d for d in DETAILS if d[0] ** 2 * d[1] * cost < BUDGET), DETAILS[-1])
    ends, energies = np.full((samples, side, side), -1), np.zeros((samples, side, side))
    for step in (4, 1) if side > 9 else (1,):
        wanted = np.zeros((side, side), bool)
        wanted[::step, ::step] = True
        rows, cols = np.nonzero(wanted & (ends[0] < 0))
        for sample in range(samples):
            for part in slices("Mapping", len(rows), min(512, network.batch_size)):
                at = sample, rows[part], cols[part]
                states = cut.states(cols[part] / (side - 1), rows[part] / (side - 1), sample)
                energies[at] = network.couplings.energies_of(states) / network.couplings.scale
                ends[at] = _basins(network, settings, states, pair)
        known = ends[:, ::step, ::step]
        basins = np.array([(known == basin).sum(axis=0) for basin in Basin]).argmax(axis=0)
        heights = energies[:, ::step, ::step].mean(axis=0) if network.symmetric else None
        found = Landscape(cut, basins, heights, (known == basins).argmax(axis=0))
        report_progress("Mapping", 1 / step**2, lambda found=found: found)  # type: ignore[misc]
    return found


def _basins(network: Network, settings: Settings, states: Array, pair: tuple[int, int]) -> Array:
    if settings.temperature:
        finals = run_many(network, states, settings.changed(sweeps=WARM_SWEEPS)).states
        resting = np.ones(len(states), bool)
        enough = WARM_OVERLAP
    else:
        limit = None if network.couplings.descends else LONGEST
        runs = run_many(network, states, settings.changed(sweeps=limit))
        finals = runs.states
        resting = runs.periods == 1
        enough = 1
    dots = finals.astype(np.float32) @ network.memories.cells.T.astype(np.float32)
    likeness = dots.astype(float) / network.size
    if settings.traits.is_sparse:
        state_sums = finals.sum(axis=1, dtype=np.int64)[:, None]
        likeness = sparse_overlaps(dots, network.memories.sums, state_sums, network.size)
    best = abs(likeness).max(axis=1)
    own = likeness[:, pair].T
    is_false = ~resting | (best < enough)
    corners = [Basin.A, Basin.B, Basin.INVERSE_A, Basin.INVERSE_B]
    return np.select(
        [is_false, *(own == best), *(own == -best)], [Basin.FALSE, *corners], Basin.OTHER
    )
