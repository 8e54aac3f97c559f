"""From options to memories, settings and a start."""

from dataclasses import replace

from hoptui.cli.options import Options
from hoptui.files.hints import Hints, InkNotFound
from hoptui.files.sources import BUNDLED, Source
from hoptui.model.cues import random_patterns
from hoptui.model.dynamics import Dynamics
from hoptui.model.errors import HoptuiError, counted
from hoptui.model.patterns import pack, size_text
from hoptui.model.seeds import short_seed
from hoptui.model.start import Start, parse_terms
from hoptui.workspace.bench import Settings
from hoptui.workspace.shelf import Part, Shelf

START_OPTIONS = {"from", "cue", "invert", "mask", "noise"}


def picked(options: Options, *flags: str, **renamed: str) -> Options:
    """Keyword arguments, from those of these options that were given."""
    names = {flag.replace("-", "_"): flag for flag in flags} | renamed
    return {name: options[flag] for name, flag in names.items() if flag in options}


def shelf(options: Options, seed: int) -> tuple[Shelf, str]:
    """The memories, and a line that says what they are."""
    if "random" in options:
        if "ink" in options and "cue" not in options:
            raise HoptuiError("--ink is for reading a file, and --random reads none.")
        drawn = random_patterns(
            options["random"], seed=seed, **picked(options, "density", shape="size")
        )
        drawn = drawn.only(options["only"]) if "only" in options else drawn
        said = f"{counted(len(drawn), 'random pattern')}, {size_text(drawn.shape)}"
        return Shelf.of(f"random (seed {seed})", Part(drawn)), said
    if "density" in options:
        raise HoptuiError("--density is for random memories. Add --random P, or leave it out.")
    hints = Hints(options.get("size"), options.get("ink"))
    source = Source(tuple(options["sources"]) or BUNDLED[:1], hints, tuple(options.get("only", ())))
    part, said = _read(source) if "cue" in options else Part.read(source)
    return Shelf.of(source.title, part), said


def settings(options: Options) -> Settings:
    dynamics = Dynamics(**picked(options, "order", "tie", "temperature", "sweeps"))
    seed = options.get("seed", short_seed())
    chosen = Settings(seed, dynamics=dynamics, **picked(options, "rule", "keep-diagonal", "frame"))
    if chosen.keep_diagonal != chosen.diagonal_kept:
        raise HoptuiError(f"The {chosen.rule} rule has no weights, so it has no diagonal to keep.")
    return chosen


def start(options: Options, shelf: Shelf) -> Start:
    memories = shelf.memories
    changes = picked(options, "invert", "noise", side="mask")
    if "cue" not in options:
        return Start(parse_terms(options.get("from", memories.names[0]), memories), **changes)
    source = Source((options["cue"],), Hints(memories.shape, options.get("ink")))
    inked = any(part.source and part.source.hints.ink for part in shelf.parts)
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
