"""The command line that makes again what the simulator shows, for a figure's caption."""

import os
import shlex
from pathlib import Path

from hoptui.files.options import TYPED, flag_words, shell_line
from hoptui.model import SETTINGS, Settings, Start, picture, size_text
from hoptui.model.patterns import unpack
from hoptui.model.start import NOISE
from hoptui.workspace.memory_set import MemorySet

LONGEST_STATE = 100  # cells, for --state


def command_for(
    name: str,
    stored: MemorySet | None,
    settings: Settings,
    deciding: tuple[str, ...],
    more: list[str],
) -> str:
    """It says so where the memories are in no file, and so cannot be named."""
    values = settings.in_force(*deciding) | {"seed": settings.seed}
    changed = {n: v for n, v in values.items() if n == "seed" or v != SETTINGS[n].default}
    if settings.rule == "sequence" and "order" in values:
        changed["order"] = settings.order
    source = [] if stored is None else _source(stored, settings)
    line = shell_line(
        [
            "hoptui",
            name,
            *(["MEMORIES"] if source is None else source),
            *flag_words(changed, TYPED),
            *more,
        ]
    )
    return line if source is not None else f"{line}\nMEMORIES were in no file: save them with s."


def start_words(start: Start, stored: MemorySet) -> list[str]:
    """A cue that was changed by hand is typed out, if it is small, or else has to be saved."""
    size = stored.memories.size
    if start.restarts and (start.noise or start.side or start.is_random):
        return ["--cue", "SAVED_CUE"]
    if start.bits:
        state = picture(unpack(start.bits, size), (1, size))[0]
        words = ["--state", state] if size <= LONGEST_STATE else ["--cue", "SAVED_CUE"]
    else:
        terms = ",".join(name if sign > 0 else f"-{name}" for sign, name in start.terms)
        words = ["--from", terms or "random"]
    words += ["--invert"] * start.invert + (["--mask", start.side] if start.side else [])
    return words + (["--noise", NOISE.kind.show(start.noise)] if start.noise else [])


def _source(stored: MemorySet, settings: Settings) -> list[str] | None:
    memories, (part, *others) = stored.memories, stored.parts
    size = ["--size", size_text(memories.shape)]
    if not memories and settings.weights:
        return size
    if others or stored.unsaved:
        return None
    if not (source := part.source):
        drawn = MemorySet.random(len(memories) or 1, settings.seed, shape=memories.shape)
        return ["--random", str(len(memories)), *size] if drawn.memories == memories else None
    words = [place.removeprefix(f"{Path.cwd()}{os.sep}") for place in source.places]
    words += shlex.split(str(source.hints))
    if source.only or memories != part.patterns:
        words += ["--only", ",".join(memories.names)]
    return words
