"""What experiments return, and the 95% intervals in it."""

from collections.abc import Iterable
from math import sqrt
from typing import Any

from hoptui.model.errors import HoptuiError

Row = dict[str, Any]
Z = 1.96


class Table(list[Row]):
    """A list of rows. `facts` holds what is true of them all, such as the seed."""

    def __init__(self, rows: Iterable[Row] = (), **facts: Any) -> None:
        super().__init__(rows)
        self.facts = facts


class Mean:
    """A mean over independent trials, in constant memory."""

    def __init__(self, count: int = 0) -> None:
        self.count, self._sum, self._squares = count, 0.0, 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self._sum += float(value)
        self._squares += float(value) ** 2

    def padded(self, count: int) -> "Mean":
        """The same, over `count` trials of which the rest gave zero."""
        whole = Mean(count)
        whole._sum, whole._squares = self._sum, self._squares
        return whole

    @property
    def value(self) -> float:
        return self._sum / self.count

    @property
    def ci(self) -> float | None:
        """Student's interval. One trial has none."""
        if (free := self.count - 1) < 1:
            return None
        student = Z + 2.37 / free + 2.82 / free**2 + 2.56 / free**3 + 3 / free**4  # within 2%
        variance = max(0.0, self._squares - self._sum * self.value) / free
        return student * sqrt(variance / self.count)

    def columns(self, name: str) -> Row:
        return {name: self.value, f"{name}_ci": self.ci}


def share_ci(share: float, trials: int) -> float:
    """Half of Wilson's interval, which stays honest at 0% and 100%."""
    spread = share * (1 - share) / trials + (Z / trials) ** 2 / 4
    return Z * sqrt(spread) / (1 + Z**2 / trials)


def listed(what: str, values: Any) -> list[Any]:
    """One value, or several."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [values]
    if found := list(dict.fromkeys(values)):
        return found
    raise HoptuiError(f"Give at least one {what}.")
