"""Taking a lesson: the list, moving between steps, answers and hints."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from hoptui.actions.form import Field, Form, Menu
from hoptui.actions.rehearsal import Press, opening_of
from hoptui.actions.simulator import Simulator
from hoptui.base.errors import HoptuiError
from hoptui.lessons.lesson import Lesson, Step
from hoptui.lessons.reader import BUNDLED, read_lesson
from hoptui.workspace.memory_set import new_key
from hoptui.workspace.navigation import Navigation
from hoptui.workspace.setup import Focus, Study
from hoptui.workspace.storage.store import Store
from hoptui.workspace.workspace import Workspace


def choose(press: Press, sim: Simulator) -> Form:
    """The bundled lessons, and any others that were begun. The first unfinished one is lit."""
    reached, lessons = sim.autosave.store.lesson_steps(), []
    for place in BUNDLED | reached:
        with suppress(HoptuiError):
            lessons.append(read_lesson(place))
    steps = [reached.get(each.place, 0) for each in lessons]
    done = [step >= len(each.steps) for step, each in zip(steps, lessons, strict=True)]
    labels = [
        f"{each.title:<58.58}{'done' if over else f'at step {step + 1}' if step else ''}"
        for each, step, over in zip(lessons, steps, done, strict=True)
    ]
    menu = Menu(
        "lessons",
        labels,
        lambda row: start(press, sim, lessons[row]),
        [*done, False].index(False) % len(done),
    )
    menu.about = "Each takes three to five minutes. Your own work is kept."
    return menu


def start(press: Press, sim: Simulator, lesson: Lesson) -> None:
    sim.lessons.append(lesson)
    study = Study(lesson.place, first_step(sim.autosave.store, lesson), len(sim.lessons) - 1)
    _to_the_simulator(sim.nav)
    sim.do(_enter, press, sim, study)


def first_step(store: Store, lesson: Lesson) -> int:
    """Where the student left off. A lesson that was finished begins again."""
    reached = store.lesson_steps().get(lesson.place, 0)
    return reached if reached < len(lesson.steps) else 0


def move(press: Press, sim: Simulator, by: int) -> None:
    """Back, on, or to the start of this step. One who did a step goes on from their own state."""

    def go(ws: Workspace) -> None:
        step, study = _in_hand(sim, ws.focus)
        there = Study(study.lesson, max(0, study.step + by), study.edition)
        _enter(ws, press, sim, there, carry_on=by > 0 and _is_done(step, study))

    _in_hand(sim, sim.view.focus)
    _to_the_simulator(sim.nav)
    sim.do(go)


def go_on(press: Press, sim: Simulator) -> Form | None:
    """Answer the question, or else go to the next step once this one is done."""
    if not sim.lesson:
        return None
    step, study = _in_hand(sim, sim.view.focus)
    if step.asks and not study.guess:
        return Asking(step, partial(answer, sim))
    if not _is_done(step, study):
        raise HoptuiError("This step is not done yet. H gives a hint, and } skips it.")
    move(press, sim, 1)
    sim.engine.catch_up()
    return choose(press, sim) if not sim.lesson else None


def answer(sim: Simulator, guess: str) -> None:
    """A prediction stands whatever it is. Any other answer must be right, on the step's network."""

    def take(ws: Workspace) -> None:
        step, study = _in_hand(sim, ws.focus)
        is_right = step.is_right(guess, ws)  # which also refuses a word for a number
        if not step.goal:
            if step.measure or not is_right:
                _refuse_another_network(sim, ws, study)
            if not is_right:
                raise HoptuiError(f"No, not {guess}. Try again, or press H for a hint.")
        ws.look(study=replace(study, guess=guess))
        ws.say("")

    sim.do(take)


def hint(sim: Simulator) -> None:
    """The hint, and at the next press the solution."""

    def tell(ws: Workspace) -> None:
        step, study = _in_hand(sim, ws.focus)
        if (step.hint or step.asks or step.solution) and not ws.note.startswith("Hint: "):
            return ws.say(f"Hint: {step.hint or 'this step has none.'} Press H for the solution.")
        return ws.say(_solution(sim, ws, step, study))

    sim.do(tell)


def _solution(sim: Simulator, ws: Workspace, step: Step, study: Study) -> str:
    sentences = []
    if step.solution:
        sentences.append(f"Z to reset the step, and then: {step.solution}.")
    if step.measure and not step.answer and (objection := sim.objection_to(ws, study)):
        sentences.append(objection)  # what is measured here would be a wrong answer
    elif step.asks:
        sentences.append(f"The answer is {step.right_answer(ws)}.")
    if not sentences:
        return "Read it, and press Enter."
    return f"Solution: {' '.join(sentences)}"


def leave(sim: Simulator) -> None:
    _in_hand(sim, sim.view.focus)
    _to_the_simulator(sim.nav)
    sim.do(_leave, "You have left the lesson. L takes it up again at that step.")


def _refuse_another_network(sim: Simulator, ws: Workspace, study: Study) -> None:
    if objection := sim.objection_to(ws, study):
        raise HoptuiError(objection)


def _is_done(step: Step, study: Study) -> bool:
    return study.met or not (step.asks or step.goal)


def _in_hand(sim: Simulator, focus: Focus) -> tuple[Step, Study]:
    if not (study := focus.study):
        raise HoptuiError("That key is for lessons. Press L to choose one.")
    return sim.lessons[study.edition].steps[study.step], study


class Asking(Form):
    """It lies over the strip, and leaves the screen above it to be read."""

    is_low = True

    def __init__(self, step: Step, done: Callable[[str], object]) -> None:
        fields = [] if step.choices else [Field("answer")]
        super().__init__("your prediction" if step.goal else "your answer", fields, done)
        self.about, self.list_height, self._choices = step.text, len(step.choices), step.choices
        self.keys = [("enter", "OK"), *[("↑↓", "or its number")] * bool(step.choices)]

    def rows(self) -> list[str]:
        return [f"{number}  {each}" for number, each in enumerate(self._choices, 1)]

    def translate(self, key: str) -> str:
        if key in map(str, range(1, len(self._choices) + 1)):
            self.row, key = int(key) - 1, "enter"
        return key

    def answers(self) -> list[str]:
        if not (guess := self._choices[self.row] if self._choices else super().answers()[0]):
            raise HoptuiError("Type your answer.")
        return [guess]


def _enter(
    ws: Workspace, press: Press, sim: Simulator, study: Study, carry_on: bool = False
) -> None:
    lesson = sim.lessons[study.edition]
    if study.step == len(lesson.steps):
        _leave(ws, f"That was the end of '{lesson.title}'.")
    else:
        if not carry_on or lesson.steps[study.step].setup is not None:
            _set_up(ws, lesson, study.step, press)
        ws.look(study=study)
        ws.say("")
    sim.subject = None
    sim.objection = ""
    sim.autosave.store.reach(lesson.place, study.step)


def _set_up(ws: Workspace, lesson: Lesson, index: int, press: Press) -> None:
    """Lessons share one saved workspace, but never take the place of the student's own."""
    moment, before = opening_of(lesson, index, press), ws.moment
    reuse = ws.setup.key == ws.lessons_own_key and not ws.setup.unsaved
    memory_set = replace(moment.setup.memory_set, key=ws.setup.key if reuse else new_key())
    ws.visit(replace(moment, setup=replace(moment.setup, memory_set=memory_set)), "")
    if not ws.focus.study:
        ws.before_lesson = before
    ws.lessons_own_key = memory_set.key


def _leave(ws: Workspace, note: str) -> None:
    if ws.before_lesson and ws.before_lesson.setup.key != ws.setup.key:
        ws.visit(ws.before_lesson, "")
        note += "\nYour own work is back, and u returns to the lesson's network."
    else:
        note += "\nR lists any earlier work of yours."
    ws.before_lesson = None
    ws.look(study=None)
    ws.say(note)


def _to_the_simulator(nav: Navigation) -> None:
    nav.tool = "run"
    nav.pages.clear()
    nav.places.clear()
