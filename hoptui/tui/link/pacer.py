"""How much may be sent now. ssh buffers megabytes, so only the terminal can say what has arrived.

Each paint ends with a request for the cursor's position, and each reply acknowledges one paint.
"""

from collections import deque
from math import inf

QUERY = "\x1b[6n"
LEAST_WINDOW = 3000  # bytes that may always be unanswered
BACKLOG = 0.12  # a faster link may be this many seconds behind
PATIENCE = 2.0  # seconds without a reply, after which it is not waited for


class Pacer:
    def __init__(self) -> None:
        self._answers = False  # whether this terminal has ever replied
        self._heard_at: float | None = None
        self._unanswered: deque[int] = deque()
        self._arrived: deque[tuple[float, int]] = deque(maxlen=256)

    def room(self, now: float) -> float:
        """Bytes for the next paint."""
        if not self._answers:
            return inf
        if self._overdue(now):  # a reply that was lost must not stop the screen for good
            self._unanswered.clear()
        recent = sum(size for when, size in self._arrived if now - when < BACKLOG)
        window = max(LEAST_WINDOW, recent)
        return min(window - sum(self._unanswered), window / 3)  # small pieces keep replies coming

    def query(self, size: int, now: float) -> str:
        """What to send after a paint of this size."""
        if self._overdue(now) and not self._answers:
            return ""
        if not self._unanswered:
            self._heard_at = now
        self._unanswered.append(size)
        return QUERY

    def acknowledge(self, now: float) -> None:
        self._answers, self._heard_at = True, now
        if self._unanswered:
            self._arrived.append((now, self._unanswered.popleft()))

    def expects_reply(self, now: float) -> bool:
        """Whether leaving now would leave a reply for the shell to read."""
        patience = PATIENCE if self._answers else PATIENCE / 2
        return bool(self._unanswered) and not self._overdue(now, patience)

    def _overdue(self, now: float, patience: float = PATIENCE) -> bool:
        return bool(self._unanswered) and now - (self._heard_at or 0) > patience
