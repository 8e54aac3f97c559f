"""The one widget of our own: it shows the lines that a pure function draws."""

from collections.abc import Callable

from textual import events
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from hoptui.render.lines import Line, pad

Draw = Callable[[int, int], list[Line]]  # It takes a width and a height.
MIN_WIDTH = 56
MIN_HEIGHT = 18
WHEEL: dict[type, str] = {events.MouseScrollDown: "down", events.MouseScrollUp: "up"}


def too_small(width: int, height: int) -> str:
    """Return the message for a window that is too small, or "" if it is large enough."""
    if width >= MIN_WIDTH and height >= MIN_HEIGHT:
        return ""
    return (
        f"Too small: hoptui needs {MIN_WIDTH}x{MIN_HEIGHT}, and this window is {width}x{height}. "
        "Enlarge it, or press Ctrl+C to quit."
    )


class Canvas(Widget):
    """A widget that calls `draw` for its lines, and keeps them until an update or a resize."""

    ALLOW_SELECT = False

    def __init__(self, draw: Draw, id: str | None = None) -> None:
        """Keep `draw(width, height)` for later. `id` is the widget's name in the style sheet."""
        super().__init__(id=id)
        self._draw = draw
        self._strips: list[Strip] = []
        self._drawn_at: Size | None = None

    def update(self) -> None:
        """Draw again at the next paint, however many updates come before it."""
        self._drawn_at = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        """Give Textual one line to show. Draw all the lines first, if they are out of date."""
        size = self.size
        width, height = size
        if self._drawn_at != size:
            lines = pad(self._draw(width, height), width, height)
            self._strips = [Strip(line, width) for line in lines]
            self._drawn_at = size
        if y >= height:
            return Strip.blank(width)
        return self._strips[y]
