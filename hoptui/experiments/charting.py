"""A sweep's rows as curves, families of curves, or heat maps."""

from collections.abc import Sequence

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

MANY = 6  # values, on each of two numeric axes, for a heat map
MOST_CURVES = 8
MOST_ROWS = 400


def describe_sweep(rows: Table) -> list[Block]:
    names, measures = rows.facts["vary"], rows.facts["measures"]
    names = sorted(names, key=lambda name: _is_a_choice(name))  # numbers first
    counts = rows.facts["counts"]
    wide = [name for name in names if counts[name] >= MANY and not _is_a_choice(name)]
    subject = MEASURES[measures[0]].label
    causes = " and ".join(names)
    blocks: list[Block] = [Headline(f"How does the {subject} depend on {causes}?")]
    for measure in measures:
        if len(wide) >= 2:
            x, y = sorted(wide[:2], key=lambda name: name == "temperature")
            for label, group in grouped(rows, [n for n in names if n not in (x, y)])[:MOST_CURVES]:
                blocks.append(_heat(label, group, x, y, measure, rows.facts["edge"]))
        else:
            x = wide[0] if wide else names[0]
            groups = grouped(rows, [name for name in names if name != x])
            parts = [groups[n : n + MOST_CURVES] for n in range(0, len(groups), MOST_CURVES)]
            blocks += [curves(part, x, measure, rows.errors) for part in parts[:MOST_CURVES]]
    return [*blocks, _table(rows, names), *left_out(len(rows) - MOST_ROWS, "points")]


def _table(rows: Table, varied: list[str]) -> TextTable:
    """What was varied, whatever else differs from row to row, and the measures."""
    measures = rows.facts["measures"]
    others = [key for key in rows[0] if key in AXES | SETTINGS and key not in varied]
    names = [*varied, *others]
    keys = [key for key in rows[0] if key.removesuffix("_theory") in measures]
    keys = [key for key in keys if any(row[key] is not None for row in rows)]
    heads = [*names, *(_theory_label(key) if key.endswith("_theory") else key for key in keys)]
    body = []
    for row in rows[:MOST_ROWS]:
        values = [value_text(name, row[name]) for name in names]
        figures = [figure(row, key, rows.errors, _measure_of(key).places) for key in keys]
        body.append(values + figures)
    return TextTable("", heads, body, loadable=True)


def grouped(rows: Sequence[Row], names: Sequence[str]) -> list[tuple[str, list[Row]]]:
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
    """With the theory, once for each different curve of it."""
    measure, rows = measure or MEASURES[key], [row for _, group in groups for row in group]
    ticks = list(dict.fromkeys(row[x] for row in rows)) if _is_a_choice(x) else []
    lines: list[Series] = []
    for label, group in groups:
        group = [row | {x: ticks.index(row[x])} for row in group] if ticks else group
        lines.append(series(label or "measured", group, x, key, errors))
        expected = to_compare(_theory_label(f"{key}_theory"), group, x, f"{key}_theory")
        if expected.xs and expected not in lines:
            lines.append(expected)
    values = [y for line in lines for y in line.ys]
    low, high = min(0, *values), max(0, *values)
    if measure.bounds in ((0, 1), (-1, 1)) and not measure.counts_memories:
        low, high = -1.0 if low < -0.15 else 0.0, 1.0 if high > 0.5 or not high else high * 1.1
    y_format = ".3g" if not measure.is_share else ".0%" if high > 0.05 else ".2%"
    x_format = ".0%" if x in SHARES else "g"
    title = f"{measure.label.capitalize()} against {x}"
    labels = AXES[x].label, measure.label
    ticks = [value_text(x, each) for each in ticks]
    return Chart(
        title, lines, labels, x_format, y_format, (low, high if high > low else low + 1), ticks
    )


def where(row: Row, names: Sequence[str]) -> str:
    words = (row[n] if n in ("rule", "order") else f"{n} {value_text(n, row[n])}" for n in names)
    return ", ".join(words)


def value_text(name: str, value: float | str | None) -> str:
    if value is None:
        return "none"
    if isinstance(value, bool):
        return SETTINGS[name].kind.show(value)
    if isinstance(value, str):
        return value
    return f"{100 * value:.4g}%" if name in SHARES else f"{value:.6g}"


def _heat(label: str, rows: list[Row], x: str, y: str, key: str, has_edge: bool) -> Heat:
    xs, ys = (sorted({row[name] for row in rows}) for name in (x, y))
    values = np.full((len(ys), len(xs)), np.nan)
    columns, lines = ({value: place for place, value in enumerate(each)} for each in (xs, ys))
    for row in rows:
        values[lines[row[y]], columns[row[x]]] = row[key]
    edge = theory.edge_of_recall() if has_edge and (x, y) == ("load", "temperature") else None
    title = MEASURES[key].label.capitalize() + (f": {label}" if label else "")
    return Heat(title, xs, ys, values, (AXES[x].label, AXES[y].label), edge)


def _theory_label(key: str) -> str:
    """The theory of the bit error is exact. That of the overlap is a limit."""
    if key == "bit_error_theory":
        return "theory"
    return theory.LARGE_N


def _measure_of(key: str) -> Measure:
    """The measure that a column holds, or holds the theory of."""
    return MEASURES[key.removesuffix("_theory")]


def _is_a_choice(axis: str) -> bool:
    return bool(AXES[axis].kind.choices)
