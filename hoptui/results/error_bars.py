"""What tables and charts show beside a mean: a standard error, a deviation or the 95% bounds."""

from collections.abc import Sequence

from hoptui.base.kinds import Choice
from hoptui.model import Setting
from hoptui.results.blocks import Series
from hoptui.results.table import Row

MEANINGS = {
    "se": "± is one standard error",
    "sd": "± is one standard deviation of the trials",
    "ci": "ranges are 95% bounds",
}
ERRORS = Setting(
    "se",
    Choice(MEANINGS),
    "what to show beside a mean, of standard error, standard deviation and 95% bounds",
)


def ends(row: Row, key: str, errors: str) -> tuple[float, float] | None:
    """The two ends of a figure's error bar, if it has one."""
    size = row.get(f"{key}_{errors}")
    if size is None:
        return None
    if errors == "ci":
        return row[f"{key}_low"], row[f"{key}_high"]
    return row[key] - size, row[key] + size


def figure(row: Row, key: str, errors: str, places: int = 3, scale: int = 1) -> str:
    """A figure as a table shows it: '0.950 ± 0.020', or '0.950 (0.830 to 1.000)'."""

    def text(value: float) -> str:
        return f"{scale * value:z,.{places}f}"

    if row[key] is None:
        return ""
    mean = text(row[key])
    size = row.get(f"{key}_{errors}")
    if size is None:
        return mean
    if errors == "ci":
        return f"{mean} ({text(row[f'{key}_low'])} to {text(row[f'{key}_high'])})"
    return f"{mean} ± {text(size)}"


def percent(row: Row, key: str, errors: str, places: int = 1) -> str:
    """A share as a table shows it, in per cent but without the sign."""
    return figure(row, key, errors, places, 100)


def series(label: str, rows: Sequence[Row], x: str, y: str, errors: str) -> Series:
    """A measured curve, with its error bars."""
    line = Series(label, [row[x] for row in rows], [row[y] for row in rows])
    bars = [ends(row, y, errors) for row in rows]
    if not any(bars):
        return line
    lows, highs = zip(*(bar or (None, None) for bar in bars), strict=True)
    return line._replace(lows=lows, highs=highs)


def to_compare(label: str, rows: Sequence[Row], x: str, y: str) -> Series:
    """A faint curve of theory, through the rows that have a value."""
    known = [row for row in rows if row.get(y) is not None]
    return Series(label, [row[x] for row in known], [row[y] for row in known], faint=True)
