"""Side work on a thread of its own, so that no key waits for it."""

import time
from collections.abc import Callable
from threading import Event, Thread
from typing import Generic, TypeVar

from hoptui.base.errors import NO_MEMORY, HoptuiError
from hoptui.base.progress import Cancelled, Progress, watching

T = TypeVar("T")
Tell = Callable[[], object]  # says, from any thread, that there is something new to show

REFRESH = 0.15  # seconds between looks at the results so far


class Job(Generic[T]):
    """Once cancelled, it stops at its next report and keeps what it had."""

    def __init__(self, work: Callable[[], T], tell: Tell) -> None:
        self.cancelled = False
        self.done = Event()
        self._progress = Progress("Working", None, None)
        self._result: T | None = None
        self._error: Exception | None = None
        self._tell, self._due, self._began = tell, 0.0, time.monotonic()
        Thread(target=self._run, args=[work], daemon=True).start()

    @property
    def progress(self) -> Progress | None:
        return None if self.cancelled or self.done.is_set() else self._progress

    def result(self) -> T | None:
        """The result, or what there is of it so far. The work's error is raised here."""
        if self._error:
            raise self._error
        return self._result

    def cancel(self) -> bool:
        """False if there was nothing left to stop."""
        busy = self.progress is not None
        self.cancelled |= busy
        return busy

    def _run(self, work: Callable[[], T]) -> None:
        try:
            with watching(self._watch):
                self._result = work()
        except Cancelled:
            pass
        except MemoryError:
            self._error = HoptuiError(NO_MEMORY)
        except Exception as error:
            self._error = error
        self.done.set()
        self._tell()

    def _watch(self, progress: Progress) -> None:
        if self.cancelled:
            raise Cancelled
        if progress.so_far and (began := time.monotonic()) > self._due:
            self._result, self._progress = progress.so_far(), progress.timed(began - self._began)
            self._tell()
            now = time.monotonic()
            self._due = now + max(REFRESH if self._result else 0.02, 10 * (now - began))


class Slot(Generic[T]):
    """Holds the job for one question at a time, so no answer outlives its question."""

    def __init__(self, tell: Tell) -> None:
        self._tell = tell
        self._question: object = None
        self._job: Job[T] | None = None

    def job(self, question: object, work: Callable[[], T]) -> Job[T]:
        if self._job is None or question != self._question:
            self.clear()
            self._question, self._job = question, Job(work, self._tell)
        return self._job

    def stop(self) -> None:
        """Keep a whole answer, and forget a part of one."""
        if self._job and (self._job.cancel() or self._job.cancelled):
            self._job = None

    def clear(self) -> None:
        self.stop()
        self._question = self._job = None
