"""Energy and overlaps along a run, for the charts and the trail on the map."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hoptui.model import Array, Network, Run

WIDEST = 32  # sweeps that a chart spans; a run keeps a few more than this at hand


class Sample(NamedTuple):
    """The run at one position."""

    energy: float | None
    overlaps: Array
    plain_overlaps: Array  # These differ from `overlaps` where those are sparse overlaps.


class Curves:
    """A short run sets the scales from its start, so that its curves grow and never jump."""

    def __init__(self, network: Network, run: Run, position: int) -> None:
        widest = WIDEST * run.size
        if run.end is not None and run.end <= widest:
            right = known = run.end
        else:
            page = 4 * run.size
            right, known = max(1, -(-position // page)) * page, position
        self.span = max(0, right - widest), right
        points = 64 if network.work < 2e6 else 16
        step = run.stride * max(1, (right - self.span[0]) // (points * run.stride))
        first = -(-self.span[0] // step) * step
        self.places = np.array(sorted({*range(first, known, step), known, position}))
        self.past = self.places <= position
        samples = [_at(run, place) for place in self.places.tolist()]
        self.energies = np.array([each.energy for each in samples]) if network.symmetric else None
        self.overlaps = np.array([each.overlaps for each in samples])  # (places, memories)
        self._plain_overlaps = np.array([each.plain_overlaps for each in samples])

    def trail(self, pair: tuple[int, int]) -> Array:
        """The usual overlaps with two memories, up to now. They place the run on the map."""
        trail: Array = self._plain_overlaps[self.past][:, pair]
        return trail


def _at(run: Run, position: int) -> Sample:
    known = _samples(run)
    if position not in known:
        if len(known) > 400:
            known.clear()
        overlaps = plain = run.overlaps_at(position)
        if run.settings.traits.is_sparse:
            plain = run.memories.dots(run.spins_at(position)) / run.size
        known[position] = Sample(run.energy_at(position), overlaps, plain)
    return known[position]


@lru_cache(maxsize=1)
def _samples(run: Run) -> dict[int, Sample]:
    return {}
