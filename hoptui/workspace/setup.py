"""Everything that decides a run. It never changes, so undo is a list of these."""

from dataclasses import dataclass, field

import numpy as np

from hoptui.model import Network, Patterns, Settings, Start, brief
from hoptui.model.cues import Cells
from hoptui.model.diagnosis import diagnose
from hoptui.model.given import Numbers
from hoptui.model.run import Checkpoint, Run
from hoptui.workspace.memory_set import MemorySet

DRAWING = "drawing"  # the origin of a cue that the user drew
HANDED_OUT = -2  # the stamp of weights that a lesson gives
OPENING_NOISES = (0.3, 0.2, 0.1, 0.05, Cells(1), 0.0)
MOST_EDITED = 256  # cells, whose weights can be edited in the simulator
QUICK_WORK = 5e7  # multiplications that pass unnoticed between a key and its paint


@dataclass(frozen=True)
class Setup:
    memory_set: MemorySet
    settings: Settings
    start: Start
    drawing: bytes = b""  # the last drawing, until it is stored, saved or cleared

    @property
    def unsaved(self) -> bool:
        """Whether it holds a drawing, a memory or weights that are in no file."""
        return self.memory_set.unsaved or bool(self.drawing) or self.weights_unsaved

    @property
    def weights_unsaved(self) -> bool:
        weights = self.settings.weights
        if not isinstance(weights, Numbers) or weights.stamp == HANDED_OUT:
            return False
        return weights.missing or not weights.path

    @property
    def named(self) -> Patterns:
        return self.memory_set.named

    @property
    def memories(self) -> Patterns:
        return self.memory_set.memories

    @property
    def key(self) -> str:
        return self.memory_set.key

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


def opening_start(memory_set: MemorySet, settings: Settings) -> Start:
    """A memory with as much noise as it can bear, so that one press of Space shows a recall.

    The noise must suit the rule, if that holds the memory, and the cure, if one will be suggested.
    """
    memories, seed = memory_set.memories, settings.seed
    if not memories:
        return Start()
    name = memories.names[:2][-1]
    starts = [Start(((1, name),), noise=noise) for noise in OPENING_NOISES]
    to_train = memories.cells.size * (2 if settings.rule == "hebb" else len(memories))
    if (
        settings.rule == "sequence"
        or settings.weights
        or settings.cut
        or 10 * to_train > QUICK_WORK
    ):
        return starts[2]
    networks = [Network.of(memories, settings)]
    if cure := diagnose(networks[0], settings.tie, seconds=0.15).cure:
        networks.append(Network.of(memories, settings.changed(rule=cure)))
    cues = np.array([start.cue(memories, seed) for start in starts])
    cold, recalled = settings.changed(temperature=0.0), np.ones(len(starts), bool)
    for network in networks:
        if network.is_stable(memories[name], settings.tie):
            recalled &= (network.ends(cues, cold, seed)[0] == memories[name]).all(axis=1)
    return starts[int(recalled.argmax())]


def invitation(start: Start, memory_set: MemorySet) -> str:
    goal = "runs the network from the cue"
    if len(start.terms) == 1 and start.terms[0][1] in memory_set.memories and start.noise:
        goal = f"recalls {brief(start.terms[0][1])} from this noisy cue"
    return f"Space {goal}. > makes one flip, and says why."
