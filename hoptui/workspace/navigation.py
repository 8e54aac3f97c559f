"""Where the user is: the tool in hand, the pages open over it, and the place on each."""

from collections import defaultdict
from dataclasses import dataclass

from hoptui.experiments import EXPERIMENTS

TOOLS = ("run", "draw", "explain")
TABS = {
    "lab": tuple(EXPERIMENTS),
    "weights": ("matrix", "one cell", "overlaps", "histogram", "states", "graph"),
    "map": ("map",),
    "gallery": ("memories and cues",),
    "help": ("keys", "words"),
}


@dataclass
class Place:
    tab: int = 0
    top: int = 0  # how far it has scrolled
    left: int = 0
    row: int = 0  # the one that is chosen
    column: int = 0
    across: int = 1  # how many stand in a row, where they form a grid
    names: tuple[str, ...] = ()  # the gallery's, in an order that stands while it is open


class Navigation:
    def __init__(self, tool: str) -> None:
        self.tool = tool
        self.pages: list[str] = []
        self.places: defaultdict[str, Place] = defaultdict(Place)

    @property
    def mode(self) -> str:
        """It decides what each key means."""
        return self.pages[-1] if self.pages else self.tool

    @property
    def place(self) -> Place:
        return self.places[self.mode]

    def tab_of(self, page: str) -> str:
        return TABS[page][self.places[page].tab]
