"""What an action may ask of the user, as plain data. `tui` shows it as a dialog."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from hoptui.base.errors import HoptuiError
from hoptui.render.lines import Line

ROW_MOVES = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class Request(Enum):
    """What only the terminal's side can do."""

    EXIT = "exit"
    SUSPEND = "suspend"
    REDRAW = "redraw"


@dataclass
class Field:
    label: str
    value: str = ""
    help: str = ""
    choices: Sequence[str] = ()
    open: bool = False  # whether other text may be typed too


class Form:
    """Fields, and under them a list with a preview, if a subclass has those.

    `done` gets the answers. It may raise, which keeps the form open, or return the next form.
    """

    keys: Sequence[tuple[str, str]] = (("enter", "OK"), ("↑↓", "Field"), ("←→", "Change a choice"))
    click = "enter"  # what a click on a row of the list stands for
    cancelled: Request | None = None  # what follows Esc
    is_low = False  # at the foot of the screen
    first_field = 0
    list_height = 0
    list_width: int | None = None  # if there is a preview beside it

    def __init__(
        self, title: str, fields: Sequence[Field], done: Callable[..., object], about: str = ""
    ) -> None:
        self.title, self.fields, self.done, self.about = title, fields, done, about
        self.row = 0

    def rows(self) -> list[str]:
        return []

    def preview(self, width: int, height: int) -> list[Line]:
        return []

    def move(self, key: str) -> bool:
        """In the list. False if the key is not for that."""
        if moves := bool(self.list_height and key in ROW_MOVES):
            self.row = max(0, min(self.row + ROW_MOVES[key], len(self.rows()) - 1))
        return moves

    def translate(self, key: str) -> "str | Form":
        """Take a key of the form's own and return "", or else say what the key stands for."""
        return key

    def answers(self) -> Sequence[Any]:
        return [field.value.strip() for field in self.fields]

    def submit(self) -> object:
        return self.done(*self.answers())

    def close(self) -> None:
        """Stop any work that the preview began."""


class Confirm(Form):
    """Only a y means yes."""

    keys = (("y", "Yes"), ("n", "No"))

    def __init__(self, question: str, yes: Callable[[], object]) -> None:
        super().__init__(question, (), yes)

    def translate(self, key: str) -> str:
        return {"y": "enter", "n": "escape", "enter": "escape"}.get(key, key)


class Menu(Form):
    """Typing narrows the list. `done` gets the index of the label that was chosen."""

    def __init__(
        self,
        title: str,
        labels: Sequence[str],
        done: Callable[[int], object],
        row: int = 0,
        discard: Callable[[int], Form] | None = None,
    ) -> None:
        super().__init__(title, [Field("find", help="type some letters to narrow the list")], done)
        self.list_height, self.row = min(len(labels), 14), row
        self._labels, self._discard = labels, discard
        self.keys = [("enter", "Choose"), ("↑↓", "Move")]
        if discard:
            self.keys.append(("delete", "Discard"))

    def rows(self) -> list[str]:
        return [self._labels[index] for index in self._matches()]

    def translate(self, key: str) -> str | Form:
        return self._discard(*self.answers()) if self._discard and key == "delete" else key

    def answers(self) -> list[int]:
        if not (matches := self._matches()):
            raise HoptuiError("Nothing matches.")
        return [matches[self.row]]

    def _matches(self) -> list[int]:
        """Labels that have each word's letters in order. The closest come first."""
        typed = self.fields[0].value.casefold()
        words = [
            re.compile("".join(f"[^{letter}]*+{letter}" for letter in map(re.escape, word)))
            for word in typed.split()
        ]
        ranks = {
            index: (label != typed, not label.startswith(typed), typed not in label)
            for index, label in enumerate(map(str.casefold, self._labels))
            if all(word.match(label) for word in words)
        }
        return sorted(ranks, key=ranks.__getitem__)
