"""Changing the cue and the settings. A change in mid-run starts a new run from there."""

from dataclasses import replace
from typing import Any

from hoptui.analysis.landscape import Landscape
from hoptui.base.errors import HoptuiError, brief, counted
from hoptui.model import SETTINGS, Patterns, pack
from hoptui.model.cues import SIDES, Cells, noise_count, noise_share
from hoptui.model.given import Numbers
from hoptui.model.rules import rules_after
from hoptui.model.seeds import short_seed
from hoptui.model.settings import MAX_TEMPERATURE, Settings
from hoptui.model.start import Start, Term
from hoptui.model.wiring import no_memories
from hoptui.results.table import Row
from hoptui.workspace.lab import Plan
from hoptui.workspace.memory_set import MemorySet, Part, new_key
from hoptui.workspace.originals import GIVEN, Originals, of_options, share_a_file
from hoptui.workspace.setup import DRAWING, Moment, Setup
from hoptui.workspace.workspace import Workspace


def some_memories(setup: Setup) -> Patterns:
    if not setup.memories:
        raise HoptuiError("There are no memories yet. Press d to draw one, and a to add it.")
    return setup.memories


def choose(ws: Workspace, word: str) -> None:
    name = ws.setup.named.names[ws.setup.named.find(word)]
    _start(ws, Start(((1, name),)), f"The cue is {brief(name)}, clean. Press n to add noise.")


def choose_next(ws: Workspace, direction: int) -> None:
    memories, terms = ws.setup.named or some_memories(ws.setup), ws.setup.start.terms
    here = memories.places[terms[0][1]] if terms else int(abs(memories.dots(ws.state)).argmax())
    choose(ws, memories.names[(here + direction) % len(memories)])


def add_noise(ws: Workspace) -> None:
    start = from_here(ws)
    size = ws.network.size
    noise: float | Cells = min(1.0, round(noise_share(start.noise, size) + 0.1, 6))
    if size < 10:  # a tenth would be less than a cell
        noise = Cells(min(size, noise_count(start.noise, size) + 1))
    count = noise_count(noise, size)
    note = f"{noise_share(noise, size) * 100:.3g}% noise: {count:,} of {size:,} cells flipped."
    inverse = " That is the inverse; r gives a random state." if count == size else ""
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
    """A seed has one random state, so each further one takes a new seed, if the weights allow."""
    settings, start = ws.settings, Start()
    setups = [ws.setup, *(moment.setup for moment in ws.past)]
    if any(each.start.is_random and each.settings.seed == settings.seed for each in setups):
        if settings.is_seeded:
            start = Start(restarts=max(each.start.restarts for each in setups) + 1)
        else:
            settings = replace(settings, seed=settings.seed + 1)
    _start(ws, start, "A random state.", settings)


def start_on_map(ws: Workspace, found: Landscape, x: float, y: float) -> None:
    """The map keeps its two memories, whichever are now the nearest."""
    if found.slice.memories is not ws.memories:
        raise HoptuiError("The memories have changed since that map.")
    ws.look(pair=tuple(ws.memories.names[index] for index in found.slice.pair))
    start_at(ws, Start(bits=pack(found.state_near(x, y)), origin="a point on the map"))


def start_at(ws: Workspace, start: Start) -> None:
    _start(ws, start, f"The cue is {start}. Space runs, and . makes one update.")


def reseed(ws: Workspace) -> None:
    settings = replace(ws.settings, seed=short_seed())
    ws.change("A new seed: other noise, and another order.", settings=settings)


def next_rule(ws: Workspace) -> None:
    """From given weights, back to the rule that they stood in for."""
    rule = ws.settings.rule if ws.settings.weights else rules_after(ws.settings.rule)[0]
    note = f"The rule is {rule}. Same cue."
    ws.change(note, settings=_changed(ws.setup, {"rule": rule}))
    if ws.diagnosis and ws.diagnosis.all_held:
        verdict = f"{ws.diagnosis.holder} holds all {ws.diagnosis.held:,}. The cue is the same."
        ws.say(verdict + ws.note.removeprefix(note))


def warm(ws: Workspace, step: float) -> None:
    temperature = min(max(0.0, round(ws.settings.temperature + step, 6)), MAX_TEMPERATURE)
    configure(ws, {"temperature": temperature})


def configure(ws: Workspace, changes: dict[str, Any]) -> None:
    """A new temperature or cut goes on from here, and a new frame stays here. The rest restart."""
    running = ws.running
    settings = _changed(ws.setup, changes)
    if changes.keys() - {"temperature", "cut", "frame"}:
        note = "New settings. Back at the cue."
        originals = _originals_after(ws.setup, changes)
        rewire(ws, note, settings, originals, _is_an_edit(changes), changes.get("noise"))
    elif moved := [name for name in changes if name != "frame"]:
        words = (f"The {name} is {SETTINGS[name].kind.show(changes[name])}." for name in moved)
        _start(ws, from_here(ws), " ".join(words), settings)
        ws.running = running
    else:
        frame = counted(ws.run.frame_size(settings.frame), "update")
        note = f"A frame is {frame}." if settings.frame else "The frames span the run."
        ws.amend(note, settings=settings)
        ws.running = running


def rewire(
    ws: Workspace,
    note: str,
    settings: Settings,
    originals: Originals,
    on_purpose: bool,
    noise: float | Cells | None = None,
) -> None:
    """Go back to the cue with other settings. Weights of another size begin a new set."""
    if size := settings.misfits(ws.network.size).get("weights"):
        empty = MemorySet.of("weights", Part(no_memories(settings, None)))
        setup = Setup(empty, settings.fitted(size), Start(), originals=originals)
        ws.visit(Moment(setup), f"{note} The weights are for {size:,} cells, so this is a new set.")
        return
    start = ws.setup.start
    if noise is not None:
        start = replace(start, noise=noise)
    ws.change(note, on_purpose=on_purpose, settings=settings, originals=originals, start=start)


def _changed(setup: Setup, changes: dict[str, Any]) -> Settings:
    """A chosen rule takes over from given weights. Thresholds leave with their weights' file."""
    changes = {name: value for name, value in changes.items() if name != "noise"}
    if "rule" in changes:
        changes.setdefault("weights", None)
    leaves_the_file = "weights" in changes and not _is_typed(changes["weights"])
    has_a_list = isinstance(setup.settings.threshold, Numbers)
    if leaves_the_file and has_a_list and share_a_file(setup.originals):
        changes.setdefault("threshold", None)
    return setup.settings.changed(**changes)


def _originals_after(setup: Setup, changes: dict[str, Any]) -> Originals:
    """Thresholds that have a file of their own keep it, unless new weights bring others."""
    originals = setup.originals | of_options(changes)
    own_file = setup.originals.get("threshold")
    if own_file and own_file.read_as == "threshold" and "threshold" not in changes:
        weights = changes.get("weights")
        if isinstance(weights, Numbers) and weights.thresholds is None:
            originals["threshold"] = own_file
    return originals


def _is_an_edit(changes: dict[str, Any]) -> bool:
    """Whether the user typed numbers over the weights or thresholds, and dropped neither."""
    given = [changes[name] for name in GIVEN if name in changes]
    if not given or ("rule" in changes and "weights" not in changes):
        return False
    return all(map(_is_typed, given))


def _is_typed(value: object) -> bool:
    return isinstance(value, Numbers) and not value.path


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
    memories, settings, start, note = plan.load(row)
    memory_set = plan.memory_set
    if memories != memory_set.memories:
        memory_set = MemorySet.of("from the sweep", Part(memories))
    if memory_set.key != ws.setup.key:
        setup = Setup(memory_set, settings, start, originals=ws.setup.originals)
        ws.visit(Moment(setup.with_key(new_key())), note)
    elif memory_set.memories == ws.memories:
        ws.change(note, settings=settings, start=start)
    else:
        raise HoptuiError("The memories have changed since that result. Press e for new ones.")
