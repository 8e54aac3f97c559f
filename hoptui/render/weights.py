"""Three looks at what was learnt: the matrix, one cell's couplings, and the memories' overlaps."""

from itertools import product

import numpy as np
from rich.style import Style

from hoptui.model import Array, Network, Shape
from hoptui.render import theme
from hoptui.render.lines import (
    Glyph,
    Line,
    beside,
    box,
    clip,
    fit,
    joined,
    text,
    width_of,
    wrap,
)

_SIGNS: list[Glyph] = [(sign, None) for sign in "=- +#"]  # the five levels, with no colour
_HALVES: list[Glyph] = [
    ("█" if top == bottom else "▀", Style(color=top, bgcolor=bottom))
    for top, bottom in product(theme.HEAT, repeat=2)
]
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
    shape = network.shape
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


def overlaps(network: Network, corner: Shape, width: int, height: int, _: bool) -> list[Line]:
    """The part of the table that fits, from a corner of it."""
    memories = network.memories
    cols = range(len(memories))[corner[1] :][: (width - 8) // 7]
    names = [text(label, theme.STRONG) for label in memories.labels]
    lines = [fit([], 8) + [part for col in cols for part in fit(clip(names[col], 5), 7, "right")]]
    for row in range(len(memories))[corner[0] :][: height - 4]:
        lines.append(fit(names[row], 8))
        for col, value in zip(cols, network.overlaps(memories[row])[cols], strict=True):
            style = theme.ALARM if abs(value) >= 0.5 and row != col else None
            lines[-1] = lines[-1] + text(("·" if row == col else f"{value:+z.2f}").rjust(7), style)
    about = "Overlaps between memories. Large ones, of either sign, make crosstalk. Arrows scroll."
    return [*lines, [], *wrap(about, width, theme.FAINT)]


def _figure(
    values: Array, zoom: int, title: str, about: str, colour: bool, cursor: tuple[int, int] | None
) -> list[Line]:
    """A heat map in five levels, beside its legend."""
    # A few strong weights must not wash out the rest.
    peak = float(np.quantile(abs(values), 0.95)) or float(abs(values).max()) or 1.0
    levels = 2 + (np.sign(values) * np.digitize(abs(values), [0.2 * peak, 0.6 * peak])).astype(int)
    zoom -= zoom % 2 if zoom > 1 and colour else 0
    pixels = levels.repeat(zoom, axis=0).repeat(zoom, axis=1)
    if colour:  # two pixels to a character
        pixels = np.pad(pixels, ((0, len(pixels) % 2), (0, 0)), constant_values=2)
        codes = 5 * pixels[::2] + pixels[1::2]
    else:
        codes = pixels.repeat(2, axis=1)
    glyphs = _HALVES if colour else _SIGNS
    rows = [[glyphs[code] for code in row] for row in codes.tolist()]
    if cursor:
        scale = zoom * (1 if colour else 2)
        for y in range(cursor[0] * scale // 2, -(-(cursor[0] + 1) * scale // 2)):
            rows[y][cursor[1] * scale : (cursor[1] + 1) * scale] = [("▓", theme.MARK)] * scale
    body = [joined(row) for row in rows]
    words = (
        f"below {-0.6 * peak:+.2g}",
        "negative",
        f"within ±{0.2 * peak:.2g}",
        "positive",
        f"above {0.6 * peak:+.2g}",
    )
    swatches = glyphs[::6] if colour else glyphs
    legend = [
        joined([each] * 2) + text(f" {word}") for each, word in zip(swatches, words, strict=True)
    ]
    picture = box(body, max(width_of(body[0]), min(len(title), 18)), text(title, theme.STRONG))
    notes = [[], *legend[::-1], [], *wrap(about, LEGEND_WIDTH, theme.FAINT)]
    return beside([picture, [fit(line, LEGEND_WIDTH) for line in notes]], 2)
