"""What the experiments are set beside: the theory, and the report's own figures."""

from math import exp, lgamma, log, tanh

from hoptui.model import Settings

# Mahiar Hamedi, "Memories based on the Hopfield model", Chalmers: N = 100, from p = 1.
REPORT_UNSTABLE = (0, 0, 0, 0, 0, 30, 35, 35, 60, 65, 65, 75, 75, 75, 95, 100, 100)
REPORT_ROBUSTNESS = (50, 40, 30, 30, 20, 10, 0)
SLIGHT_CROSSTALK = 0.04  # as at a load of 0.04


def report_share(percents: tuple[int, ...], p: int) -> float | None:
    return percents[p - 1] / 100 if p <= len(percents) else None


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


def thermal_overlap(settings: Settings, temperature: float, crosstalk: float) -> float | None:
    """The overlap that a large network keeps with a memory that the others hardly disturb.

    `crosstalk` is the sum of the squares of the others' overlaps with it, or of what to expect.
    """
    rule, usual = settings.rule, Settings(settings.rule)
    if settings.network != usual.network:
        return None
    if rule == "exponential" and not crosstalk:  # each cell's field is 1, whatever the rest do
        return tanh(1 / temperature) if temperature else 1.0
    if crosstalk <= (SLIGHT_CROSSTALK if rule == "hebb" else 0):
        return mean_field_overlap(temperature)
    return None


def mean_field_overlap(temperature: float) -> float:
    """The largest m with m = tanh(m/T), by bisection."""
    if not 0 < temperature < 1:
        return float(temperature == 0)
    low, high = 0.0, 1.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if tanh(middle / temperature) > middle else (low, middle)
    return low
