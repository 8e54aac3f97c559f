"""How the weights are spread."""

from math import ceil

import numpy as np

from hoptui.analysis.formulas import short
from hoptui.base.progress import report_progress
from hoptui.model import Network
from hoptui.results.blocks import Block, Heat, TextTable

MOST_WEIGHTS = 2**22
BINS = 15


def histogram(network: Network) -> TextTable:
    """Off the diagonal. A large network is sampled, by whole rows."""
    couplings, size = network.pairwise(), network.size
    cells = range(0, size, ceil(size * size / MOST_WEIGHTS))
    rows = []
    for cell in cells:
        report_progress("Counting weights", cell / size)
        rows.append(np.delete(couplings.row(cell), cell))
    weights = np.concatenate(rows)
    tiny = float(abs(weights).max() or 1) / 2**30
    levels, counts = np.unique((weights / tiny).round(), return_counts=True)
    labels = [short(level * tiny) for level in levels[: BINS + 1]]
    if len(levels) > BINS:
        # Whole-number weights come in steps, and each bin must span as many steps as the next.
        step = np.diff(levels).min() * tiny if couplings.exact else np.ptp(weights) / 1e6
        width = step * ceil((np.ptp(weights) / step + 1) / BINS)
        edges = weights.min() - step / 2 + width * np.arange(BINS + 1)
        counts = np.trim_zeros(np.histogram(weights, edges)[0], "b")
        labels = [f"{edge + width / 2:z.3g}" for edge in edges[: len(counts)]]
    which = f"{len(weights):,} weights off the diagonal"
    title = f"All {which}" if len(cells) == size else f"A sample of {which}"
    title += f": mean {weights.mean():z.3g}, deviation {weights.std():.3g}"
    body = [[label, f"{count:,}"] for label, count in zip(labels, counts, strict=True)]
    heads = ["weight", "count"]
    return TextTable(title, heads, body, (counts / counts.sum()).tolist())


def describe_weights(network: Network) -> list[Block]:
    side = min(network.size, 400)
    edges = np.arange(side) * network.size // side
    cells, title = (edges + 1).tolist(), "The weights" + ", averaged down" * (side < network.size)
    values = network.pairwise().mean_weights(edges)
    return [
        Heat(title, cells, cells, values, ("from cell", "into cell"), signed=True),
        histogram(network),
    ]
