"""The commands that ask something first."""

import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hoptui.files.hints import parse_size
from hoptui.files.reader import IMAGES
from hoptui.files.sources import expand
from hoptui.files.writer import refuse_loaded
from hoptui.model.cues import parse_share
from hoptui.model.dynamics import ORDERS, TIES
from hoptui.model.errors import HoptuiError, counted, parse_number, printable
from hoptui.model.patterns import size_text
from hoptui.model.rules import RULES
from hoptui.render.export import export
from hoptui.tui.dialogs.dialog import Choice, Confirm, Dialog, Text
from hoptui.tui.dialogs.lists import Mixer, Picker
from hoptui.tui.dialogs.opener import Opener
from hoptui.workspace import cueing, editing, playback, saving
from hoptui.workspace.bench import DRAWING
from hoptui.workspace.store import Saved
from hoptui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from hoptui.tui.app import Hoptui

SUFFIXES = {
    "memories": ".txt",
    "state": ".txt",
    "final state": ".txt",
    "PNG filmstrip": ".png",
    "GIF": ".gif",
}
READERS: dict[str, Callable[[str], object]] = {
    "rule": str,
    "order": str,
    "tie": str,
    "keep_diagonal": lambda text: text == "kept",
    "temperature": lambda text: parse_number("The temperature", text or "0", float),
    "frame": lambda text: parse_number("A frame", text, int) if text else None,
    "noise": lambda text: parse_share("Noise", text or "0"),
    "seed": lambda text: parse_number("The seed", text, int),
}
ELSEWHERE = "the workspace cannot be saved"


async def open_patterns(app: "Hoptui", add: bool = False) -> None:
    await app.push_screen(Opener(add, app.acting(editing.open_source), app.tell))


async def mix(app: "Hoptui") -> None:
    view = app.engine.view
    if _has_memories(app):
        await app.push_screen(
            Mixer(view.memories, view.bench.settings.seed, app.acting(cueing.superpose))
        )


async def settings(app: "Hoptui") -> None:
    bench = app.engine.view.bench
    old, dynamics = bench.settings, bench.settings.dynamics
    shown_noise = f"{bench.start.noise * 100:g}%"

    def done(*answers: str) -> None:
        """Only what was changed is sent: the rest may have moved on since the dialog opened."""
        changes = {
            name: read(answer)
            for (name, read), answer, before in zip(READERS.items(), answers, shown, strict=True)
            if answer != before
        }
        old.changed(changes)  # refuses here, where it can be mended
        if changes:
            app.acting(cueing.configure)(changes)

    fields = (
        Choice("rule", list(RULES), old.rule),
        Choice("order", ORDERS, dynamics.order),
        Choice("tie", TIES, dynamics.tie),
        Choice("diagonal", ("zero", "kept"), "kept" if old.keep_diagonal else "zero"),
        Text("temperature", str(dynamics.temperature).removesuffix(".0")),
        Text("frame", str(old.frame or ""), f"updates a frame: N = {bench.shelf.memories.size:,}"),
        Text("noise", shown_noise),
        Text("seed", str(old.seed)),
    )
    shown = [field.value for field in fields]
    about = "A new temperature goes on from here. Other changes start again at the cue."
    await app.push_screen(Dialog("settings", fields, done, about))


async def save(app: "Hoptui", what: str = "") -> None:
    bench = app.engine.view.bench
    just_drawn = bench.sketch and bench.start.origin == DRAWING and not bench.shelf.drawn

    def done(name: str, what: str) -> object:
        path, what = _target(name, what)
        writer = {"memories": saving.save_memories, "state": saving.save_state}.get(what, _export)
        if what != "memories":
            refuse_loaded(path, app.engine.ws.loaded)
        write = partial(app.acting(writer, is_save=True), path)
        if not os.path.lexists(path):
            return write
        app.acting(Workspace.say)("Nothing was saved.")
        return partial(app.push_screen, Confirm(f"Overwrite {printable(path.name)}?", write))

    fields = (
        Text("file", hint="such as mine.txt, run.png or run.gif"),
        Choice("write", list(SUFFIXES), what or ("state" if just_drawn else "memories")),
    )
    about = "Patterns are saved as text that you can edit. A filmstrip or GIF shows the whole run."
    await app.push_screen(Dialog("save", fields, done, about))


def _target(name: str, what: str) -> tuple[Path, str]:
    """Where to write, and what. A suffix that was typed outranks the choice."""
    path = expand(name)
    suffix, run = path.suffix.lower(), what not in ("memories", "state")
    if not name or os.path.isdir(path):  # noqa: PTH112 (Path's own raises on a long name)
        raise HoptuiError("Type the name of a file.")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise HoptuiError(f"There is no folder {path.parent}.")
    if not suffix:
        return Path(f"{path}{SUFFIXES[what]}"), what
    if suffix in (".png", ".gif") or (run and suffix == ".txt"):
        return path, "final state"
    if run or suffix in IMAGES | {".npy", ".json", ".pbm"}:
        raise HoptuiError(f"hoptui does not write {suffix} files. Use .txt, .png or .gif.")
    return path, what


async def save_elsewhere(app: "Hoptui") -> None:
    def done(folder: str) -> object:
        app.autosave.move_to(expand(folder).absolute())
        return app.leave

    about = f"{app.autosave.problem} Enter saves it there, and quits. Ctrl+C quits without it."
    await app.push_screen(Dialog(ELSEWHERE, [Text("folder", "hoptui-workspace")], done, about))


async def resume(app: "Hoptui") -> None:
    store, mine = app.autosave.store, app.engine.view.bench.shelf.key
    others = (each for each in store.readable() if each.key != mine)
    if not (found := sorted(others, key=lambda each: not each.unsaved)):
        return app.acting(Workspace.say)("There are no other workspaces.")

    def discard(row: int) -> Dialog:
        return Confirm("Discard that workspace for good?", partial(store.discard, found[row]))

    take = app.acting(lambda ws, row: editing.resume(ws, store.resume(found[row].key).moment))
    notes = ["unsaved" * each.unsaved for each in found]
    picker = Picker("resume", [_described(each) for each in found], take, notes, on_delete=discard)
    return await app.push_screen(picker)


def _described(saved: Saved) -> str:
    bench = saved.snapshot.moment.bench
    shelf, when = bench.shelf, time.strftime("%d %b %H:%M", time.localtime(saved.time))
    drawn = [shelf.memories.labels[index] for index in shelf.drawn[:4]] + ["a drawing"] * bool(
        bench.sketch
    )
    size = f"{counted(len(shelf.memories), 'memory')} of {size_text(shelf.memories.shape)}"
    return f"{when}  {shelf.title}, {size}" + (f": {', '.join(drawn)}" if drawn else "")


async def add_memory(app: "Hoptui") -> None:
    shelf = app.engine.view.bench.shelf
    free = next(
        name
        for n in range(len(shelf.memories) + 1, 10**6)
        if (name := str(n)) not in shelf.memories
    )
    keep = app.acting(editing.store)
    await app.push_screen(
        Dialog("add as a memory", [Text("name", free)], lambda name: keep(shelf.free_name(name)))
    )


async def replace_memory(app: "Hoptui") -> None:
    await _pick_memory(app, "put the drawing in place of", app.acting(editing.store))


async def forget_memory(app: "Hoptui") -> None:
    await _pick_memory(app, "forget", app.acting(editing.forget))


async def rename_memory(app: "Hoptui") -> None:
    shelf, rename = app.engine.view.bench.shelf, app.acting(editing.rename)

    def ask_name(old: str) -> object:
        dialog = Dialog(
            "rename",
            [Text("new name", old)],
            lambda new: new == old or rename(old, shelf.free_name(new)),
        )
        return partial(app.push_screen, dialog)

    await _pick_memory(app, "rename", ask_name)


async def blank_set(app: "Hoptui") -> None:
    start, field = (
        app.acting(editing.start_blank),
        Text("size", size_text(app.engine.view.memories.shape)),
    )
    about = "Columns by rows, from 1x2 to 512x512."
    await app.push_screen(Dialog("blank set", [field], lambda size: start(parse_size(size)), about))


async def _pick_memory(app: "Hoptui", title: str, done: Callable[[str], object]) -> None:
    view = app.engine.view
    if _has_memories(app):
        names = view.memories.names
        await app.push_screen(
            Picker(title, view.memories.labels, lambda i: done(names[i]), place=view.nearest or 0)
        )


def _has_memories(app: "Hoptui") -> bool:
    if not app.engine.view.memories:
        app.engine.do(
            lambda ws: ws.say("There are no memories yet. Draw one, and press a.", alarm=True)
        )
    return bool(app.engine.view.memories)


def _export(ws: Workspace, path: Path) -> None:
    refuse_loaded(path, ws.loaded)
    playback.to_end(ws)
    ws.say(export(ws.run, ws.bench.settings.frame, path, ws.position))
