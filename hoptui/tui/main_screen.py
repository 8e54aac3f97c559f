"""The one screen: the simulator or a page, over the footer."""

import sys
from collections.abc import Sequence

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Tab, Tabs

from hoptui.actions.keys import footer
from hoptui.actions.pages import Pages
from hoptui.actions.simulator import Simulator
from hoptui.actions.strip import with_strip
from hoptui.actions.table import BINDINGS
from hoptui.render import theme
from hoptui.render.glyphs import has_blocks
from hoptui.render.lines import Call, Line, pad, wrap
from hoptui.render.screen.board import Zone
from hoptui.render.screen.page import Extras, plan_for, simulator
from hoptui.render.screen.stage import Corner
from hoptui.tui.canvas import WHEEL, Canvas, too_small
from hoptui.workspace.navigation import TABS


class MainScreen(Screen[None]):
    def __init__(self, sim: Simulator) -> None:
        super().__init__()
        self._sim, self._canvas = sim, Canvas(self._draw)
        self._pages = Pages(sim)
        self._tabs: dict[str, Tabs] = {}
        self._corner = Corner()
        self._zones: list[Zone] = []
        self._held: Zone | None = None  # where the button went down

    def compose(self) -> ComposeResult:
        yield self._canvas

    async def on_resize(self) -> None:
        await self.update()

    async def update(self) -> None:
        """Tabs are mounted when their page first opens, so that the first paint need not wait."""
        nav, mode = self._sim.nav, self._sim.nav.mode
        if not self.is_attached:  # news may come while the app closes
            return
        if len(TABS.get(mode, ())) > 1 and mode not in self._tabs:
            tabs = (Tab(f"{n + 1} {name}", id=f"tab{n}") for n, name in enumerate(TABS[mode]))
            self._tabs[mode] = Tabs(*tabs, active=f"tab{nav.place.tab}")
            self._tabs[mode].can_focus = False
            await self.mount(self._tabs[mode])
        for page, row in self._tabs.items():
            row.display = page == nav.mode and not too_small(*self.size)
            if row.display and row.is_mounted:  # a resize may come while it mounts
                row.active = f"tab{nav.place.tab}"
        self._canvas.update()

    def calls_for(self, event: events.MouseEvent) -> Sequence[Call]:
        """The actions that the mouse stands for."""
        mode, x, y = self._sim.nav.mode, event.screen_x, event.screen_y
        if key := WHEEL.get(type(event)):
            if mode in ("run", "explain", "map"):
                return [("flip", 1 if key == "down" else -1)]
            return [BINDINGS[mode, key]]
        if isinstance(event, events.MouseDown):
            return self._press(x, y)
        if isinstance(event, events.MouseUp) or not (zone := self._held) or not zone.drag:
            self._held = None
            return []
        return zone.drag(x - zone.rect.x, y - zone.rect.y)

    def _press(self, x: int, y: int) -> Sequence[Call]:
        widget = next((widget for widget, _ in self.get_widgets_at(x, y)), None)
        if isinstance(widget, Tab):
            return [("tab", int(str(widget.id).removeprefix("tab")))]
        if call := self.get_style_at(x, y).meta.get("action"):
            return [call]
        self._held = zone = next((each for each in self._zones if each.holds(x, y)), None)
        return zone.press(x - zone.rect.x, y - zone.rect.y) if zone else []

    def _draw(self, width: int, height: int) -> list[Line]:
        self._zones = []
        if complaint := too_small(width, height):
            return wrap(complaint, width)
        sim, view = self._sim, self._sim.view
        keys = footer(sim.nav.mode, width, height, view.status == "running")
        keys = with_strip(sim, keys, width, height)
        room, colour = height - len(keys), not self.app.no_color and has_blocks(sys.__stderr__)
        if sim.nav.pages:
            lines, self._zones = self._pages.draw(width, room, colour)
        else:
            mapped = plan_for(view, width, room).map and sim.nav.tool != "explain"
            landscape = sim.landscape() if mapped else None
            extras = Extras(
                sim.engine.progress, sim.autosave.problem, landscape, self._corner, colour
            )
            lines, self._zones, self._corner = simulator(view, extras, width, room)
        if not self.is_active:  # behind a dialog, which has keys of its own
            return [[Segment(part.text, theme.FAINT) for part in line] for line in lines]
        return [*pad(lines, width, room), *keys]
