"""The user's answers to what a file leaves open."""

import re
import shlex
from dataclasses import dataclass

from hoptui.base.errors import HoptuiError
from hoptui.base.kinds import Choice
from hoptui.model.patterns import Shape, check_limits, size_text

LAYOUTS = Choice(("rows", "beside", "columns"))


@dataclass(frozen=True)
class Hints:
    shape: Shape | None = None
    ink: str | None = None
    layout: str | None = None

    def __post_init__(self) -> None:
        if self.shape:
            check_limits(1, self.shape)
        if self.layout and not (LAYOUTS.check("--layout", self.layout) and self.shape):
            raise HoptuiError("--layout needs the size of one pattern too. Add --size.")

    def __str__(self) -> str:
        """The options that give these."""
        size = self.shape and size_text(self.shape)
        given = {"--size": size, "--layout": self.layout, "--ink": self.ink}
        return shlex.join(word for flag, value in given.items() if value for word in (flag, value))


def parse_size(text: str) -> Shape:
    """'14x9' is 14 columns by 9 rows."""
    if not (match := re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)):
        raise HoptuiError(f"--size takes columns by rows, such as 10x16, not '{text}'.")
    shape = int(match[2]), int(match[1])
    check_limits(1, shape)
    return shape
