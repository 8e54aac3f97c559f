"""What a sweep can vary, and how the values are written."""

import re
from collections.abc import Mapping
from math import prod
from typing import Any, NamedTuple

from hoptui.base.errors import HoptuiError
from hoptui.base.kinds import SHARE, Choice, Kind, Many, Number, Share, Whole
from hoptui.files.hints import parse_size
from hoptui.model import SETTINGS
from hoptui.model.cues import Noise
from hoptui.model.given import LARGEST, Thresholds

MOST_POINTS = 100_000


class CellCount(Whole):
    def parse(self, what: str, text: str) -> Any:
        return prod(parse_size(text)) if "x" in text else super().parse(what, text)


class Axis(NamedTuple):
    """Something that a sweep can vary."""

    kind: Kind
    label: str
    usual: str  # the values, for a form that is left blank


def _of_the_settings() -> dict[str, Axis]:
    """Each setting that takes a choice is an axis. So is each that declares its usual numbers."""
    axes = {}
    for name, setting in SETTINGS.items():
        kind = setting.kind
        label = setting.label or name.replace("_", " ")
        if isinstance(kind, Thresholds):  # A sweep gives all the cells one threshold.
            kind = Number(-LARGEST, LARGEST)
        if name == "keep_diagonal":
            name = "diagonal"
            kind = Choice(("zero", "keep"))
        if setting.usual or kind.choices:
            axes[name] = Axis(kind, label, setting.usual or ",".join(kind.choices))
    return axes


AXES = {
    "noise": Axis(Noise(), "noise in the cue", "0:50%:5%"),
    "p": Axis(Whole(1), "memories stored, p", "1-30"),
    "load": Axis(Number(1e-6, 1000), "load, p/N", "0.02:0.3:0.02"),
    "size": Axis(CellCount(2), "cells, N", "50,100,200,400"),
    "density": Axis(SHARE, "share of cells that are on", "10%:50%:10%"),
} | _of_the_settings()
SHARES = [name for name, axis in AXES.items() if isinstance(axis.kind, Share)]


def setting_of(axis: str) -> str:
    """The name that an axis has among the settings, if it is one."""
    return "keep_diagonal" if axis == "diagonal" else axis


class Vary(Kind):
    """NAME=VALUES, for up to three names."""

    repeats = True
    value_name = "NAME=VALUES"

    def parse(self, what: str, text: str) -> dict[str, Any]:
        pairs = [each.partition("=") for each in text.split(";")]
        found = {name.strip(): values for name, equals, values in pairs if equals}
        if len(found) < len(pairs):
            raise HoptuiError(f"{what} takes NAME=VALUES, such as p=1-20, once for each name.")
        return found

    def check(self, what: str, value: Any) -> dict[str, list[Any]]:
        if not isinstance(value, Mapping) or not 1 <= len(value) <= 3:
            raise HoptuiError("A sweep varies from one to three settings, as in --vary p=1-20.")
        found = {}
        for name, values in value.items():
            kind = AXES[Choice(AXES).check("setting to vary", name)].kind
            if isinstance(values, str):
                values = [each for word in values.split(",") for each in _span(name, word.strip())]
            _check_count(len(values) if hasattr(values, "__len__") else 1)
            found[name] = Many(kind).check(name, values)
        _check_count(prod(map(len, found.values())))
        return found

    def show(self, value: Mapping[str, list[Any]]) -> str:
        return ";".join(f"{name}={written(name, values)}" for name, values in value.items())


def written(name: str, values: list[Any]) -> str:
    """As a range, if that reads back the same."""
    show = AXES[name].kind.show
    if len(values) > 3 and all(isinstance(each, int | float) for each in values):
        step = round(values[1] - values[0], 12)
        span = f"{show(values[0])}:{show(values[-1])}:{show(step)}"
        if isinstance(step, int) and step == 1:
            span = f"{values[0]}-{values[-1]}"
        if step > 0 and values[-1] > values[0] and _span(name, span) == values:
            return span
    return ",".join(map(show, values))


def _span(name: str, word: str) -> list[Any]:
    """A value, 1-17, or low:high:step, with both ends."""
    kind = AXES[name].kind
    if match := re.fullmatch(r"(\d+)-(\d+)", word):
        word = f"{match[1]}:{match[2]}:1"
    if ":" not in word:
        return [kind.parse(name, word)] if word else []
    ends = [kind.parse(name, each) for each in word.split(":")]
    if len(ends) != 3 or not all(isinstance(each, int | float) for each in ends):
        raise HoptuiError(f"A range of {name} is low:high:step, in numbers, not '{word}'.")
    low, high, step = ends
    if not (low <= high and step > 0):
        raise HoptuiError(f"The range '{word}' of {name} is empty. It goes low:high:step.")
    _check_count(count := (high - low) / step + 1 + 1e-9)
    return [round(low + number * step, 12) for number in range(int(count))]


def _check_count(points: float) -> None:
    if not points < MOST_POINTS + 1:
        raise HoptuiError(f"A sweep has up to {MOST_POINTS:,} points. Take larger steps.")
