"""The formulas in force, and one update's sum, as a student would write them."""

import numpy as np

from hoptui.model.couplings.base import Pairwise
from hoptui.model.network import Network
from hoptui.model.patterns import Array
from hoptui.model.rules import in_units

MOST_TERMS = 16


def formulas(network: Network) -> list[str]:
    """For the weights, the field and the energy."""
    settings, v = network.settings, "v" if network.units == "binary" else "s"
    weights = settings.traits.formula
    if settings.unscaled:
        weights = weights.replace("(1/N) ", "")
    threshold = network.thresholds.any()
    cost = f" + Σ θ_i {v}_i" if threshold else ""
    if not isinstance(network.plain, Pairwise):
        energy = weights + cost
        if settings.applies("degree"):
            energy += f", where n = {settings.degree}"
        return [energy]
    if settings.applies("keep_diagonal") and not settings.keep_diagonal:
        weights += ", w_ii = 0"
    if settings.cut:
        weights += f", {settings.cut:.0%} cut"
    field = f"h_i = Σ w_ij {v}_j" + (" - θ_i" if threshold else "")
    energy = f"E = -½ Σ w_ij {v}_i {v}_j{cost}"
    return [weights, field, energy if network.symmetric else "no energy, since w_ij ≠ w_ji"]


def written_sum(network: Network, state: Array, cell: int) -> str:
    """Such as 'h2 = 1·1 + (-2)·0 - 0.5 = 0.5'. Empty where that would be too long to follow."""
    if network.size > MOST_TERMS or not isinstance(network.plain, Pairwise):
        return ""
    weights, values = network.plain.row(cell), in_units(state, network.units)
    cells = [j for j in range(network.size) if j != cell or weights[j]]
    terms = " + ".join(f"{_factor(weights[j])}·{_factor(values[j])}" for j in cells)
    if threshold := network.thresholds[cell]:
        terms += f" - {_factor(threshold)}"
    return f"h{cell + 1} = {terms} = {short(network.fields(state)[cell])}"


def value_text(value: int, units: str) -> str:
    return str(value) if units == "binary" else f"{value:+d}"


def short(number: float) -> str:
    return f"{number + 0.0:.4g}"


def _factor(number: float | np.floating) -> str:
    return f"({short(float(number))})" if number < 0 else short(float(number))
