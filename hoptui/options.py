"""The options that users type, on the command line, in forms and in lessons.

They say which memories to take and where a run starts. `model/settings.py` has the settings.
"""

import os
import re
import shlex
from collections.abc import Mapping
from typing import Any

from hoptui.base.errors import HoptuiError, printable
from hoptui.base.kinds import SHARE, Choice, Kind, Many, Switch, Text, Whole
from hoptui.files.hints import LAYOUTS, parse_size
from hoptui.files.matrices import parse_numbers, read_numbers
from hoptui.model import SETTINGS, Setting
from hoptui.model.cues import SIDES
from hoptui.model.given import GENERATORS, Numbers, Thresholds, Weights
from hoptui.model.patterns import MAX_MEMORIES, Shape, size_text
from hoptui.model.start import NOISE

# What is no name of a file: "0,1;1,0", "- 1", "nan", or a text with a list, such as "2*[0 1;1 0]'".
_TYPED_NUMBERS = re.compile(
    r"""[-+−–\d\s.,;/*()\[\]eE]+ | nan | -?inf
    | (?!.*\.[a-z]{1,5}\Z) .* [\[{] [-+−–.\s]* \d .*  # A name such as w[1].txt has a suffix.""",
    re.DOTALL | re.VERBOSE,
)


class Size(Kind):
    value_name = "WxH"

    def parse(self, what: str, text: str) -> Shape:
        return parse_size(text)

    def show(self, value: Shape) -> str:
        return size_text(value)


class Counts(Many):
    """Numbers of memories, and ranges of them."""

    def __init__(self) -> None:
        super().__init__(Whole(1))

    def parse(self, what: str, text: str) -> list[int]:
        counts: list[int] = []
        for word in text.split(","):
            low, dash, high = word.partition("-")
            first, last = (Whole(0).read(what, each) for each in (low, high if dash else low))
            if not 1 <= first <= last <= MAX_MEMORIES:
                raise HoptuiError(
                    f"{what} takes counts from 1 to {MAX_MEMORIES:,}, as 1-17, not '{word}'."
                )
            counts += range(first, last + 1)
        return counts


class GivenWeights(Weights):
    def parse(self, what: str, text: str) -> Numbers | str:
        return text if text in GENERATORS else _numbers(text, "weights")


class GivenThresholds(Thresholds):
    def parse(self, what: str, text: str) -> Numbers | float:
        numbers = _numbers(text, "threshold")
        return float(numbers.values[0]) if numbers.values.size == 1 else numbers


def _numbers(text: str, what: str) -> Numbers:
    """Typed out, or else in a file."""
    if _TYPED_NUMBERS.fullmatch(text) and not os.path.isfile(text):
        return parse_numbers(text, what)
    return read_numbers(text, what)


# The settings as users type them: then weights and thresholds may name a file.
TYPED = SETTINGS | {
    "weights": SETTINGS["weights"]._replace(kind=GivenWeights()),
    "threshold": SETTINGS["threshold"]._replace(kind=GivenThresholds()),
}
SIZE = Setting((10, 10), Size(), "columns by rows, as 10x16: to scale images, or split a file")
INK = Setting(
    None, Text("SYMBOL"), "the symbol for +1, if the file leaves it open; light, in an image"
)
LAYOUT = Setting(None, LAYOUTS, "where patterns stand, if --size fits in two ways")
ONLY = Setting((), Many(Kind()), "names or numbers, as A,B or 1-3: the rest stay as cues")
UNLIKE = Setting(None, Whole(2), "store only this many memories: those that overlap least")
RANDOM = Setting(None, Whole(1), "this many random memories, of --size or added to a SOURCE")
NO_CAPTION = Setting(False, Switch(), "write the figure with no text under it")
DENSITY = Setting(0.5, SHARE, "the share of +1 cells in random memories")
Options = dict[str, Any]
MEMORIES = {
    "shape": SIZE,
    "layout": LAYOUT,
    "ink": INK,
    "only": ONLY,
    "unlike": UNLIKE,
    "random": RANDOM,
    "density": DENSITY,
}
START = {
    "from": Setting(
        None, Text("MEMORY"), "start at a memory or cue (2 or ring), a mixture (1,2,-3) or random"
    ),
    "cue": Setting(None, Text("FILE"), "a file of cues: start at its first, or as --from says"),
    "state": Setting(None, Text("CELLS"), "start at a typed state: 1,-1,1 or 1,0,1 or #.#"),
    "invert": Setting(False, Switch(), "invert the start"),
    "mask": Setting(None, Choice(SIDES), "make one half random"),
    "noise": NOISE,
}


def flag(name: str) -> str:
    return "--size" if name == "shape" else "--" + name.replace("_", "-")


def flag_words(values: Mapping[str, Any], declared: Mapping[str, Setting]) -> list[str]:
    """The flags that give these values."""
    words = []
    for name, option in declared.items():
        if name in values and isinstance(option.kind, Switch):
            words.append(flag(name))
        elif name in values:
            shown = option.kind.show(values[name])
            for each in shown.split(";") if option.kind.repeats else [shown]:
                words += [flag(name), each]
    return words


def shell_line(words: list[str]) -> str:
    return printable(shlex.join(filter(None, words)))
