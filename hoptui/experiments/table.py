"""What experiments return."""

from collections.abc import Iterable
from typing import Any

from hoptui.model.errors import HoptuiError

Row = dict[str, Any]


class Table(list[Row]):
    """A list of rows. `facts` holds what is true of them all, such as the seed."""

    def __init__(self, rows: Iterable[Row] = (), **facts: Any) -> None:
        super().__init__(rows)
        self.facts = facts


def listed(what: str, values: Any) -> list[Any]:
    """One value, or several."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [values]
    if found := list(dict.fromkeys(values)):
        return found
    raise HoptuiError(f"Give at least one {what}.")
