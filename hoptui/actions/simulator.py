"""The simulator without a screen: a workspace, its engine, and its place on disk."""

from functools import partial
from threading import Thread

from hoptui.workspace.engine import Engine
from hoptui.workspace.jobs import Tell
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
        self.autosave = Autosave(self.engine, store)

    @property
    def view(self) -> View:
        return self.engine.view

    def start(self) -> None:
        for chore in (self.engine.serve, self.autosave.serve, partial(watch_files, self.engine)):
            Thread(target=chore, daemon=True).start()
