"""The bench in use: its run, the place in it, and undo."""

from dataclasses import replace

from hoptui.files.sources import Source
from hoptui.model.diagnosis import Diagnosis, diagnose
from hoptui.model.network import Network
from hoptui.model.patterns import State
from hoptui.model.run import Run
from hoptui.workspace.bench import QUICK_WORK, Bench, Focus, Moment
from hoptui.workspace.jobs import Tell
from hoptui.workspace.lab import Lab

UNDO_STEPS = 1000
UNDO_BYTES = 256 * 2**20
LEFT_SETS = 3  # kept at hand to be written, besides those with unsaved drawings
LONGEST_NOTE = 600


class Workspace:
    """A change either happens whole or, if it fails or is cancelled, not at all.

    The engine's thread makes every change but those to `tool` and `lab`. They decide what the
    next key means, so the thread that reads keys changes them, at once.
    """

    def __init__(
        self, moment: Moment, focus: Focus | None = None, tool: str = "run", note: str = ""
    ) -> None:
        self.tool = tool  # or "draw", or "explain"
        self.tell: Tell = lambda: None
        self.lab = Lab(lambda: self.bench, lambda: self.tell())
        self.loaded: frozenset[Source] = frozenset()  # all that were ever read
        self.focus = focus or Focus()
        self.past: list[Moment] = []
        self.future: list[Moment] = []
        self.left: tuple[Moment, ...] = ()  # other sets, as they were when replaced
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
        self.note, self.alarm = note[:LONGEST_NOTE], alarm

    def look(self, **changes: object) -> None:
        self.focus = replace(self.focus, **changes)  # type: ignore[arg-type]

    def seek(self, update: int) -> None:
        self.position = self.run.reach(update)
        self.furthest = max(self.furthest, self.position)
        _look_ahead(self.run, self.position)

    def change(self, bench: Bench, note: str, merge: bool = False) -> None:
        """Start a new run. With `merge`, it is undone together with the change before."""
        self.visit(Moment(bench), note, merge)

    def amend(self, bench: Bench, note: str) -> None:
        """Make a change that leaves the run as it is."""
        self.visit(replace(self.moment, bench=bench), note)

    def record(self, bench: Bench) -> None:
        """Note what the files hold now. That is no step to undo, since the files stay."""
        self.bench: Bench = bench
        self.loaded |= {part.source for part in bench.shelf.parts if part.source}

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
        self._enter(self._as_on_disk(source[-1]), self.network)
        source.pop()
        other.append(here)
        return self.say(f"{done} The cue is {self.bench.start}.")

    def _as_on_disk(self, moment: Moment) -> Moment:
        """A moment from the past may be wrong about what its files hold."""
        shelf = moment.bench.shelf
        seen = {part.source: part.stamp for part in self.bench.shelf.parts}
        for old in shelf.parts:
            if (part := old.as_on_disk(shelf.memories)) is not old:
                # A change that has not been reloaded yet must still look new.
                shelf = shelf.with_part(replace(part, stamp=seen.get(part.source, part.stamp)))
        return replace(moment, bench=replace(moment.bench, shelf=shelf))

    def _enter(self, moment: Moment, old: Network | None) -> None:
        bench = moment.bench
        network, tie = bench.network(old), bench.settings.dynamics.tie
        run = bench.run(network)
        run.adopt(moment.bookmarks)
        position = run.reach(moment.position)
        _look_ahead(run, position)
        if network is not old or tie != self.bench.settings.dynamics.tie:
            quick = len(network.memories) * network.couplings.right.size < QUICK_WORK
            self.diagnosis = diagnose(network, tie, seconds=0.03) if quick else None
        # Nothing below can fail or be cancelled.
        if old and bench.shelf.key != self.bench.shelf.key:
            self._leave_for(bench.shelf.key)
        self.record(bench)
        self.network, self.run = network, run
        self.position = self.furthest = position
        self.running, self.owed = False, 0.0
        self.look(
            cursor=self.focus.cursor % network.size, mark_flip=self.focus.mark_flip and not old
        )

    def _leave_for(self, key: str) -> None:
        others = [each for each in (*self.left, self.moment) if each.bench.shelf.key != key]
        older = [each for each in others[:-LEFT_SETS] if each.bench.unsaved]
        self.left = (*older, *others[-LEFT_SETS:])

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


def _look_ahead(run: Run, position: int) -> None:
    """Find the end early where that is cheap: it sets the pace and the scale of the curve."""
    if run.end is None and not run.dynamics.temperature:
        sweep = 10 * run.couplings.right.size + 1000 * run.size
        run.reach(position + int(QUICK_WORK // sweep) * run.size)
