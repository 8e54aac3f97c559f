"""Moving between tools and pages, and about a page. These take effect at once."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from hoptui.actions.form import Form, Menu
from hoptui.actions.memory_forms import edit_weight
from hoptui.actions.simulator import Simulator
from hoptui.base.errors import HoptuiError
from hoptui.model.given import from_one_file
from hoptui.model.rules import rules_after
from hoptui.model.seeds import short_seed
from hoptui.model.start import given_state
from hoptui.render.states import row_count, state_of
from hoptui.results.table import Row
from hoptui.workspace import cues, drawing, memories, playback
from hoptui.workspace.navigation import TABS, Place


def pick_tool(sim: Simulator, tool: str) -> None:
    sim.nav.tool = tool
    sim.do(drawing.introduce_tool, tool)


def open_page(sim: Simulator, page: str) -> None:
    if sim.nav.mode == page:
        return back(sim)
    sim.do(playback.pause)
    sim.engine.catch_up()
    return sim.nav.pages.append(page)


def back(sim: Simulator) -> None:
    """Stop the long job that is on show. If there is none, leave the page or the tool."""
    nav = sim.nav
    if not nav.pages:
        if not sim.engine.cancel():
            pick_tool(sim, "run")
    elif nav.mode != "lab" or not sim.ws.lab.job(sim.ws.plan).cancel():
        sim.ws.lab.stop()
        nav.pages.pop()


def turn_to(sim: Simulator, tab: int) -> None:
    if tab < len(TABS[sim.nav.mode]):
        sim.ws.lab.stop()
        sim.nav.places[sim.nav.mode] = Place(tab)


def turn(sim: Simulator, step: int) -> None:
    turn_to(sim, (sim.nav.place.tab + step) % len(TABS[sim.nav.mode]))


def move(sim: Simulator, down: int, right: int) -> None:
    place, tab = sim.nav.place, sim.nav.tab_of(sim.nav.mode)
    if sim.nav.mode == "gallery":
        place.row = min(max(place.row + down * place.across + right, 0), len(place.names) - 1)
    elif tab == "one cell":
        sim.do(drawing.move_cursor, down, right)
    elif tab == "matrix":
        point_at_weight(sim, place.row + down, place.column + right)
    elif tab in ("states", "graph") and down:
        place.row = max(0, place.row + down)  # the page holds it to its last row
    elif tab == "overlaps":
        place.top, place.left = place.top + down, place.left + right
    elif right:
        turn(sim, right)
    elif sim.nav.mode == "lab" and choices(sim):
        place.row = max(0, chosen(sim) + down)
    else:
        place.top += down


def point_at_weight(sim: Simulator, row: int, column: int) -> None:
    place, last = sim.nav.place, sim.view.network.size - 1
    place.row, place.column = min(max(row, 0), last), min(max(column, 0), last)


def open_states(sim: Simulator) -> None:
    open_page(sim, "weights")
    turn_to(sim, TABS["weights"].index("states"))


def enter(sim: Simulator) -> Form | None:
    """Edit the weight under the cursor, or load the state that is chosen."""
    place, tab = sim.nav.place, sim.nav.tab_of("weights")
    sim.engine.catch_up()
    if tab == "matrix":
        point_at_weight(sim, place.row, place.column)
        return edit_weight(sim, place.row, place.column)
    if tab in ("states", "graph") and (table := sim.states()):
        listed = state_of(table, min(place.row, row_count(table) - 1))
        load_state(sim, listed if tab == "states" else min(place.row, len(table.cells) - 1))
    return None


def load_state(sim: Simulator, number: int) -> None:
    if table := sim.states():
        sim.do(cues.start_at, given_state(table.cells[number]))
        sim.nav.tool, sim.nav.pages = "run", []


def open_gallery(sim: Simulator) -> None:
    open_page(sim, "gallery")
    place, start = sim.nav.places["gallery"], sim.view.setup.start
    place.names = sim.view.setup.named.names
    place.row = sim.view.setup.named.places[start.terms[0][1]] if start.terms else 0


def start_at(sim: Simulator, name: str = "") -> None:
    """From a pattern on a page, back to the simulator."""
    sim.do(cues.choose, name or _in_gallery(sim))
    sim.nav.tool, sim.nav.pages = "run", []


def store_or_drop(sim: Simulator, name: str = "") -> None:
    sim.do(memories.store_or_drop, name or _in_gallery(sim))


def _in_gallery(sim: Simulator) -> str:
    if not sim.nav.place.names:
        raise HoptuiError("There are no patterns yet.")
    return sim.nav.place.names[sim.nav.place.row]


def start_on_map(sim: Simulator, x: float, y: float) -> None:
    if found := sim.landscape():
        sim.do(cues.start_on_map, found, x, y)


def pick_for_map(sim: Simulator, which: int) -> Form:
    names, pair = cues.some_memories(sim.view.setup).names, sim.view.pair or (0, 0)

    def done(row: int) -> None:
        chosen = list(pair[::-1] if row == pair[1 - which] else pair)
        chosen[which] = row
        sim.do(lambda ws: ws.look(pair=tuple(names[index] for index in chosen)))

    return Menu(
        f"the map's {('first', 'second')[which]} memory",
        sim.view.memories.labels,
        done,
        pair[which],
    )


def choices(sim: Simulator) -> list[Row]:
    """The rows of the open experiment that are on show, and can be loaded."""
    plan = sim.ws.plan
    with suppress(HoptuiError):
        if plan.experiment.load and (table := sim.ws.lab.job(plan).result()):
            return table[: plan.experiment.most_shown]
    return []


def chosen(sim: Simulator) -> int:
    return max(0, min(sim.nav.place.row, len(choices(sim)) - 1))


def load_chosen(sim: Simulator, clicked: int | None = None) -> None:
    if clicked is not None:
        sim.nav.place.row = clicked
    for row in choices(sim)[chosen(sim) :][:1]:
        sim.do(cues.load_result, sim.ws.plan, row)
        sim.ws.lab.stop()
        sim.nav.tool, sim.nav.pages = "run", []


def switch_memories(sim: Simulator) -> None:
    _replan(sim, random=not sim.ws.plan.random)


def next_rule(sim: Simulator) -> None:
    settings = sim.ws.plan.settings
    if from_one_file(settings.weights, settings.threshold):  # They go with their weights.
        settings = settings.changed(threshold=None)
    settings = settings.changed(rule=rules_after(settings.rule)[0], weights=None)
    _replan(sim, settings=settings, compare=False)


def compare_rules(sim: Simulator) -> None:
    turn_to(sim, TABS["lab"].index("capacity"))
    _replan(sim, compare=not sim.ws.plan.compare)


def repeat(sim: Simulator) -> None:
    _replan(sim, settings=replace(sim.ws.plan.settings, seed=short_seed()))


def _replan(sim: Simulator, **changes: Any) -> None:
    sim.ws.lab.adopt(replace(sim.ws.plan, **changes))
