"""Draws the map, which is a flat slice through the states.

Its corners are two memories and their inverses. The colour of a place is its basin: where a run
from there ends. Contour lines show the mean energy. The colours and the contours are the ground,
which is drawn once and cached. The run's trail and the corners' names go over the ground.

A `Landscape` holds the map's data: square arrays of basins and of energies, and in `slice.pair` the
indices of the two memories. `colour` says whether the terminal can show colours.
"""

from functools import lru_cache

import numpy as np
from rich.cells import cell_len
from rich.style import Style

from hoptui.analysis.landscape import Basin, Landscape
from hoptui.model import Array
from hoptui.render import theme
from hoptui.render.charts import braille, polyline
from hoptui.render.lines import Call, Glyph, Line, indent, joined, linked, text, wrap
from hoptui.render.screen.board import Board, Rect, Zone
from hoptui.workspace.view import View

CONTOURS = 6
MAP_HELP = (
    "Corners: two memories and their inverses.\nColour: where a run from there ends.\n"
    "Lines: mean energy.\n○ to ●: this run.\nClick to start."
)
TEXTURES = "ab-=o "  # for each basin, where there is no colour


def map_pane(
    board: Board, view: View, landscape: Landscape | None, rect: Rect, colour: bool
) -> None:
    """Draw the map with its legend, or say why there is none. A click on it starts a run there.

    `landscape` is None while the map is being worked out, or if there are not two memories for it.
    """
    title = linked(text("map", theme.STRONG), "map")
    if not landscape:
        words = "Mapping…" if view.pair else "The map needs two different memories."
        board.pane(rect, title, indent(wrap(words, rect.width - 2, theme.FAINT), 1))
        return
    legend = _legend(view, landscape, colour, rect.width)
    area = rect._replace(height=rect.height - len(legend))
    about = ": where a cue ends"
    if rect.width >= 80:
        about = ": colour is where a cue ends, lines are mean energy, ○ to ● is this run"
    picture = _picture(view, landscape, area.width, area.height, colour)
    board.pane(rect, title + text(about, theme.FAINT), picture + legend)

    def press(x: int, y: int) -> list[Call]:
        """Return the action that starts a run at this character, with x and y from 0 to 1."""
        return [("map start", x / (area.width - 1), y / max(1, area.height - 1))]

    board.zones.append(Zone(area, press))


def _picture(view: View, landscape: Landscape, width: int, height: int, colour: bool) -> list[Line]:
    """Draw the run's trail and the corners' names over the ground."""
    basins, ground, ground_lines = _ground(landscape, width, height, colour)
    changed_rows: dict[int, list[Glyph]] = {}  # These are copies, because the ground is cached.

    def write(x: int, y: int, words: str, style: Style) -> None:
        """Write words from column x of row y, and keep the basins' colours behind them."""
        row = changed_rows.setdefault(y, list(ground[y]))
        for place, glyph in enumerate(words[: width - x], x):
            row[place] = glyph, theme.BASINS[basins[y, place]] + style

    overlaps = view.curves.trail(landscape.slice.pair)
    across, down = landscape.slice.places(*overlaps.T)  # each from 0 to 1
    xs = (across * (width - 1)).round()
    ys = (down * (height - 1)).round()
    for y, x in np.argwhere(polyline(xs, ys, height, width)).tolist():
        write(x, y, "•", theme.TRAIL)
    labels = view.memories.labels
    first, second = (_plain(labels[index], width // 2 - 5) for index in landscape.slice.pair)
    for y, left, right in ((0, first, second), (height - 1, f"-{second}", f"-{first}")):
        write(2, y, left, theme.MAP_LABEL)
        write(width - len(right) - 2, y, right, theme.MAP_LABEL)
    write(int(xs[0]), int(ys[0]), "○", theme.TRAIL)
    write(int(xs[-1]), int(ys[-1]), "●", theme.TRAIL)
    lines = list(ground_lines)
    for y, row in changed_rows.items():
        lines[y] = joined(row)
    return lines


@lru_cache(maxsize=2)
def _ground(
    landscape: Landscape, width: int, height: int, colour: bool
) -> tuple[Array, list[list[Glyph]], list[Line]]:
    """Return the basin of each character, and the ground both as characters and as lines.

    The first part is an array of the shape (height, width). The second has a list of (character,
    style) for each row, and the third has those rows joined into lines.
    """
    side = len(landscape.basins)
    rows = np.linspace(0, side - 1, height).round().astype(int)
    cols = np.linspace(0, side - 1, width).round().astype(int)
    basins = landscape.basins[np.ix_(rows, cols)]
    dots = _contours(landscape, 4 * height, 2 * width)
    ground = []
    for y, line in enumerate(braille(dots)):
        row: list[Glyph] = []
        for x, (glyph, basin) in enumerate(zip(line, basins[y].tolist(), strict=True)):
            # Without colour, every second empty character shows the basin's texture.
            if not colour and glyph == " " and (x + y) % 2 == 0:
                glyph = TEXTURES[basin]
            row.append((glyph, theme.BASINS[basin]))
        ground.append(row)
    return basins, ground, [joined(row) for row in ground]


def _contours(landscape: Landscape, height: int, width: int) -> Array:
    """Return a grid of dots that is true where the energy passes from one band to the next.

    The grid has the shape (height, width), in braille dots. It has no dots if the network has no
    energy, or if the energy is the same everywhere.
    """
    dots = np.zeros((height, width), bool)
    if landscape.energies is None:
        return dots
    span = np.ptp(landscape.energies)
    if span == 0:
        return dots
    side = len(landscape.basins)
    energies = _stretch(side, height) @ landscape.energies @ _stretch(side, width).T
    bands = ((energies - landscape.energies.min()) / span * (CONTOURS + 0.999)).astype(int)
    dots[1:] |= bands[1:] != bands[:-1]
    dots[:, 1:] |= bands[:, 1:] != bands[:, :-1]
    return dots


def _stretch(side: int, count: int) -> Array:
    """Return the matrix that turns `side` even samples into `count`, by linear interpolation.

    Its shape is (count, side).
    """
    distances = abs(np.linspace(0, side - 1, count)[:, None] - np.arange(side))
    matrix: Array = (1 - distances).clip(0)
    return matrix


def _legend(view: View, landscape: Landscape, colour: bool, width: int) -> list[Line]:
    """Name the colours. The corners show four of them, so a narrow map leaves those four out."""
    first, second = (view.memories.labels[index][:8] for index in landscape.slice.pair)
    # At a temperature above 0 a run reaches no fixed point, and so no false memory.
    elsewhere = "no memory" if view.settings.temperature else "false memory"
    names = first, second, f"inverse {first}", f"inverse {second}", "other memory", elsewhere
    listed = [Basin.OTHER, Basin.FALSE]
    if width >= 86:
        listed = list(Basin)
    line: Line = []
    for basin in listed:
        swatch = "⠤⠤" if colour else f"[{TEXTURES[basin]}]"
        line += text(swatch, theme.BASINS[basin]) + text(f" {names[basin]} ")
    return [line]


def _plain(name: str, longest: int) -> str:
    """Shorten a name, and put "?" for each character that does not take exactly one column."""
    return "".join(glyph if cell_len(glyph) == 1 else "?" for glyph in name[:longest])
