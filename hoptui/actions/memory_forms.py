"""The forms that change the memories, the cue and the settings."""

from collections.abc import Callable
from functools import partial
from itertools import count

from hoptui.actions.form import Field, Form, Menu
from hoptui.actions.simulator import Simulator
from hoptui.files.hints import parse_size
from hoptui.model import SETTINGS, HoptuiError, size_text
from hoptui.model.start import NOISE, Start, Term
from hoptui.render.grid import best_zoom, card
from hoptui.render.lines import Line, text
from hoptui.workspace import cues, memories


def settings(sim: Simulator) -> Form:
    declared = {name: each for name, each in SETTINGS.items() if name != "seed"}
    declared |= {"noise": NOISE, "seed": SETTINGS["seed"]}
    values = vars(sim.view.settings) | {"noise": sim.view.setup.start.noise}
    shown = {
        name: "" if values[name] is None else each.kind.show(values[name])
        for name, each in declared.items()
    }

    def done(*answers: str) -> None:
        """Only what was changed is sent: the rest may have moved on since the form opened."""
        changes = {
            name: each.kind.read(name, answer) if answer else each.default
            for (name, each), answer in zip(declared.items(), answers, strict=True)
            if answer != shown[name]
        }
        if changes:
            sim.do(cues.configure, changes)

    fields = [
        Field(name.replace("_", " "), shown[name], each.about, list(each.kind.choices))
        for name, each in declared.items()
    ]
    about = "A new temperature goes on from here. Other changes start again at the cue."
    return Form("settings", fields, done, about)


def add_memory(sim: Simulator) -> Form:
    stored = sim.view.setup.memory_set
    numbers = map(str, count(len(stored.memories) + 1))
    field = Field("name", next(name for name in numbers if name not in stored.memories))
    return Form("add as a memory", [field], lambda n: sim.do(memories.store, stored.free_name(n)))


def replace_memory(sim: Simulator) -> Form:
    return _pick_memory(sim, "put the drawing in place of", partial(sim.do, memories.store))


def forget_memory(sim: Simulator) -> Form:
    return _pick_memory(sim, "forget", partial(sim.do, memories.forget))


def rename_memory(sim: Simulator) -> Form:
    def rename(old: str, new: str) -> None:
        if new != old:
            sim.do(memories.rename, old, sim.view.setup.memory_set.free_name(new))

    def ask_name(old: str) -> Form:
        return Form("rename", [Field("new name", old)], partial(rename, old))

    return _pick_memory(sim, "rename", ask_name)


def blank_set(sim: Simulator) -> Form:
    field = Field("size", size_text(sim.view.network.shape), "columns by rows, from 1x2 to 512x512")
    return Form("blank set", [field], lambda size: sim.do(memories.start_blank, parse_size(size)))


def _pick_memory(sim: Simulator, title: str, done: Callable[[str], object]) -> Form:
    stored = cues.some_memories(sim.view.setup)
    return Menu(title, stored.labels, lambda row: done(stored.names[row]), sim.view.nearest or 0)


class Mixer(Form):
    """Give memories signs, and see their superposition."""

    keys = (("enter", "Mix"), ("space", "or 1-9 Sign"), ("+", "Add"), ("-", "Subtract"))
    click, list_height, list_width = "space", 13, 36

    def __init__(self, sim: Simulator) -> None:
        about = "Space cycles a memory through +, - and out. An odd number leaves no ties."
        super().__init__("superpose", (), partial(sim.do, cues.superpose), about)
        self._memories, self._seed = cues.some_memories(sim.view.setup), sim.view.settings.seed
        self._signs = [0] * len(self._memories)

    @property
    def _terms(self) -> tuple[Term, ...]:
        signed = zip(self._signs, self._memories.names, strict=True)
        return tuple((sign, name) for sign, name in signed if sign)

    def rows(self) -> list[str]:
        names = (
            name if name.isdecimal() else f"{number} {name}"
            for number, name in enumerate(self._memories.labels, 1)
        )
        return [f"[{' +-'[sign]}] {name}" for sign, name in zip(self._signs, names, strict=True)]

    def preview(self, width: int, height: int) -> list[Line]:
        if not (start := Start(self._terms)).terms:
            return []
        shape, ties = self._memories.shape, start.ties(self._memories)
        grid = start.cue(self._memories, self._seed).reshape(shape)
        picture = card(grid, best_zoom(shape, width - 2, height - 3, 2), text("mixture"))
        return [*picture, text(f"{start}: {ties or 'no'} ties")]

    def translate(self, key: str) -> str:
        if key.isdecimal():
            self.row, key = self._memories.find(key), "space"
        signs = {"+": 1, "-": -1, "space": (1, -1, 0)[self._signs[self.row]]}
        if key not in signs:
            return key
        self._signs[self.row] = signs[key]
        return ""

    def answers(self) -> list[tuple[Term, ...]]:
        if not self._terms:
            raise HoptuiError("Give some memories a sign first, with Space or their numbers.")
        return [self._terms]
