"""The map: basins in colour, energy as contours, and the run as a trail."""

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
    "Corners: two memories and their inverses.\nColour: where cues from there end.\n"
    "Lines: mean energy.\n○ to ●: this run.\nClick to start."
)
TEXTURES = "ab-=o "  # for each basin, where there is no colour


def map_pane(board: Board, view: View, found: Landscape | None, rect: Rect, colour: bool) -> None:
    title = linked(text("map", theme.STRONG), "map")
    if not found:
        words = "Mapping…" if view.pair else "The map needs two different memories."
        board.pane(rect, title, indent(wrap(words, rect.width - 2, theme.FAINT), 1))
        return
    legend = _legend(view, found, colour, rect.width)
    area = rect._replace(height=rect.height - len(legend))
    about = (
        ": where a cue ends"
        if rect.width < 80
        else ": colour is where a cue ends, lines are mean energy, ○ to ● is this run"
    )
    lines = [*_picture(view, found, area.width, area.height, colour), *legend]
    board.pane(rect, title + text(about, theme.FAINT), lines)

    def press(x: int, y: int) -> list[Call]:
        return [("map start", x / (area.width - 1), y / max(1, area.height - 1))]

    board.zones.append(Zone(area, press))


def _picture(view: View, found: Landscape, width: int, height: int, colour: bool) -> list[Line]:
    basins, ground, lines = _ground(found, width, height, colour)
    rows: dict[int, list[Glyph]] = {}

    def write(x: int, y: int, words: str, style: Style) -> None:
        row = rows.setdefault(y, list(ground[y]))
        for place, glyph in enumerate(words[: width - x], x):
            row[place] = glyph, theme.BASINS[basins[y, place]] + style

    overlaps = view.curves.trail(found.slice.pair)
    xs, ys = found.slice.places(*overlaps.T)
    xs, ys = (xs * (width - 1)).round(), (ys * (height - 1)).round()
    for y, x in np.argwhere(polyline(xs, ys, height, width)).tolist():
        write(x, y, "•", theme.TRAIL)
    a, b = (_plain(view.memories.labels[index], width // 2 - 5) for index in found.slice.pair)
    for words, right, y in (
        (a, 0, 0),
        (b, 1, 0),
        (f"-{b}", 0, height - 1),
        (f"-{a}", 1, height - 1),
    ):
        write(right * (width - len(words) - 4) + 2, y, words, theme.MAP_LABEL)
    write(int(xs[0]), int(ys[0]), "○", theme.TRAIL)
    write(int(xs[-1]), int(ys[-1]), "●", theme.TRAIL)
    return [joined(rows[y]) if y in rows else lines[y] for y in range(height)]


@lru_cache(maxsize=2)
def _ground(
    found: Landscape, width: int, height: int, colour: bool
) -> tuple[Array, list[list[Glyph]], list[Line]]:
    side = len(found.basins)
    picks = [np.linspace(0, side - 1, count).round().astype(int) for count in (height, width)]
    basins = found.basins[np.ix_(*picks)]
    dots = np.zeros((4 * height, 2 * width), bool)
    if found.energies is not None and (span := np.ptp(found.energies)):
        heights = _stretch(side, 4 * height) @ found.energies @ _stretch(side, 2 * width).T
        bands = ((heights - found.energies.min()) / span * (CONTOURS + 0.999)).astype(int)
        dots[1:] |= bands[1:] != bands[:-1]
        dots[:, 1:] |= bands[:, 1:] != bands[:, :-1]
    ground: list[list[Glyph]] = [
        [
            (
                glyph if colour or glyph != " " or (x + y) % 2 else TEXTURES[basin],
                theme.BASINS[basin],
            )
            for x, (glyph, basin) in enumerate(zip(line, basins[y].tolist(), strict=True))
        ]
        for y, line in enumerate(braille(dots))
    ]
    return basins, ground, list(map(joined, ground))


def _stretch(side: int, count: int) -> Array:
    """Weights that take `side` even samples to `count`, along straight lines."""
    weights: Array = (1 - abs(np.linspace(0, side - 1, count)[:, None] - np.arange(side))).clip(0)
    return weights


def _legend(view: View, found: Landscape, colour: bool, width: int) -> list[Line]:
    """The corners name their own colours, so those are listed only where there is room."""
    a, b = (view.memories.labels[index][:8] for index in found.slice.pair)
    false = "no memory" if view.settings.temperature else "false memory"
    names = a, b, f"inverse {a}", f"inverse {b}", "other memory", false
    line: Line = []
    for basin in Basin if width >= 86 else (Basin.OTHER, Basin.FALSE):
        swatch = "⠤⠤" if colour else f"[{TEXTURES[basin]}]"
        line += text(swatch, theme.BASINS[basin]) + text(f" {names[basin]} ")
    return [line]


def _plain(name: str, longest: int) -> str:
    """The map is written a column at a time, so wide characters are left out."""
    return "".join(glyph if cell_len(glyph) == 1 else "?" for glyph in name[:longest])
