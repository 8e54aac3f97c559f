"""What happened, in a plain sentence: one update, a stretch of them, or the run's end."""

from math import isclose
from typing import NamedTuple

import numpy as np

from hoptui.analysis.explanation import Explanation
from hoptui.analysis.formulas import value_text, written_sum
from hoptui.base.errors import brief, counted
from hoptui.model import Array, Network, Shape
from hoptui.model.cues import noise_share
from hoptui.model.rules import rules_after
from hoptui.workspace.workspace import Workspace


class Wanted(NamedTuple):
    memory: int
    sign: int


def wanted(ws: Workspace) -> Wanted | None:
    """The memory that the cue stands for: the one it was made from, or else one that it is like."""
    start, memories = ws.setup.start, ws.memories
    if not memories or len(start.terms) > 1 or start.is_random:
        return None
    if not ws.settings.traits.holds_still:
        return None
    if start.terms and start.terms[0][1] in memories:
        sign, name = start.terms[0]
        inverted = start.invert != (noise_share(start.noise, memories.size) > 0.5)
        return Wanted(memories.places[name], -sign if inverted else sign)
    overlaps = ws.run.overlaps_at(0)
    first, second = np.sort([0, *abs(overlaps)])[:-3:-1]
    if first < 0.5 or first - second < 0.2:
        return None
    best = int(abs(overlaps).argmax())
    return Wanted(best, int(np.sign(overlaps[best])))


def wrong_cells(ws: Workspace, target: Wanted) -> list[int]:
    memory = target.sign * ws.memories.cells[target.memory]
    return np.flatnonzero(ws.state != memory).tolist()


def has_failed(ws: Workspace) -> bool:
    target = wanted(ws) if ws.at_end and not ws.settings.temperature else None
    return bool(target and (wrong_cells(ws, target) or not ws.run.converged))


def cell_name(cell: int, shape: Shape) -> str:
    row, column = divmod(cell, shape[1])
    return f"cell {cell + 1:,}" if 1 in shape else f"row {row + 1}, column {column + 1}"


def presses(rule: object, cure: str) -> str:
    count = rules_after(rule).index(cure) + 1
    return "Press l" if count == 1 else f"Press l {count} times"


def one_update(ws: Workspace) -> str:
    network, (cell, field, old, new) = ws.network, ws.run.update_at(ws.position)
    before, energy = ws.run.spins_at(ws.position - 1), _energy(ws, ws.position - 1) * (old != new)
    by_chance = ws.settings.temperature and field and (field > 0) != (new > 0)
    if said := written_sum(network, before, cell):
        was, now = (value_text(value, network.units) for value in (old, new))
        link = "but by chance" if by_chance else "so" if field else "a tie, so"
        return f"{said}, {link} {was} {'stayed' if old == new else f'became {now}'}.{energy}"
    why = Explanation(network, before, cell)
    reason = f"its field is {field:+z.2f}" if field else "its field is 0, a tie"
    if field and why.nearest is not None and abs(why.signal) > 0:
        name = brief(ws.memories.names[why.nearest])
        others = "others" if isclose(field, why.signal + why.crosstalk) else "the rest"
        reason = f"{name} pulls {why.signal:+z.2f}, {others} {field - why.signal:+z.2f}"
    did = f"{'stayed' if old == new else 'turned'} {'on' if new > 0 else 'off'}"
    did += " by chance" if by_chance else ""
    return f"{cell_name(cell, network.shape).capitalize()} {did}: {reason}.{energy}"


def stretch(ws: Workspace, before: int) -> str:
    run, now = ws.run, ws.position
    flips = counted(abs(run.flips_at(now) - run.flips_at(before)), "flip")
    if now < before:
        return f"Back {_length(ws, before - now)}, undoing {flips}.{_energy(ws, before)}"
    return f"{_length(ws, now - before)} made {flips}.{_energy(ws, before)}"


def ending(ws: Workspace) -> str:
    run, length, target = ws.run, _length(ws, ws.position), wanted(ws)
    if target and has_failed(ws):
        return _failure(ws, target)
    if not run.period:
        return f"It has not settled after {length}, the limit for this run."
    if not run.converged:
        return _cycle(ws, run.period)
    if not ws.position:
        return f"The cue is already a fixed point: {run.outcome}. Press n for noise."
    if target:
        return f"Recalled: {run.outcome}, exactly. After {length}, no cell would flip."
    if run.outcome.kind in ("blank", "mixture", "spin-glass", "near"):
        return f"Never stored: {run.outcome}. It came to rest there after {length}."
    return f"Fixed point after {length}: {run.outcome}.".replace(": fixed point", "")


def _cycle(ws: Workspace, period: int) -> str:
    run = ws.run
    length = _length(ws, ws.position)
    if run.stride > 1:
        said = f"After {length}, {period:,} states take turns for ever ({run.outcome})."
    else:
        flips = run.flips_at(run.updates) - run.flips_at(run.updates - period * run.size)
        said = f"After {length}, the same {flips:,} flips repeat for ever ({run.outcome})."
    if period > 2:
        said += " Space plays it round and round."
    return said


def _was_stable_uncut(ws: Workspace, memory: Array) -> bool:
    """Whether the cut is what made a memory unstable."""
    if not ws.settings.network["cut"]:
        return False
    whole = Network.of(ws.memories, ws.settings.changed(cut=0.0))
    return whole.is_stable(memory, ws.settings.tie)


def _failure(ws: Workspace, target: Wanted) -> str:
    name = "the inverse of " * (target.sign < 0) + ws.memories.labels[target.memory]
    wrong = counted(len(wrong_cells(ws, target)), "cell")
    found = ws.diagnosis
    memory = target.sign * ws.memories[target.memory]
    if not ws.run.period:
        advice = "It did not settle in time."
    elif ws.network.is_stable(memory, ws.settings.tie):
        advice = "The cue was too far from it. Try less noise (t), or another seed (S)."
    elif found and found.cure:
        advice = f"It is not stable. {presses(ws.settings.rule, found.cure)} for {found.cure}."
    elif _was_stable_uncut(ws, memory):
        advice = "The cut has made it unstable. Press u to heal the weights."
    elif ws.settings.weights:
        advice = "These weights do not hold it. Press l to go back to a learning rule."
    else:
        advice = "It is not stable here. Try another rule (l), or store fewer (g)."
    end = ws.run.outcome
    where = str(end).partition(",")[0] if end.kind == "near" else str(end)
    return f"Failed: wanted {name}, got {where} ({wrong} wrong).\n{advice}"


def _length(ws: Workspace, updates: int) -> str:
    stride = ws.run.stride
    return counted(updates // stride, "step" if stride > 1 else "update")


def _energy(ws: Workspace, before: int) -> str:
    then, now = ws.run.energy_at(before), ws.run.energy_at(ws.position)
    if then is None or now is None:
        return ""
    if isclose(then, now, rel_tol=1e-9):
        return " Energy is the same."
    return f" Energy {'fell' if now < then else 'rose'} {abs(now - then):.2f}."
