"""The lesson's strip, under the simulator or a page."""

from functools import lru_cache

from hoptui.actions.keys import key_names
from hoptui.actions.simulator import Simulator
from hoptui.actions.table import ACTIONS
from hoptui.lessons.lesson import Lesson, Step
from hoptui.render import theme
from hoptui.render.lines import Line, clip, indent, linked, pad, text, width_of, wrap
from hoptui.workspace.setup import Study

LEAST_ROOM, GOOD_ROOM = 13, 22  # rows for the simulator


def with_strip(sim: Simulator, footer: list[Line], width: int, height: int) -> list[Line]:
    """Its height stands through the lesson, so that the panes stay put. It may oust the footer."""
    if not (study := sim.view.focus.study):
        return footer
    lesson = sim.lessons[study.edition]
    rows = min(_tallest(lesson, width - 2), height - LEAST_ROOM - 1)
    footer = footer if height - rows - 1 - len(footer) >= GOOD_ROOM else []
    step = lesson.steps[study.step]
    keys = _keys(step, study, sim.nav.mode, with_quit=not footer and width >= 80)
    title = text(f" {study.step + 1}/{len(lesson.steps)} ", theme.CHOSEN)
    title += text(f" {lesson.title.partition(':')[0]} ", theme.KEY)
    title = clip(title, max(5, width - width_of(keys)))
    rule = text("━" * (width - width_of(title + keys)), theme.ACCENT)
    body = _body(step, study, width - 2)
    if sim.objection:
        body = [*wrap(sim.objection, width - 2, theme.ALARM), *body]
    body = pad(body, width - 2, rows)
    return [title + rule + keys, *indent(body, 1), *footer]


@lru_cache(maxsize=1)
def _tallest(lesson: Lesson, width: int) -> int:
    stages = Study("", 0), Study("", 0, guess="0"), Study("", 0, guess="0", met=True, wrong=True)
    return max(len(_body(step, stage, width)) for step in lesson.steps for stage in stages)


def _body(step: Step, study: Study, width: int) -> list[Line]:
    if study.met:
        return _verdict(step, study, width)
    if study.guess:
        return wrap(f"Now try it. {step.then or step.text}", width)
    lines = wrap(step.text, width)
    for choice in step.choices:
        button = text("  ") + linked(text(f"[{choice}]", theme.ACCENT), "lesson answer", choice)
        if width_of(lines[-1] + button) > width:
            lines.append([])
        lines[-1] = lines[-1] + button[not lines[-1] :]
    return lines


def _verdict(step: Step, study: Study, width: int) -> list[Line]:
    word = "Not so." if study.wrong and step.goal else "Right." if step.asks else "Done."
    why = step.why or (f"It is: {step.answer}." if study.wrong and step.answer else "")
    first, *rest = wrap(f"{word} {why}", width)
    style = theme.ALARM if word == "Not so." else theme.GOOD
    return [text(word, style) + text(first[0].text.removeprefix(word)), *rest]


def _keys(step: Step, study: Study, mode: str, with_quit: bool) -> Line:
    """Those that do not work on this page can still be clicked."""
    waiting = step.goal and not study.met and (study.guess or not step.asks)
    doing = ("Predict" if step.goal else "Answer") if step.asks and not study.guess else "Next"
    main = "lesson on" if mode in ACTIONS["lesson on"].modes.split() else "lesson on, page"
    entries = [] if waiting else [(main, 0, doing)]
    entries += [("hint", 0, "Hint"), ("lesson step", 0, "Back"), ("lesson step", 1, "Skip")]
    entries += [("lesson step", 2, "Reset"), ("leave lesson", 0, "Leave")]
    entries += [("quit", 0, "Quit")] * with_quit
    line: Line = []
    for name, key, label in entries:
        action = ACTIONS[name]
        style = theme.CHOSEN if name == main and study.met else theme.KEY
        entry = text(" ") + text(key_names(action)[key], style) + text(f" {label}")
        line += linked(entry, *action.call(key))
    return [*line, *text(" ")]
