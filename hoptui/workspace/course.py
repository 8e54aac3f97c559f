"""Energy and overlaps along a run, for the charts and the trail on the map."""

from functools import lru_cache

import numpy as np

from hoptui.model import Array, Network, Run

WIDEST = 32  # sweeps that a chart spans; a run keeps a few more than this at hand


class Course:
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
        energies, overlaps = zip(*(_at(run, place) for place in self.places.tolist()), strict=True)
        self.energies = np.array(energies) if network.symmetric else None
        self.overlaps = np.array(overlaps)  # (places, memories)


def _at(run: Run, position: int) -> tuple[float | None, Array]:
    known = _samples(run)
    if position not in known:
        if len(known) > 400:
            known.clear()
        overlaps = run.memories.dots(run.spins_at(position)) / run.size
        known[position] = run.energy_at(position), overlaps
    return known[position]


@lru_cache(maxsize=1)
def _samples(run: Run) -> dict[int, tuple[float | None, Array]]:
    return {}
