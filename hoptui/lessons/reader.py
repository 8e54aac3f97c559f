"""From a TOML file to a lesson. A mistake gets its line, or its step."""

import os
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from hoptui.base.errors import HoptuiError, located, printable
from hoptui.base.kinds import Switch
from hoptui.files.places import BUNDLED as SETS
from hoptui.files.places import blaming, contents, expand, natural
from hoptui.files.reader import decode
from hoptui.lessons.goals import as_list, check_fact
from hoptui.lessons.lesson import Lesson, Step
from hoptui.options import MEMORIES, START, TYPED, Options
from hoptui.workspace.recipe import WrittenOut

BUNDLED = {
    path.stem.partition("-")[2]: path
    for path in sorted(Path(__file__).with_name("bundled").glob("*.toml"), key=natural)
}
LONGEST_TEXT = 450  # six lines of the strip, at 80 columns
MOST_STEPS = 100
_OPTIONS = MEMORIES | TYPED | START
_SETUP = {"memories": "sources", "cues": "cue", "size": "shape"}
_SETUP |= {name: name for name in _OPTIONS if name not in _SETUP.values()}
_TEXTS = ("text", "answer", "measure", "then", "hint", "solution", "why")
_STEP = (*_TEXTS, "setup", "choices", "within", "goal")


def read_lesson(place: str) -> Lesson:
    """A bundled name, or a file."""
    path = BUNDLED.get(place) or expand(place).absolute()
    if not os.path.isfile(path):
        raise HoptuiError(
            f"There is no lesson '{place}'. Name a file, or one of: {', '.join(BUNDLED)}."
        )
    with blaming(Path(place)):
        try:
            document = tomllib.loads(decode(contents(path)))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise HoptuiError(f"this is not valid TOML: {error}.") from None
        _check_keys(document, ("title", "memories", "cues", "settings", "step"))
        tables = document.get("step")
        if not isinstance(tables, list) or not 0 < len(tables) <= MOST_STEPS:
            raise HoptuiError(f"a lesson has 1 to {MOST_STEPS} steps, each under [[step]].")
        shared: dict[str, Any] = {
            name: document[name] for name in ("memories", "cues") if name in document
        }
        with located("settings"):
            shared = {"seed": 1, **shared, **_table(document.get("settings", {}))}
            _options(shared, path.parent)
        steps = []
        for number, table in enumerate(tables, 1):
            with located(f"step {number}"):
                steps.append(_step(_table(table), shared, path.parent, first=number == 1))
        title = _text("title", document.get("title", path.stem))
    return Lesson(place if place in BUNDLED else str(path), title, tuple(steps))


def _step(table: dict[str, Any], shared: dict[str, Any], folder: Path, first: bool) -> Step:
    _check_keys(table, _STEP)
    values: dict[str, Any] = {name: _text(name, table[name]) for name in _TEXTS if name in table}
    if first or "setup" in table:
        values["setup"] = _options(shared | _table(table.get("setup", {})), folder)
    goal, choices = _table(table.get("goal", {})), table.get("choices", [])
    within = table.get("within", Step.within)
    if not isinstance(choices, list) or not isinstance(within, int | float):
        raise HoptuiError('choices is a list, such as ["yes", "no"], and within is a number.')
    step = Step(
        choices=tuple(_text("A choice", each) for each in choices),
        goal={check_fact(name): wanted for name, wanted in goal.items()},
        within=within,
        **values,
    )
    _check_sense(step)
    return step


def _check_sense(step: Step) -> None:
    if not step.text:
        raise HoptuiError('it has no text. Add text = "…".')
    if step.choices and step.answer not in step.choices:
        raise HoptuiError(f"the answer must be one of the choices: {', '.join(step.choices)}.")
    if bool(step.then) != bool(step.asks and step.goal):
        raise HoptuiError("a prediction needs an answer, a goal, and 'then' to say how to try it.")
    if len(step.text + "    ".join(step.choices)) > LONGEST_TEXT:
        raise HoptuiError(f"its text and choices pass {LONGEST_TEXT} characters. Split the step.")
    if step.measure:
        check_fact(step.measure)


def _options(table: Mapping[str, Any], folder: Path) -> Options:
    """The command line's options, under the same names."""
    table = {name.replace("-", "_"): value for name, value in table.items()}
    _check_keys(table, tuple(_SETUP))
    options: Options = {"sources": []}
    for key, value in table.items():
        name, text = _SETUP[key], _typed(value)
        if value == "" or value is False:  # a step takes back what the lesson has set
            continue
        if name == "sources":
            options[name] = [_place(each, folder) for each in map(_typed, as_list(value))]
            if len(set(map(type, options[name]))) > 1:
                raise HoptuiError("memories are all written out, or all in files.")
        elif name == "cue":
            options[name] = _place(text, folder)
        elif isinstance(kind := _OPTIONS[name].kind, Switch):
            options[name] = kind.check(key, value)
        else:
            is_file = name in ("weights", "threshold") and os.path.isfile(folder / text)
            options[name] = kind.read(key, str(folder / text) if is_file else text)
    return options


def _place(text: str, folder: Path) -> str:
    if "\n" in text:
        return WrittenOut(text)
    path = folder / expand(text)
    if not (text in SETS or os.path.isfile(path) or os.path.isdir(path)):
        raise HoptuiError(f"there is no file or folder {path}.")
    return text if text in SETS else str(path)


def _typed(value: Any) -> str:
    """A list as it would be typed, with semicolons between its rows."""
    if not isinstance(value, list):
        return str(value)
    return (";" if value and isinstance(value[0], list) else ",").join(map(_typed, value))


def _table(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise HoptuiError(
            f'expected names and values, as in {{ rule = "hebb" }}, not {value!r:.40}.'
        )
    return value


def _text(name: str, value: Any) -> str:
    if isinstance(value, list | dict):
        raise HoptuiError(f"{name} is a text in quotes.")
    if len(text := printable(" ".join(str(value).split()))) > LONGEST_TEXT:
        raise HoptuiError(f"{name} passes {LONGEST_TEXT} characters. Split the step.")
    return text


def _check_keys(table: Mapping[str, Any], known: tuple[str, ...]) -> None:
    for key in (key for key in table if key not in known):
        close = get_close_matches(key[:40], known, 1)
        advice = f"Did you mean '{close[0]}'?" if close else f"Choose from {', '.join(known)}."
        raise HoptuiError(f"there is no key '{key:.40}' here. {advice}")
