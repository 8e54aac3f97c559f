"""Exporting what is on show."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from hoptui.actions.file_forms import typed_path
from hoptui.actions.form import Confirm, Field, Form
from hoptui.actions.simulator import Simulator
from hoptui.experiments.report import Pictures
from hoptui.files.options import flag_words
from hoptui.files.writer import refuse_loaded
from hoptui.model import NETWORK, UPDATE, HoptuiError, picture, printable
from hoptui.model.landscape import survey
from hoptui.model.settings import RUN, as_data
from hoptui.model.states import States
from hoptui.render import export
from hoptui.render.report import byline
from hoptui.workspace import frames, playback
from hoptui.workspace.command import command_for, start_words
from hoptui.workspace.course import Course
from hoptui.workspace.workspace import Workspace

Writer = Callable[[Workspace, Path], str]


def ask_for_file(sim: Simulator) -> Form:
    name, writer, suffixes = _subject(sim)

    def write(ws: Workspace, path: Path) -> None:
        refuse_loaded(path, ws.loaded)
        ws.say(writer(ws, path))

    def done(typed: str) -> Form | None:
        path = typed_path(typed, ".png")
        export.check_path(path, suffixes)
        refuse_loaded(path, sim.ws.loaded)
        send = partial(sim.do, write, path, is_save=True)
        return (
            Confirm(f"Overwrite {printable(path.name)}?", send) if os.path.lexists(path) else send()
        )

    field = Field("file", f"{name}.png", f"its ending says what to write: {' '.join(suffixes)}")
    return Form(
        f"export the {name}",
        [field],
        done,
        "A figure's caption has the command that makes it again.",
    )


def _subject(sim: Simulator) -> tuple[str, Writer, tuple[str, ...]]:
    mode, view = sim.nav.mode, sim.view
    if mode == "lab":
        plan, job = sim.ws.plan, sim.ws.lab.job(sim.ws.plan)
        if job.progress or not (table := job.result()):
            raise HoptuiError("Wait for the results, or press Esc to keep those so far.")
        own = flag_words(plan.chosen(), plan.experiment.options)
        stored = None if plan.draws else plan.memory_set
        line = command_for(plan.experiment.name, stored, plan.in_force, (NETWORK, UPDATE), own)
        caption = f"{byline(plan.title, table)}{'; cancelled part way' * job.cancelled}\n{line}"
        return (
            plan.experiment.name,
            lambda _, path: export.export_table(table, path, caption),
            export.USUAL,
        )
    if mode == "weights" and sim.nav.tab_of(mode) in ("states", "graph"):
        return "states", _states, export.USUAL
    if mode == "weights":
        return "weights", _weights, export.OF_WEIGHTS
    if mode == "map":
        return "map", partial(_map, view.pair), export.USUAL
    if mode == "gallery":
        return "memories", _gallery, export.USUAL
    return "run", _run, export.OF_A_RUN


def _run_command(ws: Workspace, name: str) -> str:
    start = start_words(ws.setup.start, ws.setup.memory_set)
    settings = ws.settings
    if settings.temperature and settings.sweeps is None:
        settings = settings.changed(sweeps=-(-ws.position // ws.network.size))
    return command_for(name, ws.setup.memory_set, settings, (NETWORK, UPDATE, RUN), start)


def _run(ws: Workspace, path: Path) -> str:
    playback.to_end(ws)
    return export.export_run(
        ws.run, frames.for_figure(ws.run, ws.position), path, _run_command(ws, "recall")
    )


def _weights(ws: Workspace, path: Path) -> str:
    line = command_for("weights", ws.setup.memory_set, ws.settings, (NETWORK,), [])
    return export.export_weights(ws.network, path, line)


def _states(ws: Workspace, path: Path) -> str:
    line = command_for("states", ws.setup.memory_set, ws.settings, (NETWORK, UPDATE), [])
    facts = {"settings": as_data(ws.settings.in_force(NETWORK, UPDATE))}
    return export.export_states(States(ws.network, ws.settings), facts, path, line)


def _map(pair: tuple[int, int] | None, ws: Workspace, path: Path) -> str:
    if not pair or max(pair) >= len(ws.memories):
        raise HoptuiError("The map needs two different memories.")
    course = Course(ws.network, ws.run, ws.position)
    caption = f"{_run_command(ws, '')}\nThen M, with a and b to choose the memories."
    found = survey(ws.network, ws.settings, pair)
    return export.export_map(found, course.overlaps[course.past][:, pair], path, caption)


def _gallery(ws: Workspace, path: Path) -> str:
    if not (stored := ws.memories):
        raise HoptuiError("There are no memories yet.")
    pictures = Pictures("The memories", list(zip(stored.labels, stored.grids, strict=True)))
    rows = [
        {"name": name, "picture": picture(cells, stored.shape)} for name, cells in stored.items()
    ]
    line = command_for("show", ws.setup.memory_set, ws.settings, (NETWORK,), [])
    return export.export_blocks([pictures], rows, path, line)
