"""The thread that owns the workspace, so that no key waits for the model."""

import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread

from hoptui.model.diagnosis import diagnose
from hoptui.model.errors import HoptuiError
from hoptui.model.progress import Cancelled, Progress, Watcher, watching
from hoptui.workspace.playback import advance
from hoptui.workspace.view import View, view_of
from hoptui.workspace.workspace import Workspace

Action = Callable[[Workspace], object]

TICK = 1 / 33
PATIENCE = 0.1  # seconds of work before progress is worth showing
DIAGNOSIS_SECONDS = 10


class Job:
    """Side work on a thread of its own. It stops at its next report once cancelled."""

    def __init__(self, work: Callable[[], object], watcher: Watcher | None = None) -> None:
        self.cancelled = False
        self.done = Event()
        self._watcher = watcher
        Thread(target=self._run, args=[work], daemon=True).start()

    def cancel(self) -> None:
        self.cancelled = True

    def _run(self, work: Callable[[], object]) -> None:
        with suppress(Cancelled), watching(self._watch):
            work()
        self.done.set()

    def _watch(self, progress: Progress) -> None:
        if self.cancelled:
            raise Cancelled
        if self._watcher:
            self._watcher(progress)


class Engine:
    """Does actions in turn, and keeps `view` and `progress` fresh. `tell` is called after each."""

    def __init__(self, ws: Workspace, tell: Callable[[], object]) -> None:
        self.view: View = view_of(ws)
        self.left = ws.left
        self._progress: Progress | None = None
        self.failure: Exception | None = None  # a fault of ours, which ends the thread
        self._ws, self._tell = ws, tell
        self._actions: SimpleQueue[tuple[int, Action]] = SimpleQueue()
        self._sent = self._doing = self._shown = self._dropped = 0
        self._busy_since = self._began = self._told = self._ticked = 0.0
        self._checking: tuple[object, Job] | None = None
        self._stopped = False
        self._sending = Lock()

    @property
    def idle(self) -> bool:
        """Whether the view shows all that was asked for."""
        return self._shown == self._sent

    @property
    def progress(self) -> Progress | None:
        """How far the work in hand has got, once it has taken long enough to notice."""
        if self.idle or time.monotonic() - self._busy_since < PATIENCE:
            return None
        return self._progress or Progress("Working", None, None)

    def start(self) -> None:
        Thread(target=self._serve, daemon=True).start()

    def do(self, action: Action) -> None:
        with self._sending:
            if self.idle:
                self._busy_since = time.monotonic()
            self._sent += 1
            self._actions.put((self._sent, action))

    def cancel(self) -> None:
        """Drop the work in hand, and what waits behind it."""
        self._dropped = self._sent
        self.do(lambda ws: None)

    def stop(self) -> None:
        self._stopped = True
        self.cancel()

    def _serve(self) -> None:
        try:
            self._check_memories()
            while not self._stopped:
                self._step()
        except Exception as error:
            self.failure = error
            self._tell()

    def _step(self) -> None:
        ws, action = self._ws, self._next_action()
        was_running, self._began = ws.running, time.monotonic()
        try:
            with watching(self._watch):
                action(ws)
        except Cancelled:
            ws.running, self._checking = False, None
            ws.say("Cancelled.")
        except HoptuiError as error:
            ws.say(str(error), alarm=True)
        except MemoryError:
            ws.say("There is not enough memory for that.", alarm=True)
        if not was_running:
            self._ticked = time.monotonic()
        if self._actions.empty() or time.monotonic() - self._told > TICK:  # skip views, never steps
            self._check_memories()
            self.view, self._progress, self._shown = view_of(ws), None, self._doing
            self._told = time.monotonic()
            self._tell()

    def _next_action(self) -> Action:
        wait = max(0, self._ticked + TICK - time.monotonic()) if self._ws.running else None
        try:
            self._doing, action = self._actions.get(timeout=wait)
        except Empty:
            return self._tick
        return action if self._doing > self._dropped else lambda ws: None

    def _tick(self, ws: Workspace) -> None:
        now = time.monotonic()
        seconds, self._ticked = min(now - self._ticked, 0.5), now
        advance(ws, seconds)

    def _watch(self, progress: Progress) -> None:
        if self._dropped and self._doing <= self._dropped:
            raise Cancelled
        if not self._progress or progress.outranks(self._progress):
            self._progress = progress
        now = time.monotonic()
        if now - max(self._began, self._told) > PATIENCE:
            self._told = now
            self._tell()

    def _check_memories(self) -> None:
        """Finish in the background a diagnosis that was too slow to wait for."""
        ws = self._ws
        subject = network, tie = ws.network, ws.run.dynamics.tie
        if self._checking and self._checking[0] != subject:
            self._checking[1].cancel()
            self._checking = None
        if self._checking or (ws.diagnosis and ws.diagnosis.complete):
            return

        def check() -> None:
            found = diagnose(network, tie, DIAGNOSIS_SECONDS)

            def take(ws: Workspace) -> None:
                if (ws.network, ws.run.dynamics.tie) == subject:
                    ws.diagnosis = found

            self.do(take)

        self._checking = subject, Job(check)
