"""What the reports share."""

from collections.abc import Sequence
from typing import NamedTuple

from hoptui.experiments.table import Row, Table
from hoptui.model.errors import counted
from hoptui.render.charts import Series
from hoptui.render.lines import Line, text, wrap


class Room(NamedTuple):
    width: int
    chart_height: int = 15
    chosen: int | None = None

    @property
    def chart(self) -> tuple[int, int]:
        return min(self.width, 120), self.chart_height

    def prose(self, words: str) -> list[Line]:
        return wrap(words, min(self.width, 100))


class Report(NamedTuple):
    lines: list[Line]
    spans: Sequence[range] = ()  # the lines of each row that can be chosen


def byline(memories: str, rule: str | list[str], rows: Table) -> str:
    """What an experiment was run on."""
    rules = rule if isinstance(rule, str) else ", ".join(rule)
    trials = counted(rows.facts["trials"], "trial")
    return f"{memories}; {trials}; seed {rows.facts['seed']}; ± is a 95% interval; {rules}"


def series(label: str, rows: Sequence[Row], x: str, y: str) -> Series:
    return Series(label, [row[x] for row in rows], [row[y] for row in rows])


def figure(row: Row, key: str, places: int = 3, scale: int = 1, between: str = " ± ") -> str:
    """A value, with its interval if the row has one."""
    if row[key] is None:
        return ""
    margin = row.get(f"{key}_ci")
    interval = "" if margin is None else f"{between}{scale * margin:.{places}f}"
    return f"{scale * row[key]:.{places}f}{interval}"


def percent(row: Row, key: str, places: int = 1, between: str = " ± ") -> str:
    return figure(row, key, places, 100, between)


def more(count: int, what: str) -> list[Line]:
    return [text(f"And {count:,} more {what}, which --csv lists.")] if count > 0 else []
