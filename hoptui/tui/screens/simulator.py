"""The main page."""

from functools import partial

import numpy as np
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

    def on_mount(self) -> None:
        self.mode = self.engine.view.focus.tool

    def pick_tool(self, tool: str) -> None:
        self.mode = tool  # at once: the next key may come before the next view
        self.engine.do(partial(editing.pick_tool, tool=tool))

    def cancel(self) -> bool:
        if self.engine.progress:
            self.engine.cancel()
        else:
            self.pick_tool("run")
        return True

    def draw(self, width: int, height: int) -> list[Line]:
        view, progress = self.engine.view, self.engine.progress
        lines, self._window = simulator(
            view, progress, spare_keys(self.mode), width, height, self._window
        )
        return lines

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._stroke = spot = self._window.cell_at(event.screen_x, event.screen_y)
        if spot:
            cell = spot[0] * self.engine.view.memories.shape[1] + spot[1]
            if self.mode == "run":
                self.pick_tool("explain")
            self.engine.do(partial(editing.point, cell=cell))
            if self.mode == "draw":
                self.engine.do(editing.toggle)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        spot = self._window.cell_at(event.screen_x, event.screen_y)
        if self.mode == "draw" and self._stroke and spot and spot != self._stroke:
            # A quick hand skips cells, so draw the line between.
            steps = np.abs(np.subtract(spot, self._stroke)).max() + 1
            rows, cols = np.linspace(self._stroke, spot, steps).round().astype(int).T
            cells = rows * self.engine.view.memories.shape[1] + cols
            self.engine.do(partial(editing.drag, cells=cells.tolist()))
            self._stroke = spot

    def on_mouse_up(self) -> None:
        self._stroke = None
