"""Three looks at what was learnt: the matrix, one cell's couplings, and the memories' overlaps."""

from itertools import groupby

import numpy as np
from rich.style import Style

from hoptui.model.network import Network
from hoptui.model.patterns import Array
from hoptui.render import theme
from hoptui.render.lines import Line, beside, box, clip, fit, table, text, width_of, wrap

_SIGNS = "=- +#"  # the five levels, where there is no colour
_PAIRS = [[Style(color=top, bgcolor=bottom) for bottom in theme.HEAT] for top in theme.HEAT]
LEGEND_WIDTH = 30


def matrix(network: Network, width: int, height: int, colour: bool) -> list[Line]:
    size = network.size
    room = min(width - LEGEND_WIDTH - 4, (height - 2) * 2) // (1 if colour else 2)
    edges = np.arange(min(size, room)) * size // min(size, room)
    weights = network.pairwise().mean_weights(edges)
    about = f"The {size:,} by {size:,} matrix, with the cells numbered row by row."
    if len(edges) < size:
        about += f" It is averaged down to {len(edges)} by {len(edges)}."
    return _figure(weights, room // len(edges), "weights", about, colour, None)


def couplings(network: Network, cell: int, width: int, height: int, colour: bool) -> list[Line]:
    shape = network.memories.shape
    weights = network.pairwise().row(cell).reshape(shape)
    row, column = divmod(cell, shape[1])
    tall, wide = (
        (height - 2) * 2 // (1 if colour else 2),
        (width - LEGEND_WIDTH - 4) // (1 if colour else 2),
    )
    step = max(-(-shape[0] // tall), -(-shape[1] // wide))
    shown = weights[row % step :: step, column % step :: step]
    zoom = min(tall // shown.shape[0], wide // shown.shape[1])
    about = (
        "Its weight to every other cell. It wants to match the positive ones, and oppose the rest."
    )
    about += f" One cell in {step**2:,} is shown." if step > 1 else ""
    title = f"row {row + 1}, column {column + 1}"
    return _figure(shown, zoom, title, about, colour, (row // step, column // step))


def overlaps(network: Network, corner: tuple[int, int], width: int, height: int) -> list[Line]:
    """The part of the table that fits, from a corner of it."""
    memories = network.memories
    rows = range(len(memories))[corner[0] :][: height - 4]
    cols = range(len(memories))[corner[1] :][: (width - 8) // 7]
    values = np.array([memories.dots(memories.cells[col])[rows] for col in cols]).T / network.size

    def short(index: int, length: int) -> str:
        return "".join(part.text for part in clip(text(memories.labels[index]), length))

    lines = table(
        ["", *(short(col, 5) for col in cols)],
        [
            [
                memories.labels[row],
                *(
                    "·" if row == col else f"{value:+z.2f}"
                    for col, value in zip(cols, line, strict=True)
                ),
            ]
            for row, line in zip(rows, values, strict=True)
        ],
        names=8,
    )
    for line in lines[1:]:
        line[3:] = [
            part._replace(style=theme.ALARM) if _is_large(part.text) else part for part in line[3:]
        ]
    about = "Overlaps between memories. Large ones, of either sign, make crosstalk."
    if len(rows) * len(cols) < len(memories) ** 2:
        about += " The arrows scroll."
    return [*lines, [], *wrap(about, width, theme.FAINT)]


def _is_large(figure: str) -> bool:
    return figure[:1] in ("+", "-") and figure[1:] >= "0.50"


def _figure(
    values: Array, zoom: int, title: str, about: str, colour: bool, cursor: tuple[int, int] | None
) -> list[Line]:
    """A heat map in five levels, beside its legend."""
    # A few strong weights must not wash out the rest.
    peak = float(np.quantile(abs(values), 0.95)) or float(abs(values).max()) or 1.0
    levels = 2 + (np.sign(values) * np.digitize(abs(values), [0.2 * peak, 0.6 * peak])).astype(int)
    zoom -= zoom % 2 if zoom > 1 and colour else 0
    pixels = levels.repeat(zoom, axis=0).repeat(zoom, axis=1)
    rows: list[list[tuple[str, Style | None]]]
    if colour:
        pixels = np.pad(pixels, ((0, len(pixels) % 2), (0, 0)), constant_values=2)
        pairs = zip(pixels[::2].tolist(), pixels[1::2].tolist(), strict=True)
        rows = [
            [("█" if a == b else "▀", _PAIRS[a][b]) for a, b in zip(*pair, strict=True)]
            for pair in pairs
        ]
    else:
        rows = [
            [(_SIGNS[level], None) for level in row] for row in pixels.repeat(2, axis=1).tolist()
        ]
    if cursor:
        scale = zoom * (1 if colour else 2)
        for y in range(cursor[0] * scale // 2, -(-(cursor[0] + 1) * scale // 2)):
            rows[y][cursor[1] * scale : (cursor[1] + 1) * scale] = [("▓", theme.MARK)] * scale
    body = [
        [text(glyph * len(list(run)), style)[0] for (glyph, style), run in groupby(row)]
        for row in rows
    ]
    words = (
        f"below {-0.6 * peak:+.2g}",
        "negative",
        f"within ±{0.2 * peak:.2g}",
        "positive",
        f"above {0.6 * peak:+.2g}",
    )
    legend = [
        (text("██", _PAIRS[level][level]) if colour else text(_SIGNS[level] * 2))
        + text(f" {words[level]}")
        for level in reversed(range(5))
    ]
    picture = box(body, max(width_of(body[0]), min(len(title), 18)), text(title, theme.STRONG))
    notes = [[], *legend, [], *wrap(about, LEGEND_WIDTH, theme.FAINT)]
    return beside([picture, [fit(line, LEGEND_WIDTH) for line in notes]], 2)
