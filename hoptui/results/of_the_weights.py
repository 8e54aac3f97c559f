"""A network's weights as blocks: a heat map of the matrix, and a histogram of the values."""

from math import ceil

import numpy as np

from hoptui.analysis.formulas import short
from hoptui.base.progress import report_progress
from hoptui.model import Array, Network
from hoptui.results.blocks import Block, Heat, TextTable

MOST_WEIGHTS = 2**22  # that a histogram counts
BINS = 15
LONGEST_SIDE = 400  # of the heat map, in squares


def histogram(network: Network) -> TextTable:
    """Count the weights off the diagonal, by value. A large matrix is sampled, by whole rows."""
    couplings = network.pairwise()
    size = network.size
    row_step = ceil(size * size / MOST_WEIGHTS)
    cells = range(0, size, row_step)
    rows = []
    for cell in cells:
        report_progress("Counting weights", cell / size)
        rows.append(np.delete(couplings.row(cell), cell))
    weights = np.concatenate(rows)
    labels, counts = _bins(weights, couplings.exact)

    amount = "All" if len(cells) == size else "A sample of"
    title = f"{amount} {len(weights):,} weights off the diagonal"
    title += f": mean {weights.mean():z.3g}, deviation {weights.std():.3g}"
    body = [[label, f"{count:,}"] for label, count in zip(labels, counts, strict=True)]
    shares = (counts / counts.sum()).tolist()
    return TextTable(title, ["weight", "count"], body, shares)


def _bins(weights: Array, come_in_steps: bool) -> tuple[list[str], Array]:
    """Return the label and the count of each bin. If the values are few, each has its own bin.

    `weights` is a flat array. `come_in_steps` says that they are whole multiples of one number.
    """
    largest = float(abs(weights).max())
    if largest == 0:
        largest = 1.0
    tiny = largest / 2**30  # Weights that differ by less than this count as one value.
    levels, counts = np.unique((weights / tiny).round(), return_counts=True)
    if len(levels) <= BINS:
        return [short(level * tiny) for level in levels], counts

    # Whole-number weights come in steps, and each bin must span as many steps as the next.
    span = np.ptp(weights)
    step = span / 1e6
    if come_in_steps:
        step = np.diff(levels).min() * tiny
    width = step * ceil((span / step + 1) / BINS)
    edges = weights.min() - step / 2 + width * np.arange(BINS + 1)
    counts, _ = np.histogram(weights, edges)
    counts = np.trim_zeros(counts, "b")  # Drop the empty bins at the high end.
    labels = [f"{edge + width / 2:z.3g}" for edge in edges[: len(counts)]]
    return labels, counts


def describe_weights(network: Network) -> list[Block]:
    """Return a heat map and a histogram. For a large matrix, each square of the map is a mean."""
    side = min(network.size, LONGEST_SIDE)
    edges = np.arange(side) * network.size // side  # the first cell of each square
    cell_numbers = (edges + 1).tolist()
    title = "The weights"
    if side < network.size:
        title += ", averaged down"
    values = network.pairwise().mean_weights(edges)
    labels = ("from cell", "into cell")
    heat_map = Heat(title, cell_numbers, cell_numbers, values, labels, signed=True)
    return [heat_map, histogram(network)]
