"""The whole of it: header, panes, timeline and notes."""

from typing import NamedTuple

from hoptui.analysis.explanation import Explanation
from hoptui.analysis.landscape import Landscape
from hoptui.base.errors import counted
from hoptui.base.progress import Progress
from hoptui.model import SETTINGS, captions
from hoptui.model.given import from_one_file
from hoptui.model.start import noise_text
from hoptui.render import theme
from hoptui.render.charts import progress_line
from hoptui.render.lines import Call, Line, clip, indent, linked, spread, text, width_of, wrap
from hoptui.render.screen import side, stage, why
from hoptui.render.screen.board import Board, Rect, Zone
from hoptui.render.screen.layout import Layout, layout
from hoptui.render.screen.map import map_pane
from hoptui.workspace.setup import Setup
from hoptui.workspace.story import presses
from hoptui.workspace.view import View

NOTE_ROWS = 2


class Extras(NamedTuple):
    """What the screen shows besides the view."""

    progress: Progress | None = None
    save_problem: str = ""
    landscape: Landscape | None = None
    corner: stage.Corner = stage.Corner()
    colour: bool = True


class Drawn(NamedTuple):
    lines: list[Line]
    zones: list[Zone]
    corner: stage.Corner


def plan_for(view: View, width: int, height: int) -> Layout:
    whole = Rect(1, 2, width - 2, height - 3 - NOTE_ROWS)
    return layout(whole, view.network.shape, len(view.memories))


def simulator(view: View, extras: Extras, width: int, height: int) -> Drawn:
    board, plan = Board(width, height - NOTE_ROWS), plan_for(view, width, height)
    board.put(0, 0, header(view.setup, width))
    corner = stage.state_pane(board, view, plan, extras.corner)
    charts = side.status_pane(board, view, plan.side)
    if view.explanation and view.nav.tool == "explain":
        _explaining(board, view, view.explanation, plan, charts, extras.colour)
    else:
        stage.memory_panes(board, view, plan)
        stage.frame_panes(board, view, plan)
        side.chart_panes(board, view, charts)
        if plan.map:
            map_pane(board, view, extras.landscape, plan.map, extras.colour)
    _timeline(board, view)
    said = notes(view, extras, width - 2)[: height // 2]
    said += [[]] * (NOTE_ROWS - len(said))
    # Only a message about bad input is long enough to cover the panes.
    return Drawn(board.lines()[: height - len(said)] + indent(said, 1), board.zones, corner)


def _explaining(
    board: Board, view: View, said: Explanation, plan: Layout, charts: Rect, colour: bool
) -> None:
    """The reasons take the strip's place, and the votes the map's, or else the next best."""
    votes = plan.map or charts
    rects = plan.strip.columns(3 if said.nearest is not None and plan.strip.width >= 72 else 2)
    if plan.strip.width < 44:
        rects, votes = [plan.strip, charts], plan.memories[-1]
        plan = plan._replace(memories=plan.memories[:-1])
    elif plan.map:
        side.chart_panes(board, view, charts)
    stage.memory_panes(board, view, plan)
    why.why_panes(board, view, said, rects)
    why.votes_pane(board, view, said, votes, colour)


def header(setup: Setup, width: int) -> Line:
    """A click on a setting opens it. In a wide window, the everyday ones are always there."""
    memories, values = setup.memories, setup.settings.in_force()
    shown = {name: words[0] for name in values if (words := captions({name: values[name]}))}
    shown = {n: words for n, words in shown.items() if n != "rule" or not values["weights"]}
    if from_one_file(values["weights"], values["threshold"]):
        del shown["threshold"]
    shown |= {"rule": f"rule {shown['rule']}"} if "rule" in shown else {}
    seed = linked(text(f"  {shown.pop('seed')} ", theme.FAINT), "settings", "seed")
    name = text(" hoptui ", theme.CHOSEN) + text(" ")
    title = linked(text(setup.memory_set.title, theme.STRONG), "open")
    unsaved = linked(text(" unsaved" * setup.unsaved, theme.ALARM), "save")
    count, cells = counted(len(memories), "memory"), counted(memories.size, "cell")
    everyday = {"noise": noise_text(setup.start.noise)} | {
        each: f"{each} {SETTINGS[each].kind.show(values[each])}"
        for each in ("temperature", "cut")
        if each not in shown
    }
    for size, more in (
        (f"{count} of {cells}", everyday),
        (f"{count} of {cells}", {}),
        (count, {}),
        ("", {}),
    ):
        rest = linked(text(f"  {size}" if size else ""), "gallery")
        for each, caption in (shown | more).items():
            rest += text("  ") + linked(text(caption, theme.ACCENT), "settings", each)
        if (room := width - width_of(name + unsaved + rest + seed)) >= min(width_of(title), 14):
            break
    return spread(name + clip(title, max(room, 7)) + unsaved + rest, seed, width)


def _timeline(board: Board, view: View) -> None:
    """Along the bottom edge."""
    unstable = counted(int(view.unstable.sum()), "cell")
    label = linked(text(f" {unstable} would flip ", theme.FAINT), "mark")
    flips = f"{view.flips:,}" if view.flips < 10_000 else f"{view.flips // 1000:,}k"
    label += text(f" flips {flips} ", theme.FAINT)
    room = 26 + 2 * max(3, len(f"{view.network.size:,}"))
    length, y = board.width - 2 - room, board.height - 1
    page = 6 * view.network.size
    total = view.end if view.end is not None else page << (view.position // page).bit_length()
    here = round(view.position / total * (length - 1)) if total else length - 1
    track = text("━" * here + "●", theme.ACCENT) + text("─" * (length - 1 - here), theme.FAINT)
    label = clip(label, room)
    board.put(1, y, track + text(" " * (room - width_of(label))) + label)

    def seek(x: int, _: int) -> list[Call]:
        return [("seek", round(min(max(x, 0), length - 1) / (length - 1) * total))]

    board.zones.append(Zone(Rect(1, y, length, 1), seek, seek))


def notes(view: View, extras: Extras, width: int) -> list[Line]:
    """The last key's note, and under it whatever matters most."""
    if extras.progress:
        return [progress_line(extras.progress, width)]
    note = wrap(
        view.note, width, theme.ALARM if view.alarm or view.note.startswith("Failed") else None
    )
    if extras.save_problem:
        warning = text(f"The workspace is not being saved. {extras.save_problem}", theme.ALARM)
        return [*note[: None if view.alarm else 1], clip(warning, width)]
    if view.alarm:
        return note
    first = wrap(view.note.partition("\n")[0], width)
    if view.note.startswith("Failed") and view.focus.study:  # a lesson gives its own advice
        return note[: len(first)]
    if view.note.startswith("Failed") or len(first) > 1 or view.focus.study:
        return note[:NOTE_ROWS]
    if not view.diagnosis:
        return [*note, text("Checking which memories are stable…", theme.FAINT)][:NOTE_ROWS]
    for brief in (False, True):
        advice = view.diagnosis.sentences(lambda cure: presses(view.settings.rule, cure), brief)
        if len(advice) <= width:
            break
    return (
        [*(first or [[]]), clip(text(advice, theme.ALARM), width)] if advice else note[:NOTE_ROWS]
    )
