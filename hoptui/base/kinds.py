"""The kinds of value that a setting takes: how each is typed, checked and shown."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from numbers import Integral, Real
from typing import Any

from hoptui.base.errors import HoptuiError


class Kind:
    """Any text. `what` is the setting's name, for messages."""

    choices: Collection[str] = ()
    repeats = False  # whether its flag may be given several times, which ";" then parts
    open = False  # whether it takes more than its choices
    convert: type = str
    value_name = "TEXT"  # what stands for a value in the help

    def read(self, what: str, text: str) -> Any:
        return self.check(what, self.parse(what, text))

    def parse(self, what: str, text: str) -> Any:
        try:
            return self.convert(text)
        except ValueError:
            return text  # for `check` to refuse

    def check(self, what: str, value: Any) -> Any:
        """The value in its plain form, or an error."""
        return value

    def show(self, value: Any) -> str:
        """Text that reads back as the value."""
        return str(value)


@dataclass
class Text(Kind):
    """Any text, under a name that says what the text is."""

    value_name: str


@dataclass
class Choice(Kind):
    choices: Collection[str]
    value_name = "NAME"

    def check(self, what: str, value: Any) -> Any:
        if not isinstance(value, str) or value not in self.choices:
            choices = ", ".join(self.choices)
            raise HoptuiError(f"Unknown {what.lstrip('-')} {value!r}. Choose from {choices}.")
        return value


class RuleChoice(Choice):
    """A rule's name or, in the library, a function from (p, N) memories to (N, N) weights."""

    def check(self, what: str, value: Any) -> Any:
        return value if callable(value) else super().check(what, value)

    def show(self, value: Any) -> str:
        return value if isinstance(value, str) else getattr(value, "__name__", "own rule")


class Order(Choice):
    """An order's name, or every cell once, counted from 1."""

    open = True

    def parse(self, what: str, text: str) -> Any:
        words = text.replace(",", " ").split()
        return list(map(int, words)) if words and all(map(str.isdecimal, words)) else text

    def check(self, what: str, value: Any) -> Any:
        if isinstance(value, str) or not isinstance(value, Iterable):
            return super().check(what, value)
        cells = tuple(Whole(1).check(f"Each cell of {what}", cell) for cell in value)
        if not cells or sorted(cells) != list(range(1, len(cells) + 1)):
            raise HoptuiError(f"{what} must list every cell once, counted from 1, as 2,3,1.")
        return cells

    def show(self, value: Any) -> str:
        return value if isinstance(value, str) else ",".join(map(str, value))


class Switch(Kind):
    choices = ("no", "yes")

    def parse(self, what: str, text: str) -> bool:
        return bool(Choice(self.choices).check(what, text) == "yes")

    def check(self, what: str, value: Any) -> bool:
        if value not in (True, False):
            raise HoptuiError(f"{what} is True or False, not {value!r}.")
        return bool(value)

    def show(self, value: bool) -> str:
        return self.choices[value]


@dataclass
class Whole(Kind):
    least: int
    most: float = inf
    convert = int
    value_name = "N"

    def check(self, what: str, value: Any) -> int:
        if not isinstance(value, int | Integral) or not self.least <= int(value) <= self.most:
            span = f"{self.least} or more" if self.most == inf else f"{self.least} to {self.most}"
            raise HoptuiError(f"{what} takes a whole number, {span}, not {value!r}.")
        return int(value)


@dataclass
class Number(Kind):
    low: float
    high: float
    convert = float
    value_name = "NUMBER"

    def check(self, what: str, value: Any) -> float:
        if not isinstance(value, Real) or not self.low <= float(value) <= self.high:
            raise HoptuiError(f"{what} runs from {self.low:g} to {self.high:g}, not {value!r}.")
        return float(value)

    def show(self, value: float) -> str:
        return str(value).removesuffix(".0")


def typed_number(text: str) -> float | None:
    """'0.3', '30%' or '1/3'."""
    top, _, bottom = text.removesuffix("%").partition("/")
    try:
        return float(top) / float(bottom or 1) / (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        return None


class Share(Kind):
    value_name = "SHARE"

    def parse(self, what: str, text: str) -> float:
        """A bare '30' is refused: it might mean cells."""
        share = typed_number(text)
        if share is not None and 0 <= share <= 1:
            return round(share, 15)
        is_bare = "/" not in text and not text.endswith("%")
        hint = f" Did you mean {text}%?" if is_bare and share and 1 < share <= 100 else ""
        raise HoptuiError(f"{what} takes a share from 0 to 1, as 0.3 or 30%, not '{text}'.{hint}")

    def check(self, what: str, value: Any) -> float:
        if not isinstance(value, Real) or not 0 <= float(value) <= 1:
            raise HoptuiError(f"{what} is a share from 0 to 1, such as 0.3, not {value!r}.")
        return float(value)

    def show(self, value: float) -> str:
        percent, fraction = f"{100 * value:.15g}%", Fraction(value).limit_denominator(1000)
        return (
            str(fraction)
            if len(percent) > 10 and round(float(fraction), 15) == round(value, 15)
            else percent
        )


@dataclass
class Many(Kind):
    """One value or several, with commas between."""

    kind: Kind
    value_name = "LIST"

    def parse(self, what: str, text: str) -> list[Any]:
        return [self.kind.parse(what, word.strip()) for word in text.split(",")]

    def check(self, what: str, value: Any) -> list[Any]:
        if isinstance(value, str) or not isinstance(value, Iterable):
            value = [value]
        if values := list(dict.fromkeys(self.kind.check(what, each) for each in value)):
            return values
        raise HoptuiError(f"Give at least one {what}.")

    def show(self, value: Any) -> str:
        return ",".join(map(self.kind.show, value))


SHARE = Share()
