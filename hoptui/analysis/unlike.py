"""Choosing the patterns that overlap least."""

from itertools import chain, combinations
from math import comb
from typing import NamedTuple

import numpy as np

from hoptui.base.errors import HoptuiError
from hoptui.base.progress import report_progress
from hoptui.base.threads import one_thread
from hoptui.model.patterns import Array, Patterns

MOST_PAIRS = 30_000_000  # over all the choices, for each to be tried
MOST_PATTERNS = 2000
RESTARTS = 20


class Unlike(NamedTuple):
    names: tuple[str, ...]
    overlap: float  # the mean over their pairs, without its sign
    proven: bool

    def __str__(self) -> str:
        best = "that overlap least" if self.proven else "with the least overlap found"
        return f"the {len(self.names):,} {best} ({self.overlap:.3f} on average)"


@one_thread
def most_unlike(patterns: Patterns, count: int) -> Unlike:
    total, pairs = len(patterns), comb(count, 2)
    if not 2 <= count <= total <= MOST_PATTERNS:
        raise HoptuiError(
            f"Cannot choose {count:,} of {total:,} patterns. Choose 2 or more, "
            f"from up to {MOST_PATTERNS:,}."
        )
    dots = abs(np.array([patterns.dots(cells) for cells in patterns.cells]))
    np.fill_diagonal(dots, 0)
    if proven := comb(total, count) * pairs <= MOST_PAIRS:
        every = chain.from_iterable(combinations(range(total), count))
        choices = np.fromiter(every, np.int16).reshape(-1, count)
    else:
        choices = np.array([_search(dots, count, first) for first in range(min(total, RESTARTS))])
    costs = np.zeros(len(choices), np.int64)
    for place in range(1, count):
        costs += dots[choices[:, place, None], choices[:, :place]].sum(axis=1)
    names = tuple(patterns.names[index] for index in choices[costs.argmin()])
    return Unlike(names, float(costs.min()) / pairs / patterns.size, proven)


def _search(dots: Array, count: int, first: int) -> Array:
    """Add the least alike, one by one. Then make the best swap, until none helps."""
    chosen, cost = np.arange(len(dots)) == first, dots[first].copy()
    for _ in range(count - 1):
        new = np.where(chosen, np.inf, cost).argmin()
        chosen[new] = True
        cost += dots[new]
    while True:
        report_progress("Choosing", first / RESTARTS)
        inside, outside = np.flatnonzero(chosen), np.flatnonzero(~chosen)
        gains = cost[inside, None] + dots[np.ix_(inside, outside)] - cost[outside]
        if gains.max(initial=0) <= 0:
            return inside
        row, column = divmod(gains.argmax(), len(outside))
        old, new = inside[row], outside[column]
        chosen[old], chosen[new] = False, True
        cost += dots[new] - dots[old]
