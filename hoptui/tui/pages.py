"""What the pages show under their tabs."""

import sys
from collections.abc import Callable
from functools import partial

from hoptui.actions import moving
from hoptui.actions.keys import key_columns
from hoptui.actions.simulator import Simulator
from hoptui.model import HoptuiError
from hoptui.render import theme, weights
from hoptui.render.glossary import glossary
from hoptui.render.glyphs import has_blocks
from hoptui.render.lines import Line, fit, indent, text, wrap
from hoptui.render.report import byline, lay_out
from hoptui.render.simulator import progress_line
from hoptui.workspace.jobs import Slot

WEIGHTS: list[Callable[..., list[Line]]] = [weights.matrix, weights.couplings, weights.overlaps]
Content = tuple[Line, list[Line]]  # a subtitle, and the lines that scroll


class Pages:
    def __init__(self, sim: Simulator) -> None:
        self._sim = sim
        self._drawing = Slot[list[Line]](sim.ws.tell)  # a large network takes a moment
        self._colour = True

    def draw(self, width: int, height: int, colour: bool) -> list[Line]:
        nav, room = self._sim.nav, height - 2
        self._colour = colour and has_blocks(sys.__stderr__)
        page = {"lab": self._lab, "weights": self._weights, "help": self._help}[nav.mode]
        try:
            subtitle, lines = page(width - 2, room)
        except HoptuiError as error:
            subtitle, lines = [], wrap(str(error), width - 2, theme.ALARM)
        top = max(0, min(nav.place.top, len(lines) - room))
        if nav.tab_of(nav.mode) != "overlaps":  # which scrolls by memories, not by lines
            nav.place.top = top
        more = "↑" * (top > 0) + "↓" * (top + room < len(lines))
        corner = fit(text(f"{more} more " if more else "", theme.KEY), width, "right")
        return [corner, *indent([subtitle, *lines[top : top + room]], 1)]

    def _lab(self, width: int, height: int) -> Content:
        sim, plan, place = self._sim, self._sim.ws.plan, self._sim.nav.place
        job = sim.ws.lab.job(plan)
        subtitle: Line = []
        lines: list[Line] = []
        if table := job.result():
            subtitle = text(byline(plan.title, table), theme.FAINT)
            blocks, chart_height = plan.experiment.report(table), min(max(height - 6, 9), 25)
            lines, chosen = lay_out(blocks, width, chart_height, moving.chosen(sim))
            if chosen:
                place.top = max(min(place.top, chosen.start), chosen.stop - height)
        if progress := job.progress:
            subtitle = progress_line(progress, width)
        elif job.cancelled:
            cancelled = "Cancelled, so this is only a part. Press r to run it again."
            subtitle = text(cancelled, theme.ALARM)
        return subtitle, lines

    def _weights(self, width: int, height: int) -> Content:
        view, place = self._sim.view, self._sim.nav.place
        if not view.memories:
            raise HoptuiError("There are no memories, so every weight is zero.")
        last = max(0, len(view.memories) - 2)
        place.top, place.left = (min(max(at, 0), last) for at in (place.top, place.left))
        details = (), (view.focus.cursor,), ((place.top, place.left),)
        arguments = view.network, *details[place.tab], width, height, self._colour
        draw = WEIGHTS[place.tab]
        job = self._drawing.job((draw, arguments), partial(draw, *arguments))
        job.done.wait(0.05)  # so that a quick one does not flicker
        subtitle = text(f"{view.setup.memory_set.title}; {view.settings.rule}", theme.FAINT)
        return subtitle, job.result() or [text("Working…")]

    def _help(self, width: int, height: int) -> Content:
        if self._sim.nav.place.tab:
            return [], glossary(width)
        keys = key_columns(width)
        both = [*keys, text("The model", theme.STRONG), *glossary(width)]
        return [], both if len(both) <= height else keys
