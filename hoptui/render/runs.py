"""Sets and single runs on paper: what `show`, `recall` and `examples` print."""

from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from hoptui.analysis.formulas import value_text, written_sum
from hoptui.model import Network, Run
from hoptui.model.patterns import Array, Patterns, from_picture
from hoptui.model.rules import in_units
from hoptui.render import theme
from hoptui.render.charts import bar_rows, largest
from hoptui.render.grid import best_zoom, card
from hoptui.render.lines import Line, flow, text, wrap
from hoptui.results.of_a_run import ending_of
from hoptui.results.table import Row

MAX_CARDS = 120
MOST_WORKED = 200  # updates
NO_ENERGY = "The weights are not symmetric, so there is no energy."


def gallery(memories: Patterns, stable: Array, width: int) -> list[Line]:
    shape = memories.shape
    roomy = len(memories) * (2 * shape[1] + 2) <= 3 * width and shape[0] <= 16
    zoom = best_zoom(shape, width - 2, 32, 2 if roomy else 1)
    shown = min(len(memories), MAX_CARDS if memories.size <= 4096 else 12)
    verdicts = [
        text("stable") if held else text("unstable", theme.ALARM) for held in stable[:shown]
    ]
    cards = [
        card(memories.grids[index], zoom, text(memories.labels[index], theme.STRONG), verdict)
        for index, verdict in zip_longest(range(shown), verdicts)
    ]
    more = [text(f"And {len(memories) - shown:,} more. --json lists them all.")]
    return flow(cards, width) + (more if shown < len(memories) else [])


def filmstrip(frames: Sequence[Row], width: int, largest: float = 2) -> list[Line]:
    """Each frame with its update above and its energy below."""
    grids = [from_picture(frame["picture"]) for frame in frames]
    across = min(len(frames), 2 if grids[0].shape[1] > 16 else 6)
    zoom = best_zoom(grids[0].shape, width // across - 2, 24, largest)
    cards = [
        card(
            grid,
            zoom,
            text(f"{frame['update']:,}", theme.STRONG),
            None if frame["energy"] is None else text(f"E {frame['energy']:z,.1f}"),
        )
        for frame, grid in zip(frames, grids, strict=True)
    ]
    return flow(cards, width)


def ending_lines(record: Row, names: Sequence[str], width: int) -> list[Line]:
    energy = f"Energy {record['energy']:z,.2f}." if record["energy"] is not None else NO_ENERGY
    lines = wrap(f"{ending_of(record)} {energy}", width, theme.STRONG)
    if names:
        overlaps = np.array(record["overlaps"])
        most = "" if len(names) <= 10 else f", the largest 10 of {len(names):,}"
        lines += [[], text(f"Final overlap{most}:")]
        nearest = int(abs(overlaps).argmax())
        lines += bar_rows(names, overlaps, largest(overlaps, 10), min(width, 60), nearest)
    return lines


def worked_run(network: Network, run: Run, width: int) -> list[Line]:
    """Each update's sum, and the state after it."""
    lines = []
    for position in range(0, min(run.updates, MOST_WORKED), run.stride):
        before, after = run.spins_at(position), run.spins_at(position + run.stride)
        values = in_units(after, network.units)
        cells = range(run.size) if run.stride > 1 else [run.update_at(position + 1).cell]
        for cell in cells:
            value = value_text(int(values[cell]), network.units)
            did = "stays" if before[cell] == after[cell] else "becomes"
            said = f"{written_sum(network, before, cell)}, so cell {cell + 1} {did} {value}"
            said = said.replace(", so", ", and") if run.settings.temperature else said
            lines += wrap(f"{position // run.stride + 1}. {said}", width)
    if run.converged and run.updates <= MOST_WORKED:
        last = run.spins_at(run.updates)
        lines += wrap("Now no cell would change:", width)
        lines += [
            line
            for cell in range(run.size)
            for line in wrap(written_sum(network, last, cell), width)
        ]
    return lines
