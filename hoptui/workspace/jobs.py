"""A job does work on a thread of its own, such as an experiment, so that no key waits for it.

The work reports its `Progress` as it goes. A report's `so_far` is a function that builds the
partial result, or None if the report has no result to offer.
"""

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
    """Work that starts at once on a new thread, and may give partial results as it goes.

    A cancelled job stops at its next report of progress, and keeps the result that it had.
    """

    def __init__(self, work: Callable[[], T], tell: Tell) -> None:
        """Start `work` on a new thread. That thread calls `tell` at each result, and at the end."""
        self.cancelled = False
        self.done = Event()
        self._progress = Progress("Working", None, None)
        self._result: T | None = None
        self._error: Exception | None = None
        self._tell = tell
        self._due = 0.0  # when to take the next partial result
        self._began = time.monotonic()
        Thread(target=self._run, args=[work], daemon=True).start()

    @property
    def progress(self) -> Progress | None:
        """How far the work has got, or None if it has ended or was cancelled."""
        if self.cancelled or self.done.is_set():
            return None
        return self._progress

    def result(self) -> T | None:
        """Return the result, or what there is of it so far. If the work failed, raise its error.

        Return None if there is no result yet.
        """
        if self._error:
            raise self._error
        return self._result

    def cancel(self) -> bool:
        """Ask the work to stop. Return False if there was nothing left to stop."""
        if self.progress is None:
            return False
        self.cancelled = True
        return True

    def _run(self, work: Callable[[], T]) -> None:
        """Do the work on the job's thread, keep its result or error, and say that it ended."""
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
        """Take a report of progress from the work, and a partial result if one is due.

        If the job was cancelled, raise `Cancelled`, which stops the work.
        """
        if self.cancelled:
            raise Cancelled
        if not progress.so_far:
            return
        look_began = time.monotonic()
        if look_began <= self._due:
            return
        self._result = progress.so_far()
        self._progress = progress.timed(look_began - self._began)
        self._tell()

        now = time.monotonic()
        pause = REFRESH if self._result else 0.02  # The first result should appear soon.
        # Looking at partial results must take no more than about a tenth of the time.
        self._due = now + max(pause, 10 * (now - look_began))


class Slot(Generic[T]):
    """Holds the job for one question at a time. A new question drops the old answer.

    A question is any value that stands for the inputs of the work. Equal questions share a job.
    """

    def __init__(self, tell: Tell) -> None:
        """Begin with no job. Each job will call `tell` when it has something new to show."""
        self._tell = tell
        self._question: object = None
        self._job: Job[T] | None = None

    def job(self, question: object, work: Callable[[], T]) -> Job[T]:
        """Return the job for this question. If the question is new, start `work` to answer it."""
        if self._job is None or question != self._question:
            self.clear()
            self._job = Job(work, self._tell)
            self._question = question
        return self._job

    def stop(self) -> None:
        """Cancel and forget a job that has not finished. A finished job keeps its answer."""
        if self._job is None:
            return
        self._job.cancel()
        if self._job.cancelled:
            self._job = None

    def clear(self) -> None:
        """Stop the job, and forget both the question and its answer."""
        self.stop()
        self._question = None
        self._job = None
