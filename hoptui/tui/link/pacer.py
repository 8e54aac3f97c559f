"""Decides how many bytes may be sent to the terminal now.

ssh buffers megabytes, so only the terminal can say what has arrived. Each paint ends with a query,
which asks where the cursor is. Each reply shows that one more paint has arrived. The window is the
number of bytes that may be on their way. All times are in seconds.
"""

from collections import deque
from math import inf

QUERY = "\x1b[6n"
LEAST_WINDOW = 3000  # bytes that may always be unanswered
BACKLOG = 0.12  # a faster link may be this many seconds behind
PATIENCE = 2.0  # seconds without a reply, after which it is not waited for


class Pacer:
    """Counts the bytes that were sent, and the bytes that are known to have arrived."""

    def __init__(self) -> None:
        """Start with nothing sent, and with no reply heard yet."""
        self._answers = False  # whether this terminal has ever replied
        self._heard_at = 0.0  # when the wait for the next reply began
        self._unanswered: deque[int] = deque()  # the size of each paint that is on its way
        self._arrived: deque[tuple[float, int]] = deque(maxlen=256)  # (time, size) of each paint

    def room(self, now: float) -> float:
        """Return how many bytes the next paint may have. There is no limit before a first reply."""
        if not self._answers:
            return inf
        if self._overdue(now):  # A reply that was lost must not stop the screen for good.
            self._unanswered.clear()
        recent_bytes = sum(size for when, size in self._arrived if now - when < BACKLOG)
        window = max(LEAST_WINDOW, recent_bytes)
        free = window - sum(self._unanswered)
        return min(free, window / 3)  # Small paints keep the replies coming.

    def query(self, size: int, now: float) -> str:
        """Count a paint of `size` bytes, and return the query to send after it.

        Return "" if the terminal has never replied and is overdue. It gets no more queries.
        """
        if self._overdue(now) and not self._answers:
            return ""
        if not self._unanswered:
            self._heard_at = now
        self._unanswered.append(size)
        return QUERY

    def acknowledge(self, now: float) -> None:
        """Count a reply, which shows that the oldest paint on its way has arrived."""
        self._answers = True
        self._heard_at = now
        if self._unanswered:
            self._arrived.append((now, self._unanswered.popleft()))

    def expects_reply(self, now: float) -> bool:
        """Return whether a reply is on its way. If we exited now, the shell would read it."""
        if not self._unanswered:
            return False
        patience = PATIENCE
        if not self._answers:
            patience /= 2
        return not self._overdue(now, patience)

    def _overdue(self, now: float, patience: float = PATIENCE) -> bool:
        """Return whether we have waited longer than `patience` for a reply."""
        if not self._unanswered:
            return False
        return now - self._heard_at > patience
