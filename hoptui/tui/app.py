"""The application: input goes to named actions, and views go to the screen."""

import asyncio
from collections.abc import Callable

from textual import events
from textual.message import Message
from textual.message_pump import MessagePump

from hoptui.actions.file_forms import ELSEWHERE
from hoptui.actions.form import Form, Request
from hoptui.actions.simulator import Simulator
from hoptui.actions.subjects import subject_of
from hoptui.actions.table import BINDINGS, perform
from hoptui.tui.dialog import Dialog
from hoptui.tui.link.linked import LinkedApp
from hoptui.tui.main_screen import MainScreen
from hoptui.workspace.engine import PATIENCE
from hoptui.workspace.storage.store import Store
from hoptui.workspace.workspace import Workspace

First = Callable[[Simulator], object]  # an action to open on


class Changed(Message):
    """There is something new to show. Any thread may post it."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Changed)


class Hoptui(LinkedApp):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False  # it searches in the background, and so loses keys typed ahead

    def __init__(self, workspace: Workspace, store: Store, first: First | None = None) -> None:
        super().__init__()
        self._first = first
        self.theme, self.animation_level = "ansi-dark", "none"
        self.sim = Simulator(workspace, store, self.tell, subject_of)
        self._main = MainScreen(self.sim)
        self._input: asyncio.Queue[events.Event] = asyncio.Queue()

    def get_default_screen(self) -> MainScreen:
        return self._main

    def on_mount(self) -> None:
        self.sim.start()
        self.run_worker(self._read_input())

    def tell(self) -> None:
        self.post_message(Changed())

    async def on_changed(self) -> None:
        if self.sim.engine.failure:
            raise self.sim.engine.failure
        await self._main.update()
        if isinstance(self.screen, Dialog) and self.screen.is_mounted:
            self.screen.update()

    async def leave(self, status: int = 0) -> None:
        self.sim.engine.finish()
        await self.hush()
        self.exit(return_code=status)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self._input.put_nowait(event)
        elif not isinstance(event, events.AppBlur):  # a file is dragged in from another window
            await super().on_event(event)

    async def _read_input(self) -> None:
        """In turn: over SSH keys come in bursts, and each must find its own screen."""
        if self._first:
            await self._follow(self._first(self.sim))
        while True:
            event, screen = await self._input.get(), self.screen
            key = _name(event)
            if isinstance(screen, Dialog) and key not in ("ctrl+c", "ctrl+z", "ctrl+l"):
                await self._give_to_dialog(screen, event)
            elif isinstance(screen, Dialog) and (key, screen.form.title) == ("ctrl+c", ELSEWHERE):
                await self.leave()
            elif isinstance(event, events.MouseEvent):
                for call in self._main.calls_for(event):
                    await self._follow(perform(self.sim, *call))
            elif bound := BINDINGS.get((self.sim.nav.mode, key)):
                await self._follow(perform(self.sim, *bound))
            if self.sim.engine.idle or self.sim.engine.progress or self.screen is not screen:
                self.tell()
            else:  # a new view is on its way, unless the work turns out to be long
                asyncio.get_running_loop().call_later(1.1 * PATIENCE, self._show_any_progress)

    async def _give_to_dialog(self, dialog: Dialog, event: events.Event) -> None:
        key = (
            dialog.key_for(event) if isinstance(event, events.MouseEvent) else _name(event) or None
        )
        reply = False if key is None else dialog.press(key)
        if reply is False:
            await super().on_event(event)
            await self._let_it_land()
        elif reply is not True:
            await dialog.dismiss()
            await self._follow(reply)

    async def _follow(self, reply: object) -> None:
        if isinstance(reply, Form):
            await self.push_screen(Dialog(reply))
        elif reply is Request.EXIT:
            await self.leave()
        elif reply is Request.SUSPEND:
            await self.suspend_to_shell()
        elif reply is Request.REDRAW:
            self.redraw()

    async def _let_it_land(self) -> None:
        """Wait while a key goes to a widget, bubbles up to its binding, and has its effect."""
        path: list[MessagePump] = list(self.focused.ancestors_with_self) if self.focused else []
        for pump in path + path:
            done = asyncio.Event()
            if pump.call_later(done.set):
                await done.wait()

    def _show_any_progress(self) -> None:
        if self.sim.engine.progress:
            self.tell()


def _name(event: events.Event) -> str:
    """A key as the table of actions spells it."""
    if not isinstance(event, events.Key):
        return ""
    plain = event.is_printable and "alt+" not in event.key
    return (plain and (event.character or "").strip()) or event.key
