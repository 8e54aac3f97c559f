"""Whatever a user does, a pattern that they have not dropped is in a file or in a workspace."""

import tempfile
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import hoptui
from hoptui import HoptuiError, Patterns
from hoptui.files.sources import Source
from hoptui.model.patterns import join, pack
from hoptui.model.progress import Cancelled, watching
from hoptui.workspace import cues, drawing, memories, saving
from hoptui.workspace.storage.autosave import Autosave
from hoptui.workspace.storage.store import Store
from hoptui.workspace.view import View
from hoptui.workspace.workspace import Workspace
from tests.workspace.test_workspace import redo, undo, workspace

SHAPE = 4, 6
files = st.sampled_from(["one.txt", "two.txt"])
cancels = st.sampled_from([False, False, False, True])


def keys(patterns):
    return {pack(cells) for cells in patterns.cells}


def cancel(_):
    raise Cancelled


class User(RuleBasedStateMachine):
    """`wanted` is kept from what the user saw and chose, not from hoptui's own bookkeeping."""

    @initialize()
    def begin(self):
        self.temporary = tempfile.TemporaryDirectory()
        self.folder, self.made, self.wanted = Path(self.temporary.name), 0, set()
        self.deleted = set()  # in an editor
        for name in ("one.txt", "two.txt"):
            hoptui.save(join([self.fresh() for _ in range(3)]), self.folder / name)
            self.wanted |= keys(hoptui.load(self.folder / name))
        self.start(workspace(str(self.folder / "one.txt")), Store(self.folder / "state"))

    def teardown(self):
        self.autosave.store.release()
        self.temporary.cleanup()

    def start(self, ws, store):
        self.ws, self.engine = ws, SimpleNamespace(ws=ws, view=View(ws))
        self.autosave = Autosave(self.engine, store)

    def fresh(self):
        self.made += 1
        return Patterns(hoptui.random_patterns(1, SHAPE, seed=self.made).grids, [f"p{self.made}"])

    def on_screen(self):
        return keys(self.ws.memories) | {self.ws.setup.drawing} - {b""}

    def do(self, action, *arguments, cancelled=False, drops=False):
        before = self.on_screen()
        with suppress(HoptuiError, Cancelled), watching(cancel if cancelled else id):
            action(self.ws, *arguments)
        if drops:
            self.wanted -= before - self.on_screen()
        self.wanted |= self.on_screen()
        self.engine.view = View(self.ws)

    @rule(added=st.booleans(), cancelled=cancels)
    def draw(self, added, cancelled):
        picture = self.fresh()
        for cell in np.flatnonzero(self.ws.state != picture[0]).tolist():
            self.ws.look(cursor=cell)
            self.do(drawing.toggle, drops=True)
        if added:
            self.do(memories.store, picture.names[0], cancelled=cancelled)

    @precondition(lambda self: self.ws.memories)
    @rule(last=st.booleans())
    def forget(self, last):
        self.do(memories.forget, self.ws.memories.names[-last], drops=True)

    @rule(cancelled=cancels)
    def set_some_aside(self, cancelled):
        self.do(memories.keep_unlike, 2, cancelled=cancelled)

    @rule(action=st.sampled_from([cues.add_noise, cues.next_rule]), cancelled=cancels)
    def carry_on(self, action, cancelled):
        self.do(action, cancelled=cancelled)

    @rule(action=st.sampled_from([undo] * 3 + [redo]), cancelled=cancels)
    def travel(self, action, cancelled):
        self.do(action, cancelled=cancelled, drops=True)

    @rule(name=files, writer=st.sampled_from([saving.save_memories] * 3 + [saving.save_state]))
    def save(self, name, writer):
        if writer is saving.save_state and len(old := hoptui.load(self.folder / name)) == 1:
            self.wanted -= keys(old)  # one state for another, as they confirmed
        self.do(writer, self.folder / name)

    @rule(name=files, only=st.sampled_from([(), ("1",)]), add=st.booleans(), cancelled=cancels)
    def open(self, name, only, add, cancelled):
        source = Source((str(self.folder / name),), only=only)
        self.do(memories.open_source, source, add, cancelled=cancelled)

    @rule(name=files, removed=st.booleans(), cancelled=cancels)
    def edit_a_file_elsewhere(self, name, removed, cancelled):
        old = hoptui.load(self.folder / name)
        new = join([old.take(range(removed, len(old))), self.fresh()])
        for backup in filter(None, [hoptui.save(new, self.folder / name)]):
            backup.unlink()  # an editor makes none
        self.wanted |= keys(new)
        self.deleted |= keys(old) - keys(new)
        for part in self.ws.setup.memory_set.parts:
            self.do(memories.reload, part.source, cancelled=cancelled)

    @rule(resume=st.booleans())
    def quit_and_start_again(self, resume):
        self.autosave.close()
        store = Store(self.folder / "state")
        ws = workspace(str(self.folder / "two.txt"))
        self.start(Workspace(store.resume().moment) if resume else ws, store)
        for part in self.ws.setup.memory_set.parts:
            self.do(memories.reload, part.source)

    @invariant()
    def nothing_wanted_is_missing(self):
        self.autosave.save()
        held = set()
        for path in self.folder.glob("*.txt*"):
            held |= keys(hoptui.load(path))
        for saved in self.autosave.store.tidy():  # the others may be tidied away at any time
            setup = saved.snapshot.moment.setup
            held |= keys(setup.memories) | {setup.drawing}
        assert self.wanted - self.deleted <= held


TestUser = User.TestCase
TestUser.settings = settings(max_examples=60, stateful_step_count=25)
