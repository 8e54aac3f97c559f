"""A lesson and its steps. docs/teaching.md describes the file."""

from dataclasses import dataclass, field

from hoptui.base.errors import HoptuiError
from hoptui.base.kinds import typed_number
from hoptui.lessons.goals import Goal, measured
from hoptui.options import Options
from hoptui.workspace.workspace import Workspace


@dataclass(frozen=True)
class Step:
    text: str = ""
    setup: Options | None = None  # the whole of it, with the lesson's own
    choices: tuple[str, ...] = ()
    answer: str = ""
    measure: str = ""  # a fact, which stands for the answer
    within: float = 0.005
    then: str = ""  # what to do after a prediction
    goal: Goal = field(default_factory=dict)
    hint: str = ""
    solution: str = ""  # keys
    why: str = ""

    @property
    def asks(self) -> bool:
        return bool(self.answer or self.measure)

    def right_answer(self, ws: Workspace) -> str:
        return self.answer or measured(ws, self.measure)

    def is_right(self, guess: str, ws: Workspace) -> bool:
        if self.choices:
            return guess == self.answer
        right = self.right_answer(ws)
        if (number := as_number(right)) is None:
            return guess.casefold().split() == right.casefold().split()
        if (guessed := as_number(guess)) is None:
            raise HoptuiError("Type a number, such as -2, 0.5, 1/3 or 30%.")
        scale = 100 if right.endswith("%") and not guess.endswith("%") else 1  # 65 for 65%
        return min(abs(guessed - number), abs(guessed / scale - number)) <= self.within + 1e-9


@dataclass(frozen=True, eq=False)
class Lesson:
    place: str  # a bundled name, or a whole path
    title: str
    steps: tuple[Step, ...]


def as_number(text: str) -> float | None:
    return typed_number(text.replace("−", "-").replace(",", ".").replace(" ", ""))
