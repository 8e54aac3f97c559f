"""The forms that save, resume and quit."""

import os
import time
from functools import partial
from pathlib import Path

from hoptui.actions.form import Confirm, Field, Form, Menu, Request
from hoptui.actions.simulator import Simulator
from hoptui.files import weights_writer
from hoptui.files.places import expand
from hoptui.files.reader import IMAGES
from hoptui.files.writer import refuse_loaded
from hoptui.model import HoptuiError, counted, printable, size_text
from hoptui.workspace import saving, weights
from hoptui.workspace.setup import DRAWING
from hoptui.workspace.storage.store import Saved
from hoptui.workspace.workspace import Workspace

WRITERS = {"memories": saving.save_memories, "state": saving.save_state, "weights": weights.save}
ELSEWHERE = "the workspace cannot be saved"


def save(sim: Simulator) -> Form:
    setup, what = sim.view.setup, "memories"
    if sim.nav.mode == "weights" or (setup.weights_unsaved and not setup.memory_set.unsaved):
        what = "weights"
    elif setup.drawing and setup.start.origin == DRAWING and not setup.memory_set.drawn:
        what = "state"

    def done(name: str, what: str) -> Form | None:
        path = typed_path(name, ".txt")
        is_picture = path.suffix.lower() in IMAGES | {".svg", ".pdf", ".npy", ".json", ".pbm"}
        if what == "weights":
            weights_writer.check_path(path)
        elif what == "state" or is_picture:
            refuse_loaded(path, sim.ws.loaded)
        if is_picture and what != "weights":
            raise HoptuiError(
                f"Patterns are text, so hoptui does not write {path.suffix} here. E exports."
            )
        write = partial(sim.do, WRITERS[what], path, is_save=True)
        if not os.path.lexists(path):
            return write()
        sim.do(Workspace.say, "Nothing was saved.")
        return Confirm(f"Overwrite {printable(path.name)}?", write)

    fields = (
        Field("file", _own_file(sim) if what == "memories" else "", "such as mine.txt"),
        Field("write", what, "what goes into the file", list(WRITERS)),
    )
    return Form(
        "save", fields, done, "They are saved as text that you can edit. E exports figures."
    )


def _own_file(sim: Simulator) -> str:
    """The text file that the memories came from, if they came from just one."""
    sources = [part.source for part in sim.view.setup.memory_set.parts if part.source]
    places = [place for source in sources if not source.as_cues for place in source.places]
    if len(places) != 1 or Path(places[0]).suffix != ".txt":
        return ""
    return places[0].removeprefix(f"{Path.cwd()}{os.sep}")


def typed_path(name: str, usual_suffix: str) -> Path:
    path = expand(name)
    if not name or os.path.isdir(path):
        raise HoptuiError("Type the name of a file.")
    if not os.path.isdir(path.parent):
        raise HoptuiError(f"There is no folder {path.parent}.")
    return path if path.suffix else Path(f"{path}{usual_suffix}")


def resume(sim: Simulator) -> Form:
    store = sim.autosave.store
    others = [each for each in store.readable() if each.key != sim.view.setup.key]
    if not others:
        raise HoptuiError("There are no other workspaces.")
    others.sort(key=lambda each: not each.unsaved)

    def take(ws: Workspace, row: int) -> None:
        ws.visit(store.resume(others[row].key).moment, "Resumed. Press u to go back.")

    def discard(row: int) -> Form:
        return Confirm("Discard that workspace for good?", partial(store.discard, others[row]))

    return Menu("resume", list(map(_described, others)), partial(sim.do, take), discard=discard)


def _described(saved: Saved) -> str:
    setup, when = saved.snapshot.moment.setup, time.localtime(saved.time)
    drawn = [setup.memories.labels[index] for index in setup.memory_set.drawn[:4]]
    if setup.drawing:
        drawn.append("a drawing")
    if setup.weights_unsaved:
        drawn.append("weights")
    size = f"{counted(len(setup.memories), 'memory')} of {size_text(setup.memories.shape)}"
    unsaved = f", unsaved: {', '.join(drawn) or 'its file has gone'}" if saved.unsaved else ""
    return f"{time.strftime('%d %b %H:%M', when)}  {setup.memory_set.title}, {size}{unsaved}"


def quit_or_save_elsewhere(sim: Simulator) -> Form | Request:
    def done(folder: str) -> Request:
        sim.autosave.move_to(expand(folder).absolute())
        return Request.EXIT

    sim.engine.finish()
    if not (problem := sim.autosave.save()):
        return Request.EXIT
    field = Field("folder", "hoptui-workspace", "Enter saves it there. Ctrl+C quits without it")
    return Form(ELSEWHERE, [field], done, problem)
