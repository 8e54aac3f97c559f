"""Textual's POSIX driver, made safe for a link that may stall or drop."""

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
    # The app sets these two, once it is ready to paint.
    reply_due: Callable[[], bool] = bool
    ask_for_reply: Callable[[], object] = bool

    def write(self, data: str) -> None:
        if not _UNWANTED.fullmatch(data):
            super().write(_SWAPPED.get(data, data))

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._raw_modes = termios.tcgetattr(self.fileno)

    def suspend(self) -> None:
        """Hand the terminal to the shell until `fg`. With no shell to go to, carry on."""
        self.suspend_application_mode()
        handlers = {n: signal.signal(n, signal.SIG_DFL) for n in (signal.SIGTSTP, signal.SIGCONT)}
        os.kill(0, signal.SIGTSTP)
        with suppress(termios.error):
            termios.tcdrain(self.fileno)  # after `bg`, this waits for `fg`
        for number, handler in handlers.items():
            signal.signal(number, handler)
        self.resume_application_mode()

    def take_back(self) -> None:
        """After a SIGSTOP, the shell may have set the terminal its own way."""
        with suppress(termios.error):
            termios.tcsetattr(self.fileno, termios.TCSANOW, self._raw_modes)

    def run_input_thread(self) -> None:
        """Unlike Textual's, it survives a byte that is not UTF-8, and notices a hang-up."""
        splitter = Splitter()
        while not self.exit_event.is_set():
            data = b""
            if select.select([self.fileno], [], [], 0.03)[0]:
                with suppress(OSError):
                    data = os.read(self.fileno, 65536)
                if not data:
                    os.kill(os.getpid(), signal.SIGHUP)
                    return
            for piece in splitter.feed(data, time.monotonic(), self.reply_due()):
                for message in _messages(piece):
                    self.process_message(message)
            if data and splitter.holds_lone_escape:
                # If this escape starts a sequence, the rest of it will come before the reply.
                self.ask_for_reply()


def _messages(piece: str) -> list[Message]:
    """A parser for each piece, so that one it does not know is dropped whole."""
    if piece == ESC.decode():
        return [events.Key("escape", None)]
    if piece.startswith(PASTE_START.decode()):
        return [events.Paste(piece.removeprefix(PASTE_START.decode()))]
    return list(XTermParser().feed(piece)) if len(piece) <= LONGEST_SEQUENCE else []
