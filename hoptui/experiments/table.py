"""What experiments return."""

from collections.abc import Iterable
from typing import Any

from hoptui.model import NETWORK, UPDATE, Settings
from hoptui.model.settings import as_data

Row = dict[str, Any]


class Table(list[Row]):
    """A list of rows. `facts` holds what is true of them all, such as the seed."""

    def __init__(self, rows: Iterable[Row], settings: Settings, **facts: Any) -> None:
        super().__init__(rows)
        in_force = settings.in_force(NETWORK, UPDATE)
        in_force |= facts.pop("varied", {})
        self.settings = in_force  # whole, where `facts` has them as text
        self.facts = {"seed": settings.seed, "settings": as_data(in_force), **facts}
