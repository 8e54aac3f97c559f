"""What all pages share: a canvas, a footer, and a word when the window is too small."""

from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from hoptui.render import theme
from hoptui.render.lines import Line, indent, pad, spread, text, wrap
from hoptui.tui.canvas import Canvas
from hoptui.tui.legend import footer

if TYPE_CHECKING:
    from hoptui.tui.app import Hoptui

MIN_WIDTH, MIN_HEIGHT = 56, 18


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

    def _draw(self, width: int, height: int) -> list[Line]:
        if width < MIN_WIDTH or height < MIN_HEIGHT:
            need = f"hoptui needs {MIN_WIDTH}x{MIN_HEIGHT}, and this window is {width}x{height}."
            return wrap(f"Too small: {need} Enlarge it, or press q to quit.", max(1, width))
        running = self.engine.view.status == "running"
        return [
            *pad(self.draw(width, height - 1), width, height - 1),
            footer(self.mode, width, running),
        ]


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

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.move(3, 0)
        self.update()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.move(-3, 0)
        self.update()

    def draw(self, width: int, height: int) -> list[Line]:
        room = height - 2
        lines = self.body(width - 2, room)
        self.top = max(0, min(self.top, len(lines) - room))
        tabs = [
            text(f" {number + 1} {name} ", theme.CHOSEN if number == self.tab else None)[0]
            for number, name in enumerate(self.tabs)
        ]
        more = "↑" * (self.top > 0) + "↓" * (self.top + room < len(lines))
        return [
            spread(tabs, text(f"{more} more " if more else "", theme.KEY), width),
            *indent([self.subtitle(width - 2), *lines[self.top : self.top + room]], 1),
        ]
