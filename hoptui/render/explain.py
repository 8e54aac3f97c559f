"""The panel that explains one cell."""

import re

import numpy as np
from rich.style import Style

from hoptui.model.explanation import Explanation
from hoptui.model.formulas import value_text
from hoptui.render import theme
from hoptui.render.lines import Line, panel, spread, text, wrap
from hoptui.render.side import bar_rows
from hoptui.workspace.view import View


def explain_panel(view: View, why: Explanation, width: int, height: int) -> list[Line]:
    inner, flips = width - 4, bool(view.unstable[view.focus.cursor])
    lines = [text(_verdict(view, why, flips), theme.ALARM if flips else theme.GOOD)]
    if why.energy_change is not None:
        lines.append(_figure("energy on a flip", why.energy_change, inner))
    lines.append([])
    if why.sum:  # broken only before a sign
        rows = wrap(re.sub(r"(?<=[-+=]) ", "~", why.sum), inner)
        lines += [*(text(row[0].text.replace("~", " "), theme.STRONG) for row in rows), []]
    if why.nearest is not None:
        lines += _pulls(view, why, inner, height - 2 - len(lines))
    elif not why.sum:
        lines += _total(why, [("  weighted sum", why.field + why.threshold)], inner)
    row, column = divmod(view.focus.cursor, view.network.shape[1])
    place = f"cell {view.focus.cursor + 1}" if why.sum else f"row {row + 1}, column {column + 1}"
    return panel(text(place, theme.STRONG), lines, width, height)


def _verdict(view: View, why: Explanation, flips: bool) -> str:
    value, flipped = (value_text(each, view.network.units) for each in (why.value, why.flipped))
    if heat := view.settings.temperature:
        saved = (why.flipped - why.value) * why.field
        return f"{value} flips: {(1 + np.tanh(saved / heat / 2)) / 2:.0%} chance"
    if not why.field:
        return f"tie: {value} flips to {flipped}" if flips else f"tie: {value} will stay"
    return f"{value} will flip to {flipped}" if flips else f"{value} will stay"


def _pulls(view: View, why: Explanation, width: int, height: int) -> list[Line]:
    names, settings = view.memories.labels, view.settings
    terms = [(f"  signal {names[why.nearest or 0]}", why.signal), ("+ crosstalk", why.crosstalk)]
    lesson = "The nearest memory's pull is the signal, and the others' is crosstalk."
    if settings.rule != "hebb" or settings.cut:
        cause = "the cut" if settings.rule == "hebb" else settings.rule
        terms.append((f"+ {cause}", why.correction))
        lesson += f" Those are Hebb's terms: {cause} adds the rest."
    lines = [*_total(why, terms, width), []]
    count = max(0, height - 1 - len(lines))
    heading = "pull of each memory" if count >= len(names) else f"the {count} strongest pulls"
    lines.append(text(heading, theme.FAINT))
    lines += bar_rows(names, why.pulls, width, count, why.nearest, np.zeros(0))
    footnote = [[], *wrap(lesson, width, theme.FAINT)]
    return lines + footnote if len(lines + footnote) <= height else lines


def _total(why: Explanation, terms: list[tuple[str, float]], width: int) -> list[Line]:
    if why.threshold:
        terms = [*terms, ("- threshold", why.threshold)]
    lines = [_figure(label, value, width) for label, value in terms]
    return [*lines, _figure("= field", why.field, width, theme.STRONG)]


def _figure(label: str, value: float, width: int, style: Style | None = None) -> Line:
    return spread(text(label, style), text(f" {value:+z.2f}", style), width)
