"""What all pages share: a canvas, a footer, and a word when the window is too small."""

from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from hoptui.render import theme
from hoptui.render.lines import Line, indent, pad, spread, text, wrap
from hoptui.tui.canvas import Canvas, too_small
from hoptui.tui.legend import footer

if TYPE_CHECKING:
    from hoptui.tui.app import Hoptui


class Page(Screen[None]):
    mode: str  # which commands apply

    def __init__(self, hoptui: "Hoptui") -> None:
        super().__init__()
        self.hoptui, self.engine = hoptui, hoptui.engine
        self._canvas = Canvas(self._draw)

    def compose(self) -> ComposeResult:
        yield self._canvas

    def update(self) -> None:
        self._canvas.update()

    def enter(self) -> None:
        """The page has come on show."""

    def cancel(self) -> bool:
        """Stop what the page is doing. False if there was nothing to stop."""
        return False

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def mouse(self, event: events.MouseEvent) -> str:
        """Act on the mouse, or return the key that it stands for."""
        pressed = isinstance(event, events.MouseDown)
        return self._canvas.key_at(event.screen_x, event.screen_y) if pressed else ""

    def _draw(self, width: int, height: int) -> list[Line]:
        if complaint := too_small(width, height):
            return wrap(complaint, width)
        last, spill = footer(self.mode, width, self.engine.view.status == "running")
        room = height - 1 - bool(spill and isinstance(self, Tabbed))
        lines = pad(self.draw(width, room), width, height - 1)
        if not any(part.text.strip() for part in lines[-1]):  # a message comes first
            lines[-1] = spill
        return [*lines, last]


class Tabbed(Page):
    """A row of tabs over lines that scroll."""

    tabs: tuple[str, ...]
    tab = top = 0

    def body(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def subtitle(self, width: int) -> Line:
        return []

    def turn(self, step: int) -> None:
        self.turn_to((self.tab + step) % len(self.tabs))

    def turn_to(self, tab: int) -> None:
        if tab < len(self.tabs):
            self.tab, self.top = tab, 0

    def move(self, down: int, right: int) -> None:
        self.top += down
        if right:
            self.turn(right)

    def mouse(self, event: events.MouseEvent) -> str:
        wheel = {events.MouseScrollDown: "down", events.MouseScrollUp: "up"}
        return wheel.get(type(event)) or super().mouse(event)

    def draw(self, width: int, height: int) -> list[Line]:
        room = height - 2
        lines = self.body(width - 2, room)
        self.top = max(0, min(self.top, len(lines) - room))
        tabs = [
            text(
                f" {number + 1} {name} ",
                theme.clickable(str(number + 1), theme.CHOSEN if number == self.tab else None),
            )[0]
            for number, name in enumerate(self.tabs)
        ]
        more = "↑" * (self.top > 0) + "↓" * (self.top + room < len(lines))
        return [
            spread(
                tabs,
                text(f"{more} more "[: 2 if width < 66 else None] if more else "", theme.KEY),
                width,
            ),
            *indent([self.subtitle(width - 2), *lines[self.top : self.top + room]], 1),
        ]
