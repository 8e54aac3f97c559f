"""Long loops report here, so that any face can show progress and cancel them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple


class Progress(NamedTuple):
    task: str
    share: float | None  # None where the end is not known
    so_far: Callable[[], Any] | None  # an experiment's table, built only if someone looks
    seconds_left: float | None = None

    def timed(self, seconds: float) -> "Progress":
        """With the time left, from how long the work has taken so far."""
        if not self.share or seconds < 0.2:
            return self
        return self._replace(seconds_left=seconds * (1 - self.share) / self.share)

    @property
    def time_left(self) -> str:
        if (left := self.seconds_left) is None:
            return ""
        return f", {left / 60:,.0f} min left" if left > 90 else f", {max(1, left):.0f} s left"

    def outranks(self, older: "Progress") -> bool:
        """Loops nest: an experiment says more than its parts, and a share more than none."""
        if older.so_far:
            return bool(self.so_far)
        return self.share is not None or self.task != older.task


class Cancelled(Exception):
    """Raised by a watcher to stop the work that it watches."""


Watcher = Callable[[Progress], None]
_watchers: ContextVar[tuple[Watcher, ...]] = ContextVar("watchers", default=())


def report_progress(
    task: str, share: float | None = None, so_far: Callable[[], Any] | None = None
) -> None:
    for watcher in _watchers.get():
        watcher(Progress(task, share, so_far))


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Send this thread's reports to `watcher` too."""
    token = _watchers.set((*_watchers.get(), watcher))
    try:
        yield
    finally:
        _watchers.reset(token)


@contextmanager
def shielded() -> Iterator[None]:
    """No watcher hears of this work, so none can cancel it."""
    token = _watchers.set(())
    try:
        yield
    finally:
        _watchers.reset(token)


@contextmanager
def as_one_task(
    task: str, share: Callable[[float], float], so_far: Callable[[], Any]
) -> Iterator[None]:
    """Report all the work inside as one task, with its results so far.

    `share` turns the share of the runs in hand that is done into the share of the whole task.
    """
    outer = _watchers.get()
    reached = 0.0

    def pass_on(inner: Progress) -> None:
        nonlocal reached
        if inner.task == "Running" and inner.share is not None:
            reached = max(reached, share(inner.share))
        for watcher in outer:
            watcher(Progress(task, reached, so_far))

    token = _watchers.set((pass_on,) if outer else ())
    try:
        yield
    finally:
        _watchers.reset(token)


def slices(task: str, total: int, step: int) -> Iterator[slice]:
    """Cut a job into parts, and report before each."""
    for start in range(0, total, step):
        report_progress(task, start / total)
        yield slice(start, min(start + step, total))
