"""The thread that changes the workspace, so that no key waits for the model."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from queue import Empty, SimpleQueue

from hoptui.analysis.diagnosis import Diagnosis, diagnose
from hoptui.base.errors import NO_MEMORY, HoptuiError
from hoptui.base.progress import Cancelled, Progress, watching
from hoptui.model import compiler
from hoptui.workspace.jobs import Slot, Tell
from hoptui.workspace.playback import advance
from hoptui.workspace.view import View
from hoptui.workspace.workspace import Workspace

TICK = 1 / 33
# A run with no end may be left playing on a shared machine, and painting is most of its cost.
ENDLESS_TICK = 1 / 12
PATIENCE = 0.1  # seconds of work that make a long job: it shows progress, and can be cancelled
LAST_CALL = 1.0  # seconds that quitting gives to the keys before it
DIAGNOSIS_SECONDS = 10


@dataclass(eq=False)
class Task:
    action: Callable[[Workspace], object]
    is_save: bool = False
    began: float = inf
    cancelled: bool = False
    progress: Progress | None = None

    @property
    def is_long(self) -> bool:
        return time.monotonic() - self.began > PATIENCE


class Engine:
    """Does actions in turn, and keeps `view` and `progress` fresh. `tell` is called after each.

    `after` sees the workspace after every action, even those whose view is skipped.
    """

    def __init__(
        self, ws: Workspace, tell: Tell, after: Callable[[Workspace], object] | None = None
    ) -> None:
        self.ws, self._after = ws, after or _nothing
        self.failure: Exception | None = None  # a fault of ours, which ends the thread
        self.has_thread = True  # if not, `catch_up` does the work
        self.last_words: list[str] = []  # what the saves said that quitting waited for
        ws.tell = self._tell = tell
        self.view = View(ws)
        self._queue: SimpleQueue[Task] = SimpleQueue()
        self._unshown: list[Task] = []  # waiting, in hand, or done since the last view
        self._task = Task(_nothing)
        self._told = self._ticked = 0.0
        self._quitting = False
        self._checks: Slot[Diagnosis] = Slot(partial(self.do, _nothing))

    @property
    def idle(self) -> bool:
        """Whether the view shows all that was asked for."""
        return not self._unshown

    @property
    def progress(self) -> Progress | None:
        """How far the long job has got, if there is one."""
        task = self._task
        if self.idle or not task.is_long:
            return None
        return task.progress or Progress("Working", None, None)

    def do(self, change: Callable[..., object], *arguments: object, is_save: bool = False) -> None:
        """Call `change(workspace, *arguments)` in its turn."""
        task = Task(lambda ws: change(ws, *arguments), is_save)
        self._unshown.append(task)
        self._queue.put(task)

    def cancel(self) -> bool:
        """Stop the long job, and nothing else. False if there is none."""
        task, long = self._task, self.progress is not None
        task.cancelled |= long
        return long

    def catch_up(self) -> None:
        """Let the keys before take effect, unless they have started a long job."""
        while not (self.has_thread or self._queue.empty()):
            self._step()
        deadline = time.monotonic() + 3 * PATIENCE
        while not (self.idle or self.progress) and time.monotonic() < deadline:
            time.sleep(0.001)

    def finish(self) -> None:
        """Before quitting: stop long jobs, and wait for the quick ones and for every save."""
        deadline = time.monotonic() + LAST_CALL
        self._quitting = True
        while (tasks := self._unshown.copy()) and not self.failure:
            late = time.monotonic() > deadline
            for task in tasks:
                task.cancelled |= not task.is_save and (late or task.is_long)
            if all(task.cancelled for task in tasks):
                break
            time.sleep(0.002)
        self._quitting = False

    def serve(self) -> None:
        try:
            with compiler.with_patience(compiler.BETWEEN_KEYS):
                self._check_memories()
                while True:
                    self._step()
        except Exception as error:
            self.failure = error
            self._tell()

    def _step(self) -> None:
        task, was_running = self._next_task(), self.ws.running
        task.began = time.monotonic()
        self._task = task
        self._perform(task)
        if not was_running:
            self._ticked = time.monotonic()
        if self._queue.empty() or time.monotonic() - self._told > TICK:  # skip views, never steps
            self._show()

    def _perform(self, task: Task) -> None:
        ws = self.ws
        try:
            with watching(self._watch):
                task.action(ws)
                self._after(ws)
        except Cancelled:
            ws.running = False
            ws.say("Cancelled.")
        except HoptuiError as error:
            ws.say(str(error), alarm=True)
        except MemoryError:
            ws.say(NO_MEMORY, alarm=True)
        if task.is_save and self._quitting:
            self.last_words.append(ws.note)

    def _show(self) -> None:
        self._check_memories()
        self.view = View(self.ws)
        for task in self._unshown.copy():
            if task.began < inf:
                self._unshown.remove(task)
        self._task = Task(_nothing)
        self._told = time.monotonic()
        self._tell()

    def _next_task(self) -> Task:
        wait = None
        if self.ws.running:
            tick = ENDLESS_TICK if self.ws.run.is_endless else TICK
            wait = max(0, self._ticked + tick - time.monotonic())
        try:
            return self._queue.get(timeout=wait)
        except Empty:
            return Task(self._tick)

    def _tick(self, ws: Workspace) -> None:
        now = time.monotonic()
        seconds, self._ticked = min(now - self._ticked, 0.5), now
        advance(ws, seconds)

    def _watch(self, progress: Progress) -> None:
        task, now = self._task, time.monotonic()
        if task.cancelled:
            raise Cancelled
        if not task.progress or progress.outranks(task.progress):
            task.progress = progress
        if task.is_long and now - self._told > PATIENCE:
            self._told = now
            self._tell()

    def _check_memories(self) -> None:
        """Finish in the background a diagnosis that was too slow to wait for."""
        ws = self.ws
        if ws.diagnosis and ws.diagnosis.complete:
            return self._checks.clear()
        subject = ws.network, ws.run.settings.tie
        job = self._checks.job(subject, partial(diagnose, *subject, DIAGNOSIS_SECONDS))
        ws.diagnosis = job.result() or ws.diagnosis
        return None


def _nothing(_: Workspace) -> None:
    pass
