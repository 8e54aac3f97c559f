"""The simulator without a screen: a workspace, its engine, and its place on disk."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from threading import Thread
from typing import Any

from hoptui.analysis.landscape import Landscape, survey
from hoptui.analysis.states import States
from hoptui.base.errors import HoptuiError
from hoptui.lessons.goals import shortfall
from hoptui.lessons.lesson import Lesson
from hoptui.lessons.reader import read_lesson
from hoptui.lessons.subject import Subject
from hoptui.workspace.engine import Engine
from hoptui.workspace.jobs import Job, Slot, Tell
from hoptui.workspace.setup import Study
from hoptui.workspace.storage.autosave import Autosave
from hoptui.workspace.storage.store import Store
from hoptui.workspace.storage.watcher import watch_files
from hoptui.workspace.view import View
from hoptui.workspace.workspace import Workspace

SubjectFinder = Callable[[Lesson, int], Subject]  # It finds the network that a step is about.


class Simulator:
    def __init__(
        self, ws: Workspace, store: Store, tell: Tell, subject_of: SubjectFinder | None = None
    ) -> None:
        """It needs `subject_of` to take a lesson, but not to play a lesson's own solutions."""
        self.ws, self.nav = ws, ws.nav
        self._subject_of = subject_of
        self.lessons: list[Lesson] = []  # each that has been opened
        self.subject: Subject | None = None  # of the step in hand, once it has been needed
        self.objection = ""  # why the prediction in hand cannot be tried on this network
        self._take_up_lesson()
        self.engine = Engine(ws, tell, self._mark)
        self.do = self.engine.do
        self._slots: defaultdict[str, Slot[Any]] = defaultdict(lambda: Slot(tell))
        self._latest: dict[str, Job[Any]] = {}
        self.autosave = Autosave(self.engine, store)

    @property
    def view(self) -> View:
        return self.engine.view

    @property
    def lesson(self) -> Lesson | None:
        study = self.view.focus.study
        return self.lessons[study.edition] if study else None

    def side_job(self, name: str, question: object, work: Callable[[], Any]) -> Job[Any]:
        """For what a page shows. It waits a moment, so that a quick answer does not flicker."""
        job = self._slots[name].job(question, work)
        if job is not self._latest.get(name):
            self._latest[name] = job
            job.done.wait(0.05)
        return job

    def landscape(self) -> Landscape | None:
        """The map, as fine as it has got."""
        view = self.view
        if not (pair := view.pair):
            return None
        settings = view.settings.changed(frame=None, sweeps=None)

        def work() -> Landscape:
            time.sleep(0.02)  # the key's own paint goes first
            return survey(view.network, settings, pair)

        found: Landscape | None = (
            self._slots["map"].job((view.network, settings, pair), work).result()
        )
        return found

    def states(self) -> States | None:
        """Every state of the network, once they are worked out."""
        network, settings = self.view.network, self.view.settings

        def work() -> States:
            table = States(network, settings)
            table.attractors  # noqa: B018 (works them out, off the thread that reads keys)
            return table

        question = network, settings.order, settings.tie
        table: States | None = self.side_job("states", question, work).result()
        return table

    def _take_up_lesson(self) -> None:
        """A resumed workspace may be in a lesson, whose file may have changed."""
        if not (study := self.ws.focus.study):
            return
        try:
            self.lessons.append(lesson := read_lesson(study.lesson))
            if study.step >= len(lesson.steps):
                raise HoptuiError("The lesson has become shorter. Press L to begin it again.")
        except HoptuiError as error:
            self.ws.look(study=None)
            self.ws.say(str(error), alarm=True)

    def objection_to(self, ws: Workspace, study: Study) -> str:
        """How the network differs from the one that the step is about. Empty if it does not."""
        if not self.subject:
            assert self._subject_of
            self.subject = self._subject_of(self.lessons[study.edition], study.step)
        return self.subject.objection(ws)

    def _mark(self, ws: Workspace) -> None:
        """A goal stays met. A prediction must be made first, and tried on the step's network."""
        study = ws.focus.study
        if not study or study.met:
            return
        step = self.lessons[study.edition].steps[study.step]
        if step.asks and not study.guess:
            return
        if not step.asks and not step.goal:
            return
        if step.asks and step.goal:
            self.objection = self.objection_to(ws, study)
        if self.objection or shortfall(step.goal, ws):
            return
        wrong = step.asks and not step.is_right(study.guess, ws)
        ws.look(study=replace(study, met=True, wrong=wrong))

    def start(self) -> None:
        for chore in (self.engine.serve, self.autosave.serve, partial(watch_files, self.engine)):
            Thread(target=chore, daemon=True).start()
