"""A real pty with a terminal emulator on the other end. The benchmarks and pictures use it too."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

HOPTUI = [sys.executable, "-m", "hoptui"]
KEYS = {
    "space": " ",
    "enter": "\r",
    "tab": "\t",
    "shift+tab": "\x1b[Z",
    "esc": "\x1b",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "ctrl+c": "\x03",
    "ctrl+g": "\x07",
    "ctrl+l": "\x0c",
    "ctrl+u": "\x15",
    "ctrl+z": "\x1a",
}
PATIENCE = float(os.environ.get("PATIENCE", 30))  # only so that a failure ends


class Screen(pyte.Screen):
    """pyte has no faint text, so it is kept as italics."""

    def select_graphic_rendition(self, *codes, **_):
        codes, plain = iter(codes), []
        for code in codes:
            if code in (38, 48):
                kind = next(codes)
                plain += [code, kind, *(next(codes) for _ in range(1 if kind == 5 else 3))]
            else:
                plain.append(3 if code == 2 else code)
        super().select_graphic_rendition(*plain)


class Terminal:
    def __init__(self, *arguments, size=(80, 24), command=HOPTUI, env=None, cwd=None, answers=True):
        self.master, self.slave = os.openpty()
        self.screen = Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        if answers:
            self.screen.write_process_input = self.type
        self.received = b""
        self._set_size(*size)
        self.modes = termios.tcgetattr(self.slave)
        unset = ("COLUMNS", "LINES", "COLORTERM", "NO_COLOR", "LC_ALL", "TMUX")
        environment = {key: value for key, value in os.environ.items() if key not in unset}
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=cwd,
            env=environment | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.hang_up()

    @property
    def lines(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return ["".join(row[x].data for x in range(self.screen.columns)) for row in rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    def type(self, text):
        os.write(self.master, text if isinstance(text, bytes) else text.encode())

    def press(self, *keys):
        """Named keys, or text to type, in one burst as over SSH."""
        for key in keys:
            self.type(KEYS.get(key, key))
            if key == "esc":  # or it would join the next key
                self.read(0.25)
        return self

    def mouse(self, x, y, action="down"):
        code, end = {"down": (0, "M"), "drag": (32, "M"), "up": (0, "m"), "wheel": (65, "M")}[
            action
        ]
        self.type(f"\x1b[<{code};{x + 1};{y + 1}{end}")

    def click(self, words, action=None):
        """On the last place where these words stand."""
        lines = self.expect(words).settle().lines
        y = max(y for y, line in enumerate(lines) if words in line)
        for each in [action] if action else ["down", "up"]:
            self.mouse(lines[y].index(words), y, each)
        return self

    def poll(self, seconds):
        """Take what comes within some time, and say whether anything did."""
        if not select.select([self.master], [], [], max(0, seconds))[0]:
            return False
        data = os.read(self.master, 65536)
        self.received += data
        self.stream.feed(data)
        return True

    def read(self, seconds):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            self.poll(deadline - time.monotonic())
        return self

    def until(self, condition, what="the condition", patience=PATIENCE):
        deadline = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < deadline, f"Never saw {what} in:\n{self.text}"
            self.poll(0.01)
        return self

    def expect(self, *texts):
        return self.until(lambda: all(map(self.text.__contains__, texts)), texts)

    def settle(self):
        """Read until nothing more comes."""
        while self.poll(0.15):
            pass
        return self

    def resize(self, width, height):
        self.screen.resize(height, width)
        self._set_size(width, height)
        return self

    def finish(self):
        self.until(lambda: self.process.poll() is not None, "the exit").settle()
        return self.process.returncode

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            os.close(self.slave)
            self.master = None

    @property
    def restored(self):
        """Whether the shell would find the terminal as it left it, with nothing to read."""
        pairs = ((b"?1049l", b"?1049h"), (b"?25h", b"?25l"), (b"?1002l", b"?1002h"))
        undone = all(self.received.rfind(off) > self.received.rfind(on) for off, on in pairs)
        return undone and termios.tcgetattr(self.slave) == self.modes and b"^[" not in self.received

    def _set_size(self, width, height):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))
