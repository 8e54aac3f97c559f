"""What tables and charts show beside a mean: a standard error, a deviation or the 95% bounds.

`errors` says which of the three to show: "se", "sd" or "ci". A row holds a mean under some `key`,
such as "overlap", and its errors under "overlap_se", "overlap_sd", "overlap_ci", "overlap_low"
and "overlap_high". The errors are None if the trials cannot give any.
"""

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
    "what to show beside a mean (standard error, standard deviation or 95% bounds)",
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
    """A figure as a table shows it: '0.950 ± 0.020', or '0.950 (0.830 to 1.000)'.

    It has `places` decimals, and is first multiplied by `scale`. A mean of None gives "".
    """

    def text(value: float) -> str:
        """Write one number, scaled and rounded, and never as -0."""
        return f"{scale * value:z,.{places}f}"

    if row[key] is None:
        return ""
    mean = text(row[key])
    size = row.get(f"{key}_{errors}")
    if size is None:
        return mean
    if errors == "ci":
        low = text(row[f"{key}_low"])
        high = text(row[f"{key}_high"])
        return f"{mean} ({low} to {high})"
    return f"{mean} ± {text(size)}"


def percent(row: Row, key: str, errors: str, places: int = 1) -> str:
    """A share as a table shows it, in per cent but without the % sign."""
    return figure(row, key, errors, places, 100)


def series(label: str, rows: Sequence[Row], x: str, y: str, errors: str) -> Series:
    """A measured curve, with its error bars.

    `x` and `y` are the keys under which each row holds its coordinates.
    """
    line = Series(label, [row[x] for row in rows], [row[y] for row in rows])
    bars = [ends(row, y, errors) for row in rows]
    if not any(bars):
        return line
    lows: list[float | None] = []
    highs: list[float | None] = []
    for bar in bars:
        if bar is None:
            lows.append(None)
            highs.append(None)
        else:
            lows.append(bar[0])
            highs.append(bar[1])
    return line._replace(lows=tuple(lows), highs=tuple(highs))


def to_compare(label: str, rows: Sequence[Row], x: str, y: str) -> Series:
    """A faint curve of theory, through the rows that have a value.

    `x` and `y` are the keys under which each row holds its coordinates.
    """
    known = [row for row in rows if row.get(y) is not None]
    return Series(label, [row[x] for row in known], [row[y] for row in known], faint=True)
