"""The table that every experiment returns: a list of rows, each of which is a dict."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from hoptui.base.plotting import figures
from hoptui.model.settings import as_data

Row = dict[str, Any]
Describe = Callable[["Table"], list[Any]]  # It presents the rows, as blocks.


class Table(list[Row]):
    """A list of rows. `facts` holds what is true of them all, such as the seed.

    `settings` are those that every row ran with. A setting that differs is in the rows.
    """

    def __init__(
        self, rows: Iterable[Row], settings: Mapping[str, Any], describe: Describe, **facts: Any
    ) -> None:
        """Keep the rows. `describe` is the function that presents this table as blocks.

        `facts` must include "seed", and should include "errors", the kind of error bar to show.
        """
        super().__init__(rows)
        self.settings = dict(settings)  # `facts` has only text for weights and functions.
        self.facts = {"seed": facts.pop("seed"), "settings": as_data(settings), **facts}
        self._describe = describe

    @property
    def errors(self) -> str:
        """What its tables and charts show beside a mean: "se", "sd" or "ci"."""
        return str(self.facts["errors"])

    @property
    def has_spread(self) -> bool:
        """Whether any figure has an error bar."""
        for row in self:
            for key, value in row.items():
                if key.endswith("_se") and value is not None:
                    return True
        return False

    def showing(self, errors: str) -> "Table":
        """Return the same rows, with another kind of error bar."""
        facts = self.facts | {"errors": errors}
        del facts["settings"]
        return Table(self, self.settings, self._describe, **facts)

    def blocks(self) -> list[Any]:
        """Return the result for people to read, as blocks."""
        return self._describe(self)

    def plot(self, *, no_caption: bool = False) -> Any:
        """Return a Matplotlib figure of the result. `no_caption` hides the text under it."""
        return figures().plot_table(self, no_caption)
