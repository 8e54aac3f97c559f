"""Everything that decides a run. It never changes, so undo is a list of these."""

from dataclasses import dataclass, field, replace

import numpy as np

from hoptui.model import Network, Patterns, Settings, Start
from hoptui.model.given import Numbers
from hoptui.model.run import Checkpoint, Run
from hoptui.workspace.memory_set import MemorySet

DRAWING = "drawing"  # the origin of a cue that the user drew
OPENING_NOISES = (0.3, 0.2, 0.1, 0.05)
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
        return isinstance(weights, Numbers) and (weights.missing or not weights.path)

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
class Focus:
    """How the user is looking at the run. Undo leaves it alone."""

    cursor: int = 0
    mark_unstable: bool = False
    mark_flip: bool = False
    speed: int = 0  # doublings of the usual pace


def opening_start(memory_set: MemorySet, settings: Settings) -> Start:
    """A memory with as much noise as it can bear, so that one press of Space shows a recall.

    Where the rule does not hold that memory, the noise suits projection, the first cure.
    """
    memories, seed = memory_set.memories, settings.seed
    if not memories:
        return Start()
    name = memories.names[:2][-1]
    starts = [Start(((1, name),), noise=noise) for noise in OPENING_NOISES]
    if 10 * len(memories) * memories.cells.size > QUICK_WORK or settings.weights or settings.cut:
        return starts[0]
    network = Network.of(memories, settings)
    if settings.rule == "sequence":
        return starts[2]
    if not network.is_stable(memories[name], settings.tie):
        network = Network.of(memories, replace(settings, rule="projection"))
    cues = np.array([start.cue(memories, seed) for start in starts])
    recalled = (network.ends(cues, settings, seed)[0] == memories[name]).all(axis=1)
    return starts[int(recalled.argmax())]
