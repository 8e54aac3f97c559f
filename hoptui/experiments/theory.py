"""What the experiments are set beside: the theory, and the report's own figures."""

from collections.abc import Sequence
from functools import cache
from math import exp, lgamma, log, tanh

import numpy as np

from hoptui.experiments.report import Series
from hoptui.experiments.trials import Point
from hoptui.model import DEFAULTS, Patterns

# Mahiar Hamedi, "Memories based on the Hopfield model", Chalmers: N = 100, from p = 1.
REPORT = {
    "report_unstable": (0, 0, 0, 0, 0, 30, 35, 35, 60, 65, 65, 75, 75, 75, 95, 100, 100),
    "report_robustness": (50, 40, 30, 30, 20, 10, 0),
}
SLIGHT_CROSSTALK = 0.04  # as at a load of 0.04


def bit_error(size: int, p: int, keep_diagonal: bool = False, tie: str = "up") -> float:
    """The chance that one Hebb update breaks a cell of an unbiased random memory.

    The crosstalk is a sum of (N - 1)(p - 1) coin tosses, so this is a binomial tail. Ties that
    go up break half the cells, and ties that are kept break none.
    """
    tosses = (size - 1) * (p - 1)
    signal = size - 1 + p * keep_diagonal
    bar = (tosses - signal) / 2  # fewer heads than this, and the crosstalk wins
    if bar < 0:
        return 0.0
    heads = int(bar)
    term = exp(
        lgamma(tosses + 1) - lgamma(heads + 1) - lgamma(tosses - heads + 1) - tosses * log(2)
    )
    total = term
    if heads == bar:
        total = term / 2 if tie == "up" else 0.0
    while heads and term > 1e-12 * total:
        term *= heads / (tosses - heads + 1)
        total, heads = total + term, heads - 1
    return total


def is_plain(point: Point, given: Patterns | None, *but: str) -> bool:
    """Whether these are unbiased random memories under Hebb, changed in no other settings."""
    changed = {n for n, v in point.settings.network.items() if v != DEFAULTS.network.get(n)}
    return given is None and point.density == 0.5 and changed <= set(but)


def columns(
    point: Point, given: Patterns | None, measures: Sequence[str]
) -> dict[str, float | None]:
    """The theory for each measure that has one, which is None where it does not apply."""
    found: dict[str, float | None] = {}
    if "bit_error" in measures:
        found["bit_error_theory"] = None
        if is_plain(point, given, "keep_diagonal", "unscaled"):
            size, settings = point.size, point.settings
            found["bit_error_theory"] = bit_error(
                size, point.p, settings.keep_diagonal, settings.tie
            )
    for name in ("overlap", "abs_overlap"):
        if name in measures:
            applies = point.settings.temperature and not point.noise
            found[f"{name}_theory"] = overlap(point, given) if applies else None
    return found


def overlap(point: Point, given: Patterns | None) -> float | None:
    """The overlap that a large, warm network keeps with a memory that the others hardly disturb."""
    settings, size = point.settings, point.size
    if settings.network != DEFAULTS.changed(rule=settings.rule).network:
        return None
    # The sum of the squares of the others' overlaps with it, or of what to expect.
    crosstalk = (point.p - 1) * (1 / size + (2 * point.density - 1) ** 4)
    if given:
        others = given.dots(given.cells[0])[1 : point.p] / size
        crosstalk = max(float((others**2).sum()), len(others) / size)
    if settings.rule == "exponential" and not crosstalk:  # each field is 1, whatever the rest
        return tanh(1 / settings.temperature) if settings.temperature else 1.0
    like_hebb = settings.rule in ("hebb", "projection", "perceptron", "storkey")
    if like_hebb and crosstalk <= (SLIGHT_CROSSTALK if settings.rule == "hebb" else 0):
        return mean_field_overlap(settings.temperature)
    return None


@cache
def edge_of_recall() -> Series:
    """The largest load with a recall state, by Amit, Gutfreund and Sompolinsky (replica-symmetric).

    For each ratio y of signal to noise, solve m = <tanh(m (1 + z/y) / T)> over a normal z. That
    fixes q = <tanh²>, and the load (m/y)² (1 - (1 - q)/T)² / q. The edge is the most over y.
    """
    heats = np.array([0.02, *np.arange(1, 20) / 20], np.float32)[:, None, None]
    ratios = np.geomspace(1, 4, 24, dtype=np.float32)[:, None]
    z = np.linspace(-5, 5, 801, dtype=np.float32)
    chances = np.exp(-(z**2) / 2) / np.exp(-(z**2) / 2).sum()
    slopes, m = (1 + z / ratios) / heats, np.ones((len(heats), len(ratios), 1), np.float32)
    for _ in range(12):  # Newton's method, from above
        values = np.tanh(m * slopes)
        excess, slope = values @ chances - m[..., 0], ((1 - values**2) * slopes) @ chances - 1
        m = (m - (excess / slope)[..., None]).clip(1e-4, 1)
    q = np.tanh(m * slopes) ** 2 @ chances
    loads = (m[..., 0] / ratios[:, 0]) ** 2 * (1 - (1 - q) / heats[:, 0]).clip(0) ** 2 / q
    edge = np.where(m[..., 0] > 0.01, loads, 0).max(axis=1)
    return Series(
        "the edge of recall, in theory", [*edge.tolist(), 0], [0, *heats.ravel()[1:].tolist(), 1]
    )


def mean_field_overlap(temperature: float) -> float:
    """The largest m with m = tanh(m/T), by bisection."""
    if not 0 < temperature < 1:
        return float(temperature == 0)
    low, high = 0.0, 1.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if tanh(middle / temperature) > middle else (low, middle)
    return low
