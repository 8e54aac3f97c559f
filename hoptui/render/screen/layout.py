"""Where the panes go. It depends on the window and the set alone, so that they stay put."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from hoptui.model import Shape
from hoptui.render.grid import best_zoom, size_at, zooms
from hoptui.render.screen.board import Rect
from hoptui.workspace.frames import STEPS

LEAST_CARD = 7  # columns, so that a title fits
LEAST_MAP = 28, 8


class Layout(NamedTuple):
    state: Rect
    zoom: float
    memories: list[Rect]
    memory_zoom: float
    map: Rect | None
    side: Rect
    strip: Rect
    strip_zoom: float


@lru_cache(maxsize=4)
def layout(whole: Rect, shape: Shape, count: int) -> Layout:
    """The state, the memories and the side panel stand in a row, over the strip of frames."""
    side = next(
        width for least, width in ((168, 44), (108, 33), (78, 31), (0, 22)) if whole.width >= least
    )
    strip_zoom = best_zoom(
        shape, (whole.width - STEPS) // (STEPS + 1), round(whole.height * 0.3), 4
    )
    strip_height = max(size_at(shape, strip_zoom)[1], 5 if whole.height >= 16 else 3)
    room = whole.width - side - 2 - (43 if whole.width >= 108 else 10)
    if (
        whole.width < 108 and count > 1
    ):  # two memories abreast, unless the state then gets too small
        room -= 11 * (best_zoom(shape, room - 11, whole.height - strip_height - 1) >= 2)
    zoom = best_zoom(shape, room, whole.height - strip_height - 1)
    tall_zoom = best_zoom(shape, room + 2, whole.height, 1)
    if (
        zoom < tall_zoom
    ):  # the state takes the whole height, and the strip goes under the side panel
        zoom = tall_zoom
        state, rest = whole.cut_left(max(size_at(shape, zoom)[0], LEAST_CARD))
        side = max(22, min(side, rest.width - 18))
        strip_zoom = best_zoom(shape, 8, 4)
        middle, right = rest.cut_left(rest.width - side - 1)
        side_rect, strip = right.cut_top(right.height - min(strip_height, 4) - 1)
    else:
        top, strip = whole.cut_top(whole.height - strip_height - 1)
        state, top = top.cut_left(max(size_at(shape, zoom)[0], min(22, room)))
        middle, side_rect = top.cut_left(top.width - side - 1)
    shelf, map_rect = middle, None
    if count > 1 and middle.width >= LEAST_MAP[0]:
        card = best_zoom(
            shape, (middle.width - 2) // 3, middle.height // 2 - 1, max(zoom // 4 * 2, 1)
        )
        if middle.height - (height := max(size_at(shape, card)[1], 2)) > LEAST_MAP[1]:
            shelf, map_rect = middle.cut_top(height)
    cards, memory_zoom = _cards(shelf, shape, count, zoom)
    return Layout(state, zoom, cards, memory_zoom, map_rect, side_rect, strip, strip_zoom)


def _cards(shelf: Rect, shape: Shape, count: int, largest: float) -> tuple[list[Rect], float]:
    """As large as lets four be seen, but never sampled just to show more than one."""
    for zoom in zooms(largest):
        wide, tall = size_at(shape, zoom)
        across = (shelf.width + 1) // (max(wide, min(LEAST_CARD, shelf.width)) + 1)
        down = (shelf.height + 1) // (tall + 1)
        small = zoom <= (1 if max(shape) <= 16 else 0.5)
        if across * down >= (1 if small else min(max(count, 1), 4)):
            break
    down = max(1, min(down, ceil(count / max(across, 1))))
    across = max(1, min(across, ceil(count / down)))
    return [card for row in shelf.rows(down) for card in row.columns(across)], zoom
