"""The application: keys go to commands, and views go to the screens."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from inspect import isawaitable
from typing import cast

from textual import events
from textual.message import Message
from textual.message_pump import MessagePump

from hoptui.tui.commands import BINDINGS, Command
from hoptui.tui.dialogs import flows
from hoptui.tui.dialogs.dialog import Dialog
from hoptui.tui.dialogs.palette import palette
from hoptui.tui.link.linked import LinkedApp
from hoptui.tui.screens.help import Help
from hoptui.tui.screens.lab import Lab
from hoptui.tui.screens.page import Page, Tabbed
from hoptui.tui.screens.simulator import Simulator
from hoptui.tui.screens.weights import Weights
from hoptui.workspace import playback
from hoptui.workspace.autosave import Autosave
from hoptui.workspace.engine import PATIENCE, Engine
from hoptui.workspace.store import Store
from hoptui.workspace.watcher import watch_files
from hoptui.workspace.workspace import Workspace


class Changed(Message):
    """A worker has something new to show. Any thread may post it."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Changed)


class Hoptui(LinkedApp):
    ENABLE_COMMAND_PALETTE = False  # ours comes from the table of commands

    def __init__(self, workspace: Workspace, store: Store) -> None:
        super().__init__()
        self.theme = "ansi-dark"  # the terminal's own colours, whether dark or light
        self.engine: Engine = Engine(workspace, self.tell)
        self.autosave = Autosave(self.engine, store)
        self.simulator: Simulator = Simulator(self)
        self.lab: Lab = Lab(self)
        self.weights: Weights = Weights(self)
        self.manual: Help = Help(self)
        self._input: asyncio.Queue[events.Event] = asyncio.Queue()

    @property
    def tabbed(self) -> Tabbed:
        return cast(Tabbed, self.screen)

    def get_default_screen(self) -> Simulator:
        return self.simulator

    def on_mount(self) -> None:
        for page in (self.lab, self.weights, self.manual):
            self.install_screen(page, page.mode)  # so that each stays as it was left
        self.engine.start()
        self.autosave.start()
        watch_files(self.engine)
        self.run_worker(self._read_input())

    def tell(self) -> None:
        self.post_message(Changed())

    def on_changed(self) -> None:
        if self.engine.failure:
            raise self.engine.failure
        for screen in self.screen_stack:
            if isinstance(screen, Page | Dialog) and screen.is_current:
                screen.update()

    def acting(self, action: Callable[..., object], is_save: bool = False) -> Callable[..., None]:
        """A function that has the engine do `action(workspace, *arguments)`."""

        def send(*arguments: object) -> None:
            self.engine.do(lambda ws: action(ws, *arguments), is_save)
            asyncio.get_running_loop().call_later(1.1 * PATIENCE, self._show_any_progress)

        return send

    async def perform(self, command: Command, key: int) -> None:
        if isinstance(self.screen, Simulator) and self.screen.mode not in command.modes.split():
            self.screen.pick_tool(command.modes.split()[0])
        if isawaitable(result := command.action(self, key)):
            await result
        if self.engine.idle or self.engine.progress:  # else the new view is about to come
            self.tell()

    async def open_palette(self) -> None:
        await self.push_screen(palette(self.simulator.mode, self.perform))

    async def visit(self, page: Tabbed) -> None:
        if self.screen is page:
            return await self.back()
        self.engine.do(playback.pause)
        await self.when_idle(lambda: self.push_screen(page))
        return page.enter()

    async def back(self) -> None:
        if not cast(Page, self.screen).cancel():
            await self.pop_screen()
            self.tell()

    async def when_idle(self, then: Callable[[], Awaitable[object]]) -> None:
        """Let the keys before take effect first, unless they have started long work."""
        deadline = time.monotonic() + 0.3
        while not self.engine.idle and time.monotonic() < deadline:
            await asyncio.sleep(0.001)
        await then()

    async def quit(self) -> None:
        """Unless the workspace cannot be saved: then first offer another place, once."""
        await asyncio.to_thread(self.engine.finish)
        if self.autosave.save() and self.screen.name != flows.ELSEWHERE:
            await flows.save_elsewhere(self)
        else:
            await self.leave()

    async def leave(self, status: int = 0) -> None:
        await asyncio.to_thread(self.engine.finish)
        await self.hush()
        self.exit(return_code=status)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self._input.put_nowait(event)
        elif not isinstance(event, events.AppBlur):  # a file is dragged in from another window
            await super().on_event(event)

    async def _read_input(self) -> None:
        """In turn: over SSH keys come in bursts, and each must find its own screen."""
        while True:
            event, screen = await self._input.get(), self.screen
            key = _name(event) if isinstance(event, events.Key) else ""
            if isinstance(screen, Page) and isinstance(event, events.MouseEvent):
                key = screen.mouse(event)
            if key == "ctrl+c":
                await self.quit()
            elif key == "ctrl+z":
                await self.suspend_to_shell()
            elif isinstance(screen, Page):
                if binding := BINDINGS.get((screen.mode, key)):
                    await self.perform(*binding)
            elif not (key and await cast(Dialog, screen).press(key)):
                await super().on_event(event)
                await self._let_it_land()

    async def _let_it_land(self) -> None:
        """Wait while a key goes to a text field, bubbles up to its binding, and has its effect."""
        path: list[MessagePump] = list(self.focused.ancestors_with_self) if self.focused else []
        for pump in path + path:
            done = asyncio.Event()
            if pump.call_later(done.set):
                await done.wait()

    def _show_any_progress(self) -> None:
        if self.engine.progress:
            self.tell()


def _name(event: events.Key) -> str:
    """A key as the table of commands spells it."""
    plain = event.is_printable and "alt+" not in event.key
    return (plain and (event.character or "").strip()) or event.key
