"""Means over independent trials, with 95% intervals that hold at 0% and 100% too.

The trials seen may have missed a rare, extreme one. So each end of the interval imagines one
more trial on its side, and takes a quantile of the beta distribution that has the mean and
variance of the enlarged sample. For yes-or-no trials that is the Clopper-Pearson interval, and
for many varied ones it nears Student's.
"""

from functools import lru_cache
from math import sqrt

import numpy as np

TAIL = 0.025
Z = 1.96


class Mean:
    """The mean of values from `floor` to 1, in constant memory.

    `reach` is how far beyond the values seen a rare one may lie. With none, it may lie anywhere.
    """

    def __init__(self, floor: float = 0.0, reach: float | None = None) -> None:
        self.count = 0
        self._floor, self._reach = floor, reach
        # Of the values moved onto the scale from 0 to 1.
        self._sum = self._squares = self._most = 0.0
        self._least = 1.0

    def add(self, value: float, times: int = 1) -> None:
        share = (float(value) - self._floor) / (1 - self._floor)
        self.count += times
        self._sum += share * times
        self._squares += share**2 * times
        if times:
            self._least = min(self._least, share)
            self._most = max(self._most, share)

    @property
    def value(self) -> float:
        return self._unscaled(self._sum / self.count)

    def interval(self) -> tuple[float, float] | None:
        """One trial has none."""
        if self.count < 2:
            return None
        reach = 1.0 if self._reach is None else self._reach
        low = self._end(max(0.0, self._least - reach), TAIL)
        high = self._end(min(1.0, self._most + reach), 1 - TAIL)
        return self._unscaled(low), self._unscaled(high)

    def columns(self, name: str) -> dict[str, float | None]:
        return columns(name, self.value, self.interval())

    def _end(self, imagined: float, level: float) -> float:
        count = self.count + 1
        mean = (self._sum + imagined) / count
        variance = ((self._squares + imagined**2) / count - mean**2) / (count + 1)
        if self._reach is not None:  # then the spread is known from the sample alone
            variance *= (_student(self.count - 1) / Z) ** 2 * (count + 1) / (count - 2)
        if variance < 1e-30 or not 0 < mean < 1:
            return mean
        weight = mean * (1 - mean) / variance - 1
        if weight <= 0:  # as wide as values from 0 to 1 can be
            return round(level)
        return _beta_quantile(mean * weight, (1 - mean) * weight, level)

    def _unscaled(self, share: float) -> float:
        return self._floor + share * (1 - self._floor)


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
