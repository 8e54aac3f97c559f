"""The application: keys go to commands, and views go to the screens."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from importlib import import_module
from inspect import isawaitable

from textual import events
from textual.message import Message
from textual.message_pump import MessagePump

from hoptui.tui.commands import BINDINGS
from hoptui.tui.link import LinkedApp
from hoptui.tui.screens.page import Page
from hoptui.tui.screens.simulator import Simulator
from hoptui.workspace.engine import PATIENCE, Engine
from hoptui.workspace.keeper import Keeper
from hoptui.workspace.store import Saved
from hoptui.workspace.workspace import Workspace


class Changed(Message):
    """A worker has something new to show. Any thread may post it."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Changed)


class Hoptui(LinkedApp):
    ENABLE_COMMAND_PALETTE = False  # ours comes from the table of commands

    def __init__(self, workspace: Workspace, resumed: Saved | None = None) -> None:
        super().__init__()
        self.theme = "ansi-dark"  # the terminal's own colours, whether dark or light
        self.engine = Engine(workspace, self.tell)
        self.keeper = Keeper(self.engine, resumed)
        self.simulator = Simulator(self)
        self._pages: dict[str, Page] = {}
        self._typed: asyncio.Queue[events.Key | events.Paste] = asyncio.Queue()

    def get_default_screen(self) -> Simulator:
        return self.simulator

    def on_mount(self) -> None:
        self.engine.start()
        self.keeper.start()
        self.run_worker(self._read_keys())

    def tell(self) -> None:
        self.post_message(Changed())

    def on_changed(self) -> None:
        if self.engine.failure:
            raise self.engine.failure
        for screen in self.screen_stack:
            if screen.is_current and (update := getattr(screen, "update", None)):
                update()

    async def visit(self, name: str) -> None:
        """Show a page. It is kept, so that it is as it was left when the user comes back."""
        if name not in self._pages:
            self._pages[name] = getattr(import_module(f"hoptui.tui.screens.{name}"), name.title())(
                self
            )
            self.install_screen(self._pages[name], name)
        if self.screen is self._pages[name]:
            return await self.back()
        self.engine.do(lambda ws: setattr(ws, "running", False))
        await self.when_idle(lambda: self.push_screen(name))
        return self._pages[name].enter()

    async def back(self) -> None:
        if (
            isinstance(self.screen, Page)
            and not self.screen.cancel()
            and self.screen is not self.simulator
        ):
            await self.pop_screen()
            self.tell()

    async def when_idle(self, then: Callable[[], Awaitable[object]]) -> None:
        """Let the keys before take effect first, unless they have started long work."""
        deadline = time.monotonic() + 0.5
        while not self.engine.idle and not self.engine.progress and time.monotonic() < deadline:
            await asyncio.sleep(0.001)
        await then()

    async def leave(self, status: int = 0) -> None:
        await self.when_idle(self.hush)
        self.engine.stop()
        self.exit(return_code=status)

    def quit_soon(self, status: int) -> None:
        """For signal handlers."""
        loop = asyncio.get_event_loop()
        loop.call_soon_threadsafe(lambda: self.run_worker(self.leave(status)))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self._typed.put_nowait(event)
        else:
            await super().on_event(event)

    async def _read_keys(self) -> None:
        """One at a time: over SSH they come in bursts, and each must find its own screen."""
        while True:
            event = await self._typed.get()
            key = _name(event) if isinstance(event, events.Key) else ""
            if key == "ctrl+c":
                await self.leave()
            elif isinstance(self.screen, Page):
                command, index = BINDINGS.get((self.screen.mode, key), (None, 0))
                if command and isawaitable(result := command.action(self, index)):
                    await result
                # A paint of the old view now would hold up the new one by a frame.
                delay = 0 if self.engine.idle else 1.1 * PATIENCE
                asyncio.get_running_loop().call_later(delay, self.tell)
            elif not await self.screen.press(key):  # type: ignore[attr-defined]
                await super().on_event(event)
                await self._let_it_land()

    async def _let_it_land(self) -> None:
        """Wait while a key goes to a text field, bubbles up to its binding, and has its effect."""
        path: list[MessagePump] = list(self.focused.ancestors_with_self) if self.focused else []
        for pump in path + path:
            done = asyncio.Event()
            if pump.call_later(done.set):
                await done.wait()


def _name(event: events.Key) -> str:
    """A key as the table of commands spells it."""
    return (
        (event.character or "").strip()
        if event.is_printable and event.key != "space"
        else event.key
    )
