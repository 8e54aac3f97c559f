"""The side panel: status, overlaps and energy."""

from collections.abc import Sequence

import numpy as np
from rich.cells import cell_len

from hoptui.model import Array, counted
from hoptui.render import theme
from hoptui.render.charts import area, signed_bar
from hoptui.render.lines import Line, box, fit, panel, spread, text, width_of, wrap
from hoptui.workspace.view import CURVE_POINTS, View

_STATUS = {
    "paused": theme.STRONG,
    "running": theme.KEY,
    "converged": theme.GOOD,
    "cycle": theme.ALARM,
}


def side_panel(view: View, width: int, height: int, keys: Sequence[Line]) -> list[Line]:
    """`keys` fill the room that a tall window leaves over."""
    inner, room = width - 4, height - 5
    least_curve = max(4, room // 4)
    bars = min(max(len(view.memories), 1) + 2, room - least_curve)
    curve = min(room - bars, 14)
    if room - bars - curve < 5:
        curve = room - bars
    heading = text("energy ", theme.STRONG)
    if view.curve and view.energy is not None:
        heading += text(f"{view.energy:z,.2f}")
        energies, low, high = view.curve
        plot = area(energies, CURVE_POINTS, low, high, inner, curve - 2)
    else:
        heading += text("none")
        plot = wrap("Only symmetric weights have an energy.", inner, theme.FAINT)
    spare = room - bars - curve
    return [
        *panel([], _status(view, inner), width, 5),
        *_overlaps(view, width, bars),
        *panel(heading, plot, width, curve),
        *(panel(text("keys", theme.STRONG), keys, width, spare) if spare else []),
    ]


def bar_rows(
    names: Sequence[str], values: Array, width: int, count: int, lead: int | None, flags: Array
) -> list[Line]:
    """A signed bar for each of the `count` largest values, in the memories' order."""
    shown = sorted(np.argsort(-abs(values), kind="stable")[:count].tolist())
    longest = max(map(cell_len, names[:100]), default=0)
    name_width = max(2, min(longest, width - 15 - 3 * (width > 25), 20))
    gap = 2 if flags.any() else 1
    digits = len(str(len(names))) if width > 25 and not all(map(str.isdecimal, names[:100])) else 0
    return [
        text("▸" if index == lead else " ", theme.KEY)
        + text(f"{index + 1:>{digits}} " if digits else "", theme.FAINT)
        + fit(text(names[index], theme.STRONG if index == lead else None), name_width)
        + text(("! " if index < len(flags) and flags[index] else "  ")[-gap:], theme.ALARM)
        + text(f"{values[index]:+z.2f} ")
        + signed_bar(values[index], width - name_width - 7 - gap - (digits and digits + 1))
        for index in shown
    ]


def _status(view: View, width: int) -> list[Line]:
    unstable = text(f"{counted(int(view.unstable.sum()), 'cell')} unstable")
    if view.outcome:
        where = text(view.outcome, theme.STRONG)
    elif (nearest := view.nearest) is not None:
        inverse = "inverse of " if view.overlaps[nearest] < 0 else ""
        where = text("nearest ", theme.FAINT) + text(inverse + view.memories.labels[nearest])
    else:
        where = []
    update = text("update ", theme.FAINT) + text(f"{view.position:,}")
    flips = text("flips ", theme.FAINT) + text(f"{view.flips:,}")
    if view.steps is not None:
        flips = text("step ", theme.FAINT) + text(f"{view.steps:,}")
    status = text(view.status, _STATUS[view.status])
    if len(view.status) + len(unstable[0].text) >= width:
        unstable = text(f"{int(view.unstable.sum()):,} unstable")
    roomy = width_of(update + flips) < width
    return [spread(status, unstable, width), where, spread(update, flips if roomy else [], width)]


def _overlaps(view: View, width: int, height: int) -> list[Line]:
    count, names = height - 2, view.memories.labels
    lost = ~view.diagnosis.stable if view.diagnosis else np.zeros(0, bool)
    rows = bar_rows(names, view.overlaps, width - 3, count, view.nearest, lost)
    title = text("overlap", theme.STRONG)
    if count < len(names):
        title += text(f" top {count} of {len(names):,}", theme.FAINT)
    caption = text("!", theme.ALARM) + text(" not stable", theme.FAINT) if lost.any() else None
    return box(
        rows or [text(" no memories" + " yet" * (not view.settings.weights), theme.FAINT)],
        width - 2,
        title,
        caption,
    )
