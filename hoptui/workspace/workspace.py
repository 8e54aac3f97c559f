"""The setup in use: its run, the place in it, and undo."""

from dataclasses import replace
from typing import Any

from hoptui.analysis.diagnosis import Diagnosis, diagnose
from hoptui.files.sources import Source
from hoptui.model import Network, Run
from hoptui.model.given import Numbers
from hoptui.model.patterns import State
from hoptui.workspace.guard import dropped_work
from hoptui.workspace.jobs import Tell
from hoptui.workspace.lab import Lab, Plan
from hoptui.workspace.memory_set import new_key
from hoptui.workspace.navigation import Navigation
from hoptui.workspace.originals import as_on_disk
from hoptui.workspace.setup import QUICK_WORK, Focus, HasSetup, Moment

UNDO_STEPS = 1000
UNDO_BYTES = 256 * 2**20
LEFT_SETS = 3  # kept at hand to be written, besides those with unsaved work
LONGEST_NOTE = 600


class Workspace(HasSetup):
    """A change either happens whole or, if it fails or is cancelled, not at all.

    The engine's thread makes every change but those to `nav` and `lab`. They decide what the
    next key means, so the thread that reads keys changes them, at once.
    """

    def __init__(
        self, moment: Moment, focus: Focus | None = None, tool: str = "run", note: str = ""
    ) -> None:
        self.nav = Navigation(tool)
        self.tell: Tell = lambda: None
        self.lab = Lab(lambda: self.tell())
        self.loaded: frozenset[Source] = frozenset()  # all that were ever read
        self.focus = focus or Focus()
        self.past: list[Moment] = []
        self.future: list[Moment] = []
        self.left: tuple[Moment, ...] = ()  # other sets, as they were when replaced
        self.before_lesson: Moment | None = None
        self.lessons_own_key = moment.setup.key if self.focus.study else ""  # of its set
        self.running = False
        self.owed = 0.0  # the part of an update that running has yet to make
        self.position = self.furthest = 0
        self.diagnosis: Diagnosis | None = None
        self._enter(moment, None)
        self.say(note)

    @property
    def plan(self) -> Plan:
        """That of the experiment whose tab is open."""
        return self.lab.plan(self.nav.tab_of("lab"), self.setup)

    @property
    def state(self) -> State:
        return self.run.spins_at(self.position)

    @property
    def moment(self) -> Moment:
        return Moment(self.setup, self.position, self.run.bookmarks(self.position))

    @property
    def at_end(self) -> bool:
        return self.position == self.run.end

    def say(self, note: str, alarm: bool = False) -> None:
        self.note, self.alarm = note[:LONGEST_NOTE], alarm

    def look(self, **changes: Any) -> None:
        self.focus = replace(self.focus, **changes)

    def seek(self, update: int) -> None:
        self.position = self.run.reach(update)
        self.furthest = max(self.furthest, self.position)
        _look_ahead(self.network, self.run, self.position)

    def change(
        self, note: str, merge: bool = False, on_purpose: bool = False, **changes: Any
    ) -> None:
        """Change the setup and start anew. `visit` explains `merge` and `on_purpose`."""
        self.visit(Moment(replace(self.setup, **changes)), note, merge, on_purpose)

    def amend(self, note: str, **changes: Any) -> None:
        """Make a change that leaves the run as it is."""
        self.visit(replace(self.moment, setup=replace(self.setup, **changes)), note)

    def record(self, **changes: Any) -> None:
        """Note what the files hold now. That is no step to undo, since the files stay."""
        self.setup = replace(self.setup, **changes).in_step()
        self.loaded |= self.setup.sources

    def visit(
        self, moment: Moment, note: str, merge: bool = False, on_purpose: bool = False
    ) -> None:
        """Every change of setup passes through here, so this is where unsaved work is guarded.

        A setup that would drop such work gets a new key. The old setup then stays in its own
        workspace. A change is `on_purpose` if it is the user's own edit of that work, which needs
        no copy. With `merge`, undo takes the change together with the one before it.
        """
        before = self.moment
        dropped = []
        if not on_purpose:
            dropped = dropped_work(before.setup, moment.setup)
        if dropped and moment.setup.key == before.setup.key:
            moment = replace(moment, setup=moment.setup.with_key(new_key()))

        self._enter(moment, self.network)
        if before != moment:
            self.future.clear()
            if not merge:
                self.past.append(before)
                self._forget_the_oldest()
        if dropped:
            note = _with_reminder(note, dropped)
        self.say(note)

    def begin(self, moment: Moment, note: str) -> None:
        """Start there, with nothing before it to go back to."""
        self.visit(moment, note, merge=True)
        self.left = ()

    def travel(self, step: int) -> None:
        """Undo, or with a step forward, redo."""
        source, other = (self.past, self.future) if step < 0 else (self.future, self.past)
        verb = "undo" if step < 0 else "redo"
        if not source:
            self.say(f"Nothing to {verb}.")
            return
        here = self.moment
        self._enter(self._as_on_disk(source[-1]), self.network)
        source.pop()
        other.append(here)
        self.say(f"{verb.capitalize()}ne. The cue is {self.setup.start}.")

    def _as_on_disk(self, moment: Moment) -> Moment:
        """A moment from the past may be wrong about what its files hold."""
        memory_set = moment.setup.memory_set
        seen = {part.source: part.stamp for part in self.setup.memory_set.parts}
        for old in memory_set.parts:
            if (part := old.as_on_disk(memory_set.memories)) is not old:
                # A change that has not been reloaded yet must still look new.
                memory_set = memory_set.with_part(
                    replace(part, stamp=seen.get(part.source, part.stamp))
                )
        originals = as_on_disk(moment.setup.originals, moment.setup.settings, self.setup.originals)
        setup = replace(moment.setup, memory_set=memory_set, originals=originals)
        return replace(moment, setup=setup)

    def _enter(self, moment: Moment, old: Network | None) -> None:
        setup = moment.setup.in_step()
        network = setup.network(old)
        tie = setup.settings.tie
        run = setup.run(network)
        run.adopt(moment.bookmarks)
        position = run.reach(moment.position)
        _look_ahead(network, run, position)
        if network is not old or tie != self.setup.settings.tie:
            quick = len(network.memories) * network.work < QUICK_WORK
            self.diagnosis = diagnose(network, tie, seconds=0.03) if quick else None
        # Nothing below can fail or be cancelled.
        if old and setup.key != self.setup.key:
            self._leave_for(setup.key)
        self.setup = setup
        self.record()
        self.network, self.run = network, run
        self.position = self.furthest = position
        self.running, self.looping, self.owed = False, False, 0.0
        self.look(
            cursor=self.focus.cursor % network.size, mark_flip=self.focus.mark_flip and not old
        )

    def _leave_for(self, key: str) -> None:
        if self.before_lesson and self.before_lesson.setup.key == self.setup.key:
            self.before_lesson = self.moment  # undo had brought it back
        others = [each for each in (*self.left, self.moment) if each.setup.key != key]
        older = [each for each in others[:-LEFT_SETS] if each.setup.unsaved]
        self.left = (*older, *others[-LEFT_SETS:])

    def _forget_the_oldest(self) -> None:
        held, kept, newer = 0, 0, self.setup.memories
        matrices = {id(getattr(self.settings.weights, "values", None))}
        for moment in reversed(self.past):
            memories = moment.setup.memories
            held += memories.cells.nbytes * (memories is not newer)
            weights = moment.setup.settings.weights
            if isinstance(weights, Numbers) and id(weights.values) not in matrices:
                matrices.add(id(weights.values))
                held += weights.values.nbytes
            held += memories.size // 8 * (1 + len(moment.bookmarks))
            if held > UNDO_BYTES or kept == UNDO_STEPS:
                break
            kept, newer = kept + 1, memories
        del self.past[: len(self.past) - kept]


def _with_reminder(note: str, dropped: list[str]) -> str:
    """Say, at the end of the note's first line, how to get back to the work that was left."""
    first, newline, rest = note.partition("\n")
    reminder = f"Press u for your unsaved {' and '.join(dropped)}, or R later."
    return f"{first} {reminder}{newline}{rest}".strip()


def _look_ahead(network: Network, run: Run, position: int) -> None:
    """Find the end early where that is cheap: it sets the frames, the pace and the scales."""
    sweeps = int(QUICK_WORK // (10 * network.work + 1000 * network.size))
    if run.settings.temperature or not network.couplings.descends:  # there may be no end to find
        sweeps = min(sweeps, 7 if position or run.settings.temperature else 20)
    if run.end is None:
        run.reach(position + sweeps * run.size)
