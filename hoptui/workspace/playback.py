"""Moving through the run: stepping, seeking and running."""

import time
from math import log

from hoptui.model import counted
from hoptui.workspace.workspace import Workspace

RECALL_SECONDS = 3
SPEEDS = range(-16, 13)
TICK_WORK = 0.02  # seconds of simulating between two paints, at most


def step_frame(ws: Workspace, direction: int) -> None:
    size = ws.run.frame_size(ws.settings.frame)
    frame = ws.position // size + 1 if direction > 0 else (ws.position - 1) // size
    _go(ws, frame * size)


def step_update(ws: Workspace, direction: int) -> None:
    _go(ws, ws.position + direction * ws.run.stride, single=True)


def step_flip(ws: Workspace, direction: int) -> None:
    find = ws.run.next_flip if direction > 0 else ws.run.previous_flip
    _go(ws, find(ws.position), single=True)


def to_cue(ws: Workspace) -> None:
    _go(ws, 0)


def to_end(ws: Workspace) -> None:
    if ws.run.settings.temperature:
        return _go(ws, ws.furthest)
    ws.run.finish()
    return _go(ws, ws.run.updates)


def run_or_pause(ws: Workspace) -> None:
    if ws.running:
        ws.running = False
        return ws.say("Stopped for now. Space goes on, and the arrows step.")
    if ws.at_end:
        ws.seek(0)
    ws.running = not ws.at_end
    ws.look(mark_flip=False)
    return ws.say("Updating. Space stops; + and - change the speed." if ws.running else _ending(ws))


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
    if settings.temperature:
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
    if ws.at_end:
        ws.running = False
        ws.say(_ending(ws))


def _go(ws: Workspace, update: int, single: bool = False) -> None:
    before = ws.position
    ws.seek(update)
    single = single and ws.run.stride == 1 and ws.position > 0
    ws.running = False
    ws.look(mark_flip=single)
    if single and ws.position != before:
        ws.say(_one_update(ws))
    elif ws.at_end:
        ws.say(_ending(ws))
    elif not ws.position:
        ws.say(f"At the cue: {ws.setup.start}.")
    else:
        ws.say(_stretch(ws, before))


def _one_update(ws: Workspace) -> str:
    cell, field, old, new, energy = ws.run.update_at(ws.position)
    row, column = divmod(cell, ws.network.shape[1])
    against = ws.run.settings.temperature and field * new < 0
    why = "but by chance" if against else "a tie, so" if not field else "so"
    said = f"Row {row + 1}, column {column + 1}: field {field:+z.2f}, {why} {old:+d}"
    return f"{said} stayed." if old == new else f"{said} became {new:+d}. {_energy(energy)}"


def _stretch(ws: Workspace, before: int) -> str:
    run, now = ws.run, ws.position
    flips = counted(abs(run.flips_at(now) - run.flips_at(before)), "flip")
    change = _energy(run.energy_at(now) - run.energy_at(before))
    if now < before:
        return f"Back {counted(before - now, 'update')}, undoing {flips}. {change}"
    return f"{counted(now - before, 'update')} made {flips}. {change}"


def _energy(change: float) -> str:
    if abs(change) < 1e-9:
        return "Energy is the same."
    return f"Energy {'fell' if change < 0 else 'rose'} by {abs(change):.2f}."


def _ending(ws: Workspace) -> str:
    run, updates = ws.run, counted(ws.position, "update")
    if run.cycled:
        return f"After {updates}, two states take turns for ever: a 2-cycle."
    if not run.converged:
        return f"Stopped unsettled after {updates}, the limit that was set."
    if not ws.position:
        return f"The cue is already a fixed point: {run.outcome}. Press n for noise."
    return f"Fixed point after {updates}: {run.outcome}."
