"""Means over independent trials, with their standard errors and 95% intervals.

The intervals hold at 0% and 100% too. The trials seen may have missed a rare, extreme one. So
each end of an interval imagines one more trial on its side, and takes a quantile of the beta
distribution that has the mean and variance of the enlarged sample. For yes-or-no trials that is
the Clopper-Pearson interval, and for many varied trials it nears Student's.

A figure called "x" takes six columns of a row: "x" itself, its standard error "x_se", the deviation
of one trial "x_sd", the interval's ends "x_low" and "x_high", and the distance to the further end,
"x_ci". `name` is the figure's name. A mean's "reach" is how far beyond the values seen a rare trial
may lie, as a share of the range between its bounds.
"""

from functools import lru_cache
from math import isclose, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hoptui.model import Array

TAIL = 0.025
Z = 1.96

Columns = dict[str, float | None]


class Spread(NamedTuple):
    """How much the trials differ, and so how far their mean may be from the truth."""

    deviation: float  # of one trial
    error: float  # of the mean
    low: float  # the ends of the 95% interval
    high: float


class Mean:
    """The mean of some trials, in constant memory.

    `reach` is how far beyond the values seen a rare one may lie, as a share of the bounds. With
    no reach, it may lie anywhere within the bounds. Values with no bounds get Student's
    interval, widened by what one more trial would add if it lay the whole range away.
    """

    def __init__(
        self, bounds: tuple[float, float] | None = (0, 1), reach: float | None = None
    ) -> None:
        """Begin with no trials. `bounds` are the least and the most that a value can be.

        `bounds` is None if there are no such limits. `reach` is None if a rare trial may lie
        anywhere within them.
        """
        self.count = 0
        self._bounds = bounds
        self._reach = reach
        # The sums are of differences from the first value, so that large values lose no digits.
        self._first = 0.0
        self._sum = 0.0
        self._squares = 0.0
        self._least = np.inf
        self._most = -np.inf

    def add(self, values: ArrayLike) -> "Mean":
        """Take the value of one trial, or of several.

        Return this same Mean, so that calls can be chained.
        """
        trials = np.array(values, float, ndmin=1)
        if not trials.size:
            return self
        if not self.count:
            self._first = float(trials[0])
        differences = trials - self._first
        self.count += len(trials)
        self._sum = _add_in_turn(self._sum, differences)
        self._squares = _add_in_turn(self._squares, differences**2)
        self._least = min(self._least, float(trials.min()))
        self._most = max(self._most, float(trials.max()))
        return self

    @property
    def value(self) -> float:
        """The mean of the trials so far."""
        mean = self._first + self._sum / self.count
        # Rounding must not take the mean outside the values, as it could for a mean of 0.
        return min(max(mean, self._least), self._most)

    def spread(self) -> Spread | None:
        """Return the deviation, the standard error and the 95% interval of the trials so far.

        Return None if there are fewer than two trials, or if values with no bounds are all the
        same.
        """
        if self.count < 2:
            return None
        scatter = max(0.0, self._squares - self._sum**2 / self.count)
        deviation = sqrt(scatter / (self.count - 1))
        error = deviation / sqrt(self.count)
        if self._bounds:
            low, high = self._bounded_ends(scatter, *self._bounds)
            return Spread(deviation, error, low, high)
        if isclose(self._least, self._most, rel_tol=1e-9):
            return None  # A trial that was not seen could lie anywhere.
        rare = (self._most - self._least) / (self.count + 1)
        margin = _student(self.count - 1) * error + rare
        return Spread(deviation, error, self.value - margin, self.value + margin)

    def columns(self, name: str) -> Columns:
        """The mean and its spread, as the columns of a row."""
        return columns(name, self.value, self.spread())

    def _bounded_ends(self, scatter: float, floor: float, ceiling: float) -> tuple[float, float]:
        """Return the ends of the 95% interval, for values between `floor` and `ceiling`.

        `scatter` is the sum of the squared distances from the mean. The work is done on a scale
        from 0 to 1, which is the range of the beta distribution.
        """
        span = ceiling - floor
        mean = (self.value - floor) / span
        total = mean * self.count
        squares = scatter / span**2 + total * mean
        lowest = 0.0
        highest = 1.0
        if self._reach is not None:
            lowest = max(lowest, (self._least - floor) / span - self._reach)
            highest = min(highest, (self._most - floor) / span + self._reach)
        low = self._end(total, squares, lowest, TAIL)
        high = self._end(total, squares, highest, 1 - TAIL)
        return floor + span * low, floor + span * high

    def _end(self, total: float, squares: float, imagined: float, level: float) -> float:
        """One end of the interval, from the trials seen and one imagined trial.

        All values are on a scale from 0 to 1. `total` and `squares` are the sums of the values seen
        and of their squares. `imagined` is the imagined trial's value. `level` is the quantile to
        take: 0.025 for the low end, and 0.975 for the high end.
        """
        count = self.count + 1
        mean = (total + imagined) / count
        variance = ((squares + imagined**2) / count - mean**2) / (count + 1)
        if self._reach is not None:  # Then the spread is known from the sample alone.
            variance *= (_student(self.count - 1) / Z) ** 2 * (count + 1) / (count - 2)
        if variance < 1e-30 or not 0 < mean < 1:
            return mean
        weight = mean * (1 - mean) / variance - 1
        if weight <= 0:  # This is as wide as values from 0 to 1 can be.
            return round(level)
        return _beta_quantile(mean * weight, (1 - mean) * weight, level)


def share_columns(name: str, hits: int, tries: int) -> Columns:
    """The columns for trials that each say yes or no.

    `hits` of the `tries` trials said yes. The figure is their share.
    """
    share = hits / tries
    if tries < 2:
        return columns(name, share, None)
    low = 0.0
    if hits > 0:
        low = _beta_quantile(hits, tries - hits + 1, TAIL)
    high = 1.0
    if hits < tries:
        high = _beta_quantile(hits + 1, tries - hits, 1 - TAIL)
    deviation = sqrt(share * (1 - share) * tries / (tries - 1))
    return columns(name, share, Spread(deviation, deviation / sqrt(tries), low, high))


def columns(name: str, value: float, spread: Spread | None) -> Columns:
    """A figure with its spread. With no spread, all the other columns are None."""
    row: Columns = {name: value}
    if spread is None:
        return row | {f"{name}_{part}": None for part in ("se", "sd", "ci", "low", "high")}
    low = min(spread.low, value)
    high = max(spread.high, value)
    row[f"{name}_se"] = spread.error
    row[f"{name}_sd"] = spread.deviation
    row[f"{name}_ci"] = max(value - low, high - value)
    row[f"{name}_low"] = low
    row[f"{name}_high"] = high
    return row


def _add_in_turn(total: float, values: Array) -> float:
    """Add one value at a time, so that the last digit does not depend on how trials are grouped."""
    return float(np.concatenate([[total], values]).cumsum()[-1])


def _student(free: int) -> float:
    """Return Student's t for 95% and `free` degrees of freedom. It is right to within 2%."""
    return Z + 2.37 / free + 2.82 / free**2 + 2.56 / free**3 + 3 / free**4


@lru_cache(maxsize=4096)
def _beta_quantile(a: float, b: float, level: float) -> float:
    """Return the value below which the share `level` of the distribution Beta(a, b) lies.

    The density is summed over the log-odds, where it is one smooth hump.
    """
    spread = sqrt(1 / a + 1 / a**2 + 1 / b + 1 / b**2)
    steps = np.linspace(-2.5, 2.5, 401)
    log_odds = np.log(a / b) + 1.5 * spread * np.sinh(steps)  # The steps are finest at the hump.
    log_density = a * log_odds - (a + b) * np.logaddexp(0, log_odds)
    mass = np.exp(log_density - log_density.max()) * np.cosh(steps)
    below = (mass.cumsum() - mass / 2) / mass.sum()
    quantile = np.interp(level, below, log_odds)
    return float(f"{np.exp(-np.logaddexp(0, -quantile)):.6g}")
