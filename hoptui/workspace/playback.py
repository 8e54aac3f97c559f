"""Moving through the run: stepping, seeking and running."""

import time
from math import isclose, log

from hoptui.model import counted
from hoptui.model.formulas import value_text, written_sum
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
    if ws.at_end:  # a long cycle is a film, which plays round and round
        ws.looping = (ws.run.period or 0) > 2
        ws.seek(_cycle_start(ws) if ws.looping else 0)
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
    if ws.at_end and ws.looping:
        ws.seek(_cycle_start(ws))
    elif ws.at_end:
        ws.running = False
        ws.say(_ending(ws))


def _cycle_start(ws: Workspace) -> int:
    return ws.run.updates - (ws.run.period or 0) * ws.run.size


def _go(ws: Workspace, update: int, single: bool = False) -> None:
    before = ws.position
    ws.seek(update)
    single = single and ws.run.stride == 1 and ws.position > 0
    ws.running = ws.looping = False
    ws.look(mark_flip=single)
    if single and ws.position != before:
        ws.look(cursor=ws.run.update_at(ws.position).cell)
        ws.say(_one_update(ws))
    elif ws.at_end:
        ws.say(_ending(ws))
    elif not ws.position:
        ws.say(f"At the cue: {ws.setup.start}.")
    else:
        ws.say(_stretch(ws, before))


def _one_update(ws: Workspace) -> str:
    cell, field, old, new = ws.run.update_at(ws.position)
    row, column = divmod(cell, ws.network.shape[1])
    why = "so" if field else "a tie, so"
    if ws.settings.temperature and field and (field > 0) != (new > 0):
        why = "but by chance"
    said = written_sum(ws.network, ws.run.spins_at(ws.position - 1), cell)
    said = said or f"Row {row + 1}, column {column + 1}: field {field:+z.2f}"
    was, now = (value_text(value, ws.network.units) for value in (old, new))
    if old == new:
        return f"{said}, {why} {was} stayed."
    return f"{said}, {why} {was} became {now}.{_energy(ws, ws.position - 1)}"


def _stretch(ws: Workspace, before: int) -> str:
    run, now = ws.run, ws.position
    flips = counted(abs(run.flips_at(now) - run.flips_at(before)), "flip")
    if now < before:
        return f"Back {_length(ws, before - now)}, undoing {flips}.{_energy(ws, before)}"
    return f"{_length(ws, now - before)} made {flips}.{_energy(ws, before)}"


def _length(ws: Workspace, updates: int) -> str:
    stride = ws.run.stride
    return counted(updates // stride, "step" if stride > 1 else "update")


def _energy(ws: Workspace, before: int) -> str:
    then, now = ws.run.energy_at(before), ws.run.energy_at(ws.position)
    if then is None or now is None:
        return ""
    if isclose(then, now, rel_tol=1e-9):
        return " Energy is the same."
    return f" Energy {'fell' if now < then else 'rose'} by {abs(now - then):.2f}."


def _ending(ws: Workspace) -> str:
    run, length = ws.run, _length(ws, ws.position)
    if not run.period:
        return f"It has not settled after {length}, the limit for this run."
    if not run.converged:
        again = " Space plays it round and round." if run.period > 2 else ""
        return f"After {length}, {run.period:,} states take turns for ever ({run.outcome}).{again}"
    if not ws.position:
        return f"The cue is already a fixed point: {run.outcome}. Press n for noise."
    return f"Fixed point after {length}: {run.outcome}.".replace(": fixed point", "")
