"""Background chores: saving the workspace, and noticing when a loaded file is saved."""

import time
from functools import partial
from pathlib import Path
from threading import Event, RLock, Thread

from hoptui.files.sources import Source
from hoptui.model.errors import HoptuiError, counted
from hoptui.workspace import editing, store
from hoptui.workspace.codec import Snapshot
from hoptui.workspace.engine import Engine
from hoptui.workspace.workspace import Workspace

PERIOD = 0.25
RUNNING_PERIOD = 5.0  # between saves, while only the place in the run moves


class Keeper:
    def __init__(self, engine: Engine, resumed: store.Saved | None = None) -> None:
        self._engine = engine
        self._opening = self._snapshot()
        self._written: dict[str, Snapshot] = {}
        self._written_at = 0.0
        self._taken: dict[str, Path] = {}  # the file that each resumed workspace came from
        self._stamps: dict[Source, tuple[int, int]] = {}  # as last read, and as last seen
        self._failed = False
        self._resumed = resumed is not None
        self._stop, self._lock = Event(), RLock()
        if resumed:
            self._taken[resumed.snapshot.moment.bench.shelf.key] = resumed.path

    def start(self) -> None:
        Thread(target=self._serve, daemon=True).start()

    def resume(self, ws: Workspace, saved: store.Saved) -> None:
        """An action: carry on with a saved workspace in place of this one."""
        ws.visit(saved.snapshot.moment, "Resumed. Press u to go back.")
        self._taken[ws.bench.shelf.key] = saved.path
        self._resumed = True

    def close(self, hung_up: bool = False) -> str:
        """Save for the last time. Return what went wrong, if anything did."""
        self._stop.set()
        with self._lock:
            snapshot = self._snapshot()
            key = snapshot.moment.bench.shelf.key
            # sshd can take hours to notice a drop, and by then --resume has moved the file.
            if not hung_up or store.path_for(key).exists():
                self._written.pop(key, None)
            if _same_place(snapshot, self._opening) and not self._resumed and store.tidy():
                return ""  # a glance at a new start leaves --resume pointing at the drawings
            problem = self._save(snapshot)
            store.tidy()
            return problem

    def _serve(self) -> None:
        mine = set(self._taken.values())
        if waiting := [saved for saved in store.tidy() if saved.path not in mine]:
            note = (
                f"Unsaved drawings wait in {counted(len(waiting), 'workspace')}. Press R to resume."
            )
            self._engine.do(lambda ws: ws.say(f"{ws.note}\n{note}".strip(), alarm=True))
        rest = 0.0
        while not self._stop.wait(rest):
            began = time.monotonic()
            self._watch_files()
            rest = max(PERIOD, min(5 * (time.monotonic() - began), 0.4))
            self._autosave()

    def _snapshot(self) -> Snapshot:
        view = self._engine.view
        quiet = view.alarm or view.status == "running"
        return Snapshot(view.moment, view.focus, "" if quiet else view.note)

    def _autosave(self) -> None:
        with self._lock:
            snapshot = self._snapshot()
            last = self._written.get(snapshot.moment.bench.shelf.key)
            if self._stop.is_set() or (not last and _same_place(snapshot, self._opening)):
                return
            recent = time.monotonic() - self._written_at < RUNNING_PERIOD
            running = self._engine.view.status == "running"
            if last and last.moment.bench == snapshot.moment.bench and recent and running:
                return
            problem = self._save(snapshot)
        if problem and not self._failed:
            self._engine.do(lambda ws: ws.say(problem, alarm=True))
        self._failed = bool(problem)

    def _save(self, snapshot: Snapshot) -> str:
        try:
            while left := self._engine.left:
                self._write(Snapshot(left[0], snapshot.focus))
                del left[0]
            self._write(snapshot)
        except HoptuiError as error:
            return f"The workspace is not being saved for --resume. {error}"
        return ""

    def _write(self, snapshot: Snapshot) -> None:
        key = snapshot.moment.bench.shelf.key
        if self._written.get(key) != snapshot:
            store.write(snapshot)
            self._written, self._written_at = {key: snapshot}, time.monotonic()
            if original := self._taken.pop(key, None):
                store.discard(original)

    def _watch_files(self) -> None:
        """Reload a file once it has changed and then held still, so never in mid-write."""
        stamps = {}
        for part in self._engine.view.bench.shelf.parts:
            if source := part.source:
                now = source.stamp()
                read, seen = self._stamps.get(source, (part.stamp, part.stamp))
                if now == seen != read:
                    self._engine.do(partial(editing.reload, source=source))
                    read = now
                stamps[source] = read, now
        self._stamps = stamps


def _same_place(one: Snapshot, other: Snapshot) -> bool:
    return one.moment == other.moment and one.focus == other.focus
