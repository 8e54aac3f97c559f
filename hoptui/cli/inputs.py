"""What a command reads."""

import sys

from hoptui.files.places import BUNDLED
from hoptui.files.sources import Source
from hoptui.model import Settings
from hoptui.model.given import Numbers
from hoptui.options import Options
from hoptui.workspace import recipe
from hoptui.workspace.memory_set import MemorySet
from hoptui.workspace.recipe import picked


def memory_set(options: Options, settings: Settings) -> tuple[MemorySet, str]:
    stored, said = recipe.memory_set(options, settings)
    if "csv" in options:  # which has no place for it
        print(f"hoptui: Read {said}.", file=sys.stderr)
    return stored, said


def files_read(options: Options) -> Source:
    given = (options.get(name) for name in ("weights", "threshold"))
    others = [each.path for each in given if isinstance(each, Numbers) and each.path]
    others += picked(options, ["cue"]).values()
    return Source((*(options["sources"] or BUNDLED[:1]), *others)).anchored()
