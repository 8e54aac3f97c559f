"""Joins a late mouse report to its start, after the splitter has stopped waiting for it.

The keys Esc, [ and M are also the first bytes of a report. Only the next bytes, and the time
at which they come, can tell the keys from the report.

`now` is always the present time, in seconds.
"""

import re

DOUBT = 1.0  # seconds for which a key waits, if it may be the next byte of a report
_DOUBTFUL = (b"\x1b", b"\x1b[", b"\x1b[M", b"\x1b[<")
# Enough of a report to be sure of it: ESC [ M @, or ESC [ < 0
_REPORT_HAS_BEGUN = re.compile(rb"\x1b\[(M.|<\d)", re.DOTALL)
# A whole arrow key or reply: ESC [ A, or ESC [ 12 ; 40 R
_OTHER_SEQUENCE = re.compile(rb"\x1b\[([\d;]*[A-DFHRZ]|[\d;]+~)")


class Rejoiner:
    """Remembers the start of a sequence that was given up, in case its rest still comes."""

    def __init__(self) -> None:
        """Start with no sequence to wait for."""
        self._start = b""  # bytes that were already taken for keys, or dropped
        self._held = b""  # bytes that came after the start, and are still in doubt
        self._heard_at = 0.0

    def remember(self, start: bytes, now: float) -> None:
        """Note that the splitter has stopped waiting for the rest of this sequence."""
        self._start = start
        self._heard_at = now

    def feed(self, data: bytes, now: float) -> bytes:
        """Return the bytes to go on with. If they continue a report, its start comes first.

        Bytes that may be either keys or a report are held back, for up to `DOUBT` seconds.
        """
        if not self._start:
            return data
        is_in_time = now - self._heard_at < DOUBT
        if is_in_time and not data:
            return b""
        rest = self._held + data
        joined = self._start + rest
        self._held = b""
        is_burst = len(data) > 1  # a person types one key at a time
        if is_in_time or is_burst:
            # The rest of an arrow key or of a reply must come both in time and all at once.
            is_other_sequence = is_in_time and is_burst and _OTHER_SEQUENCE.match(joined)
            if _REPORT_HAS_BEGUN.match(joined) or is_other_sequence:
                self._start = b""
                return joined
            if joined in _DOUBTFUL:
                self._held = rest
                self._heard_at = now
                return b""
        if joined in _DOUBTFUL:
            self._start = joined
        else:
            self._start = b""
        return rest
