"""Means over independent trials, with 95% intervals that hold at 0% and 100% too.

The trials seen may have missed a rare, extreme one. So each end of the interval imagines one
more trial on its side, and takes a quantile of the beta distribution that has the mean and
variance of the enlarged sample. For yes-or-no trials that is the Clopper-Pearson interval, and
for many varied ones it nears Student's.
"""

from functools import lru_cache
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

TAIL = 0.025
Z = 1.96


class Means:
    """A mean for each of some points, over the same trials, in constant memory.

    `reach` is how far beyond the values seen a rare one may lie, as a share of the bounds. With
    none, it may lie anywhere within them. Values with no bounds get Student's interval,
    widened by what one more trial would add if it lay the whole range away.
    """

    def __init__(
        self,
        points: int = 1,
        bounds: tuple[float, float] | None = (0, 1),
        reach: float | None = None,
    ) -> None:
        self.count = 0
        self._bounded, self._reach = bounds is not None, reach
        low, high = bounds or (0.0, 1.0)
        self._floor, self._range = low, high - low
        self._waiting: list[float] = []  # lone values, which are quicker to add together
        self._sums, self._squares = np.zeros((2, points))
        self._least, self._most = np.full(points, np.inf), np.full(points, -np.inf)

    def add(self, values: ArrayLike) -> "Means":
        """One value for all the points, or (trials, points) of them."""
        if isinstance(values, int | float):
            self._waiting.append(values)
            self.count += 1
            if len(self._waiting) == 1000:
                self._take([])
        else:
            self.count += len(trials := np.atleast_2d(values))
            self._take(trials)
        return self

    def columns(self, name: str, point: int = 0, exact: bool = False) -> dict[str, float | None]:
        """One trial has no interval, unless nothing in it is left to chance."""
        self._take([])
        value = self._floor + self._range * float(self._sums[point]) / self.count
        return columns(name, value, (value, value) if exact else self.interval(point))

    def interval(self, point: int = 0) -> tuple[float, float] | None:
        self._take([])
        if self.count < 2:
            return None
        total, squares = float(self._sums[point]), float(self._squares[point])
        if not self._bounded:
            mean = total / self.count
            variance = max(0.0, squares - total * mean) / (self.count - 1) / self.count
            rare = float(self._most[point] - self._least[point]) / (self.count + 1)
            margin = _student(self.count - 1) * sqrt(variance) + rare
            return mean - margin, mean + margin
        reach = 1.0 if self._reach is None else self._reach
        low = self._end(total, squares, max(0.0, float(self._least[point]) - reach), TAIL)
        high = self._end(total, squares, min(1.0, float(self._most[point]) + reach), 1 - TAIL)
        return self._floor + self._range * low, self._floor + self._range * high

    def _take(self, trials: ArrayLike) -> None:
        for values in (np.array(self._waiting)[:, None], np.asarray(trials)):
            if values.size:
                shares = (values.astype(float) - self._floor) / self._range
                self._sums = self._sums + shares.sum(axis=0)
                self._squares = self._squares + (shares**2).sum(axis=0)
                self._least = np.minimum(self._least, shares.min(axis=0))
                self._most = np.maximum(self._most, shares.max(axis=0))
        self._waiting = []

    def _end(self, total: float, squares: float, imagined: float, level: float) -> float:
        count = self.count + 1
        mean = (total + imagined) / count
        variance = ((squares + imagined**2) / count - mean**2) / (count + 1)
        if self._reach is not None:  # then the spread is known from the sample alone
            variance *= (_student(self.count - 1) / Z) ** 2 * (count + 1) / (count - 2)
        if variance < 1e-30 or not 0 < mean < 1:
            return mean
        weight = mean * (1 - mean) / variance - 1
        if weight <= 0:  # as wide as values from 0 to 1 can be
            return round(level)
        return _beta_quantile(mean * weight, (1 - mean) * weight, level)


def share_columns(name: str, hits: int, tries: int) -> dict[str, float | None]:
    """For trials that each say yes or no."""
    low = _beta_quantile(hits, tries - hits + 1, TAIL) if hits else 0.0
    high = _beta_quantile(hits + 1, tries - hits, 1 - TAIL) if hits < tries else 1.0
    return columns(name, hits / tries, (low, high))


def columns(name: str, value: float, ends: tuple[float, float] | None) -> dict[str, float | None]:
    """A figure, the larger distance to the ends of its interval, and the ends."""
    keys = name, f"{name}_ci", f"{name}_low", f"{name}_high"
    if ends is None:
        return dict.fromkeys(keys) | {name: value}
    low, high = min(ends[0], value), max(ends[1], value)
    return dict(zip(keys, (value, max(value - low, high - value), low, high), strict=True))


def _student(free: int) -> float:
    """Student's t for 95%, within 2%."""
    return Z + 2.37 / free + 2.82 / free**2 + 2.56 / free**3 + 3 / free**4


@lru_cache(maxsize=4096)
def _beta_quantile(a: float, b: float, level: float) -> float:
    """Sum the density over the log-odds, where it is one smooth hump."""
    spread = sqrt(1 / a + 1 / a**2 + 1 / b + 1 / b**2)
    steps = np.linspace(-2.5, 2.5, 401)
    log_odds = np.log(a / b) + 1.5 * spread * np.sinh(steps)  # finest at the hump
    log_density = a * log_odds - (a + b) * np.logaddexp(0, log_odds)
    mass = np.exp(log_density - log_density.max()) * np.cosh(steps)
    below = (mass.cumsum() - mass / 2) / mass.sum()
    quantile = np.interp(level, below, log_odds)
    return float(f"{np.exp(-np.logaddexp(0, -quantile)):.6g}")
