"""Everything that decides a run. It never changes, so undo is a list of these."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from hoptui.model.dynamics import Dynamics
from hoptui.model.errors import check_choice, check_whole
from hoptui.model.network import Network
from hoptui.model.rules import RULES, WITHOUT_WEIGHTS
from hoptui.model.run import Mark, Run
from hoptui.model.start import Start
from hoptui.workspace.shelf import Shelf

DRAWING = "drawing"  # the origin of a cue that the user drew
OPENING_NOISES = (0.3, 0.2, 0.1, 0.05)
QUICK_WORK = 5e7  # multiplications that pass unnoticed between a key and its paint


@dataclass(frozen=True)
class Settings:
    seed: int
    rule: str = "hebb"
    keep_diagonal: bool = False
    dynamics: Dynamics = field(default_factory=Dynamics)
    frame: int | None = None  # updates; N if None

    def __post_init__(self) -> None:
        check_choice("rule", self.rule, RULES)
        check_whole("The seed", self.seed, 0)
        if self.frame is not None:
            check_whole("A frame", self.frame, 1)

    @property
    def diagonal_kept(self) -> bool:
        """The choice waits, under a rule that has no weights."""
        return self.keep_diagonal and self.rule not in WITHOUT_WEIGHTS

    def changed(self, changes: dict[str, Any]) -> "Settings":
        own = {name: changes[name] for name in vars(self) if name in changes}
        dynamics = {name: changes[name] for name in vars(self.dynamics) if name in changes}
        return replace(self, **own, dynamics=replace(self.dynamics, **dynamics))

    def in_force(self) -> dict[str, object]:
        rest = asdict(self.dynamics) | {"frame": self.frame, "seed": self.seed}
        return {"rule": self.rule, "keep_diagonal": self.diagonal_kept} | rest


@dataclass(frozen=True)
class Bench:
    shelf: Shelf
    settings: Settings
    start: Start
    sketch: bytes = b""  # the last drawing, until it is stored, saved or cleared

    @property
    def unsaved(self) -> bool:
        """Whether it holds a drawing that is in no file."""
        return self.shelf.unsaved or bool(self.sketch)

    def network(self, old: Network | None = None) -> Network:
        """The trained network: `old`, if that is still it."""
        memories, rule, keep = self.shelf.memories, self.settings.rule, self.settings.diagonal_kept
        if old and old.memories is memories and (old.rule, old.keep_diagonal) == (rule, keep):
            return old
        return Network(memories, rule, keep)

    def run(self, network: Network) -> Run:
        seed = self.settings.seed
        cue = self.start.cue(network.memories, seed)
        return Run(network.memories, network.couplings, cue, self.settings.dynamics, seed)


@dataclass(frozen=True)
class Moment:
    """A bench, and a place in its run."""

    bench: Bench
    position: int = 0
    bookmarks: dict[int, Mark] = field(default_factory=dict)


@dataclass(frozen=True)
class Focus:
    """How the user is looking at the run. Undo leaves it alone."""

    cursor: int = 0
    mark_unstable: bool = False
    mark_flip: bool = False
    speed: int = 0  # doublings of the usual pace


def opening_start(shelf: Shelf, settings: Settings) -> Start:
    """A memory with as much noise as it can bear, so that one press of Space shows a recall.

    Where the rule does not hold that memory, the noise suits projection, the first cure.
    """
    memories, seed = shelf.memories, settings.seed
    if not memories:
        return Start()
    name = memories.names[:2][-1]
    starts = [Start(((1, name),), noise=noise) for noise in OPENING_NOISES]
    if 10 * len(memories) * memories.cells.size > QUICK_WORK:
        return starts[0]
    network = Bench(shelf, settings, starts[0]).network()
    order, tie = settings.dynamics.order, settings.dynamics.tie
    if not network.is_stable(memories[name], tie):
        network = Network(memories, "projection", settings.keep_diagonal)
    cues = [start.cue(memories, seed) for start in starts]
    recalled = (network.settle(cues, seed, order=order, tie=tie) == memories[name]).all(axis=1)
    return starts[int(recalled.argmax())]
