"""Cuts the bytes that a terminal sends into whole keys, mouse reports, replies and pastes.

A slow link breaks escape sequences anywhere, and their pieces must never count as keys.
An old-style mouse report is not UTF-8, so the bytes are cut first and decoded afterwards.

A reply is the terminal's answer when we ask where its cursor is, and `reply_due` means that one is
expected. `data` is the bytes that have just come, and `now` is the time in seconds.
"""

import re
from codecs import getincrementaldecoder

from hoptui.tui.link.mouse import OLD_REPORT, SGR_REPORT, UNFINISHED_REPORT, as_sgr_report
from hoptui.tui.link.rejoiner import Rejoiner

ESC = b"\x1b"
CTRL_C = b"\x03"
PASTE_START = b"\x1b[200~"
PASTE_END = b"\x1b[201~"
ALT_GAP = 0.05  # seconds; a key that follows an escape sooner than this was pressed with Alt
LONGEST_GAP = 2.0  # seconds, within a sequence that is not a mouse report

# The terminal says where its cursor is: ESC [ 12 ; 40 R
_REPLY = re.compile(rb"(\x1b\[\d+;\d+R)")
# A special key or a reply: ESC [ [ A, ESC [ 5 ~, ESC [ ? 2026 ; 2 $ y, or ESC O P
_SEQUENCE = re.compile(rb"\x1b(\[\[[A-E]|\[[0-?]*\$?[@-Z\\-~]|O[0-9]*[@-~])")
# The start of such a sequence: ESC, ESC [ [, ESC [ 5, or ESC O
_UNFINISHED = re.compile(rb"\x1b(|\[\[|\[[0-?]*\$?|O[0-9]*)")
# Alt with an arrow or another key, or a broken sequence: ESC ESC [ A, ESC q, or ESC [ 5
_ALT = re.compile(rb"\x1b(\x1b[\[O][A-H]|\[[-0-?]*|[^\x1b])")


class Splitter:
    """Takes bytes as they come, and holds them until they make a whole piece."""

    def __init__(self) -> None:
        """Start with no bytes held."""
        self._held = b""
        self._heard_at = 0.0
        self._rejoiner = Rejoiner()
        self._decoder = getincrementaldecoder("utf-8")("ignore")

    @property
    def holds_lone_escape(self) -> bool:
        """Whether the last byte may be the Esc key, or may be the start of a sequence."""
        return self._held == ESC

    def feed(self, data: bytes, now: float, reply_due: bool = False) -> list[str]:
        """Return the pieces that are now complete. Call this with no data, too, as time passes.

        `reply_due` says that the terminal will soon answer a request for its cursor's position.
        """
        pieces = self._stop_waiting(data, now, reply_due)
        # tmux and screen send replies of their own, which may land inside another sequence.
        for part in _REPLY.split(data):
            if _REPLY.fullmatch(part):
                pieces += self._release_escape(now)
                pieces.append(part.decode())
            else:
                pieces += self._take(part, now)
        return [piece for piece in pieces if piece]

    def _stop_waiting(self, data: bytes, now: float, reply_due: bool) -> list[str]:
        """Decide about held bytes whose rest has not come in time.

        A lone escape becomes the Esc key, and is returned in a list. A broken sequence is dropped.
        In every case but the first, the list is empty.
        """
        gap = now - self._heard_at
        if self.holds_lone_escape:
            may_go_on = data.startswith(b"[") or (reply_due and not data)
            if gap > ALT_GAP and not may_go_on:
                return self._release_escape(now)
        elif gap > LONGEST_GAP and self._holds_a_broken_sequence():
            self._rejoiner.remember(self._held, now)
            self._held = b""
        return []

    def _holds_a_broken_sequence(self) -> bool:
        """Return whether the held bytes are the start of a sequence that may be given up.

        A mouse report and a paste are never given up, however long their rest takes.
        """
        if UNFINISHED_REPORT.fullmatch(self._held):
            return False
        return bool(_UNFINISHED.fullmatch(self._held))

    def _release_escape(self, now: float) -> list[str]:
        """If only an escape is held, decide that it was the Esc key, and return it."""
        if not self.holds_lone_escape:
            return []
        self._held = b""
        self._rejoiner.remember(ESC, now)
        return [ESC.decode()]

    def _take(self, data: bytes, now: float) -> list[str]:
        """Add bytes to those that are held, and return the pieces that they complete."""
        data = self._rejoiner.feed(data, now)
        if data:
            self._held += data
            self._heard_at = now
        pieces = []
        while cut := self._cut():
            piece, self._held = cut
            pieces.append(piece)
        return pieces

    def _cut(self) -> tuple[str, bytes] | None:
        """Return the first held piece and the bytes after it, or None if no piece is complete.

        The piece is empty if it is to be dropped.
        """
        held = self._held
        if held.startswith(PASTE_START):
            return _cut_paste(held)
        if not held:
            return None
        if _UNFINISHED.fullmatch(held) or UNFINISHED_REPORT.fullmatch(held):
            return None
        if match := OLD_REPORT.match(held):
            return as_sgr_report(match[1]), held[match.end() :]
        if match := SGR_REPORT.match(held) or _SEQUENCE.match(held):
            return match[0].decode(), held[match.end() :]
        if match := _ALT.match(held):  # no command uses Alt
            return "", held[match.end() :]
        return self._decoder.decode(held[:1]), held[1:]


def _cut_paste(held: bytes) -> tuple[str, bytes] | None:
    """Return a paste and the bytes after it, or None if its end has not come yet.

    `held` begins with PASTE_START, which stays in the paste. Ctrl+C drops an unfinished paste.
    """
    paste, end, rest = held.partition(PASTE_END)
    if end:
        return paste.decode(errors="ignore"), rest
    if held.endswith(CTRL_C):  # Ctrl+C is always a way out
        return "", CTRL_C
    return None
