"""The simulator without a screen: a workspace, its engine, and its place on disk."""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import Any

from hoptui.model.landscape import Landscape, survey
from hoptui.model.states import States
from hoptui.workspace.engine import Engine
from hoptui.workspace.jobs import Job, Slot, Tell
from hoptui.workspace.storage.autosave import Autosave
from hoptui.workspace.storage.store import Store
from hoptui.workspace.storage.watcher import watch_files
from hoptui.workspace.view import View
from hoptui.workspace.workspace import Workspace


class Simulator:
    def __init__(self, ws: Workspace, store: Store, tell: Tell) -> None:
        self.ws, self.nav = ws, ws.nav
        self.engine = Engine(ws, tell)
        self.do = self.engine.do
        self._slots: defaultdict[str, Slot[Any]] = defaultdict(lambda: Slot(tell))
        self._latest: dict[str, Job[Any]] = {}
        self.autosave = Autosave(self.engine, store)

    @property
    def view(self) -> View:
        return self.engine.view

    def side_job(self, name: str, question: object, work: Callable[[], Any]) -> Job[Any]:
        """For what a page shows. It waits a moment, so that a quick answer does not flicker."""
        job = self._slots[name].job(question, work)
        if job is not self._latest.get(name):
            self._latest[name] = job
            job.done.wait(0.05)
        return job

    def landscape(self) -> Landscape | None:
        """The map, as fine as it has got."""
        view = self.view
        if not (pair := view.pair):
            return None
        settings = view.settings.changed(frame=None, sweeps=None)

        def work() -> Landscape:
            time.sleep(0.02)  # the key's own paint goes first
            return survey(view.network, settings, pair)

        found: Landscape | None = (
            self._slots["map"].job((view.network, settings, pair), work).result()
        )
        return found

    def states(self) -> States | None:
        """Every state of the network, once they are worked out."""
        network, settings = self.view.network, self.view.settings

        def work() -> States:
            table = States(network, settings)
            table.attractors  # noqa: B018 (works them out, off the thread that reads keys)
            return table

        question = network, settings.order == "sync", settings.tie
        table: States | None = self.side_job("states", question, work).result()
        return table

    def start(self) -> None:
        for chore in (self.engine.serve, self.autosave.serve, partial(watch_files, self.engine)):
            Thread(target=chore, daemon=True).start()
