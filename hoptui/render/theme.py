"""Every style. They are the terminal's own 16 colours, so they suit dark and light themes."""

from functools import lru_cache

from rich.style import Style

FAINT = Style(dim=True)
STRONG = Style(bold=True)
ACCENT = Style(color="cyan")
KEY = Style(color="cyan", bold=True)
CHOSEN = Style(color="cyan", bold=True, reverse=True)
GOOD = Style(color="green", bold=True)
ALARM = Style(color="red", bold=True)

# Nearly black, so that a grid shows on a black terminal. With 16 colours it is black.
GRID = Style(color="bright_red", bgcolor="grey11")
DIM_GRID = Style(color="bright_black", bgcolor="grey11")
MARK = Style(color="bright_yellow", bgcolor="grey11", bold=True)
INK_MARK = Style(color="bright_yellow", bgcolor="red", bold=True)
POSITIVE = Style(color="red")
NEGATIVE = Style(color="bright_blue")
HEAT = ("bright_blue", "color(18)", "grey11", "color(88)", "bright_red")
# For each kind of basin: its contours, on its ground. With 16 colours each takes its own hue.
BASINS = tuple(
    Style(color=f"color({lines})", bgcolor=f"color({ground})")
    for lines, ground in ((203, 88), (44, 23), (170, 53), (69, 18), (71, 22), (244, 234))
)
MAP_LABEL = Style(color="bright_white", bold=True)
TRAIL = Style(color="bright_yellow", bold=True)
SERIES = tuple(
    Style(color=name) for name in ("cyan", "magenta", "green", "red", "bright_blue", "yellow")
)


@lru_cache(maxsize=4096)
def clickable(*action: object, style: Style | None = None) -> Style:
    """A click on text in this style performs an action: its name, and then its arguments."""
    return Style(meta={"action": action}) + style
