"""The main page."""

from textual import events

from hoptui.render.lines import Line
from hoptui.render.simulator import simulator
from hoptui.render.stage import Window
from hoptui.tui.legend import spare_keys
from hoptui.tui.screens.page import Page
from hoptui.workspace import editing


class Simulator(Page):
    _window = Window()
    _stroke: tuple[int, int] | None = None  # where a drag has got to

    @property
    def mode(self) -> str:  # type: ignore[override]
        return self.engine.ws.tool

    def pick_tool(self, tool: str) -> None:
        self.engine.ws.tool = tool
        self.hoptui.acting(editing.introduce_tool)(tool)

    def cancel(self) -> bool:
        if not self.engine.cancel():
            self.pick_tool("run")
        return True

    def draw(self, width: int, height: int) -> list[Line]:
        view, progress = self.engine.view, self.engine.progress
        lines, self._window = simulator(
            view,
            progress,
            self.hoptui.autosave.problem,
            spare_keys(self.mode),
            width,
            height,
            self._window,
        )
        return lines

    def mouse(self, event: events.MouseEvent) -> str:
        spot = self._window.cell_at(event.screen_x, event.screen_y)
        if isinstance(event, events.MouseUp):
            self._stroke = None
        elif spot and isinstance(event, events.MouseDown):
            if self.mode == "run":
                self.pick_tool("explain")
            self.hoptui.acting(editing.point)(*spot)
            if self.mode == "draw":
                self._stroke = spot
                self.hoptui.acting(editing.toggle)()
        elif spot and self._stroke and spot != self._stroke and self.mode == "draw":
            self._stroke = spot
            self.hoptui.acting(editing.drag)(*spot)
        return super().mouse(event)
