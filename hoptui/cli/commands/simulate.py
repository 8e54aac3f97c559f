"""`hoptui`: open the simulator."""

import gc
import sys
from pathlib import Path

from hoptui.cli import inputs, output
from hoptui.cli.options import COMMANDS, Options
from hoptui.model.errors import HoptuiError
from hoptui.workspace import store
from hoptui.workspace.bench import Bench, Focus, Moment, opening_start
from hoptui.workspace.codec import Snapshot
from hoptui.workspace.workspace import Workspace


def simulate(options: Options) -> int:
    _check(options)
    with output.progress_bar():
        saved = store.latest() if "resume" in options else None
        opening = saved.snapshot if saved else _new(options)
        if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
            raise HoptuiError(
                "The simulator needs a terminal (over SSH, use ssh -t). For a run as text, use "
                "hoptui recall."
            )
        workspace = Workspace(opening.moment, opening.focus, opening.note)
    gc.disable()  # imports leave no garbage, and collecting during them delays the first paint
    from hoptui.tui import launch  # no other command needs Textual

    gc.freeze()
    gc.enable()
    return launch(workspace, saved)


def _check(options: Options) -> None:
    sources = options["sources"]
    for word in sources:
        if word and word in COMMANDS and not Path(word).exists():
            raise HoptuiError(f"The command comes first, as in: hoptui {word} --seed 1")
    if "-" in (*sources, options.get("cue")):
        raise HoptuiError("The simulator reads keys from standard input. Name a file, not '-'.")
    if "resume" in options and (sources or options.keys() != {"sources", "resume"}):
        raise HoptuiError("--resume brings back its own memories and settings. Give it alone.")


def _new(options: Options) -> Snapshot:
    settings = inputs.settings(options)
    shelf, said = inputs.shelf(options, settings.seed)
    given = inputs.START_OPTIONS & options.keys()
    start = inputs.start(options, shelf.memories) if given else opening_start(shelf)
    moment = Moment(Bench(shelf, settings, start))
    return Snapshot(moment, Focus(), f"Read {said}. Press Space to recall.")
