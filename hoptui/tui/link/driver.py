"""Textual's POSIX driver, made safe for a link that may stall or drop.

A driver sets the terminal's modes, writes to it, and reads its input on a thread. A reply is the
terminal's answer when we ask where its cursor is (see `pacer.py`).
"""

import os
import re
import select
import signal
import termios
import time
from collections.abc import Callable
from contextlib import suppress

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from hoptui.tui.link.splitter import ESC, PASTE_START, Splitter

# A dropped link cannot turn modes off again. With the kitty keyboard protocol left on, the local
# shell cannot be typed in, and reports of focus and size litter it.
# Mode 1015 asks for urxvt's mouse reports, which Textual cannot read. An example: ESC [ ? 1004 h
_UNWANTED = re.compile(r"\x1b\[(>\d+u|<u|\?1004[hl]|\?1015[hl]|\?2048\$p)")
_SWAPPED = {
    "\x1b[?1003h": "\x1b[?1002h",  # report drags, but not every move of the mouse
    "\x1b[?1003l": "\x1b[?1002l",
    "\x1b[?1049l": "\x1b[H\x1b[2J\x1b[?1049l",  # screen and mosh have no second screen to leave
}
LONGEST_SEQUENCE = 32  # Textual's parser takes a longer one for keys


class Driver(LinuxDriver):
    """Reads the terminal through our `Splitter`, and turns on fewer of its modes."""

    # The app sets these two, once it is ready to paint.
    reply_due: Callable[[], bool] = bool
    ask_for_reply: Callable[[], object] = bool

    def write(self, data: str) -> None:
        """Write to the terminal, but drop or replace the sequences that are listed above."""
        if not _UNWANTED.fullmatch(data):
            super().write(_SWAPPED.get(data, data))

    def start_application_mode(self) -> None:
        """Set up the terminal, and remember its modes for `take_back`."""
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._raw_modes = termios.tcgetattr(self.fileno)

    def suspend(self) -> None:
        """Hand the terminal to the shell until `fg`. With no shell to go to, carry on."""
        self.suspend_application_mode()
        handlers = {}
        for number in (signal.SIGTSTP, signal.SIGCONT):
            handlers[number] = signal.signal(number, signal.SIG_DFL)
        os.kill(0, signal.SIGTSTP)
        with suppress(termios.error):
            termios.tcdrain(self.fileno)  # after `bg`, this waits for `fg`
        for number, handler in handlers.items():
            signal.signal(number, handler)
        self.resume_application_mode()

    def take_back(self) -> None:
        """Restore the terminal's modes, which the shell may have changed after a SIGSTOP."""
        with suppress(termios.error):
            termios.tcsetattr(self.fileno, termios.TCSANOW, self._raw_modes)

    def run_input_thread(self) -> None:
        """Read the terminal's bytes and turn them into events, until the app ends.

        Unlike Textual's own method, this accepts bytes that are not UTF-8, and notices a hang-up.
        """
        splitter = Splitter()
        while not self.exit_event.is_set():
            data = b""
            readable, _, _ = select.select([self.fileno], [], [], 0.03)
            if readable:
                with suppress(OSError):
                    data = os.read(self.fileno, 65536)
                if not data:  # The terminal has gone.
                    os.kill(os.getpid(), signal.SIGHUP)
                    return
            for piece in splitter.feed(data, time.monotonic(), self.reply_due()):
                for message in _messages(piece):
                    self.process_message(message)
            if data and splitter.holds_lone_escape:
                # If this escape starts a sequence, the rest of it will come before the reply.
                self.ask_for_reply()


def _messages(piece: str) -> list[Message]:
    """Turn one key, mouse report, reply or paste into Textual's messages.

    Each piece gets a new parser, so that a piece that Textual does not know is dropped whole.
    """
    if piece == ESC.decode():
        return [events.Key("escape", None)]
    if piece.startswith(PASTE_START.decode()):
        return [events.Paste(piece.removeprefix(PASTE_START.decode()))]
    if len(piece) > LONGEST_SEQUENCE:
        return []
    return list(XTermParser().feed(piece))
