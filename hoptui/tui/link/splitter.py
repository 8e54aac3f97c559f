"""Cuts what a terminal sends into whole keys, replies and pastes.

A slow link breaks escape sequences anywhere, and their pieces must never count as keys.
"""

import re

ESC = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
ALT_GAP = 0.05  # seconds; a key that follows an escape sooner than this was pressed with Alt
LONGEST_GAP = 2.0  # within a sequence

_SEQUENCE = re.compile(r"\x1b(\[M...|\[\[[A-E]|\[[0-?]*\$?[@-LN-Z\\-~]|\[[0-?]+M|O[0-9]*[@-~])")
_UNFINISHED = re.compile(r"\x1b(\[M.{0,2}|\[\[|\[[0-?]*\$?|O[0-9]*)")
_ALT = re.compile(r"\x1b(\x1b[\[O][A-H]|\[[0-?]*|[^\x1b])")


class Splitter:
    def __init__(self) -> None:
        self._held = ""
        self._heard_at = 0.0
        self._after_escape = False

    def feed(self, text: str, now: float, reply_due: bool = False) -> list[str]:
        """The pieces that are complete. Call it with no text, too, as time passes."""
        gap = now - self._heard_at
        pieces = []
        if self._held == ESC and gap > ALT_GAP and not text.startswith("["):
            if reply_due and not text:  # this may be the start of the reply
                return []
            pieces, self._held, self._after_escape = [ESC], "", True
        elif gap > LONGEST_GAP and not self._held.startswith(PASTE_START):
            self._held, self._after_escape = "", False
        if text:
            if self._after_escape and text.startswith("[") and _SEQUENCE.match(ESC + text):
                text = ESC + text  # that escape was this sequence's, after all
            self._held += text
            self._heard_at, self._after_escape = now, False
        while cut := self._cut():
            piece, self._held = cut
            pieces.append(piece)
        return [piece for piece in pieces if piece]

    def _cut(self) -> tuple[str, str] | None:
        """The first piece and the rest. The piece is empty where it is to be dropped."""
        held = self._held
        if held.startswith(PASTE_START):
            paste, end, rest = held.partition(PASTE_END)
            if end:
                return paste, rest
            return ("", "\x03") if held.endswith("\x03") else None  # Ctrl+C is always a way out
        if not held or held == ESC or _UNFINISHED.fullmatch(held):
            return None
        if match := _SEQUENCE.match(held):
            return match[0], held[match.end() :]
        if match := _ALT.match(held):  # no command uses Alt
            return "", held[match.end() :]
        return held[0], held[1:]
