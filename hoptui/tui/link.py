"""The terminal link. All use of Textual's private names is in this file.

Textual sends whole lines, as fast as it makes them. Here its updates go to a Painter instead,
which sends the changed cells when the Pacer allows.
"""

import asyncio
import os
import re
import select
import signal
import time
from codecs import getincrementaldecoder
from collections.abc import Iterator
from functools import lru_cache

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, RenderableType
from rich.style import Style
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.screen import Screen
from textual.strip import Strip

from hoptui.tui.pacer import PATIENCE, Pacer
from hoptui.tui.painter import Painter

# No command uses Alt, so this is Esc and the next key, come in one packet.
_LONE_ESCAPE = re.compile(r"\x1b(?=[^\[O])")


class Driver(LinuxDriver):
    def start_application_mode(self) -> None:
        self.painter = Painter(0, 0)  # a new screen, as after a suspension
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self.write("\x1b[?1003l\x1b[?1002h")  # report drags, but not every move of the mouse

    def _disable_mouse_support(self) -> None:
        self.write("\x1b[?1002l")
        super()._disable_mouse_support()

    def run_input_thread(self) -> None:
        """Unlike Textual's, it survives a byte that is not UTF-8, and notices a hang-up."""
        parser, decode = XTermParser(), getincrementaldecoder("utf-8")("ignore").decode
        while not self.exit_event.is_set():
            text = ""
            if select.select([self.fileno], [], [], 0.03)[0]:
                try:
                    data = os.read(self.fileno, 4096)
                except OSError:
                    data = b""
                if not data:
                    return os.kill(os.getpid(), signal.SIGHUP)
                text = decode(data)
            for index, piece in enumerate(_LONE_ESCAPE.split(text)):
                escape = [events.Key("escape", None)] if index else []
                for message in (*escape, *(parser.feed(piece) if piece else ()), *parser.tick()):
                    self.process_message(message)
        return None


class LinkedApp(App[None]):
    def __init__(self) -> None:
        super().__init__(driver_class=Driver, ansi_color=True)
        self._pacer = Pacer()
        self._retry: asyncio.TimerHandle | None = None
        self._hushed = False

    def on_cursor_position(self, _: events.CursorPosition) -> None:
        self._pacer.acknowledge(time.monotonic())
        self._send()

    def redraw(self) -> None:
        """Paint everything again, as when something else has written on the terminal."""
        if isinstance(self._driver, Driver):
            self._driver.painter = Painter(0, 0)
        self.screen.refresh(layout=True)

    def on_resize(self, _: events.Resize) -> None:
        self.redraw()  # a terminal may have cut its lines, even if it ends at the same size

    async def hush(self) -> None:
        """Stop painting, and wait for the replies that are on their way."""
        self._hushed = True
        while self._pacer.expects_reply(time.monotonic()):
            await asyncio.sleep(0.005)

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        driver = self._driver
        if not isinstance(driver, Driver) or not isinstance(renderable, LayoutUpdate | ChopsUpdate):
            return super()._display(screen, renderable)
        if self._batch_count or not self._running or self._closed:
            return None
        if driver.painter.size != screen.outer_size:
            driver.painter = Painter(*screen.outer_size)
            renderable = screen._compositor.render_full_update()
        colours = COLOR_SYSTEMS[self.console.color_system or "standard"]
        for x, y, strip in _strips(renderable):
            driver.painter.put(x, y, ((text, _sgr(style, colours)) for text, style, _ in strip))
        return self._send()

    def _send(self) -> None:
        driver, now = self._driver, time.monotonic()
        if not isinstance(driver, Driver) or self._hushed or not driver.painter.size[0]:
            return
        if self._retry:
            self._retry.cancel()
        pieces = []
        while (room := self._pacer.room(now)) > 0 and (data := driver.painter.paint(room)):
            pieces += [data, self._pacer.query(len(data.encode()), now)]
        if pieces:
            self._begin_update()
            driver.write("".join(pieces))
            self._end_update()
        if self._pacer.room(now) <= 0:
            self._retry = asyncio.get_running_loop().call_later(PATIENCE + 0.1, self._send)


def _strips(update: LayoutUpdate | ChopsUpdate) -> Iterator[tuple[int, int, Strip]]:
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(strips)
    else:
        for y in {y for y, _, _ in update.spans}:
            yield from ((x, y, strip) for x, strip in update.chops[y].items() if strip)


@lru_cache(maxsize=1024)
def _sgr(style: Style | None, colours: ColorSystem) -> str:
    codes = Strip.render_ansi(style, colours) if style else ""
    if style and style.bgcolor and style.bgcolor.is_default:  # the reset has set the defaults
        codes = codes.removesuffix("49").rstrip(";")
        if style.color and style.color.is_default:
            codes = codes.removesuffix("39").rstrip(";")
    return codes
