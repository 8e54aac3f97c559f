"""Three looks at what was learnt: the matrix, one cell's couplings, and the memories' overlaps."""

from collections.abc import Callable
from itertools import product

import numpy as np
from rich.style import Style

from hoptui.analysis.formulas import short
from hoptui.base.errors import HoptuiError
from hoptui.model import Array, Network, Shape
from hoptui.model.patterns import as_grid
from hoptui.render import theme
from hoptui.render.lines import (
    Call,
    Glyph,
    Line,
    beside,
    box,
    clip,
    fit,
    joined,
    linked,
    text,
    width_of,
    wrap,
)
from hoptui.workspace.story import cell_name

_SIGNS: list[Glyph] = [(sign, None) for sign in "=- +#"]  # the five levels, with no colour
_HALVES: list[Glyph] = [
    ("█" if top == bottom else "▀", Style(color=top, bgcolor=bottom))
    for top, bottom in product(theme.HEAT, repeat=2)
]
_LOOKS = theme.FAINT, theme.POSITIVE, theme.NEGATIVE  # by sign
LEGEND_WIDTH = 30


def matrix(network: Network, cursor: Shape, width: int, height: int, colour: bool) -> list[Line]:
    """As numbers where they fit, and always with the value under the cursor."""
    row, column = cursor
    weight = short(network.pairwise().row(row)[column])
    said = text(f"w({row + 1},{column + 1}) = {weight}", theme.KEY)
    said += text(f"  from cell {column + 1} into cell {row + 1}, whose threshold θ is ")
    said += text(short(network.thresholds[row]))
    lines = _numbers(network, cursor, width) if network.size + 2 <= height else []
    return [clip(said, width), *(lines or heat_map(network, cursor, width, height - 1, colour))]


def heat_map(
    network: Network, cursor: Shape | None, width: int, height: int, colour: bool
) -> list[Line]:
    size, width = network.size, width - LEGEND_WIDTH - 4
    side = min(size, min(width, (height - 2) * 2) // (1 if colour else 2))
    edges = np.arange(side) * size // side
    weights = network.pairwise().mean_weights(edges)
    about = f"The {size:,} by {size:,} matrix, with the cells numbered row by row."
    if side < size:
        about += f" It is averaged down to {side} by {side}."
    if cursor:
        row, column = (np.searchsorted(edges, cursor, "right") - 1).tolist()
        cursor = row, column

    def click(row: int, column: int) -> Call:
        return "weight", int(edges[row]), int(edges[column])

    picture = heat(weights, cursor, (width, height - 2), colour, click)
    return _figure(picture, weights, "weights", about, colour)


def _numbers(network: Network, cursor: Shape, width: int) -> list[Line]:
    """Hebb's weights are whole numbers over N, and are written so where decimals do not fit."""
    size, couplings = network.size, network.pairwise()
    forms = [("", network.weights, 4), ("", network.weights, 2)]
    if couplings.exact and couplings.scale == size:
        forms[1] = f"1/{size} ×", couplings.matrix(), 6
    for factor, values, digits in forms:
        words = [[f"{value:z.{digits}g}" for value in row] for row in values.tolist()]
        across = max(len(word) for row in words for word in [*row, str(size)]) + 1
        if across * size + 15 > width:
            continue
        across = min(across + 2, (width - 15) // size)
        heads = "".join(f"{column + 1:>{across}}" for column in range(size))
        lines = [text(f"{factor:7}", theme.STRONG) + text(f"{heads}{'θ':>8}", theme.FAINT)]
        for i, row in enumerate(words):
            line = text(f"{i + 1:>6} ", theme.FAINT)
            for j, word in enumerate(row):
                look = theme.CHOSEN if (i, j) == cursor else _LOOKS[int(np.sign(values[i, j]))]
                line += text(word.rjust(across), theme.clickable("weight", i, j, style=look))
            lines.append(line + text(f"{network.thresholds[i]:z.3g}".rjust(8)))
        return lines
    return []


def couplings(network: Network, cell: int, width: int, height: int, colour: bool) -> list[Line]:
    weights = as_grid(network.pairwise().row(cell), network.shape)
    cursor, room = divmod(cell, weights.shape[1]), width - LEGEND_WIDTH - 4
    picture = heat(weights, cursor, (room, height - 2), colour, point)
    about = "Its weight to each other cell. It wants to match the positive, and oppose the rest."
    return _figure(picture, weights, cell_name(cell, network.shape), about, colour)


def overlaps(network: Network, corner: Shape, width: int, height: int, _: bool) -> list[Line]:
    """The part of the table that fits, from a corner of it."""
    if not (memories := network.memories):
        raise HoptuiError("There are no memories to compare.")
    cols = range(len(memories))[corner[1] :][: (width - 8) // 7]
    names = [text(label, theme.STRONG) for label in memories.labels]
    lines = [fit([], 8) + [part for col in cols for part in fit(clip(names[col], 5), 7, "right")]]
    for row in range(len(memories))[corner[0] :][: height - 4]:
        lines.append(fit(names[row], 8))
        for col, value in zip(cols, network.overlaps(memories[row])[cols], strict=True):
            style = theme.ALARM if abs(value) >= 0.5 and row != col else None
            lines[-1] = lines[-1] + text(("·" if row == col else f"{value:+z.2f}").rjust(7), style)
    for place, name in enumerate(memories.names[corner[0] :][: len(lines) - 1], 1):
        lines[place] = linked(lines[place], "start at", name)
    about = "Overlaps between memories. Large ones, of either sign, make crosstalk. Arrows scroll."
    return [*lines, [], *wrap(about, width, theme.FAINT)]


def point(row: int, column: int) -> Call:
    return "point", row, column


def heat(
    values: Array, cursor: Shape | None, room: Shape, colour: bool, click: Callable[..., Call]
) -> list[Line]:
    """In five levels, as large as fits. A grid that is too large is sampled, through the cursor."""
    width, height = room
    (row, column), peak = cursor or (0, 0), _peak(values)
    tall, wide = (2 * height, width) if colour else (height, width // 2)
    step = max(-(-values.shape[0] // max(1, tall)), -(-values.shape[1] // max(1, wide)))
    shown = values[row % step :: step, column % step :: step]
    zoom = max(1, min(tall // shown.shape[0], wide // shown.shape[1]))
    zoom -= zoom % 2 if zoom > 1 and colour else 0
    levels = 2 + (np.sign(shown) * np.digitize(abs(shown), [0.2 * peak, 0.6 * peak])).astype(int)
    pixels = levels.repeat(zoom, axis=0).repeat(zoom, axis=1)
    if colour:  # two pixels to a character
        pixels = np.pad(pixels, ((0, len(pixels) % 2), (0, 0)), constant_values=2)
        codes = 5 * pixels[::2] + pixels[1::2]
    else:
        codes = pixels.repeat(2, axis=1)
    glyphs = _HALVES if colour else _SIGNS
    rows = [[glyphs[code] for code in line] for line in codes.tolist()]
    if not cursor:
        return [joined(line) for line in rows]
    scale = zoom * (1 if colour else 2)
    for y in range(row // step * scale // 2, -(-(row // step + 1) * scale // 2)):
        rows[y][column // step * scale : (column // step + 1) * scale] = [("▓", theme.MARK)] * scale
    for y, line in enumerate(rows):
        down = min(2 * y // scale, len(shown) - 1) * step + row % step
        for x, (glyph, style) in enumerate(line):
            call = click(down, x // scale * step + column % step)
            line[x] = glyph, theme.clickable(*call, style=style)
    return [joined(line) for line in rows]


def swatch(level: int, colour: bool) -> Line:
    return joined([_HALVES[6 * level] if colour else _SIGNS[level]] * 2)


def _peak(values: Array) -> float:
    """A few strong weights must not wash out the rest."""
    return float(np.quantile(abs(values), 0.95)) or float(abs(values).max()) or 1.0


def _figure(picture: list[Line], values: Array, title: str, about: str, colour: bool) -> list[Line]:
    """A heat map beside its legend."""
    peak = _peak(values)
    words = f"below {-0.6 * peak:+.2g}", "negative", f"within ±{0.2 * peak:.2g}", "positive"
    labels = enumerate([*words, f"above {0.6 * peak:+.2g}"])
    legend = [swatch(level, colour) + text(f" {label}") for level, label in labels]
    framed = box(picture, max(width_of(picture[0]), min(len(title), 18)), text(title, theme.STRONG))
    notes = [[], *legend[::-1], [], *wrap(about, LEGEND_WIDTH, theme.FAINT)]
    return beside([framed, [fit(line, LEGEND_WIDTH) for line in notes]], 2)
