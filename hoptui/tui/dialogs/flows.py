"""The commands that ask something first."""

import os
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from inspect import isawaitable
from pathlib import Path
from typing import TYPE_CHECKING

from hoptui.files.hints import parse_size
from hoptui.files.sources import expand
from hoptui.model.cues import parse_share
from hoptui.model.dynamics import ORDERS, TIES
from hoptui.model.errors import HoptuiError, counted, parse_number, printable
from hoptui.model.patterns import size_text
from hoptui.model.rules import RULES
from hoptui.render.export import export
from hoptui.tui import legend
from hoptui.tui.commands import COMMANDS, Command
from hoptui.tui.dialogs.dialog import Choice, Dialog, Text
from hoptui.tui.dialogs.lists import Mixer, Picker
from hoptui.tui.dialogs.opener import Opener
from hoptui.workspace import cueing, editing, playback, store
from hoptui.workspace.bench import Settings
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


async def palette(app: "Hoptui") -> None:
    mode = app.simulator.mode
    entries = {
        title: (command, index)
        for command in sorted(
            COMMANDS, key=lambda each: mode not in each.modes.split(), reverse=True
        )
        if {"run", "draw", mode} & set(command.modes.split()) and command.footer != "Done"
        for index, title in enumerate(legend.titles_of(command))
    }
    titles = sorted(entries, key=lambda title: COMMANDS.index(entries[title][0]))

    async def perform(command: Command, index: int) -> None:
        if mode not in command.modes.split():
            app.simulator.pick_tool(command.modes.split()[0])
        if isawaitable(result := command.action(app, index)):
            await result

    keys = [legend.key_names(command)[index] for command, index in map(entries.__getitem__, titles)]
    await app.push_screen(
        Picker("commands", titles, lambda i: partial(perform, *entries[titles[i]]), keys)
    )


async def open_patterns(app: "Hoptui", add: bool = False) -> None:
    await app.push_screen(Opener(add, _doing(app, editing.open_source), app.tell))


async def mix(app: "Hoptui") -> None:
    view = app.engine.view
    if _has_memories(app):
        await app.push_screen(
            Mixer(view.memories, view.bench.settings.seed, _doing(app, cueing.superpose))
        )


async def settings(app: "Hoptui") -> None:
    bench = app.engine.view.bench
    old, dynamics = bench.settings, bench.settings.dynamics
    shown_noise = f"{bench.start.noise * 100:g}%"

    def done(
        rule: str, order: str, tie: str, diagonal: str, heat: str, frame: str, noise: str, seed: str
    ) -> None:
        temperature = parse_number("The temperature", heat or "0", float)
        new = Settings(
            parse_number("The seed", seed, int),
            rule,
            diagonal == "kept",
            replace(dynamics, order=order, tie=tie, temperature=temperature),
            parse_number("A frame", frame, int) if frame else None,
        )
        share = None if noise == shown_noise else parse_share("Noise", noise or "0")
        app.engine.do(partial(cueing.configure, settings=new, noise=share))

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
    about = "A new temperature goes on from here. Other changes start again at the cue."
    await app.push_screen(Dialog("settings", fields, done, about))


async def save(app: "Hoptui", what: str = "memories") -> None:
    def done(name: str, what: str) -> object:
        if not name:
            raise HoptuiError("Type a file name.")
        path = expand(name)
        what = {".png": "PNG filmstrip", ".gif": "GIF"}.get(path.suffix.lower(), what)
        if os.path.isdir(path):  # noqa: PTH112 (Path's own raises on a name that is too long)
            raise HoptuiError(f"{name} is a folder. Add a file name.")
        if not path.suffix or (
            what not in ("memories", "state") and path.suffix.lower() != SUFFIXES[what]
        ):
            path = Path(f"{path}{SUFFIXES[what]}")
        writer = {"memories": editing.save_memories, "state": editing.save_state}.get(what, _export)
        write = partial(app.engine.do, partial(writer, path=path))
        if not os.path.lexists(path):
            return write
        choices = ["No, keep that file", "Yes, overwrite it"]
        question = Picker(
            f"Overwrite {printable(path.name)}?", choices, lambda yes: write if yes else None
        )
        return partial(app.push_screen, question)

    fields = (
        Text("file", hint="such as mine.txt, run.png or run.gif"),
        Choice("write", list(SUFFIXES), what),
    )
    about = "Patterns are saved as text that you can edit. A filmstrip or GIF shows the whole run."
    await app.push_screen(Dialog("save", fields, done, about))


async def resume(app: "Hoptui") -> None:
    mine = store.path_for(app.engine.view.bench.shelf.key)
    found = sorted(
        (each for each in store.readable() if each.path != mine), key=lambda each: not each.unsaved
    )
    if not found:
        return app.engine.do(lambda ws: ws.say("There are no other workspaces."))
    labels = [
        f"{time.strftime('%d %b %H:%M', time.localtime(each.time))}  {shelf.title}, "
        f"{counted(len(shelf.memories), 'memory')} of {size_text(shelf.memories.shape)}"
        for each in found
        for shelf in [each.snapshot.moment.bench.shelf]
    ]
    notes = ["unsaved" * each.unsaved for each in found]
    take = _doing(app, lambda ws, index: app.keeper.resume(ws, found[index]))
    return await app.push_screen(Picker("resume", labels, take, notes))


async def add_memory(app: "Hoptui") -> None:
    shelf = app.engine.view.bench.shelf
    free = next(
        name
        for n in range(len(shelf.memories) + 1, 10**6)
        if (name := str(n)) not in shelf.memories
    )
    keep = _doing(app, editing.store)
    await app.push_screen(
        Dialog("add as a memory", [Text("name", free)], lambda name: keep(shelf.free_name(name)))
    )


async def replace_memory(app: "Hoptui") -> None:
    await _pick_memory(app, "put the drawing in place of", _doing(app, editing.store))


async def forget_memory(app: "Hoptui") -> None:
    await _pick_memory(app, "forget", _doing(app, editing.forget))


async def rename_memory(app: "Hoptui") -> None:
    shelf, rename = app.engine.view.bench.shelf, _doing(app, editing.rename)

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
        _doing(app, editing.start_blank),
        Text("size", size_text(app.engine.view.memories.shape)),
    )
    about = "Columns by rows, from 1x2 to 512x512."
    await app.push_screen(Dialog("blank set", [field], lambda size: start(parse_size(size)), about))


async def _pick_memory(app: "Hoptui", title: str, done: Callable[[str], object]) -> None:
    view = app.engine.view
    if _has_memories(app):
        names = view.memories.names
        await app.push_screen(
            Picker(title, names, lambda i: done(names[i]), place=view.nearest or 0)
        )


def _has_memories(app: "Hoptui") -> bool:
    if not app.engine.view.memories:
        app.engine.do(
            lambda ws: ws.say("There are no memories yet. Draw one, and press a.", alarm=True)
        )
    return bool(app.engine.view.memories)


def _doing(app: "Hoptui", action: Callable[..., object]) -> Callable[..., None]:
    """A dialog's answers become the arguments of a workspace action."""
    return lambda *answers: app.engine.do(lambda ws: action(ws, *answers))


def _export(ws: Workspace, path: Path) -> None:
    playback.to_end(ws)
    export(ws.run, ws.bench.settings.frame, path, ws.position)
    ws.say(f"Wrote {printable(str(path))}.")
