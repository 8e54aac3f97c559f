"""What experiments return."""

from collections.abc import Callable, Iterable
from typing import Any

from hoptui.model import NETWORK, UPDATE, Settings
from hoptui.model.settings import as_data

Row = dict[str, Any]
Describe = Callable[["Table"], list[Any]]  # as the blocks of a report


class Table(list[Row]):
    """A list of rows. `facts` holds what is true of them all, such as the seed."""

    def __init__(
        self, rows: Iterable[Row], settings: Settings, describe: Describe, **facts: Any
    ) -> None:
        super().__init__(rows)
        in_force = settings.in_force(NETWORK, UPDATE)
        in_force |= facts.pop("varied", {})
        self.settings = in_force  # whole, where `facts` has them as text
        self.facts = {"seed": settings.seed, "settings": as_data(in_force), **facts}
        self._describe = describe

    def forget(self, name: str) -> None:
        """A setting that varies from row to row is no fact of them all."""
        self.settings.pop(name, None)
        self.facts["settings"].pop(name, None)

    def report(self) -> list[Any]:
        return self._describe(self)

    def plot(self) -> Any:
        """A Matplotlib figure."""
        from hoptui.render.export import plot_table

        return plot_table(self)
