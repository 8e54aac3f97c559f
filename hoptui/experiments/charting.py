"""Presents the rows of a parameter sweep as curves, families of curves, or heat maps.

`x` and `y` are names of axes, such as "p". `key` is the name of a measure's column in the rows.
The theory for that measure, if there is any, is in the column whose name adds "_theory".

An axis is something that the sweep varies. It is a "choice" if its values are names, as the rule's
are. `varied` lists the names of all the sweep's axes. A group is a label and the rows of one curve
or map. `errors` is the kind of error bar to show: "se", "sd" or "ci".
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hoptui.experiments import theory
from hoptui.experiments.axes import AXES, SHARES
from hoptui.experiments.measures import MEASURES, Measure
from hoptui.model import SETTINGS
from hoptui.results.blocks import (
    Block,
    Chart,
    Headline,
    Heat,
    Series,
    TextTable,
    left_out,
)
from hoptui.results.error_bars import figure, series, to_compare
from hoptui.results.table import Row, Table

MANY = 6  # Two numeric axes that each have this many values are drawn as a heat map.
MOST_CURVES = 8  # in one chart
MOST_CHARTS = 8  # for one measure
MOST_ROWS = 400  # in the table


def describe_sweep(rows: Table) -> list[Block]:
    """Present the rows as a question, charts or heat maps for each measure, and a table."""
    names = sorted(rows.facts["vary"], key=_is_a_choice)  # The numeric axes come first.
    measures = rows.facts["measures"]
    counts = rows.facts["counts"]
    long_axes = [name for name in names if counts[name] >= MANY and not _is_a_choice(name)]
    subject = MEASURES[measures[0]].label
    causes = " and ".join(names)
    blocks: list[Block] = [Headline(f"How does the {subject} depend on {causes}?")]
    blocks += stand_in_note(rows)
    for key in measures:
        if len(long_axes) >= 2:
            blocks += _heat_maps(rows, names, long_axes[0], long_axes[1], key)
        elif long_axes:
            blocks += _charts(rows, names, long_axes[0], key)
        else:
            blocks += _charts(rows, names, names[0], key)
    return [*blocks, _table(rows, names), *left_out(len(rows) - MOST_ROWS, "points")]


def stand_in_note(rows: Table) -> list[Block]:
    """Return a sentence that names the pattern used in place of the memories, if one was used."""
    if "stand_in" not in rows.facts:
        return []
    return ["These weights have no memories. The pattern with every cell on is used as the memory."]


def _heat_maps(rows: Table, varied: list[str], x: str, y: str, key: str) -> list[Heat]:
    """Return a heat map over x and y for each value of the third axis, if there is a third."""
    if x == "temperature":  # A phase diagram has the temperature going up the page.
        x, y = y, x
    others = [name for name in varied if name not in (x, y)]
    groups = grouped(rows, others)[:MOST_CHARTS]
    return [_heat(label, group, x, y, key, rows.facts["edge"]) for label, group in groups]


def _charts(rows: Table, varied: list[str], x: str, key: str) -> list[Chart]:
    """Return charts against x, with a curve for each combination of the other axes."""
    others = [name for name in varied if name != x]
    groups = grouped(rows, others)[: MOST_CHARTS * MOST_CURVES]
    charts = []
    for start in range(0, len(groups), MOST_CURVES):
        charts.append(curves(groups[start : start + MOST_CURVES], x, key, rows.errors))
    return charts


def _table(rows: Table, varied: list[str]) -> TextTable:
    """Make a table of what was varied, whatever else differs between rows, and the measures."""
    measures = rows.facts["measures"]
    others = [key for key in rows[0] if key in AXES | SETTINGS and key not in varied]
    names = [*varied, *others]
    keys = []
    for key in rows[0]:
        is_measured = key.removesuffix("_theory") in measures
        if is_measured and any(row[key] is not None for row in rows):
            keys.append(key)
    heads = names + [_heading(key) for key in keys]
    body = []
    for row in rows[:MOST_ROWS]:
        values = [value_text(name, row[name]) for name in names]
        figures = [figure(row, key, rows.errors, _measure_of(key).places) for key in keys]
        body.append(values + figures)
    return TextTable("", heads, body, loadable=True)


def grouped(rows: Sequence[Row], names: Sequence[str]) -> list[tuple[str, list[Row]]]:
    """Group the rows that have the same values under these names, and label each group."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(where(row, names), []).append(row)
    return list(groups.items())


def curves(
    groups: Sequence[tuple[str, list[Row]]],
    x: str,
    key: str,
    errors: str,
    measure: Measure | None = None,
) -> Chart:
    """Return a chart with a curve for each labelled group of rows, and the curves of the theory.

    `measure` is needed only if `key` is not one of MEASURES.
    """
    if measure is None:
        measure = MEASURES[key]
    choices = _choices_of(x, groups)
    lines: list[Series] = []
    for label, group in groups:
        if choices:  # A choice is drawn at its place in the list: 0, 1, 2 and so on.
            group = [row | {x: choices.index(row[x])} for row in group]
        if not label:
            label = "measured"
        lines.append(series(label, group, x, key, errors))
        expected = to_compare(_heading(f"{key}_theory"), group, x, f"{key}_theory")
        if expected.xs and expected not in lines:  # Groups that share a theory show it once.
            lines.append(expected)

    low, high = _y_range(lines, measure)
    y_format = _y_format(measure, high)
    if not high > low:
        high = low + 1
    x_format = ".0%" if x in SHARES else "g"
    title = f"{measure.label.capitalize()} against {x}"
    labels = (AXES[x].label, measure.label)
    ticks = [value_text(x, choice) for choice in choices]
    return Chart(title, lines, labels, x_format, y_format, (low, high), ticks)


def _choices_of(x: str, groups: Sequence[tuple[str, list[Row]]]) -> list[Any]:
    """Return the different values of x in the rows if x is a choice, and none if it is numeric."""
    if not _is_a_choice(x):
        return []
    values = [row[x] for _, group in groups for row in group]
    return list(dict.fromkeys(values))


def _y_range(lines: list[Series], measure: Measure) -> tuple[float, float]:
    """Return the bottom and the top of a chart. The range always includes 0."""
    values = [y for line in lines for y in line.ys]
    lowest = min(0, *values)
    highest = max(0, *values)
    if measure.counts_memories or measure.bounds not in ((0, 1), (-1, 1)):
        return lowest, highest
    # A share or an overlap gets its whole scale, unless its values are too small to see there.
    bottom = 0.0
    if lowest < -0.15:
        bottom = -1.0
    top = 1.0
    if 0 < highest <= 0.5:
        top = highest * 1.1
    return bottom, top


def _y_format(measure: Measure, top: float) -> str:
    """Return the format of the numbers on the y axis. Small shares need decimals."""
    if not measure.is_share:
        if top >= 1000:  # This avoids forms such as 2.5e+03.
            return ",.0f"
        return ".3g"
    if top > 0.05:
        return ".0%"
    return ".2%"


def where(row: Row, names: Sequence[str]) -> str:
    """Describe a row by its values under these names, as in "hebb, noise 10%"."""
    words = []
    for name in names:
        if name in ("rule", "order"):  # Their values are clear without the name.
            words.append(row[name])
        else:
            words.append(f"{name} {value_text(name, row[name])}")
    return ", ".join(words)


def value_text(name: str, value: float | str | None) -> str:
    """Return the value of an axis or a setting as tables and labels show it."""
    if value is None:
        return "none"
    if isinstance(value, bool):
        return SETTINGS[name].kind.show(value)
    if isinstance(value, str):
        return value
    if name in SHARES:
        return f"{100 * value:.4g}%"
    return f"{value:.6g}"


def _heat(label: str, rows: list[Row], x: str, y: str, key: str, has_edge: bool) -> Heat:
    """Return one heat map. With `has_edge`, a phase diagram shows where recall ends in theory."""
    xs = sorted({row[x] for row in rows})
    ys = sorted({row[y] for row in rows})
    column_of = {value: place for place, value in enumerate(xs)}
    line_of = {value: place for place, value in enumerate(ys)}
    values = np.full((len(ys), len(xs)), np.nan)
    for row in rows:
        values[line_of[row[y]], column_of[row[x]]] = row[key]
    edge = None
    if has_edge and (x, y) == ("load", "temperature"):
        edge = theory.edge_of_recall()
    title = MEASURES[key].label.capitalize()
    if label:
        title += f": {label}"
    return Heat(title, xs, ys, values, (AXES[x].label, AXES[y].label), edge)


def _heading(key: str) -> str:
    """Return what tables and legends call a column."""
    if key == "bit_error_theory":  # This theory is exact. The theory of the overlap is a limit.
        return "theory"
    if key.endswith("_theory"):
        return theory.LARGE_N
    return key


def _measure_of(key: str) -> Measure:
    """The measure that a column holds, or holds the theory of."""
    return MEASURES[key.removesuffix("_theory")]


def _is_a_choice(axis: str) -> bool:
    """Return whether an axis takes names, as the rule does, and not numbers."""
    return bool(AXES[axis].kind.choices)
