"""From options to memories, settings and a start: for the command line, and for lessons."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from hoptui.analysis.unlike import most_unlike
from hoptui.base.errors import HoptuiError, counted
from hoptui.files.hints import Hints
from hoptui.files.places import BUNDLED
from hoptui.files.sources import InkNotFound, Source
from hoptui.files.table_reader.strings import unindented
from hoptui.model import DEFAULTS, size_text
from hoptui.model.seeds import short_seed
from hoptui.model.settings import NETWORK, RUN, SETTINGS, UPDATE, Settings
from hoptui.model.start import Start, parse_state, parse_terms
from hoptui.model.wiring import no_memories
from hoptui.options import START, Options
from hoptui.workspace.memory_set import MemorySet, Part, same_in_both
from hoptui.workspace.opening import opening_start
from hoptui.workspace.originals import of_options
from hoptui.workspace.setup import Setup


class WrittenOut(str):
    """Patterns that are written out in a lesson, where a path would stand."""


def setup(options: Options) -> tuple[Setup, str]:
    """What the simulator opens with, and a line that says what was read."""
    chosen = settings(options)
    stored, said = memory_set(options, chosen)
    if START.keys() & options.keys():
        first = start(options, stored)
    else:
        first = opening_start(stored, chosen)
    return Setup(stored, chosen, first, originals=of_options(options)), said


def handed_out(options: Options) -> Setup:
    """A lesson's weights and thresholds may be in no file, but they are not the student's work."""
    opened, _ = setup(dict(options))
    return replace(opened, originals=of_options(options, handed_out=True))


def picked(options: Options, names: Iterable[str]) -> Options:
    """Those of these options that were given."""
    return {name: options[name] for name in names if name in options}


def settings(options: Options) -> Settings:
    """A seed that is drawn here joins the options, so that their command line repeats."""
    options.setdefault("seed", short_seed())
    return DEFAULTS.given(picked(options, SETTINGS), NETWORK, UPDATE, RUN)


def memory_set(options: Options, settings: Settings) -> tuple[MemorySet, str]:
    """The memories and the cues, and a line that says what they are."""
    if "density" in options and "random" not in options:
        raise HoptuiError("--density is for random memories. Add --random P, or leave it out.")
    if options["sources"] or not ("random" in options or settings.weights):
        stored, said = _from_files(options)
    else:
        refuse_ink(options)
        stored, said = _made(options, settings)
    if "unlike" in options:
        found = most_unlike(stored.memories, options["unlike"])
        stored, said = stored.storing(found.names), f"{said}, storing {found}"
    if "cue" in options:
        cues, cues_said = _cues(options, stored)
        stored, said = stored.extended("", cues), f"{said}; cues: {cues_said}"
    return stored, said


def _from_files(options: Options) -> tuple[MemorySet, str]:
    hints = Hints(options.get("shape"), options.get("ink"), options.get("layout"))
    source = _source(options["sources"] or BUNDLED[:1], hints, only=tuple(options.get("only", ())))
    part, said = _read(source) if "cue" in options else Part.read(source)
    stored = MemorySet.of(source.title, part)
    if count := options.get("random"):
        stored = stored.with_random(count, options["seed"], **picked(options, ["density"]))
        said += f", and {counted(count, 'random one')}"
    return stored, f"{source.title}: {said}"


def _source(places: Sequence[str], hints: Hints, **how: Any) -> Source:
    if isinstance(places[0], WrittenOut):
        text = "\n\n".join(map(unindented, places)).encode(errors="replace")
        return Source(("the written patterns",), hints, text=text, **how)
    return Source(tuple(places), hints, **how)


def _made(options: Options, settings: Settings) -> tuple[MemorySet, str]:
    """Random memories, or none."""
    shape = no_memories(settings, options.get("shape")).shape
    if "random" in options:
        how = picked(options, ("density", "only"))
        stored = MemorySet.random(options["random"], options["seed"], shape=shape, **how)
        count = counted(len(stored.memories), "random pattern")
        return stored, f"{count}, {size_text(shape)}, from seed {options['seed']}"
    if "only" in options:
        raise HoptuiError("--only picks from a SOURCE, and there is none.")
    stored = MemorySet.of("weights", Part(no_memories(settings, shape)))
    return stored, f"{counted(stored.memories.size, 'cell')}, {size_text(shape)}"


def _cues(options: Options, stored: MemorySet) -> tuple[Part, str]:
    hints = Hints(stored.memories.shape, options.get("ink"))
    inked = any(part.source and part.source.hints.ink for part in stored.parts)
    return (_read if inked else Part.read)(_source([options["cue"]], hints, as_cues=True))


def refuse_ink(options: Options) -> None:
    if "ink" in options and "cue" not in options:
        raise HoptuiError("--ink is for reading a file, and none is read.")
    if "layout" in options:
        raise HoptuiError("--layout is for reading a SOURCE, and there is none.")


def start(options: Options, stored: MemorySet) -> Start:
    named, wanted = stored.named, options.get("from")
    if "state" in options:
        chosen = parse_state(options["state"], named.size)
    elif "cue" in options and (name := _in_cue_file(stored, wanted)):
        chosen = Start(((1, name),))
    elif wanted is not None:
        chosen = Start(parse_terms(wanted, named))
    else:
        chosen = Start(((1, named.names[0]),)) if named else Start()
    return replace(chosen, side=options.get("mask"), **picked(options, ("invert", "noise")))


def _in_cue_file(stored: MemorySet, word: str | None) -> str:
    """The name that one of its patterns goes by, which differs if a memory has the same."""
    cues, named = stored.parts[-1].cues, stored.named
    assert cues
    try:
        place = 0 if word is None else cues.find(word)
    except HoptuiError:
        return ""
    if same_in_both(cues.names[place], cues, named):
        return cues.names[place]
    return named.names[int(np.flatnonzero((named.cells == cues.cells[place]).all(axis=1))[-1])]


def _read(source: Source) -> tuple[Part, str]:
    """There is one --ink for the memories and the cue, so it is for whichever of them needs it."""
    try:
        return Part.read(source)
    except InkNotFound:
        if "-" in source.places:  # standard input cannot be read twice
            raise
    return Part.read(replace(source, hints=replace(source.hints, ink=None)))
