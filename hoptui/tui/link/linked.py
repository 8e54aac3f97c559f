"""An app that paints over a slow link.

Textual sends whole lines, as fast as it makes them. Here its updates go to a Painter instead,
which sends the changed cells when the Pacer allows. On Windows, Textual does its own painting.
"""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import lru_cache

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, RenderableType
from rich.style import Style
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.screen import Screen
from textual.strip import Strip

from hoptui.tui.link.pacer import PATIENCE, Pacer
from hoptui.tui.link.painter import Painter

POSIX = sys.platform != "win32"
if POSIX:
    from hoptui.tui.link.driver import Driver


class LinkedApp(App[None]):
    def __init__(self) -> None:
        for name in ("COLUMNS", "LINES"):  # once exported, they would outrank the real size
            os.environ.pop(name, None)
        if not os.environ.get("NO_COLOR"):  # an empty one does not count
            os.environ.pop("NO_COLOR", None)
        super().__init__(driver_class=Driver if POSIX else None, ansi_color=True)
        self.is_suspended = False
        self._pacer, self._painter = Pacer(), Painter(0, 0)
        self._retry: asyncio.TimerHandle | None = None
        self._hushed = False
        self._is_about_to_ask = False

    @property
    def _link(self) -> "Driver | None":
        return self._driver if POSIX and isinstance(self._driver, Driver) else None

    def on_mount(self) -> None:
        if link := self._link:
            link.reply_due = self._reply_due
            link.ask_for_reply = self._ask_for_reply
            signal.signal(signal.SIGTSTP, lambda *_: self.soon(self.suspend_to_shell))
            signal.signal(signal.SIGCONT, lambda *_: self.soon(self._carry_on))

    def _reply_due(self) -> bool:
        return self._is_about_to_ask or self._pacer.expects_reply(time.monotonic())

    def _ask_for_reply(self) -> None:
        """The thread that reads input calls this. Only the app's thread may change the pacer."""
        self._is_about_to_ask = True
        self.call_later(self._ask)

    def _ask(self) -> None:
        if self._link and not self._hushed:
            self._link.write(self._pacer.query(0, time.monotonic()))
        self._is_about_to_ask = False

    def soon(self, work: Callable[[], Awaitable[object]]) -> None:
        """For signal handlers, which may interrupt anything."""
        asyncio.get_event_loop().call_soon_threadsafe(lambda: self.run_worker(work()))

    async def suspend_to_shell(self) -> None:
        if link := self._link:
            await self.hush()
            self.is_suspended = True
            link.suspend()
            self.is_suspended = self._hushed = False
            self.redraw()

    async def _carry_on(self) -> None:
        if link := self._link:
            link.take_back()
            self.redraw()

    def on_cursor_position(self, _: events.CursorPosition) -> None:
        self._pacer.acknowledge(time.monotonic())
        self._send()

    def redraw(self) -> None:
        """Paint everything again, as when something else has written on the terminal."""
        self._painter = Painter(0, 0)
        self.screen.refresh(layout=True)

    def on_resize(self, _: events.Resize) -> None:
        self.redraw()  # a terminal may have cut its lines, even if it ends at the same size

    async def hush(self) -> None:
        """Stop painting, and wait for the replies that are on their way."""
        self._hushed = True
        while self._pacer.expects_reply(time.monotonic()):
            await asyncio.sleep(0.005)

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if not self._link or not isinstance(renderable, LayoutUpdate | ChopsUpdate):
            return super()._display(screen, renderable)
        if self._batch_count or not self._running or self._closed:
            return None
        if self._painter.size != screen.outer_size:
            self._painter = Painter(*screen.outer_size)
            renderable = screen._compositor.render_full_update()
        colours = COLOR_SYSTEMS[self.console.color_system or "standard"]
        for x, y, strip in _strips(renderable):
            self._painter.put(x, y, ((text, _sgr(style, colours)) for text, style, _ in strip))
        return self._send()

    def _send(self) -> None:
        driver, now = self._link, time.monotonic()
        if not driver or self._hushed or not self._painter.size[0]:
            return
        if self._retry:
            self._retry.cancel()
        pieces = []
        while (room := self._pacer.room(now)) > 0 and (data := self._painter.paint(room)):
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
