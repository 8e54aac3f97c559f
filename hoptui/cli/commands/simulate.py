"""`hoptui`: open the simulator."""

import gc
import os
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from hoptui.actions.form import Form, Request
from hoptui.base.errors import HoptuiError
from hoptui.cli import output
from hoptui.cli.parser import COMMANDS
from hoptui.files.evidence import Question
from hoptui.files.hints import Hints
from hoptui.files.places import expand
from hoptui.model import DEFAULTS, compiler
from hoptui.options import Options
from hoptui.workspace import recipe
from hoptui.workspace.drawing import blank
from hoptui.workspace.memory_set import MemorySet
from hoptui.workspace.opening import invitation
from hoptui.workspace.setup import Focus, Moment, Setup
from hoptui.workspace.storage.codec import Snapshot
from hoptui.workspace.storage.store import Store
from hoptui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from hoptui.actions.simulator import Simulator
    from hoptui.tui.app import First

OFFER = "New here? Press L and then Enter, for a three-minute lesson on recall."


@compiler.with_patience(compiler.BEFORE_THE_FIRST_PAINT)
def simulate(options: Options) -> NoReturn:
    _check(options)
    store = Store(*map(expand, options["sources"])) if "resume" in options else Store()
    first = None
    try:
        with output.progress_bar():
            opening = store.resume() if "resume" in options else _new(options)
    except Question as question:
        if not _has_terminal():
            raise
        opening, first = _nothing(), partial(_ask, options, question)
    open_simulator(opening, store, first)


def _nothing() -> Snapshot:
    """What stands behind the question."""
    empty = MemorySet.empty("no memories yet", (10, 10))
    return Snapshot(Moment(Setup(empty, DEFAULTS, blank(100))), Focus())


def _has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def open_simulator(opening: Snapshot, store: Store, first: "First | None" = None) -> NoReturn:
    if not _has_terminal():
        raise HoptuiError("The simulator needs a terminal (ssh -t). For text: hoptui recall.")
    with output.progress_bar():
        workspace = Workspace(opening.moment, opening.focus, opening.tool, opening.note)
    gc.disable()  # imports leave no garbage, and collecting during them delays the first paint
    from hoptui.tui import launch  # no other command needs Textual

    gc.freeze()
    gc.enable()
    launch(workspace, store, first)


def _ask(options: Options, question: Question, sim: "Simulator") -> Form:
    """The answer joins the options, which then take effect as if they had been typed."""
    from hoptui.actions.chooser import Chooser

    def done(hints: Hints) -> Form | None:
        answered = options | {name: value for name, value in vars(hints).items() if value}
        try:
            opening = _new(answered)
        except Question as another:  # about the cue
            return _ask(answered, another, sim)
        sim.do(Workspace.begin, opening.moment, opening.note)
        return None

    form = Chooser(Path(question.summary.partition(": ")[0]).name, question.readings, done)
    form.cancelled = Request.EXIT
    return form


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
    setup, said = recipe.setup(options)
    memory_set, start = setup.memory_set, setup.start
    said = said.removeprefix(f"{memory_set.title}: ")  # which the header shows
    stored = ": the memories" if memory_set.memories is memory_set.named and start.terms else ""
    first = (
        OFFER
        if options.keys() == {"sources", "seed"} and not options["sources"]
        else f"Read {said}{stored}."
    )
    return Snapshot(Moment(setup), Focus(), note=f"{first}\n{invitation(setup)}")
