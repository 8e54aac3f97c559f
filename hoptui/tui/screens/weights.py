"""The weights page."""

import sys
from functools import partial

from hoptui.model.errors import HoptuiError
from hoptui.render import theme, weights
from hoptui.render.glyphs import has_blocks
from hoptui.render.lines import Line, text, wrap
from hoptui.tui.screens.page import Tabbed
from hoptui.workspace import editing
from hoptui.workspace.workspace import Workspace


class Weights(Tabbed):
    mode = "weights"
    tabs = ("matrix", "one cell", "overlaps")
    _corner = (0, 0)
    _asked: tuple[object, ...] = ()
    _lines: list[Line] | None = None

    def subtitle(self, width: int) -> Line:
        bench = self.engine.view.bench
        return text(f"{bench.shelf.title}; {bench.settings.rule}", theme.FAINT)

    def move(self, down: int, right: int) -> None:
        if self.tab == 0:
            super().move(0, right)
        elif self.tab == 1:
            self.engine.do(partial(editing.move_cursor, down=down, right=right))
        else:
            last = max(0, len(self.engine.view.memories) - 2)
            row, col = (
                min(max(at + by, 0), last)
                for at, by in zip(self._corner, (down, right), strict=True)
            )
            self._corner = row, col

    def body(self, width: int, height: int) -> list[Line]:
        """The engine draws it, since a large network takes a moment."""
        view = self.engine.view
        wanted = self.tab, self._corner, width, height, view.bench, view.focus.cursor
        if wanted != self._asked:
            self._asked = wanted
            self.engine.do(partial(self._figure, self.tab, width, height))
        return self._lines or [text("Working…")]

    def _figure(self, tab: int, width: int, height: int, ws: Workspace) -> None:
        colour = not self.hoptui.no_color and has_blocks(sys.__stderr__)
        try:
            if not ws.network.memories:
                raise HoptuiError("There are no memories, so every weight is zero.")
            if tab == 0:
                self._lines = weights.matrix(ws.network, width, height, colour)
            elif tab == 1:
                self._lines = weights.couplings(ws.network, ws.focus.cursor, width, height, colour)
            else:
                self._lines = weights.overlaps(ws.network, self._corner, width, height)
        except HoptuiError as error:
            self._lines = [[], *wrap(f"{error} This page does not apply.", width)]
