"""Everything that decides a run. It never changes, so undo is a list of these."""

from dataclasses import dataclass, field

from hoptui.model.dynamics import Dynamics
from hoptui.model.errors import check_choice, check_whole
from hoptui.model.network import Network
from hoptui.model.rules import RULES
from hoptui.model.run import Mark, Run
from hoptui.model.start import Start
from hoptui.workspace.shelf import Shelf

DRAWING = "drawing"  # the origin of a cue that the user drew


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


@dataclass(frozen=True)
class Bench:
    shelf: Shelf
    settings: Settings
    start: Start
    sketch: bytes = b""  # the last drawing, until it is stored, saved or cleared

    @property
    def unsaved(self) -> bool:
        """Whether it holds a drawing that is in no file."""
        return bool(self.shelf.drawn or self.sketch)

    def network(self, old: Network | None = None) -> Network:
        """The trained network: `old`, if that is still it."""
        memories, rule, keep = self.shelf.memories, self.settings.rule, self.settings.keep_diagonal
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

    tool: str = "run"  # or "draw", or "explain"
    cursor: int = 0
    mark_unstable: bool = False
    mark_flip: bool = False
    speed: int = 0  # doublings of the usual pace


def opening_start(shelf: Shelf) -> Start:
    """A damaged memory, so that one press of Space shows a recall."""
    names = shelf.memories.names
    return Start(((1, names[:2][-1]),), noise=0.3) if names else Start()
