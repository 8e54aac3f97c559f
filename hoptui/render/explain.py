"""The panel that explains one cell."""

import numpy as np

from hoptui.model.explanation import Explanation
from hoptui.render import theme
from hoptui.render.lines import Line, panel, spread, text, wrap
from hoptui.render.side import bar_rows
from hoptui.workspace.view import View


def explain_panel(view: View, why: Explanation, width: int, height: int) -> list[Line]:
    inner, settings, names = width - 4, view.settings, view.memories.labels

    flips = view.unstable[view.focus.cursor]

    def figure(label: str, value: float) -> Line:
        return spread(text(label), text(f" {value:+z.2f}"), inner)

    if heat := settings.temperature:
        chance = (1 - np.tanh(why.value * why.field / heat)) / 2
        verdict = f"{why.value:+d} flips: {chance:.0%} chance"
    else:
        verdict = (
            f"{why.value:+d} will flip to {-why.value:+d}" if flips else f"{why.value:+d} will stay"
        )
        verdict = verdict if why.field else f"tie: {verdict.replace('will flip', 'flips')}"
    source = "" if why.nearest is None else f" {names[why.nearest]}"
    lines = [
        text(verdict, theme.ALARM if flips else theme.GOOD),
        figure("energy on a flip", why.energy_change),
        [],
        figure(f"  signal{source}", why.signal),
        figure("+ crosstalk", why.crosstalk),
        *([figure(f"+ {settings.rule}", why.correction)] if settings.rule != "hebb" else []),
        spread(text("= field", theme.STRONG), text(f"{why.field:+z.2f}", theme.STRONG), inner),
        [],
    ]
    count = max(0, height - 3 - len(lines))
    heading = "pull of each memory" if count >= len(names) else f"the {count} strongest pulls"
    lines += [text(heading, theme.FAINT)]
    lines += bar_rows(names, why.pulls, inner, count, why.nearest, np.zeros(0))
    lesson = "The nearest memory's pull is the signal, and the others' is crosstalk."
    if settings.rule != "hebb":
        lesson += f" Those are Hebb's terms: {settings.rule} adds the rest."
    if len(lines) + 1 + len(footnote := wrap(lesson, inner, theme.FAINT)) <= height - 2:
        lines += [[], *footnote]
    row, column = divmod(view.focus.cursor, view.network.shape[1])
    return panel(text(f"row {row + 1}, column {column + 1}", theme.STRONG), lines, width, height)
