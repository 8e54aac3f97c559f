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


def byline(memories: str, rows: Table) -> str:
    """What an experiment was run on."""
    trials, settings = counted(rows.facts["trials"], "trial"), settings_text(rows.facts["settings"])
    return f"{memories}; {trials}; seed {rows.facts['seed']}; {settings}; ± covers 95%"


def settings_text(settings: Row) -> str:
    """The rule, and whatever else is not as usual."""
    rule = settings["rule"]
    words = [rule] if isinstance(rule, str) else list(rule)
    if settings["keep_diagonal"]:
        words.append("diagonal kept")
    if settings.get("order", "shuffle") != "shuffle":
        words.append(f"{settings['order']} order")
    if settings["tie"] != "up":
        words.append("ties kept")
    if settings.get("temperature"):
        words.append(f"T = {settings['temperature']:g}")
    if settings.get("sweeps") is not None:
        words.append(counted(settings["sweeps"], "sweep"))
    return ", ".join(words)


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
