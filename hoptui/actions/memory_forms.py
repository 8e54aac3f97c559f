"""The forms that change the memories, the cue and the settings."""

from collections.abc import Callable
from functools import partial
from itertools import count

from hoptui.actions.form import Field, Form, Menu
from hoptui.actions.simulator import Simulator
from hoptui.base.errors import HoptuiError
from hoptui.files.hints import parse_size
from hoptui.files.matrices import parse_numbers
from hoptui.model import SETTINGS, size_text
from hoptui.model.given import plain
from hoptui.model.settings import refuse_unused
from hoptui.model.start import NOISE, Start, Term, parse_state
from hoptui.options import DENSITY, RANDOM, TYPED, UNLIKE
from hoptui.render.grid import best_zoom, card
from hoptui.render.lines import Line, text
from hoptui.workspace import cues, memories, weights


def settings(sim: Simulator, first: str = "rule") -> Form:
    declared = {name: each for name, each in TYPED.items() if name != "seed"}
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
        new = sim.view.settings.changed(**{n: v for n, v in changes.items() if n in SETTINGS})
        if "weights" not in changes:
            new.check_fit(sim.view.network.size)
        # A rule replaces given weights, and one way waits for a cut.
        refuse_unused(sorted(changes.keys() - {"noise", "rule", "one_way"}), [new])
        if changes:
            sim.do(cues.configure, changes)

    fields = [
        Field(
            name.replace("_", " "), shown[name], each.about, list(each.kind.choices), each.kind.open
        )
        for name, each in declared.items()
    ]
    about = "A new temperature or cut goes on from here. Others start again at the cue."
    form = Form("settings", fields, done, about)
    form.first_field = list(declared).index(first)
    return form


def add_memory(sim: Simulator) -> Form:
    stored = sim.view.setup.memory_set
    numbers = map(str, count(len(stored.memories) + 1))
    field = Field("name", next(name for name in numbers if name not in stored.named))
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


def type_state(sim: Simulator) -> Form:
    size = sim.view.network.size
    field = Field("state", help=f"{size:,} cells, as 1,-1,1 or 1,0,1 or #.#")
    return Form("start at", [field], lambda text: sim.do(cues.start_at, parse_state(text, size)))


def add_random(sim: Simulator) -> Form:
    def done(count: str, density: str) -> None:
        chosen = RANDOM.kind.read("How many", count), DENSITY.kind.read("Density", density)
        sim.do(memories.add_random, *chosen)

    fields = Field("how many", "1"), Field("density", "50%", DENSITY.help)
    return Form("add random memories", fields, done)


def keep_unlike(sim: Simulator) -> Form:
    def done(count: str) -> None:
        sim.do(memories.keep_unlike, UNLIKE.kind.read("How many", count))

    about = f"Of all {len(sim.view.setup.named):,} memories and cues. The rest become cues."
    return Form("store those that overlap least", [Field("how many", "4")], done, about)


def edit_weight(sim: Simulator, row: int, column: int) -> Form:
    weights.check_editable(sim.ws)
    network = sim.view.network
    old = float(network.weights[row, column]), float(network.thresholds[row])

    def done(weight: str, threshold: str, both: str) -> None:
        new = [parse_numbers(text, "threshold").values for text in (weight, threshold)]
        if any(each.size != 1 for each in new):
            raise HoptuiError("Type one number in each field, such as -2, 0.5 or 1/3.")
        sim.do(weights.edit, (row, column), float(new[0][0]), both == "yes", float(new[1][0]))

    i, j = row + 1, column + 1
    fields = (
        Field(f"w({i},{j})", plain(old[0]), f"the weight from cell {j} into cell {i}"),
        Field(f"θ{i}", plain(old[1]), f"the threshold of cell {i}"),
        Field(
            "both ways", "yes" if network.symmetric else "no", f"set w({j},{i}) too", ("yes", "no")
        ),
    )
    return Form("edit", fields, done)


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
