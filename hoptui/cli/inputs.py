"""From options to memories, settings and a start."""

import sys
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from hoptui.cli.options import Options
from hoptui.files.hints import Hints
from hoptui.files.places import BUNDLED
from hoptui.files.sources import InkNotFound, Source
from hoptui.model import DEFAULTS, HoptuiError, counted, size_text
from hoptui.model.given import Numbers
from hoptui.model.seeds import short_seed
from hoptui.model.settings import NETWORK, RUN, SETTINGS, UPDATE, Settings
from hoptui.model.start import Start, parse_state, parse_terms
from hoptui.model.unlike import most_unlike
from hoptui.model.wiring import no_memories
from hoptui.workspace.memory_set import MemorySet, Part, same_in_both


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
    if "csv" in options:  # which has no place for it
        print(f"hoptui: Read {said}.", file=sys.stderr)
    return stored, said


def _from_files(options: Options) -> tuple[MemorySet, str]:
    hints = Hints(options.get("shape"), options.get("ink"), options.get("layout"))
    source = Source(tuple(options["sources"]) or BUNDLED[:1], hints, tuple(options.get("only", ())))
    part, said = _read(source) if "cue" in options else Part.read(source)
    stored = MemorySet.of(source.title, part)
    if count := options.get("random"):
        stored = stored.with_random(count, options["seed"], **picked(options, ["density"]))
        said += f", and {counted(count, 'random one')}"
    return stored, f"{source.title}: {said}"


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
    return (_read if inked else Part.read)(Source((options["cue"],), hints, as_cues=True))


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


def files_read(options: Options) -> Source:
    given = (options.get(name) for name in ("weights", "threshold"))
    others = [each.path for each in given if isinstance(each, Numbers) and each.path]
    others += picked(options, ["cue"]).values()
    return Source((*(options["sources"] or BUNDLED[:1]), *others)).anchored()


def _read(source: Source) -> tuple[Part, str]:
    """There is one --ink for the memories and the cue, so it is for whichever of them needs it."""
    try:
        return Part.read(source)
    except InkNotFound:
        if "-" in source.places:  # standard input cannot be read twice
            raise
    return Part.read(replace(source, hints=replace(source.hints, ink=None)))
