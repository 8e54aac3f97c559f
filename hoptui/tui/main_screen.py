"""The one screen: the simulator or a page, over the footer."""

from collections.abc import Iterator

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Tab, Tabs

from hoptui.actions.keys import footer, spare_keys
from hoptui.actions.simulator import Simulator
from hoptui.actions.table import BINDINGS
from hoptui.render import theme
from hoptui.render.lines import Line, pad, wrap
from hoptui.render.simulator import simulator
from hoptui.render.stage import Window
from hoptui.tui.canvas import WHEEL, Canvas, too_small
from hoptui.tui.pages import Pages
from hoptui.workspace.navigation import TABS


class MainScreen(Screen[None]):
    def __init__(self, sim: Simulator) -> None:
        super().__init__()
        self._sim, self._canvas = sim, Canvas(self._draw)
        self._pages = Pages(sim)
        self._tabs: dict[str, Tabs] = {}
        self._window = Window()
        self._stroke: tuple[int, int] | None = None  # where a drag has got to

    def compose(self) -> ComposeResult:
        yield self._canvas

    async def on_resize(self) -> None:
        await self.update()

    async def update(self) -> None:
        mode, active = self._sim.nav.mode, f"tab{self._sim.nav.place.tab}"
        if mode in TABS and mode not in self._tabs:  # the first paint need not wait for these
            tabs = (Tab(f"{n + 1} {name}", id=f"tab{n}") for n, name in enumerate(TABS[mode]))
            self._tabs[mode] = Tabs(*tabs, active=active)
            self._tabs[mode].can_focus = False
            await self.mount(self._tabs[mode])
        for page, row in self._tabs.items():
            row.display = page == mode and not too_small(*self.size)
            if row.display:
                row.active = active
        self._canvas.update()

    def calls_for(self, event: events.MouseEvent) -> Iterator[tuple[object, ...]]:
        """The actions that the mouse stands for."""
        mode, x, y = self._sim.nav.mode, event.screen_x, event.screen_y
        cell = None if mode in TABS else self._window.cell_at(x, y)
        if isinstance(event, events.MouseDown):
            yield from self._press(x, y, cell)
        elif isinstance(event, events.MouseUp):
            self._stroke = None
        elif mode in TABS and type(event) in WHEEL:
            yield BINDINGS[mode, WHEEL[type(event)]]
        elif mode == "draw" and cell and self._stroke and cell != self._stroke:
            self._stroke = cell
            yield "drag", *cell

    def _press(self, x: int, y: int, cell: tuple[int, int] | None) -> Iterator[tuple[object, ...]]:
        widget = next((widget for widget, _ in self.get_widgets_at(x, y)), None)
        if isinstance(widget, Tab):
            yield "tab", int(str(widget.id).removeprefix("tab"))
        elif cell:
            yield "point", *cell
            if self._sim.nav.mode == "draw":
                self._stroke = cell
                yield ("toggle",)
        elif call := self.get_style_at(x, y).meta.get("action"):
            yield call

    def _draw(self, width: int, height: int) -> list[Line]:
        if complaint := too_small(width, height):
            return wrap(complaint, width)
        sim, mode = self._sim, self._sim.nav.mode
        last, spill = footer(mode, width, sim.view.status == "running")
        if mode in TABS:
            lines = self._pages.draw(width, height - 1 - bool(spill), not self.app.no_color)
        else:
            status = sim.engine.progress, sim.autosave.problem, spare_keys(mode)
            lines, self._window = simulator(sim.view, *status, width, height - 1, self._window)
        lines = pad(lines, width, height - 1)
        if not self.is_active:  # behind a dialog, which has keys of its own
            return [[Segment(part.text, theme.FAINT) for part in line] for line in lines]
        if not any(part.text.strip() for part in lines[-1]):  # a message comes first
            lines[-1] = spill
        return [*lines, last]
