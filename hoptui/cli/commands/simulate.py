"""`hoptui`: open the simulator."""

import gc
import os
import sys
from pathlib import Path
from typing import NoReturn

from hoptui.cli import inputs, output
from hoptui.cli.options import COMMANDS, START, Options
from hoptui.files.places import expand
from hoptui.model import HoptuiError
from hoptui.workspace.setup import Focus, Moment, Setup, invitation, opening_start
from hoptui.workspace.storage.codec import Snapshot
from hoptui.workspace.storage.store import Store
from hoptui.workspace.workspace import Workspace


def simulate(options: Options) -> NoReturn:
    _check(options)
    with output.progress_bar():
        if "resume" in options:
            store = Store(*map(expand, options["sources"]))
            opening = store.resume()
        else:
            store, opening = Store(), _new(options)
        if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
            raise HoptuiError("The simulator needs a terminal (ssh -t). For text: hoptui recall.")
        workspace = Workspace(opening.moment, opening.focus, opening.tool, opening.note)
    gc.disable()  # imports leave no garbage, and collecting during them delays the first paint
    from hoptui.tui import launch  # no other command needs Textual

    gc.freeze()
    gc.enable()
    launch(workspace, store)


def _check(options: Options) -> None:
    sources = options["sources"]
    for word in sources:
        if word and word in COMMANDS and not Path(word).exists():
            raise HoptuiError(f"The command comes first, as in: hoptui {word} --seed 1")
    if "-" in (*sources, options.get("cue")):
        raise HoptuiError("The simulator reads keys from standard input. Name a file, not '-'.")
    at_most_a_folder = len(sources) < 2 and all(os.path.isdir(each) for each in sources)
    if "resume" in options and (len(options) > 2 or not at_most_a_folder):
        raise HoptuiError("--resume brings back its own memories and settings. Give it alone.")


def _new(options: Options) -> Snapshot:
    settings = inputs.settings(options)
    memory_set, said = inputs.memory_set(options, settings)
    said = said.removeprefix(f"{memory_set.title}: ")  # which the header shows
    given = START.keys() & options.keys()
    start = inputs.start(options, memory_set) if given else opening_start(memory_set, settings)
    stored = ": the memories" if memory_set.memories is memory_set.named and start.terms else ""
    moment = Moment(Setup(memory_set, settings, start))
    return Snapshot(moment, Focus(), note=f"Read {said}{stored}.\n{invitation(start, memory_set)}")
