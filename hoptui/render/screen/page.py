"""Puts the main screen together.

From top to bottom it has the header, the panes, the timeline in the panes' bottom edge, and the
notes. `layout.py` says where the panes go.

A `View` is a copy of all that the workspace shows now. A position in the run is a number of
updates. The note is the message from the last action, and `view.alarm` means that it is an error.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from hoptui.analysis.diagnosis import Diagnosis
from hoptui.analysis.explanation import Explanation
from hoptui.analysis.landscape import Landscape
from hoptui.base.errors import counted
from hoptui.base.progress import Progress
from hoptui.model import SETTINGS, Settings, captions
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
    save_problem: str = ""  # why the workspace cannot be saved, or "" if it can
    landscape: Landscape | None = None  # the map's data, or None if there is none yet
    corner: stage.Corner = stage.Corner()
    colour: bool = True


class Drawn(NamedTuple):
    """The lines of a screen, the zones that answer the mouse, and how far the state is panned."""

    lines: list[Line]
    zones: list[Zone]
    corner: stage.Corner


def plan_for(view: View, width: int, height: int) -> Layout:
    """Return the layout for a window, with room left for the header and the notes."""
    whole = Rect(1, 2, width - 2, height - 3 - NOTE_ROWS)
    return layout(whole, view.network.shape, len(view.memories))


def simulator(view: View, extras: Extras, width: int, height: int) -> Drawn:
    """Draw the main screen in a window of this size."""
    board = Board(width, height - NOTE_ROWS)
    plan = plan_for(view, width, height)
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
    note_lines = notes(view, extras, width - 2)[: height // 2]
    while len(note_lines) < NOTE_ROWS:
        note_lines.append([])
    # Only a message about bad input is long enough to cover the panes.
    pane_lines = board.lines()[: height - len(note_lines)]
    return Drawn(pane_lines + indent(note_lines, 1), board.zones, corner)


def _explaining(
    board: Board, view: View, explanation: Explanation, plan: Layout, charts: Rect, colour: bool
) -> None:
    """Draw the memories, and the panes that explain one cell in the place of the strip.

    The cells' votes take the place of the map, or else of the charts. If the strip is narrow,
    the explanation needs the charts' place too, and the votes take the place of a memory.

    `charts` is the part of the side panel that is under the status. The strip is the row of frames
    at the bottom. A vote is the part of the cell's field that comes from one other cell.
    """
    if plan.strip.width < 44:
        rects = [plan.strip, charts]
        votes = plan.memories[-1]
        plan = plan._replace(memories=plan.memories[:-1])
    else:
        has_pulls = explanation.nearest is not None and plan.strip.width >= 72
        rects = plan.strip.columns(3 if has_pulls else 2)
        votes = charts
        if plan.map:
            votes = plan.map
            side.chart_panes(board, view, charts)
    stage.memory_panes(board, view, plan)
    why.why_panes(board, view, explanation, rects)
    why.votes_pane(board, view, explanation, votes, colour)


def header(setup: Setup, width: int) -> Line:
    """Draw the top line: the title of the memories, their size, and the settings.

    A click on a setting opens it. In a wide window, the noise, the temperature and the cut are
    always shown.
    """
    values = setup.settings.in_force()
    shown = _setting_captions(values)
    seed = linked(text(f"  {shown.pop('seed')} ", theme.FAINT), "settings", "seed")
    name = text(" hoptui ", theme.CHOSEN) + text(" ")
    title = linked(text(setup.memory_set.title, theme.STRONG), "open")
    unsaved = []
    if setup.unsaved:
        unsaved = linked(text(" unsaved", theme.ALARM), "save")
    everyday = {"noise": noise_text(setup.start.noise)}
    for setting in ("temperature", "cut"):
        if setting not in shown:
            everyday[setting] = f"{setting} {SETTINGS[setting].kind.show(values[setting])}"
    count = f"  {counted(len(setup.memories), 'memory')}"
    count_and_size = f"{count} of {counted(setup.memories.size, 'cell')}"

    # Say less and less, until there is room for the title.
    versions = [
        (count_and_size, shown | everyday),
        (count_and_size, shown),
        (count, shown),
        ("", shown),
    ]
    for size, settings in versions:
        details = linked(text(size), "gallery")
        for setting, caption in settings.items():
            details += text("  ") + linked(text(caption, theme.ACCENT), "settings", setting)
        room = width - width_of(name + unsaved + details + seed)
        if room >= min(width_of(title), 14):
            break
    return spread(name + clip(title, max(room, 7)) + unsaved + details, seed, width)


def _setting_captions(values: Mapping[str, Any]) -> dict[str, str]:
    """Return the words for each setting that the header always shows, by the setting's name.

    `values` has the value of each setting that is in force, by its name.
    """
    shown = {}
    for name, value in values.items():
        words = captions({name: value})
        if words:
            shown[name] = words[0]
    if values["weights"]:  # No rule made these weights, because they were given.
        shown.pop("rule", None)
    if "rule" in shown:
        shown["rule"] = f"rule {shown['rule']}"
    if from_one_file(values["weights"], values["threshold"]):
        del shown["threshold"]
    return shown


def _timeline(board: Board, view: View) -> None:
    """Draw the run's position as a track in the bottom edge, with the counts of flips beside it."""
    unstable = counted(int(view.unstable.sum()), "cell")
    label = linked(text(f" {unstable} would flip ", theme.FAINT), "mark")
    flips = f"{view.flips:,}"
    if view.flips >= 10_000:
        flips = f"{view.flips // 1000:,}k"
    label += text(f" flips {flips} ", theme.FAINT)
    label_width = 26 + 2 * max(3, len(f"{view.network.size:,}"))
    label = clip(label, label_width)

    if view.end is None:
        # With no known end, the track is six sweeps long, and doubles whenever the run fills it.
        total = 6 * view.network.size
        while total <= view.position:
            total *= 2
    else:
        total = view.end
    length = board.width - 2 - label_width
    last = length - 1
    here = last
    if total:
        here = round(view.position / total * last)
    track = text("━" * here + "●", theme.ACCENT) + text("─" * (last - here), theme.FAINT)
    y = board.height - 1
    board.put(1, y, track + text(" " * (label_width - width_of(label))) + label)

    def seek(x: int, _: int) -> list[Call]:
        """Return the action that goes to the position in the run at column x of the track."""
        share = min(max(x, 0), last) / last
        return [("seek", round(share * total))]

    board.zones.append(Zone(Rect(1, y, length, 1), press=seek, drag=seek))


def notes(view: View, extras: Extras, width: int) -> list[Line]:
    """Return the lines under the panes: the last action's note, and any warning below it.

    While long work goes on, its progress is shown instead.
    """
    if extras.progress:
        return [progress_line(extras.progress, width)]
    has_failed = view.note.startswith("Failed")
    style = None
    if view.alarm or has_failed:
        style = theme.ALARM
    note = wrap(view.note, width, style)
    if extras.save_problem:
        warning = text(f"The workspace is not being saved. {extras.save_problem}", theme.ALARM)
        if not view.alarm:
            note = note[:1]
        return [*note, clip(warning, width)]
    if view.alarm:
        return note
    first_paragraph = wrap(view.note.partition("\n")[0], width)
    if has_failed and view.focus.study:  # A lesson gives its own advice.
        return note[: len(first_paragraph)]
    if has_failed or len(first_paragraph) > 1 or view.focus.study:
        return note[:NOTE_ROWS]
    if not view.diagnosis:
        return [*note, text("Checking which memories are stable…", theme.FAINT)][:NOTE_ROWS]
    advice = _advice(view.diagnosis, view.settings, width)
    if not advice:
        return note[:NOTE_ROWS]
    first_line = first_paragraph[0] if first_paragraph else []
    return [first_line, clip(text(advice, theme.ALARM), width)]


def _advice(diagnosis: Diagnosis, settings: Settings, width: int) -> str:
    """Return advice about the memories that are not stable, or "" if there is none to give.

    The advice is brief if its full form is too long.
    """
    for brief in (False, True):
        advice = diagnosis.sentences(lambda cure: presses(settings.rule, cure), brief)
        if len(advice) <= width:
            break
    return advice
