"""Changing the cue and the settings. A change in mid-run starts a new run from there."""

from dataclasses import replace
from typing import Any

from hoptui.experiments.table import Row
from hoptui.model import HoptuiError, Patterns, brief, counted, pack
from hoptui.model.cues import SIDES, noise_count
from hoptui.model.rules import rules_after
from hoptui.model.seeds import short_seed
from hoptui.model.settings import MAX_TEMPERATURE, Settings
from hoptui.model.start import Start, Term
from hoptui.workspace.lab import Plan
from hoptui.workspace.memory_set import new_key
from hoptui.workspace.setup import DRAWING, Moment, Setup
from hoptui.workspace.workspace import Workspace


def some_memories(setup: Setup) -> Patterns:
    if not setup.memories:
        raise HoptuiError("There are no memories yet. Press d to draw one, and a to add it.")
    return setup.memories


def choose(ws: Workspace, word: str) -> None:
    memories = ws.memories
    name = memories.names[memories.find(word)]
    _start(ws, Start(((1, name),)), f"The cue is {brief(name)}, clean. Press n to add noise.")


def choose_next(ws: Workspace, direction: int) -> None:
    memories, terms = some_memories(ws.setup), ws.setup.start.terms
    here = memories.places[terms[0][1]] if terms else int(abs(memories.dots(ws.state)).argmax())
    choose(ws, memories.names[(here + direction) % len(memories)])


def add_noise(ws: Workspace) -> None:
    start = from_here(ws)
    noise = min(1.0, round(start.noise + 0.1, 6))
    size = ws.network.size
    note = f"{noise * 100:g}% noise: {noise_count(noise, size):,} of {size:,} cells flipped."
    inverse = " That is the inverse; r gives a random state." if noise == 1 else ""
    _start(ws, replace(start, noise=noise), note + inverse)


def invert(ws: Workspace) -> None:
    start = from_here(ws)
    _start(ws, replace(start, invert=not start.invert), "Inverted every cell.")


def hide_half(ws: Workspace) -> None:
    start = from_here(ws)
    sides = (None, *SIDES, None)
    side = sides[sides.index(start.side) + 1]
    note = f"The {side} half is now random. Press h for another." if side else "Nothing is hidden."
    _start(ws, replace(start, side=side), note)


def superpose(ws: Workspace, terms: tuple[Term, ...]) -> None:
    start = Start(terms)
    ties = start.ties(ws.memories)
    broken = f" The seed broke {counted(ties, 'tie')}." if ties else ""
    _start(ws, start, f"Superposed {start}.{broken}")


def randomise(ws: Workspace) -> None:
    """A seed has one random state, so each further one takes a new seed."""
    settings = ws.settings
    setups = [ws.setup, *(moment.setup for moment in ws.past)]
    if any(each.start.is_random and each.settings.seed == settings.seed for each in setups):
        settings = replace(settings, seed=settings.seed + 1)
    _start(ws, Start(), "A random state.", settings)


def reseed(ws: Workspace) -> None:
    settings = replace(ws.settings, seed=short_seed())
    ws.change("A new seed: other noise, and another order.", settings=settings)


def next_rule(ws: Workspace) -> None:
    rule = rules_after(ws.settings.rule)[0]
    ws.change(f"The rule is {rule}. Same cue.", settings=replace(ws.settings, rule=rule))
    if ws.diagnosis and 0 < ws.diagnosis.held == len(ws.memories):
        ws.say(f"{rule.capitalize()} holds all {ws.diagnosis.held:,}. The cue is the same.")


def warm(ws: Workspace, step: float) -> None:
    temperature = min(max(0.0, round(ws.settings.temperature + step, 6)), MAX_TEMPERATURE)
    configure(ws, {"temperature": temperature})


def configure(ws: Workspace, changes: dict[str, Any]) -> None:
    """A new temperature goes on from here, and a new frame size stays here. The rest restart."""
    old, running = ws.settings, ws.running
    start = replace(ws.setup.start, noise=changes.get("noise", ws.setup.start.noise))
    settings = replace(old, **{name: value for name, value in changes.items() if name != "noise"})
    if changes.keys() - {"temperature", "frame"}:
        _start(ws, start, "New settings. Back at the cue.", settings)
        return
    if settings.temperature != old.temperature:
        _start(ws, from_here(ws), f"The temperature is {settings.temperature:g}.", settings)
    else:
        frame = counted(ws.run.frame_size(settings.frame), "update")
        ws.amend(f"A frame is {frame}.", settings=settings)
    ws.running = running


def from_here(ws: Workspace) -> Start:
    """The start that gives the state on screen."""
    start = ws.setup.start
    if not ws.position:
        return start
    if ws.at_end and ws.run.outcome.kind in ("memory", "inverse"):
        outcome = ws.run.outcome
        terms, inverse = ((1, outcome.names[0]),), outcome.kind == "inverse"
        return Start(terms, invert=inverse)
    return Start(bits=pack(ws.state), origin="earlier state", restarts=start.restarts + 1)


def recall_drawing(ws: Workspace) -> None:
    if not ws.setup.drawing:
        raise HoptuiError("There is no unsaved drawing. Press d to draw.")
    _start(ws, Start(bits=ws.setup.drawing, origin=DRAWING, restarts=1), "Your last drawing.")


def _start(ws: Workspace, start: Start, note: str, settings: Settings | None = None) -> None:
    if ws.setup.drawing and ws.setup.start.origin == DRAWING != start.origin:
        note += " D brings back your drawing."
    ws.change(note, settings=settings or ws.settings, start=start)


def load_result(ws: Workspace, plan: Plan, row: Row) -> None:
    """Start from a row of an experiment's results."""
    assert plan.experiment.start
    memory_set = plan.memory_set
    start, note = plan.experiment.start(row, memory_set.memories)
    settings = plan.settings
    if "seed" in row:  # it is a whole run
        settings = replace(settings, seed=row["seed"], frame=None)
    if memory_set.key != ws.setup.key:
        ws.visit(Moment(Setup(replace(memory_set, key=new_key()), settings, start)), note)
    elif memory_set.memories == ws.memories:
        ws.change(note, settings=settings, start=start)
    else:
        raise HoptuiError("The memories have changed since that result. Press e for new ones.")
