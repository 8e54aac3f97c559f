"""Changing the cue and the settings. A change in mid-run starts a new run from there."""

from dataclasses import replace
from typing import Any

from hoptui.experiments import EXAMPLES
from hoptui.experiments.table import Row
from hoptui.model.cues import SIDES, noise_count
from hoptui.model.dynamics import MAX_TEMPERATURE
from hoptui.model.errors import HoptuiError, brief, counted
from hoptui.model.patterns import from_picture, pack
from hoptui.model.rules import rules_after
from hoptui.model.seeds import short_seed
from hoptui.model.start import Start, Term
from hoptui.workspace.bench import DRAWING, Bench, Settings
from hoptui.workspace.lab import Plan
from hoptui.workspace.shelf import new_key
from hoptui.workspace.workspace import Workspace


def choose(ws: Workspace, word: str) -> None:
    memories = ws.network.memories
    name = memories.names[memories.find(word)]
    _start(ws, Start(((1, name),)), f"The cue is {brief(name)}, clean. Press n to add noise.")


def choose_next(ws: Workspace, direction: int) -> None:
    memories, terms = ws.network.memories, ws.bench.start.terms
    if not memories:
        raise HoptuiError("There are no memories yet. Press d to draw one.")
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
    ties = start.ties(ws.network.memories)
    broken = f" The seed broke {counted(ties, 'tie')}." if ties else ""
    _start(ws, start, f"Superposed {start}.{broken}")


def randomise(ws: Workspace) -> None:
    """A seed has one random state, so each further one takes a new seed."""
    settings = ws.bench.settings
    benches = [ws.bench, *(moment.bench for moment in ws.past)]
    if any(each.start.is_random and each.settings.seed == settings.seed for each in benches):
        settings = replace(settings, seed=settings.seed + 1)
    _start(ws, Start(), "A random state.", settings)


def reseed(ws: Workspace) -> None:
    settings = replace(ws.bench.settings, seed=short_seed())
    ws.change(replace(ws.bench, settings=settings), "A new seed: other noise, and another order.")


def next_rule(ws: Workspace) -> None:
    settings = replace(ws.bench.settings, rule=rules_after(ws.bench.settings.rule)[0])
    ws.change(replace(ws.bench, settings=settings), f"The rule is {settings.rule}. Same cue.")
    if ws.diagnosis and 0 < ws.diagnosis.held == len(ws.network.memories):
        ws.say(
            f"{settings.rule.capitalize()} holds all {ws.diagnosis.held:,}. The cue is the same."
        )


def warm(ws: Workspace, step: float) -> None:
    dynamics = ws.bench.settings.dynamics
    temperature = min(max(0.0, round(dynamics.temperature + step, 6)), MAX_TEMPERATURE)
    configure(ws, {"temperature": temperature})


def configure(ws: Workspace, changes: dict[str, Any]) -> None:
    """A new temperature goes on from here, and a new frame size stays here. The rest restart."""
    old, running = ws.bench.settings, ws.running
    settings = old.changed(changes)
    start = replace(ws.bench.start, noise=changes.get("noise", ws.bench.start.noise))
    heat = settings.dynamics.temperature
    same = replace(old, frame=settings.frame)
    warmed = replace(same, dynamics=replace(old.dynamics, temperature=heat))
    if start != ws.bench.start or settings != warmed:
        return _start(ws, start, "New settings. Back at the cue.", settings)
    if settings == same:
        ws.amend(
            replace(ws.bench, settings=settings),
            f"A frame is {counted(ws.run.frame_size(settings.frame), 'update')}.",
        )
    else:
        _start(ws, from_here(ws), f"The temperature is {heat:g}.", settings)
    ws.running = running
    return None


def from_here(ws: Workspace) -> Start:
    """The start that gives the state on screen."""
    start = ws.bench.start
    if not ws.position:
        return start
    if ws.at_end and ws.run.outcome.kind in ("memory", "inverse"):
        outcome = ws.run.outcome
        terms, inverse = ((1, outcome.names[0]),), outcome.kind == "inverse"
        return Start(terms, invert=inverse)
    return Start(bits=pack(ws.state), origin="earlier state", restarts=start.restarts + 1)


def recall_drawing(ws: Workspace) -> None:
    if not ws.bench.sketch:
        raise HoptuiError("There is no unsaved drawing. Press d to draw.")
    _start(ws, Start(bits=ws.bench.sketch, origin=DRAWING, restarts=1), "Your last drawing.")


def _start(ws: Workspace, start: Start, note: str, settings: Settings | None = None) -> None:
    if ws.bench.sketch and ws.bench.start.origin == DRAWING != start.origin:
        note += " D brings back your drawing."
    ws.change(replace(ws.bench, settings=settings or ws.bench.settings, start=start), note)


def load_result(ws: Workspace, plan: Plan, row: Row) -> None:
    """Put an example, or an attractor of the census, on the bench."""
    settings, shelf = plan.settings.changed({"temperature": 0.0, "sweeps": None}), plan.shelf
    if plan.name == "examples":
        start = EXAMPLES[row["example"] - 1].start(shelf.memories)
        settings = replace(settings, seed=row["seed"], frame=None)
        note = f"Example {row['example']}: {row['title']}. Press Space."
    else:
        start = Start(bits=pack(from_picture(row["picture"])), origin="census state")
        note = f"From the census: {row['label']}. Press n to see how firm it is."
    if shelf.key != ws.bench.shelf.key:
        ws.change(Bench(replace(shelf, key=new_key()), settings, start), note)
    elif shelf.memories == ws.bench.shelf.memories:
        ws.change(replace(ws.bench, settings=settings, start=start), note)
    else:
        raise HoptuiError("The memories have changed since that result. Press e for new ones.")
