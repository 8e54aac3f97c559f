"""A simulator with no screen and no threads, which takes keys and fills in forms."""

import shlex

from hoptui.actions.form import Confirm
from hoptui.actions.simulator import Simulator
from hoptui.actions.subjects import subject_of
from hoptui.actions.table import BINDINGS, perform
from hoptui.cli.parser import parse
from hoptui.model import Network
from hoptui.workspace import memories, recipe, weights
from hoptui.workspace.setup import Moment
from hoptui.workspace.storage.store import Store
from hoptui.workspace.workspace import Workspace


def opening(line):
    """The moment that the simulator opens with, for these options."""
    _, options = parse(shlex.split(line))
    options.setdefault("seed", 1)
    setup, _ = recipe.setup(options)
    return Moment(setup)


class Desk:
    def __init__(self, start="", folder=None):
        if isinstance(start, str):
            start = opening(start)
        self.ws = Workspace(start)
        self.store = Store(folder)
        self.sim = Simulator(self.ws, self.store, lambda: None, subject_of)
        self.sim.engine.has_thread = False

    def do(self, change, *arguments):
        self.sim.do(change, *arguments)
        self.sim.engine.catch_up()

    def press(self, *keys):
        """Return the form that the last key opened, if it opened one."""
        for key in keys:
            form = perform(self.sim, *BINDINGS[self.sim.nav.mode, key])
            self.sim.engine.catch_up()
        return form

    def fill(self, key, **answers):
        """Open a form, type in some of its fields, and say yes to any question."""
        form = self.press(key)
        for field in form.fields:
            field.value = answers.pop(field.label, field.value)
        assert not answers
        reply = form.submit()
        if isinstance(reply, Confirm):
            reply.submit()
        self.sim.engine.catch_up()

    def edit(self, row, column, weight=None, threshold=None):
        """Change one weight, in one direction, or the threshold of its row."""
        if weight is None:
            weight = self.ws.network.weights[row, column]
        if threshold is None:
            threshold = self.ws.network.thresholds[row]
        self.do(weights.edit, (row, column), weight, False, threshold)

    def notice_files(self):
        """Do what the watcher does when files have been saved."""
        for part in self.ws.setup.memory_set.parts:
            if part.source:
                self.do(memories.reload, part.source)
        for original in self.ws.setup.originals.values():
            if original.path:
                self.do(weights.reload, original.path)

    def results(self):
        """Wait for the experiment that is open."""
        job = self.ws.lab.job(self.ws.plan)
        job.done.wait()
        return job.result()

    def kept(self):
        """The networks in the workspaces that hoptui will not tidy away, with no cut."""
        self.sim.autosave.save()
        setups = [saved.snapshot.moment.setup for saved in self.store.tidy()]
        return [Network.of(setup.memories, setup.settings.changed(cut=0)) for setup in setups]

    def quit(self):
        self.sim.autosave.close()
