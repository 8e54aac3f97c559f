"""Why the cell under the cursor flips or stays: its sum, the memories' pulls, the cells' votes."""

import re

import numpy as np
from rich.style import Style

from hoptui.analysis.explanation import Explanation
from hoptui.analysis.formulas import value_text
from hoptui.model.patterns import as_grid, folded
from hoptui.render import theme
from hoptui.render.charts import bar_rows, largest
from hoptui.render.lines import Line, beside, indent, spread, text, wrap
from hoptui.render.screen.board import Board, Rect
from hoptui.render.weights import heat, point, swatch
from hoptui.workspace.story import cell_name
from hoptui.workspace.view import View


def why_panes(board: Board, view: View, why: Explanation, rects: list[Rect]) -> None:
    """The third is for the pulls, where there is room for it."""
    verdict, field, *pulls = rects
    title = text(cell_name(view.focus.cursor, view.network.shape), theme.KEY)
    board.pane(verdict, title, indent(_verdict(view, why, verdict.width - 2), 1))
    lines = _field(view, why, min(field.width - 2, 60 if why.sum else 34))
    board.pane(field, text("its field", theme.STRONG), indent(lines[-field.height :], 1))
    for each in pulls:
        shown = largest(why.pulls, each.height)
        rows = bar_rows(view.memories.labels, why.pulls, shown, each.width - 1, why.nearest)
        board.pane(each, text("pull of each memory", theme.STRONG), rows)


def votes_pane(board: Board, view: View, why: Explanation, rect: Rect, colour: bool) -> None:
    title = text("how the cells vote" if rect.width > 20 else "cells' votes", theme.STRONG)
    if why.votes is None:
        words = "This rule has no weights: the memories vote, not the cells."
        board.pane(rect, title, indent(wrap(words, rect.width - 2, theme.FAINT), 1))
        return
    shape = view.network.shape
    cursor = divmod(view.focus.cursor, folded(shape)[1])
    has_legend = rect.width >= 24
    picture = heat(
        as_grid(why.votes, shape),
        cursor,
        (rect.width - 11 * has_legend, rect.height),
        colour,
        point,
    )
    legend = [swatch(4, colour) + text(" for on"), swatch(0, colour) + text(" for off")]
    board.picture(rect, title, beside([picture, legend], 1) if has_legend else picture)


def _verdict(view: View, why: Explanation, width: int) -> list[Line]:
    flips, update = bool(view.unstable[view.focus.cursor]), view.last_update
    now, other = ("on", "off") if why.value > 0 else ("off", "on")
    value = value_text(why.value, view.network.units)
    said = f"It will turn {other}." if flips else f"It will stay {now}."
    if heat := view.settings.temperature:
        saved = (why.flipped - why.value) * why.field
        said = f"It turns {other} with a {(1 + np.tanh(saved / heat / 2)) / 2:.0%} chance."
    just = update and update.cell == view.focus.cursor and update.old != update.new
    reason = "Its field is zero, a tie."
    if why.field:
        reason = f"Its field says {'on' if why.field > 0 else 'off'}."
    lines = wrap(f"It {'just turned' if just else 'is'} {now} ({value}).\n{reason}", width)
    lines += wrap(said, width, theme.ALARM if flips else theme.GOOD)
    if why.energy_change is not None and view.energy is not None:
        after = view.energy + why.energy_change
        lines += wrap(
            f"energy {view.energy:z,.2f}\nif it flipped {after:z,.2f}", width, theme.FAINT
        )
    return lines


def _field(view: View, why: Explanation, width: int) -> list[Line]:
    if why.sum and len(why.sum) < 3 * width:  # broken only before a sign
        rows = wrap(re.sub(r"(?<=[-+=]) ", "~", why.sum), width)
        return [text(row[0].text.replace("~", " "), theme.STRONG) for row in rows]
    terms = [("  weighted sum", why.field + why.threshold)]
    if why.nearest is not None:
        name, settings = view.memories.labels[why.nearest], view.settings
        terms = [(f"  {name}'s pull", why.signal), ("+ the others'", why.crosstalk)]
        if width >= 30:
            terms = [
                (f"  signal from {name}", why.signal),
                ("+ crosstalk from others", why.crosstalk),
            ]
        if not settings.traits.is_hebbian:
            terms.append((f"+ {settings.rule}", why.correction))
        elif settings.cut:
            terms.append(("+ the cut", why.correction))
    if why.threshold:
        terms.append(("- threshold", why.threshold))
    lines = [_figure(label, value, width) for label, value in terms]
    return [*lines, _figure("= field", why.field, width, theme.STRONG)]


def _figure(label: str, value: float, width: int, style: Style | None = None) -> Line:
    return spread(text(label, style), text(f" {value:+z.2f}", style), width)
