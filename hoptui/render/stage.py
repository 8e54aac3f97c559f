"""The stage: the state, and as much of the cue, the frames and the memories as fits."""

from typing import NamedTuple

import numpy as np

from hoptui.model import Array, Shape, counted
from hoptui.render import theme
from hoptui.render.grid import MAX_ZOOM, best_zoom, card, card_size, size_at, zooms
from hoptui.render.lines import Line, beside, box, fit, indent, pad, text, width_of
from hoptui.workspace.view import FILM_FRAMES, View

MAX_MARKS = 4000
TITLED = 20  # the main pictures' frames are at least this wide inside


class Window(NamedTuple):
    """Which cells the main picture shows, and where it is on the stage."""

    zoom: float = 2
    top: int = 0
    left: int = 0
    rows: int = 0
    cols: int = 0
    x: int = 0
    y: int = 0

    def cell_at(self, x: int, y: int) -> tuple[int, int] | None:
        row, col = int((y - self.y) * 2 // self.zoom), int((x - self.x) // self.zoom)
        inside = 0 <= row < self.rows and 0 <= col < self.cols
        return (self.top + row, self.left + col) if inside else None


def stage(view: View, width: int, height: int, last: Window) -> tuple[list[Line], Window]:
    shape, tool = view.network.shape, view.nav.tool
    zoom = _main_zoom(shape, width, height, pair=tool == "run")
    window = _window(view, max(zoom, 2) if tool != "run" else zoom, width, height, last)
    now = _now(view, window)
    before, after = (
        _companions(view, window.zoom, width - width_of(now[0])) if tool == "run" else ([], [])
    )
    top = beside([*before, now, *after])
    lower = _strips(view, window.zoom, width, height - len(top))
    x, y = (width - width_of(top[0])) // 2, (height - len(top) - len(lower)) // 2
    lines = pad([*[[]] * y, *indent(top, x), *lower], width, height)
    x += sum(width_of(each[0]) for each in before)
    x += (width_of(now[0]) - size_at((window.rows, window.cols), window.zoom)[0]) // 2
    return lines, window._replace(x=x, y=y + 1)


def _main_zoom(shape: Shape, width: int, height: int, pair: bool) -> float:
    """Full blocks with the cue and a filmstrip if they fit; else the picture takes their room."""
    for zoom in zooms():  # a large window has room for the nearest memory, and all memories, too
        wide, tall = card_size(shape, zoom, TITLED)
        if pair and zoom >= 4 and 3 * wide <= width and 1.8 * tall <= height:
            return zoom
    for zoom in zooms():
        wide, tall = card_size(shape, zoom, TITLED)
        film = card_size(shape, max(zoom // 4, 1) if shape[0] <= 16 else 0.5)[1]
        if zoom >= 2 and wide * (1 + pair) <= width and tall + film <= height:
            return zoom
    return best_zoom(shape, width - 2, height - 2, MAX_ZOOM if max(shape) > 16 else 2)


def _window(view: View, zoom: float, width: int, height: int, last: Window) -> Window:
    """Under a cursor, cells stay big enough to click, and the picture pans to follow it."""
    shape = view.network.shape
    if view.nav.tool == "run":
        return Window(zoom, 0, 0, *shape)
    rows, cols = (
        min(shape[0], int(2 * (height - 2) // zoom)),
        min(shape[1], int((width - 2) // zoom)),
    )
    row, col = divmod(view.focus.cursor, shape[1])
    top = min(max(last.top, row - rows + 1), row, shape[0] - rows)
    left = min(max(last.left, col - cols + 1), col, shape[1] - cols)
    return Window(zoom, top, left, rows, cols)


def _now(view: View, window: Window) -> list[Line]:
    shape, focus = view.network.shape, view.focus
    crop = np.s_[window.top : window.top + window.rows, window.left : window.left + window.cols]
    grid = view.state.reshape(shape)[crop]
    marks = (
        _marks(view.unstable.reshape(shape)[crop], grid, "--", "++") if focus.mark_unstable else {}
    )
    caption = ""
    if view.nav.tool != "run":
        row, col = divmod(focus.cursor, shape[1])
        marks[row - window.top, col - window.left] = (
            "▓▓" if view.state[focus.cursor] > 0 else "[]" if window.zoom == 2 else "░░"
        )
        caption = f"row {row + 1}, column {col + 1}"
    elif view.last_cell is not None:
        ink = view.state[view.last_cell] > 0
        marks[divmod(view.last_cell, shape[1])] = "▓▓" if ink else "░░"
    if window.zoom < 0.5:
        caption = f"1 in {round(0.5 / window.zoom) ** 2:,}; x zooms in"
    title = text({"run": "now", "draw": "drawing", "explain": "now"}[view.nav.tool], theme.KEY)
    if grid.shape != shape:
        title += text(" (part)", theme.FAINT)
    return card(
        grid, window.zoom, title, text(caption, theme.FAINT), lit=True, marks=marks, least=TITLED
    )


def _marks(
    where: Array, grid: Array, on_ink: str, on_background: str
) -> dict[tuple[int, int], str]:
    spots = np.argwhere(where)
    return {
        (row, col): on_ink if grid[row, col] > 0 else on_background
        for row, col in spots[:: len(spots) // MAX_MARKS + 1].tolist()
    }


def _companions(view: View, zoom: float, spare: int) -> tuple[list[list[Line]], list[list[Line]]]:
    """The cue to the left of the state, and the nearest memory to its right."""
    shape = view.network.shape
    tall = card_size(shape, zoom)[1]
    small = best_zoom(shape, spare - 2, tall - 2, zoom)
    if small < min(0.5, zoom) or card_size(shape, small, TITLED)[0] > spare:
        return [], []
    recipe, title = str(view.setup.start), text("cue", theme.STRONG)
    if len(recipe) > card_size(shape, small, TITLED)[0] - 2 and ", " in recipe:
        recipe, _, damage = recipe.rpartition(", ")
        title += text(f" {damage}")
    cue = card(view.cue.reshape(shape), small, title, text(recipe), least=TITLED)
    if (nearest := view.nearest) is None:
        return [cue], []
    sign = 1 if view.overlaps[nearest] >= 0 else -1
    memory = sign * view.memories.grids[nearest]
    wrong = memory != view.state.reshape(shape)
    name = ("inverse of " if sign < 0 else "") + view.memories.labels[nearest]
    title = text("nearest ", theme.STRONG) + text(name)
    caption = text(f"{counted(int(wrong.sum()), 'cell')} wrong")
    stacked = 2 * width_of(cue[0]) > spare
    last = best_zoom(shape, spare - 2, tall - len(cue) - 2, small) if stacked else small
    if stacked and (last < 0.5 or len(cue) + card_size(shape, last)[1] > tall):
        return [cue], []
    marks = _marks(wrong, memory, "▒▒", "··") if last >= 2 else None
    target = card(memory, last, title, caption, marks=marks, least=TITLED)
    return ([cue + target], []) if stacked else ([cue], [target])


def _strips(view: View, zoom: float, width: int, height: int) -> list[Line]:
    """The filmstrip, and under it the memories. With a cursor, the memories alone."""
    shape = view.network.shape
    lines: list[Line] = []
    makers = [_film, _gallery] if view.nav.tool == "run" else [_gallery]
    for make in makers:
        room = height - len(lines)
        thumb = best_zoom(shape, width // 4 - 2, room - 2, max(zoom / 2, 0.5))
        if (
            thumb > 1
            and make is _film
            and room - card_size(shape, thumb)[1] < card_size(shape, 1)[1]
        ):
            thumb = best_zoom(shape, width, room, thumb - 1)  # leave room for the memories
        wide, tall = card_size(shape, thumb)
        legible = thumb >= 1 or tall >= (4 if make is _film and thumb == 0.5 else 7)
        if tall <= room and legible:
            lines += [fit(line, width, "centre") for line in make(view, thumb, width // wide)]
    return lines


def _film(view: View, zoom: float, slots: int) -> list[Line]:
    shape, slots = view.network.shape, min(slots, FILM_FRAMES)
    wide, tall = card_size(shape, zoom)
    cards = []
    for number, position, state in view.film[-slots:]:
        live = position == view.position
        title = f"frame {number}" if len(str(number)) <= wide - 8 else f"{number}"
        caption = text(f"{position:,}", theme.FAINT)
        cards.append(
            card(state.reshape(shape), zoom, text(title, theme.KEY if live else None), caption)
        )
    return beside(cards + [box([[]] * (tall - 2), wide - 2, [])] * (slots - len(cards)))


def _gallery(view: View, zoom: float, slots: int) -> list[Line]:
    """The memories round the nearest. If they are not all there, the last card says so."""
    memories, stable = view.memories, view.diagnosis.stable if view.diagnosis else ()
    count = len(memories) if len(memories) <= slots else slots - 1
    first = min(max((view.nearest or 0) - count // 2, 0), len(memories) - count)
    cards = [
        card(
            memories.grids[index],
            zoom,
            text(memories.labels[index], theme.KEY if index == view.nearest else None),
            text("unstable", theme.ALARM) if index < len(stable) and not stable[index] else None,
        )
        for index in range(first, first + count)
    ]
    if count < len(memories):
        wide, tall = card_size(memories.shape, zoom)
        words = [
            fit(text(word, theme.FAINT), wide - 2, "centre")
            for word in (f"{len(memories) - count:,}", "more")
        ]
        cards.append(box(pad([[]] * ((tall - 4) // 2) + words, wide - 2, tall - 2), wide - 2, []))
    return beside(cards)
