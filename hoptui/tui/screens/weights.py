"""The weights page."""

import sys
from functools import cached_property, partial

from hoptui.model.errors import HoptuiError
from hoptui.model.network import Network
from hoptui.render import theme, weights
from hoptui.render.glyphs import has_blocks
from hoptui.render.lines import Line, text, wrap
from hoptui.tui.screens.page import Tabbed
from hoptui.workspace import editing
from hoptui.workspace.jobs import Slot


class Weights(Tabbed):
    mode = "weights"
    tabs = ("matrix", "one cell", "overlaps")
    _corner = (0, 0)

    @cached_property
    def _drawing(self) -> Slot[list[Line]]:
        return Slot(self.hoptui.tell)

    def subtitle(self, width: int) -> Line:
        bench = self.engine.view.bench
        return text(f"{bench.shelf.title}; {bench.settings.rule}", theme.FAINT)

    def move(self, down: int, right: int) -> None:
        if self.tab == 0:
            super().move(0, right)
        elif self.tab == 1:
            self.engine.do(partial(editing.move_cursor, down=down, right=right))
        else:
            self._corner = self._inside(self._corner[0] + down, self._corner[1] + right)

    def body(self, width: int, height: int) -> list[Line]:
        """A job draws it, since a large network takes a moment."""
        view, corner = self.engine.view, self._inside(*self._corner)
        colour = not self.hoptui.no_color and has_blocks(sys.__stderr__)
        wanted = view.network, self.tab, view.focus.cursor, corner, width, height, colour
        job = self._drawing.job(wanted, partial(_figure, *wanted))
        job.done.wait(0.05)  # so that a quick one does not flicker
        try:
            return job.result() or [text("Working…")]
        except HoptuiError as error:
            return [[], *wrap(f"{error} This page does not apply.", width)]

    def _inside(self, row: int, col: int) -> tuple[int, int]:
        last = max(0, len(self.engine.view.memories) - 2)
        return min(max(row, 0), last), min(max(col, 0), last)


def _figure(
    network: Network,
    tab: int,
    cursor: int,
    corner: tuple[int, int],
    width: int,
    height: int,
    colour: bool,
) -> list[Line]:
    if not network.memories:
        raise HoptuiError("There are no memories, so every weight is zero.")
    if tab == 0:
        return weights.matrix(network, width, height, colour)
    if tab == 1:
        return weights.couplings(network, cursor, width, height, colour)
    return weights.overlaps(network, corner, width, height)
