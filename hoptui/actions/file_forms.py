"""The forms that save, resume and quit."""

import os
import time
from functools import partial
from pathlib import Path

from hoptui.actions.form import Confirm, Field, Form, Menu, Request
from hoptui.actions.simulator import Simulator
from hoptui.base.errors import HoptuiError, counted, printable
from hoptui.files import weights_writer
from hoptui.files.places import expand
from hoptui.files.reader import IMAGES
from hoptui.files.writer import refuse_loaded
from hoptui.model import size_text
from hoptui.workspace import saving
from hoptui.workspace.originals import share_a_file
from hoptui.workspace.setup import DRAWING
from hoptui.workspace.storage.store import Saved
from hoptui.workspace.workspace import Workspace

WRITERS = {
    "memories": saving.save_memories,
    "state": saving.save_state,
    "thresholds": saving.save_thresholds,
    "weights": saving.save_weights,
}
ELSEWHERE = "the workspace cannot be saved"


def save(sim: Simulator) -> Form:
    what = _likely_subject(sim)

    def done(name: str, what: str) -> Form | None:
        path = typed_path(name, ".txt")
        is_picture = path.suffix.lower() in IMAGES | {".svg", ".pdf", ".npy", ".json", ".pbm"}
        is_numbers = what in ("weights", "thresholds")
        if is_numbers:
            weights_writer.check_path(path)
        elif what == "state" or is_picture:
            refuse_loaded(path, sim.ws.loaded)
        if is_picture and not is_numbers:
            raise HoptuiError(
                f"Patterns are text, so hoptui does not write {path.suffix} here. E exports."
            )
        write = partial(sim.do, WRITERS[what], path, is_save=True)
        if not os.path.lexists(path):
            return write()
        sim.do(Workspace.say, "Nothing was saved.")
        return Confirm(f"Overwrite {printable(path.name)}?", write)

    fields = (
        Field("file", _own_file(sim, what), "such as mine.txt"),
        Field("write", what, "what goes into the file", list(WRITERS)),
    )
    return Form(
        "save", fields, done, "They are saved as text that you can edit. E exports figures."
    )


def _likely_subject(sim: Simulator) -> str:
    """What the user most likely wants to save."""
    setup = sim.view.setup
    if sim.nav.mode == "weights":
        return "weights"
    if not setup.memory_set.unsaved:
        if setup.weights_unsaved or (setup.thresholds_unsaved and share_a_file(setup.originals)):
            return "weights"
        if setup.thresholds_unsaved:
            return "thresholds"
    if setup.drawing and setup.start.origin == DRAWING and not setup.memory_set.drawn:
        return "state"
    return "memories"


def _own_file(sim: Simulator, what: str) -> str:
    """The file that they came from, if they came from just one and can go back to it."""
    setup = sim.view.setup
    places = []
    if what == "memories":
        sources = [part.source for part in setup.memory_set.parts if part.source]
        places = [place for source in sources if not source.as_cues for place in source.places]
    elif what == "weights" and "weights" in setup.originals and not setup.settings.cut:
        places = [setup.originals["weights"].path]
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
    if setup.thresholds_unsaved:
        drawn.append("thresholds")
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
