"""Moving through the run: stepping, seeking and running."""

import time
from math import log

from hoptui.workspace import frames, story
from hoptui.workspace.workspace import Workspace

RECALL_SECONDS = 3
SPEEDS = range(-16, 13)
TICK_WORK = 0.02  # seconds of simulating between two paints, at most


def step_frame(ws: Workspace, direction: int) -> None:
    go_to(ws, frames.next_frame(ws.run, ws.position, direction))


def step_update(ws: Workspace, direction: int) -> None:
    go_to(ws, ws.position + direction * ws.run.stride, single=True)


def step_flip(ws: Workspace, direction: int) -> None:
    find = ws.run.next_flip if direction > 0 else ws.run.previous_flip
    go_to(ws, find(ws.position), single=True)


def to_cue(ws: Workspace) -> None:
    go_to(ws, 0)


def to_end(ws: Workspace) -> None:
    if ws.run.settings.temperature:
        return go_to(ws, ws.furthest)
    ws.run.finish()
    return go_to(ws, ws.run.updates)


def run_or_pause(ws: Workspace) -> None:
    if ws.running:
        ws.running = False
        return ws.say("Stopped for now. Space goes on, and the arrows step.")
    if ws.at_end:  # a long cycle is a film, which plays round and round
        ws.looping = (ws.run.period or 0) > 2
        ws.seek(_cycle_start(ws) if ws.looping else 0)
    ws.running = not ws.at_end
    ws.look(mark_flip=False)
    return ws.say(
        "Updating. Space stops; + and - change the speed." if ws.running else story.ending(ws)
    )


def pause(ws: Workspace) -> None:
    if ws.running:
        run_or_pause(ws)


def change_speed(ws: Workspace, direction: int) -> None:
    speed = ws.focus.speed + direction
    if speed in SPEEDS and (direction > 0 or pace(ws) >= ws.run.stride):
        ws.look(speed=speed)
    ws.say(f"Speed: {pace_text(pace(ws))} updates a second.")


def pace(ws: Workspace) -> float:
    """Updates a second. At the usual speed, a recall takes a few seconds whatever N is."""
    size, settings = ws.run.size, ws.settings
    if settings.temperature or not ws.network.couplings.descends:
        length = 12.0 * size
    elif ws.run.end is not None:
        length = max(ws.run.end, size / 2)
    else:  # with replacement, it takes about ln N sweeps to visit every cell
        length = max(ws.run.updates, size * (log(size) if settings.order == "random" else 2))
    return length / RECALL_SECONDS * 2.0**ws.focus.speed


def pace_text(updates: float) -> str:
    return f"{updates:,.0f}" if updates >= 10 else f"{updates:.1f}"


def advance(ws: Workspace, seconds: float) -> None:
    """Run for some time. A slow machine runs slower, but makes the same run."""
    stride, deadline = ws.run.stride, time.monotonic() + TICK_WORK
    steps, ws.owed = divmod(ws.owed + pace(ws) * seconds / stride, 1)
    goal = ws.position + int(steps) * stride
    while ws.position < goal and not ws.at_end and time.monotonic() < deadline:
        ws.seek(min(goal, ws.position + ws.run.size))
    _follow(ws)
    if ws.at_end and ws.looping:
        ws.seek(_cycle_start(ws))
    elif ws.at_end:
        ws.running = False
        ws.say(story.ending(ws))


def _cycle_start(ws: Workspace) -> int:
    return ws.run.updates - (ws.run.period or 0) * ws.run.size


def go_to(ws: Workspace, update: int, single: bool = False) -> None:
    before = ws.position
    ws.seek(update)
    single = single and ws.run.stride == 1 and ws.position > 0
    ws.running = ws.looping = False
    ws.look(mark_flip=single)
    if single and ws.position != before:
        ws.look(cursor=ws.run.update_at(ws.position).cell)
        ws.say(story.one_update(ws) + (f"\n{story.ending(ws)}" if ws.at_end else ""))
        return
    _follow(ws)
    if ws.at_end:
        ws.say(story.ending(ws))
    elif not ws.position:
        ws.say(f"At the cue: {ws.setup.start}.")
    else:
        ws.say(story.stretch(ws, before))


def last_flip(ws: Workspace) -> int | None:
    """The cell that flipped last, if any has."""
    if not (position := ws.run.flips_at(ws.position) and ws.run.previous_flip(ws.position + 1)):
        return None
    changed = ws.run.spins_at(position) != ws.run.spins_at(position - ws.run.stride)
    return int(changed.argmax())


def _follow(ws: Workspace) -> None:
    if ws.nav.tool == "explain" and (cell := last_flip(ws)) is not None:
        ws.look(cursor=cell)
