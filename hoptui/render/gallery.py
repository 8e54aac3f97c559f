"""Every memory and cue, a page at a time."""

from collections.abc import Sequence

from hoptui.render import theme
from hoptui.render.grid import best_zoom, card, card_size, zooms
from hoptui.render.lines import Line, flow, linked, text
from hoptui.workspace.view import View


def pages(view: View, count: int, width: int, height: int) -> tuple[float, int, int]:
    """The zoom, and how many cards stand across and down. All fit, unless that means braille."""
    shape = view.network.shape
    least = best_zoom(shape, width // 2 - 2, height // 2 - 2, 1)
    for zoom in zooms(6):
        wide, tall = card_size(shape, zoom, 10)
        across, down = max(width // wide, 0), height // tall
        if across * down >= count or zoom <= least:
            break
    return zoom, max(across, 1), max(down, 1)


def gallery(view: View, names: Sequence[str], chosen: int, width: int, height: int) -> list[Line]:
    zoom, across, down = pages(view, len(names), width, height)
    named, stable = view.setup.named, view.diagnosis.stable if view.diagnosis else ()
    first = chosen // (across * down) * across * down
    cards = []
    for place, name in enumerate(names[first : first + across * down], first):
        index = named.places[name]
        caption = text("cue", theme.FAINT)
        if name in view.memories:
            lost = index < len(stable) and not stable[index]
            caption = text("unstable", theme.ALARM) if lost else text("stored", theme.GOOD)
        title = text(named.labels[index], theme.CHOSEN if place == chosen else theme.STRONG)
        picture = named.grids[index]
        *top, last = card(
            picture,
            zoom,
            title,
            caption,
            lit=place == chosen,
            least=10,
            dim=name not in view.memories,
        )
        cards.append(
            [
                *(linked(line, "gallery start", name) for line in top),
                linked(last, "gallery store", name),
            ]
        )
    return flow(cards, width)
