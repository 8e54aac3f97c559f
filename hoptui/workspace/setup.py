"""Everything that decides a run. It never changes, so undo is a list of these."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from hoptui.files.sources import Source
from hoptui.model import Network, Patterns, Settings, Start
from hoptui.model.given import Numbers
from hoptui.model.run import Checkpoint, Run
from hoptui.workspace.memory_set import MemorySet
from hoptui.workspace.originals import Originals, labelled, still_in_use

DRAWING = "drawing"  # the origin of a cue that the user drew
MOST_EDITED = 256  # cells, whose weights can be edited in the simulator
QUICK_WORK = 5e7  # multiplications that pass unnoticed between a key and its paint


@dataclass(frozen=True)
class Setup:
    memory_set: MemorySet
    settings: Settings
    start: Start
    drawing: bytes = b""  # the last drawing, until it is stored, saved or cleared
    originals: Originals = field(default_factory=dict)  # of the weights and the thresholds

    @property
    def unsaved(self) -> bool:
        """Whether it holds a drawing, a memory, weights or thresholds that are in no file."""
        if self.memory_set.unsaved or self.drawing:
            return True
        return self.weights_unsaved or self.thresholds_unsaved

    @cached_property
    def weights_unsaved(self) -> bool:
        return self._is_unsaved("weights")

    @cached_property
    def thresholds_unsaved(self) -> bool:
        """One threshold for all the cells is a setting like any other, and needs no file."""
        return self._is_unsaved("threshold")

    def _is_unsaved(self, name: str) -> bool:
        value = getattr(self.settings, name)
        if not isinstance(value, Numbers):
            return False
        return name not in self.originals or not self.originals[name].holds(value)

    def in_step(self) -> "Setup":
        """The same setup, with its settings and its originals made to agree."""
        originals = still_in_use(self.originals, self.settings, self.memories.size)
        settings = labelled(self.settings, originals)
        if settings is self.settings and len(originals) == len(self.originals):
            return self
        return replace(self, settings=settings, originals=originals)

    @property
    def named(self) -> Patterns:
        return self.memory_set.named

    @property
    def memories(self) -> Patterns:
        return self.memory_set.memories

    @property
    def key(self) -> str:
        return self.memory_set.key

    @property
    def sources(self) -> set[Source]:
        """The files that its memories, cues, weights and thresholds came from."""
        sources = {part.source for part in self.memory_set.parts if part.source}
        for original in self.originals.values():
            if original.path:
                sources.add(Source((original.path,)))
        return sources

    def with_key(self, key: str) -> "Setup":
        """The same setup, to be kept in the workspace of that key."""
        return replace(self, memory_set=replace(self.memory_set, key=key))

    def network(self, old: Network | None = None) -> Network:
        """The trained network: `old`, if that is still it."""
        wanted = self.settings.network
        if old and old.memories is self.memories and old.settings.network == wanted:
            return old
        return Network.of(self.memories, self.settings)

    def run(self, network: Network) -> Run:
        return network.start(self.start.cue(self.named, self.settings.seed), self.settings)


class HasSetup:
    setup: Setup

    @property
    def memories(self) -> Patterns:
        return self.setup.memories

    @property
    def settings(self) -> Settings:
        return self.setup.settings


@dataclass(frozen=True)
class Moment:
    """A setup, and a place in its run."""

    setup: Setup
    position: int = 0
    bookmarks: dict[int, Checkpoint] = field(default_factory=dict)


@dataclass(frozen=True)
class Study:
    """The place in a lesson."""

    lesson: str
    step: int
    edition: int = 0  # which of the simulator's lessons: a file may change between two readings
    guess: str = ""
    met: bool = False
    wrong: bool = False  # whether the guess, as a prediction, turned out so


@dataclass(frozen=True)
class Focus:
    """How the user is looking at the run. Undo leaves it alone."""

    cursor: int = 0
    mark_unstable: bool = False
    mark_flip: bool = False
    speed: int = 0  # doublings of the usual pace
    chart_overlaps: bool = False  # in place of the energy, where there is room for one chart
    pair: tuple[str, ...] = ()  # the memories chosen for the map
    study: Study | None = None
