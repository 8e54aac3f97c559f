"""An app that paints over a slow link.

Textual sends whole lines, as fast as it makes them. Here its updates go to a Painter instead,
which sends the changed characters when the Pacer allows. The Pacer asks the terminal where its
cursor is, and each reply shows that a paint has arrived. On Windows, Textual does its own painting.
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
    """A Textual app that never sends much more than the terminal has received."""

    def __init__(self) -> None:
        """Set up the app with our own driver, where there is one, and with nothing painted."""
        for name in ("COLUMNS", "LINES"):  # Textual would trust these more than the real size.
            os.environ.pop(name, None)
        if not os.environ.get("NO_COLOR"):  # An empty NO_COLOR must not turn the colours off.
            os.environ.pop("NO_COLOR", None)
        super().__init__(driver_class=Driver if POSIX else None, ansi_color=True)
        self.is_suspended = False
        self._pacer = Pacer()
        self._painter = Painter(0, 0)  # The next update replaces a painter that has no size.
        self._retry: asyncio.TimerHandle | None = None
        self._hushed = False
        self._is_about_to_ask = False

    @property
    def _link(self) -> "Driver | None":
        """Our own driver, or None if another driver is in use."""
        if POSIX and isinstance(self._driver, Driver):
            return self._driver
        return None

    def on_mount(self) -> None:
        """Connect the driver to the pacer, and handle the signals that stop and continue us."""
        link = self._link
        if not link:
            return
        link.reply_due = self._reply_due
        link.ask_for_reply = self._ask_for_reply
        signal.signal(signal.SIGTSTP, lambda *_: self.soon(self.suspend_to_shell))
        signal.signal(signal.SIGCONT, lambda *_: self.soon(self._carry_on))

    def _reply_due(self) -> bool:
        """Return whether the terminal should soon say where its cursor is."""
        return self._is_about_to_ask or self._pacer.expects_reply(time.monotonic())

    def _ask_for_reply(self) -> None:
        """Have the app's thread ask the terminal where its cursor is.

        The thread that reads input calls this. Only the app's thread may change the pacer.
        """
        self._is_about_to_ask = True
        self.call_later(self._ask)

    def _ask(self) -> None:
        """Ask the terminal where its cursor is, unless painting has been stopped."""
        if self._link and not self._hushed:
            self._link.write(self._pacer.query(0, time.monotonic()))
        self._is_about_to_ask = False

    def soon(self, work: Callable[[], Awaitable[object]]) -> None:
        """Run `work` later, in the event loop. A signal handler can safely call this."""
        asyncio.get_event_loop().call_soon_threadsafe(lambda: self.run_worker(work()))

    async def suspend_to_shell(self) -> None:
        """Give the terminal to the shell, as for Ctrl+Z, and paint again after `fg`."""
        link = self._link
        if not link:
            return
        await self.hush()
        self.is_suspended = True
        link.suspend()
        self.is_suspended = False
        self._hushed = False
        self.redraw()

    async def _carry_on(self) -> None:
        """Take the terminal back, after the process was stopped from outside."""
        link = self._link
        if link:
            link.take_back()
            self.redraw()

    def on_cursor_position(self, _: events.CursorPosition) -> None:
        """Take the terminal's reply, which makes room for the next paint."""
        self._pacer.acknowledge(time.monotonic())
        self._send()

    def redraw(self) -> None:
        """Paint everything again, as when something else has written on the terminal."""
        self._painter = Painter(0, 0)
        self.screen.refresh(layout=True)

    def on_resize(self, _: events.Resize) -> None:
        """Paint everything again. The terminal may have cut its lines, even at the same size."""
        self.redraw()

    async def hush(self) -> None:
        """Stop painting, and wait for the replies that are on their way."""
        self._hushed = True
        while self._pacer.expects_reply(time.monotonic()):
            await asyncio.sleep(0.005)

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        """Give Textual's update to the painter. This replaces Textual's own way of painting."""
        if not self._link or not isinstance(renderable, LayoutUpdate | ChopsUpdate):
            return super()._display(screen, renderable)
        # Like Textual, paint nothing during a batch of updates, or when the app is not running.
        if self._batch_count or not self._running or self._closed:
            return None
        if self._painter.size != screen.outer_size:
            self._painter = Painter(*screen.outer_size)
            renderable = screen._compositor.render_full_update()
        colours = ColorSystem.STANDARD
        if self.console.color_system:
            colours = COLOR_SYSTEMS[self.console.color_system]
        for x, y, strip in _strips(renderable):
            runs = ((text, _sgr(style, colours)) for text, style, _ in strip)
            self._painter.put(x, y, runs)
        return self._send()

    def _send(self) -> None:
        """Send as much of what has changed as the pacer allows."""
        driver = self._link
        now = time.monotonic()
        if not driver or self._hushed:
            return
        if self._painter.size[0] == 0:  # A redraw is waiting for Textual's next update.
            return
        if self._retry:
            self._retry.cancel()
        pieces = []
        room = self._pacer.room(now)
        while room > 0:
            data = self._painter.paint(room)
            if not data:
                break
            pieces.append(data)
            pieces.append(self._pacer.query(len(data.encode()), now))
            room = self._pacer.room(now)
        if pieces:
            self._begin_update()
            driver.write("".join(pieces))
            self._end_update()
        if room <= 0:  # The next reply calls this method again. If it is lost, a timer does.
            self._retry = asyncio.get_running_loop().call_later(PATIENCE + 0.1, self._send)


def _strips(update: LayoutUpdate | ChopsUpdate) -> Iterator[tuple[int, int, Strip]]:
    """Yield (x, y, text) for each piece of a line in one of Textual's updates."""
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(strips)
        return
    changed_rows = {y for y, _, _ in update.spans}
    for y in changed_rows:
        for x, strip in update.chops[y].items():
            if strip:
                yield x, y, strip


@lru_cache(maxsize=1024)
def _sgr(style: Style | None, colours: ColorSystem) -> str:
    """Return the terminal's codes for a style (its SGR parameters), such as "1;31" for bold red."""
    if not style:
        return ""
    codes = Strip.render_ansi(style, colours)
    # The painter resets the style first. So 49 and 39, the default colours, need not be sent.
    if style.bgcolor and style.bgcolor.is_default:
        codes = codes.removesuffix("49").rstrip(";")
        if style.color and style.color.is_default:
            codes = codes.removesuffix("39").rstrip(";")
    return codes
