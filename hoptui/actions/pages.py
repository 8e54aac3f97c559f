"""What the pages show under their tabs. A page asks the simulator for the work that it needs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hoptui.actions import moving
from hoptui.actions.keys import key_columns
from hoptui.actions.simulator import Simulator
from hoptui.analysis.formulas import formulas
from hoptui.analysis.states import States
from hoptui.base.errors import HoptuiError, counted
from hoptui.model.patterns import as_grid
from hoptui.render import gallery, states, theme, weights
from hoptui.render.blocks import byline, lay_out
from hoptui.render.charts import progress_line
from hoptui.render.glossary import glossary
from hoptui.render.grid import best_zoom, draw
from hoptui.render.lines import Line, fit, indent, pad, spread, text, wrap
from hoptui.render.screen.board import Board, Rect, Zone
from hoptui.render.screen.map import MAP_HELP, map_pane
from hoptui.render.screen.page import Extras, header, notes
from hoptui.results.of_the_weights import histogram

Content = tuple[Line, list[Line]]  # a subtitle, and the lines that scroll
WORKING = [text("Working…")]
WEIGHTS: list[Callable[..., list[Line]]] = [
    weights.matrix,
    weights.couplings,
    weights.overlaps,
    lambda network, _, width, *rest: lay_out([histogram(network)], width).lines,
]


class Pages:
    def __init__(self, sim: Simulator) -> None:
        self._sim = sim
        self._colour = True
        self._heard = ""  # the note, as it was when this place was reached
        self._where: object = None

    def draw(self, width: int, height: int, colour: bool) -> tuple[list[Line], list[Zone]]:
        self._colour = colour
        if self._sim.nav.mode == "map":
            return self._map(width, height)
        if self._sim.nav.mode == "gallery":
            return self._gallery(width, height), []
        return self._tabbed(width, height), []

    def _map(self, width: int, height: int) -> tuple[list[Line], list[Zone]]:
        sim, view, board = self._sim, self._sim.view, Board(width, height - 2)
        board.put(0, 0, header(view.setup, width))
        area, side = Rect(1, 2, width - 2, height - 5).cut_left(
            width - 3 - (31 if width >= 100 else 22)
        )
        map_pane(board, view, sim.landscape(), area, self._colour)
        picture, words = side.cut_top(side.height // 2 if side.height > 14 else side.height // 3)
        grid = as_grid(view.state, view.network.shape)
        state = draw(grid, best_zoom(grid.shape, picture.width, picture.height))
        board.picture(picture, text("now ", theme.KEY) + text(view.status), state)
        board.pane(
            words, text("how to read it", theme.STRONG), indent(wrap(MAP_HELP, words.width - 2), 1)
        )
        extras = Extras(sim.engine.progress, sim.autosave.problem)
        return [*board.lines(), *indent(notes(view, extras, width - 2), 1)], board.zones

    def _gallery(self, width: int, height: int) -> list[Line]:
        sim, view, place = self._sim, self._sim.view, self._sim.nav.place
        named = view.setup.named
        place.names = tuple(dict.fromkeys(n for n in (*place.names, *named.names) if n in named))
        place.row = max(0, min(place.row, len(place.names) - 1))
        place.across = gallery.pages(view, len(named), width, height - 3)[1]
        cues = counted(len(named) - len(view.memories), "cue")
        title = f" {counted(len(view.memories), 'memory')} stored, and {cues} to start from"
        count = text(f"{place.row + 1:,} of {len(named):,} " if named else "", theme.FAINT)
        cards = gallery.gallery(view, place.names, place.row, width, height - 3)
        said = notes(view, Extras(sim.engine.progress, sim.autosave.problem), width - 2)
        return [
            spread(text(title, theme.STRONG), count, width),
            *pad(cards, width, height - 3),
            *indent(said, 1),
        ]

    def _tabbed(self, width: int, height: int) -> list[Line]:
        nav, room = self._sim.nav, height - 2
        where = nav.mode, replace(nav.place), self._sim.ws.plan if nav.mode == "lab" else None
        if where != self._where:
            self._where, self._heard = where, self._sim.view.note
        said = self._said(width - 2)
        room -= len(said)
        page = {"lab": self._lab, "weights": self._weights, "help": self._help}[nav.mode]
        try:
            subtitle, lines = page(width - 2, room)
        except HoptuiError as error:
            subtitle, lines = [], wrap(str(error), width - 2, theme.ALARM)
        if progress := self._sim.engine.progress:
            subtitle = progress_line(progress, width - 2)
        top = max(0, min(nav.place.top, len(lines) - room))
        if nav.tab_of(nav.mode) != "overlaps":  # which scrolls by memories, not by lines
            nav.place.top = top
        more = "↑" * (top > 0) + "↓" * (top + room < len(lines))
        corner = fit(text(f"{more} more " if more else "", theme.KEY), width, "right")
        shown = pad(lines[top : top + room], width - 2, room) if said else lines[top : top + room]
        return [corner, *indent([subtitle, *shown, *said], 1)]

    def _said(self, width: int) -> list[Line]:
        """What a key on this page has answered."""
        view = self._sim.view
        if view.note == self._heard or self._sim.nav.mode == "help":
            return []
        return wrap(view.note, width, theme.ALARM if view.alarm else theme.GOOD)[:2]

    def _lab(self, width: int, height: int) -> Content:
        sim, plan, place = self._sim, self._sim.ws.plan, self._sim.nav.place
        job = sim.ws.lab.job(plan)
        subtitle: Line = []
        lines: list[Line] = []
        if table := job.result():
            subtitle = text(byline(plan.title, table), theme.FAINT)
            blocks, chart_height = table.blocks(), min(max(height - 5, 9), 25)
            lines, chosen = lay_out(blocks, width, chart_height, moving.chosen(sim))
            if chosen:  # the first choice leaves the question and its answer in view
                follow = max(min(place.top, chosen.start), chosen.stop - height)
                place.top = follow if moving.chosen(sim) else 0
        if progress := job.progress:
            subtitle = progress_line(progress, width)
        elif job.cancelled:
            cancelled = "Cancelled, so this is only a part. Press r to run it again."
            subtitle = text(cancelled, theme.ALARM)
        return subtitle, lines

    def _weights(self, width: int, height: int) -> Content:
        view, tab = self._sim.view, self._sim.nav.tab_of("weights")
        subtitle, *rest = wrap(";  ".join(formulas(view.network)), width, theme.FAINT)
        if view.alarm and view.note == self._heard:
            subtitle, *rest = wrap(view.note, width, theme.ALARM)[:3]
        if tab in ("states", "graph"):
            table = self._sim.states()
            return self._states(table, tab, width, height) if table else ([], WORKING)
        place, last = self._sim.nav.place, max(0, len(view.memories) - 2)
        if tab == "overlaps":
            place.top, place.left = (min(max(at, 0), last) for at in (place.top, place.left))
        cursor = min(place.row, view.network.size - 1), min(place.column, view.network.size - 1)
        where = cursor, view.focus.cursor, (place.top, place.left), None
        arguments = view.network, where[place.tab], width, height - len(rest), self._colour
        figure = WEIGHTS[place.tab]
        job = self._sim.side_job("weights", (figure, arguments), partial(figure, *arguments))
        return subtitle, [*rest, *(job.result() or WORKING)]

    def _states(self, table: States, tab: str, width: int, height: int) -> Content:
        """The list may have 65,536 rows, so only those in view are drawn."""
        place = self._sim.nav.place
        subtitle = text(states.summary(table), theme.STRONG)
        if tab == "graph":
            place.row = min(place.row, len(table.cells) - 1)
            lines = states.graph(table, width, height, place.row)
            lit = next(
                y for y, line in enumerate(lines) if any(s and s.reverse for _, s, _ in line)
            )
            place.top = max(min(place.top, lit - 1), lit - height + 2)
            return subtitle, lines
        count, room = states.row_count(table), height - 2
        place.row = min(place.row, count - 1)
        first = place.row // room * room
        return subtitle, states.listing(table, range(count)[first:][:room], width, place.row)

    def _help(self, width: int, height: int) -> Content:
        if self._sim.nav.place.tab:
            return [], glossary(width)
        keys = key_columns(width)
        both = [*keys, text("Words", theme.STRONG), *glossary(width)]
        return [], both if len(both) <= height else keys
