"""The bench in use: its run, the place in it, and undo."""

from dataclasses import replace

from hoptui.model.diagnosis import Diagnosis, diagnose
from hoptui.model.network import Network
from hoptui.model.patterns import State
from hoptui.workspace.bench import Bench, Focus, Moment

UNDO_STEPS = 1000
UNDO_BYTES = 256 * 2**20
QUICK_WORK = 5e7  # multiplications that pass unnoticed between a key and its paint


class Workspace:
    """A change either happens whole or, if it fails or is cancelled, not at all."""

    def __init__(self, moment: Moment, focus: Focus | None = None, note: str = "") -> None:
        self.focus = focus or Focus()
        self.past: list[Moment] = []
        self.future: list[Moment] = []
        self.left: list[Moment] = []  # sets that were replaced, until their drawings are saved
        self.running = False
        self.owed = 0.0  # the part of an update that running has yet to make
        self.position = self.furthest = 0
        self.diagnosis: Diagnosis | None = None
        self._enter(moment, None)
        self.say(note)

    @property
    def state(self) -> State:
        return self.run.state_at(self.position)

    @property
    def moment(self) -> Moment:
        return Moment(self.bench, self.position, self.run.bookmarks(self.position))

    @property
    def at_end(self) -> bool:
        return self.position == self.run.end

    def say(self, note: str, alarm: bool = False) -> None:
        self.note, self.alarm = note, alarm

    def look(self, **changes: object) -> None:
        self.focus = replace(self.focus, **changes)  # type: ignore[arg-type]

    def seek(self, update: int) -> None:
        self.position = self.run.reach(update)
        self.furthest = max(self.furthest, self.position)
        self._look_ahead()

    def change(self, bench: Bench, note: str, merge: bool = False) -> None:
        """Start a new run. With `merge`, it is undone together with the change before."""
        self.visit(Moment(bench), note, merge)

    def amend(self, bench: Bench, note: str) -> None:
        """Make a change that leaves the run as it is."""
        self.visit(replace(self.moment, bench=bench), note)

    def visit(self, moment: Moment, note: str, merge: bool = False) -> None:
        before = self.moment
        self._enter(moment, self.network)
        if before != moment:
            self.future.clear()
            if not merge:
                self.past.append(before)
                self._forget_the_oldest()
        self.say(note)

    def undo(self) -> None:
        self._travel(self.past, self.future, "Undone.", "Nothing to undo.")

    def redo(self) -> None:
        self._travel(self.future, self.past, "Redone.", "Nothing to redo.")

    def _travel(self, source: list[Moment], other: list[Moment], done: str, none: str) -> None:
        if not source:
            return self.say(none)
        here = self.moment
        self._enter(source[-1], self.network)
        source.pop()
        other.append(here)
        return self.say(f"{done} The cue is {self.bench.start}.")

    def _enter(self, moment: Moment, old: Network | None) -> None:
        bench = moment.bench
        network, tie = bench.network(old), bench.settings.dynamics.tie
        run = bench.run(network)
        run.adopt(moment.bookmarks)
        position = run.reach(moment.position)
        if network is not old or tie != self.bench.settings.dynamics.tie:
            quick = len(network.memories) * network.couplings.right.size < QUICK_WORK
            self.diagnosis = diagnose(network, tie, seconds=0.03) if quick else None
        if old and bench.shelf.key != self.bench.shelf.key:
            self.left.append(self.moment)
        self.bench: Bench = bench
        self.network, self.run = network, run
        self.position = self.furthest = position
        self.running, self.owed = False, 0.0
        self.look(
            cursor=self.focus.cursor % network.size, mark_flip=self.focus.mark_flip and not old
        )
        self._look_ahead()

    def _look_ahead(self) -> None:
        """Find the end early where that is cheap: it sets the pace and the scale of the curve."""
        if self.run.end is None and not self.run.dynamics.temperature:
            sweep = 10 * self.network.couplings.right.size + 1000 * self.network.size
            self.run.reach(self.position + int(QUICK_WORK // sweep) * self.network.size)

    def _forget_the_oldest(self) -> None:
        held, kept, newer = 0, 0, self.bench.shelf.memories
        for moment in reversed(self.past):
            memories = moment.bench.shelf.memories
            held += memories.cells.nbytes * (memories is not newer)
            held += memories.size // 8 * (1 + len(moment.bookmarks))
            if held > UNDO_BYTES or kept == UNDO_STEPS:
                break
            kept, newer = kept + 1, memories
        del self.past[: len(self.past) - kept]
