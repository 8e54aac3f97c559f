"""The simulator's page: header, stage, side panel, timeline and notes."""

from collections.abc import Sequence

from hoptui.model import captions
from hoptui.model.progress import Progress
from hoptui.model.rules import rules_after
from hoptui.render import theme
from hoptui.render.charts import bar
from hoptui.render.explain import explain_panel
from hoptui.render.lines import Line, beside, clip, indent, spread, text, width_of, wrap
from hoptui.render.side import side_panel
from hoptui.render.stage import Window, stage
from hoptui.workspace.playback import pace_text
from hoptui.workspace.setup import Setup
from hoptui.workspace.view import View

NOTE_ROWS = 2


def simulator(
    view: View,
    progress: Progress | None,
    save_problem: str,
    keys: Sequence[Line],
    width: int,
    height: int,
    last: Window,
) -> tuple[list[Line], Window]:
    """Also returns where the state's cells are, for the mouse."""
    body = height - 2 - NOTE_ROWS
    side = 28 if width < 80 else 32 if width < 100 else 34 if width < 170 else 42
    panels = [side_panel(view, side, body, keys)]
    if view.explanation and view.nav.tool == "explain":  # under 80 columns, it stands alone
        room = max(26, (width - side) // 3) if width >= 80 else side
        panels = [explain_panel(view, view.explanation, room, body), *panels[: width >= 80]]
    pictures, window = stage(view, width - sum(width_of(each[0]) for each in panels), body, last)
    lines = [header(view.setup, width), *beside([pictures, *panels]), _timeline(view, width)]
    notes = _notes(view, width - 2)[: height // 2]
    if progress:
        notes = [progress_line(progress, width - 2)]
    if save_problem:  # for as long as it lasts
        warning = text(f"The workspace is not being saved. {save_problem}", theme.ALARM)
        notes = [*notes, clip(warning, width - 2)]
    notes += [[]] * (NOTE_ROWS - len(notes))
    lines[height - len(notes) :] = indent(notes, 1)  # a long message covers the timeline, and more
    return lines, window._replace(y=window.y + 1)


def header(setup: Setup, width: int) -> Line:
    """The sizes go first when the window is narrow."""
    memories = setup.memories
    load = f"load {len(memories) / memories.size:.2f}"
    sizes = [f"N={memories.size:,}", f"p={len(memories):,}", load]
    *settings, seed_caption = captions(setup.settings.in_force() | {"frame": None})
    name = text(" hoptui ", theme.CHOSEN) + text(" ")
    title = text(setup.memory_set.title, theme.STRONG)
    unsaved = text(" unsaved" * setup.unsaved, theme.ALARM)
    for count in (3, 2, 1, 0):
        rest = text("".join(f"  {fact}" for fact in sizes[:count] + settings))
        room = width - width_of(name + unsaved + rest) - len(seed_caption) - 2
        if room >= min(width_of(title), 12):
            break
    seed = text(f"  {seed_caption}")
    return clip(name + clip(title, max(room, 6)) + unsaved + rest, width - width_of(seed)) + seed


def progress_line(progress: Progress, width: int) -> Line:
    words = text(f"{progress.task}… ")
    if progress.share is not None:
        words += text(bar(progress.share, 20), theme.ACCENT) + text(f"▏{progress.share:.0%}")
    return spread(words, text("esc", theme.KEY) + text(" Cancel"), width)


def _timeline(view: View, width: int) -> Line:
    label = text(f" {pace_text(view.pace)} updates/s ", theme.FAINT)
    length = width - 1 - width_of(label)
    page = 4 * view.memories.size
    total = view.end if view.end is not None else page << (view.position // page).bit_length()
    here = round(view.position / total * (length - 1)) if total else length - 1
    track = ["─"] * length
    if view.frame_size * length >= 4 * total > 0:
        for tick in range(view.frame_size, total, view.frame_size):
            track[round(tick / total * (length - 1))] = "┼"
    done = text(" " + "━" * here + "●", theme.ACCENT)
    return done + text("".join(track[here + 1 :]), theme.FAINT) + label


def _notes(view: View, width: int) -> list[Line]:
    note = wrap(view.note, width, theme.ALARM if view.alarm else None)
    if not view.diagnosis:
        checking = wrap("Checking which memories are stable…", width, theme.FAINT)
        return note + checking[: NOTE_ROWS - len(note)]

    def switch(rule: str) -> str:
        presses = rules_after(view.settings.rule).index(rule) + 1
        return "Press l" if presses == 1 else f"Press l {presses} times"

    advice = wrap(view.diagnosis.sentences(switch), width, theme.ALARM)
    if len(advice) > 1 and view.position:
        advice = wrap(view.diagnosis.sentences(switch, brief=True), width, theme.ALARM)
    return note + (advice if len(note) == 1 or not view.position else [])
