"""The side panel: the status, the overlaps, and the charts against time."""

import numpy as np
from rich.style import Style

from hoptui.model import Array
from hoptui.render import theme
from hoptui.render.charts import Trace, bar_rows, time_chart
from hoptui.render.lines import Line, indent, linked, text, wrap
from hoptui.render.screen.board import Board, Rect
from hoptui.workspace.view import LEVELS, View

_STATUS = {
    "paused": theme.STRONG,
    "running": theme.KEY,
    "converged": theme.GOOD,
    "cycle": theme.KEY,
}


def status_pane(board: Board, view: View, rect: Rect) -> Rect:
    """Returns what is left for the charts."""
    bars = min(len(view.memories), max(0, rect.height - 7), max(4, rect.height // 4))
    top, rest = rect.cut_top(1 + bars + (rect.height > 12))
    lines = [_where(view)]
    if rect.height > 12:
        lines.append(text(f" {view.outcome}", theme.STRONG) if view.outcome else [])
    lost = ~view.diagnosis.stable if view.diagnosis else np.zeros(0, bool)
    shown = view.foremost(bars)
    rows = bar_rows(view.memories.labels, view.overlaps, shown, rect.width - 1, view.nearest, lost)
    lines += [
        linked(row, "memory", view.memories.names[n]) for n, row in zip(shown, rows, strict=True)
    ]
    status = text(view.status, theme.ALARM if view.failed else _STATUS[view.status])
    if view.failed and rect.width > 30:
        status += text(" ✗", theme.ALARM)
    update = text("update ", theme.FAINT) + text(f"{view.position:,}")
    board.pane(top, linked(status, "run"), lines, update)
    return rest


def _where(view: View) -> Line:
    if view.nearest is None:
        return text(" overlap none", theme.FAINT) + text(
            f": {view.outcome}" if view.outcome else ""
        )
    overlap = text(" overlap ", theme.FAINT) + text(f"{view.overlaps[view.nearest]:+z.2f}")
    return overlap + text(" with ", theme.FAINT) + text(view.memories.labels[view.nearest])


def chart_panes(board: Board, view: View, rect: Rect) -> None:
    """Both where there is room. Else one, and a click swaps it."""
    if rect.height >= 13 and view.memories:
        upper, lower = rect.rows(2)
        _energy(board, view, upper)
        _overlaps(board, view, lower)
        return
    (_overlaps if view.focus.chart_overlaps and view.memories else _energy)(board, view, rect)
    board.link(rect, ("chart",))


def _energy(board: Board, view: View, rect: Rect) -> None:
    title, curves = text("energy ", theme.STRONG), view.curves
    if curves.energies is None or view.energy is None:
        why = wrap("Only symmetric weights have an energy.", rect.width - 2, theme.FAINT)
        board.pane(rect, title + text("none"), indent(why, 1))
        return
    levels = {n: level for n, level in view.levels.items() if level is not None}
    traces = [
        Trace(np.array(curves.span), np.array([e, e]), theme.FAINT, True) for e in levels.values()
    ]
    traces.append(_trace(view, curves.energies, theme.ACCENT))
    values = [*curves.energies, *levels.values()]
    named = [
        (level, text(view.memories.labels[n][:10], theme.FAINT)) for n, level in levels.items()
    ]
    plot = time_chart(
        traces, curves.span, (min(values), max(values)), rect.width, rect.height, named
    )
    board.pane(rect, title + text(f"{view.energy:z,.2f}"), plot)


def _overlaps(board: Board, view: View, rect: Rect) -> None:
    """The nearest is drawn last, so that no other hides it."""
    curves, shown = view.curves, view.foremost(LEVELS)
    styles = dict(zip(shown, theme.SERIES, strict=False))
    order = sorted(shown, key=lambda index: index == view.nearest)
    traces = [_trace(view, curves.overlaps[:, index], styles[index]) for index in order]
    named = [
        (curves.overlaps[-1, n], text(view.memories.labels[n][:10], styles[n])) for n in order[::-1]
    ]
    plot = time_chart(traces, curves.span, (-1, 1), rect.width, rect.height, named)
    board.pane(rect, text("overlaps over time", theme.STRONG), plot)


def _trace(view: View, values: Array, style: Style) -> Trace:
    return Trace(view.curves.places[view.curves.past], values[view.curves.past], style)
