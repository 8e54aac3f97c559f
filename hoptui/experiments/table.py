"""What experiments return."""

from collections.abc import Iterable
from typing import Any

from hoptui.model import NETWORK, UPDATE, Settings

Row = dict[str, Any]


class Table(list[Row]):
    """A list of rows. `facts` holds what is true of them all, such as the seed."""

    def __init__(self, rows: Iterable[Row], settings: Settings, **facts: Any) -> None:
        super().__init__(rows)
        in_force = settings.in_force(NETWORK, UPDATE)
        in_force |= {name: facts.pop(name) for name in in_force if name in facts}
        self.facts = {"seed": settings.seed, "settings": in_force, **facts}
