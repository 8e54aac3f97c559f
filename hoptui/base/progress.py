"""Long loops report their progress here, so that any interface can show it and cancel them.

A watcher is a function that is called with each report from its own thread. It stops the work by
raising `Cancelled`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple


class Progress(NamedTuple):
    """One report of how far some work has got."""

    task: str
    share: float | None  # how much is done, from 0 to 1, or None if the end is not known
    so_far: Callable[[], Any] | None  # an experiment's table, built only if someone looks
    seconds_left: float | None = None

    def timed(self, seconds: float) -> "Progress":
        """Return this report with the time left, judged from the `seconds` taken so far."""
        if not self.share or seconds < 0.2:
            return self
        return self._replace(seconds_left=seconds * (1 - self.share) / self.share)

    @property
    def time_left(self) -> str:
        """Words to add to a line of progress, such as ", 5 s left". Empty if it is not known."""
        seconds = self.seconds_left
        if seconds is None:
            return ""
        if seconds > 90:
            return f", {seconds / 60:,.0f} min left"
        return f", {max(1, seconds):.0f} s left"

    def outranks(self, older: "Progress") -> bool:
        """Return whether this report should replace an older one on the screen.

        Loops inside other loops report too. An experiment's report, which has results so far, gives
        way only to another such report. Within one task, a report with no share replaces nothing.
        """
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
    """Tell this thread's watchers how far a task has got. A watcher may raise `Cancelled`.

    `share` is how much is done, from 0 to 1, or None if the end is not known. `so_far`, if given,
    is a function that builds the results so far.
    """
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
    """Hide the work inside from all the watchers, so that none of them can cancel it."""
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

    Inner reports of the task "Running" say what share of the current runs is done. `share` turns
    that into the share of the whole task. `so_far` is a function that builds the results so far.
    """
    outer = _watchers.get()
    reached = 0.0

    def pass_on(inner: Progress) -> None:
        """Send an inner report to the outer watchers as the one task, whose share never falls."""
        nonlocal reached
        if inner.task == "Running" and inner.share is not None:
            reached = max(reached, share(inner.share))
        for watcher in outer:
            watcher(Progress(task, reached, so_far))

    watchers: tuple[Watcher, ...] = ()
    if outer:
        watchers = (pass_on,)
    token = _watchers.set(watchers)
    try:
        yield
    finally:
        _watchers.reset(token)


def slices(task: str, total: int, step: int) -> Iterator[slice]:
    """Yield slices that cover `total` items, `step` at a time. Report progress before each."""
    for start in range(0, total, step):
        report_progress(task, start / total)
        yield slice(start, min(start + step, total))
