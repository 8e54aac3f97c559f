"""Keeps the workspace on disk, so that it outlasts a dropped link or a crash."""

import os
import time
from contextlib import suppress
from pathlib import Path
from threading import RLock

from hoptui.base.errors import HoptuiError, counted
from hoptui.workspace.engine import Engine
from hoptui.workspace.setup import Focus
from hoptui.workspace.storage.codec import Snapshot
from hoptui.workspace.storage.store import Store

PERIOD = 0.25
RUNNING_PERIOD = 5.0  # between saves, while only the place in the run moves


class Autosave:
    def __init__(self, engine: Engine, store: Store) -> None:
        self.store = store
        self.problem = ""  # why the last save failed
        self._engine = engine
        self._opening = self._snapshots()[-1]
        self._written: dict[str, Snapshot] = {}
        self._written_at = 0.0
        self._closed = False
        self._lock = RLock()

    def save(self) -> str:
        """Write what has changed. Return what went wrong, if anything did."""
        with self._lock:
            before = self.problem
            try:
                self._write_changes()
                self.problem = ""
            except HoptuiError as error:
                self.problem = str(error)
            if self.problem != before:
                self._engine.ws.tell()
            return self.problem

    def move_to(self, folder: Path) -> None:
        """Save in another folder from now on, if that works."""
        with self._lock:
            store = Store(folder)
            for snapshot in self._snapshots():
                store.write(snapshot)
            self.store, self.problem = store, ""

    def close(self, hung_up: bool = False) -> list[str]:
        """Save for the last time. Return the keys of the workspaces with unsaved work."""
        with self._lock:
            self._closed = True
            self.save()
            waiting = [saved.key for saved in self.store.tidy()]
            current = self._snapshots()[-1]
            # Make it the newest, for --resume. But sshd can take hours to notice a dropped link,
            # and a glance at a new start should leave --resume pointing at the drawings.
            glance = self._is_untouched(current) and waiting
            if not (hung_up or glance or self.problem):
                with suppress(HoptuiError):  # all that the user did is on disk already
                    self.store.write(current)
            self.store.release()
            return waiting

    def serve(self) -> None:
        mine = self._opening.moment.setup.key
        if waiting := [saved for saved in self.store.tidy() if saved.key != mine]:
            count = counted(len(waiting), "workspace")
            note = f"Unsaved work waits in {count}. Press R to resume."
            self._engine.do(lambda ws: ws.say(f"{ws.note}\n{note}".strip(), alarm=True))
        while True:
            time.sleep(PERIOD)
            with self._lock:
                if self._closed:
                    return
                if not self._is_only_running():
                    self.save()

    def _snapshots(self) -> list[Snapshot]:
        """The sets that were left, and last the one in use."""
        view = self._engine.view
        quiet = view.alarm or view.status == "running"
        current = Snapshot(view.moment, view.focus, view.nav.tool, "" if quiet else view.note)
        return [*(Snapshot(moment, Focus()) for moment in view.left), current]

    def _write_changes(self) -> None:
        *left, current = snapshots = self._snapshots()
        if self._is_untouched(current):
            snapshots = left
        elif not self._is_on_disk(current):
            self._written.pop(current.moment.setup.key, None)
        for snapshot in snapshots:
            if self._written.get(key := snapshot.moment.setup.key) != snapshot:
                self.store.write(snapshot)
                self._written[key], self._written_at = snapshot, time.monotonic()
        self._written = {each.moment.setup.key: each for each in snapshots}

    def _is_untouched(self, now: Snapshot) -> bool:
        """Whether this is a new start, with nothing done to it."""
        then = self._opening
        same = (now.moment, now.focus, now.tool) == (then.moment, then.focus, then.tool)
        return same and not now.moment.setup.unsaved and not self._is_on_disk(now)

    def _is_on_disk(self, snapshot: Snapshot) -> bool:
        path = self.store.path_for(snapshot.moment.setup.key)
        return os.path.isfile(path)

    def _is_only_running(self) -> bool:
        view = self._engine.view
        last = self._written.get(view.setup.key)
        recent = time.monotonic() - self._written_at < RUNNING_PERIOD
        return bool(
            view.status == "running" and recent and last and last.moment.setup == view.setup
        )
