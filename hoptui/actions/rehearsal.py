"""Playing a lesson's own solutions, key by key, in a simulator that has no screen."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress

from hoptui.actions.form import Form
from hoptui.actions.simulator import Simulator
from hoptui.base.errors import HoptuiError, located
from hoptui.lessons.goals import measured, shortfall
from hoptui.lessons.lesson import Lesson, Step
from hoptui.workspace import playback, recipe
from hoptui.workspace.navigation import Navigation
from hoptui.workspace.setup import Moment
from hoptui.workspace.storage.store import Store
from hoptui.workspace.workspace import Workspace

Press = Callable[[Simulator, str], object]  # a key, if it is one that a lesson may use
LONGEST_RUN = 200  # sweeps that Space plays, where the run has no end


def rehearse(
    lesson: Lesson, steps: range, press: Press, strict: bool = True
) -> Iterator[Workspace]:
    """Yield the workspace as each step finds it, and then play that step."""
    sim: Simulator | None = None
    for index in steps:
        step = lesson.steps[index]
        with located(f"step {index + 1}"):
            if step.setup is not None:
                ws = Workspace(Moment(recipe.handed_out(step.setup)))
                sim = Simulator(ws, Store(), lambda: None)
                sim.engine.has_thread = False
            assert sim
            sim.nav = sim.ws.nav = Navigation("run")
            yield sim.ws
            with nullcontext() if strict else suppress(HoptuiError):
                _play(sim, step, press)


def steps_up_to(lesson: Lesson, index: int) -> range:
    """From the last step that has a set-up, up to and including this step."""
    first = max(n for n in range(index + 1) if lesson.steps[n].setup is not None)
    return range(first, index + 1)


def opening_of(lesson: Lesson, index: int, press: Press) -> Moment:
    """Where a step begins: at the last set-up, after such solutions since then as work."""
    steps = steps_up_to(lesson, index)
    found = zip(steps, rehearse(lesson, steps, press, strict=False), strict=True)
    return next(ws.moment for number, ws in found if number == index)


def _play(sim: Simulator, step: Step, press: Press) -> None:
    ws, form, met = sim.ws, None, not step.goal
    if step.goal and not shortfall(step.goal, ws):
        raise HoptuiError("its goal is met before anything is done.")
    if step.goal and not step.solution:
        raise HoptuiError('it has a goal, so it needs the keys for it, as in solution = "space".')
    for word in step.solution.split():
        ws.say("")
        reply = _fill_in(form, word) if form else press(sim, _spelt(word))
        form = reply if isinstance(reply, Form) else None
        sim.engine.catch_up()
        met = _run_on(ws, step) or met
        if ws.alarm:
            raise HoptuiError(f"at '{word}' in the solution: {ws.note}")
        playback.pause(ws)
    if form:
        raise HoptuiError(f"the solution leaves '{form.title}' open. End it with enter.")
    if not met:
        raise HoptuiError(f"after the solution, {shortfall(step.goal, ws)}.")
    if step.measure and (found := measured(ws, step.measure)) == "none":
        raise HoptuiError(f"'{step.measure}' has no value here.")
    if step.measure and not step.is_right(found, ws):
        raise HoptuiError(f"the answer is {step.answer}, but '{step.measure}' is {found}.")


def _run_on(ws: Workspace, step: Step) -> bool:
    """To the run's end or, if it has none, to the goal. Return whether that was met on the way."""
    met = not shortfall(step.goal, ws)
    for _ in range(LONGEST_RUN):
        if not ws.running or ws.at_end or (met and ws.run.end is None):
            break
        ws.seek(ws.position + ws.run.size)
        met = met or not shortfall(step.goal, ws)
    return met


def _spelt(word: str) -> str:
    """A key as the table of actions spells it."""
    names = {"esc": "escape", "←": "left", "→": "right", "↑": "up", "↓": "down"}
    return names.get(word.lower(), word.lower() if len(word) > 1 else word)


def _fill_in(form: Form, word: str) -> object:
    """A word is a key, or `label=value`, or else the value of the first field."""
    key = form.translate(_spelt(word))
    if key in ("enter", "escape"):
        return form.submit() if key == "enter" else None
    if not isinstance(key, str) or not key or form.move(key):
        return form
    label, is_labelled, value = word.rpartition("=")
    fields = [
        each for each in form.fields if not is_labelled or each.label == label.replace("_", " ")
    ]
    if not fields:
        raise HoptuiError(f"'{word}' in the solution means nothing to '{form.title}'.")
    fields[0].value = value
    return form
