"""From options to memories, settings and a start."""

from collections.abc import Iterable
from dataclasses import replace

from hoptui.cli.options import Options
from hoptui.files.hints import Hints, InkNotFound
from hoptui.files.sources import BUNDLED, Source
from hoptui.model import HoptuiError, counted, pack, size_text
from hoptui.model.seeds import short_seed
from hoptui.model.settings import NETWORK, RUN, SETTINGS, UPDATE, Settings
from hoptui.model.start import Start, parse_terms
from hoptui.workspace.memory_set import MemorySet, Part


def picked(options: Options, names: Iterable[str]) -> Options:
    """Those of these options that were given."""
    return {name: options[name] for name in names if name in options}


def settings(options: Options, but: Iterable[str] = ()) -> Settings:
    """A seed that is drawn here joins the options, so that their command line repeats."""
    options.setdefault("seed", short_seed())
    return Settings.given(picked(options, SETTINGS.keys() - but), NETWORK, UPDATE, RUN)


def memory_set(options: Options) -> tuple[MemorySet, str]:
    """The memories, and a line that says what they are."""
    if "random" in options:
        refuse_ink(options)
        drawn = picked(options, ("shape", "density", "only"))
        stored = MemorySet.random(options["random"], options["seed"], **drawn)
        count = counted(len(stored.memories), "random pattern")
        return stored, f"{count}, {size_text(stored.memories.shape)}"
    if "density" in options:
        raise HoptuiError("--density is for random memories. Add --random P, or leave it out.")
    hints = Hints(options.get("shape"), options.get("ink"))
    source = Source(tuple(options["sources"]) or BUNDLED[:1], hints, tuple(options.get("only", ())))
    part, said = _read(source) if "cue" in options else Part.read(source)
    return MemorySet.of(source.title, part), said


def refuse_ink(options: Options) -> None:
    if "ink" in options and "cue" not in options:
        raise HoptuiError("--ink is for reading a file, and --random reads none.")


def start(options: Options, stored: MemorySet) -> Start:
    memories = stored.memories
    changes: Options = picked(options, ("invert", "noise")) | {"side": options.get("mask")}
    if "cue" not in options:
        return Start(parse_terms(options.get("from", memories.names[0]), memories), **changes)
    source = Source((options["cue"],), Hints(memories.shape, options.get("ink")))
    inked = any(part.source and part.source.hints.ink for part in stored.parts)
    part = (_read if inked else Part.read)(source)[0]
    return Start(bits=pack(part.patterns.cells[0]), origin=source.title, **changes)


def files_read(options: Options) -> Source:
    cue = [options["cue"]] if "cue" in options else []
    return Source((*(options["sources"] or BUNDLED[:1]), *cue)).anchored()


def _read(source: Source) -> tuple[Part, str]:
    """There is one --ink for the memories and the cue, so it is for whichever of them needs it."""
    try:
        return Part.read(source)
    except InkNotFound:
        if "-" in source.places:  # standard input cannot be read twice
            raise
    return Part.read(replace(source, hints=Hints(source.hints.shape)))
