"""The figures behind `plot()`, for the library."""

from typing import Any

from hoptui.export.writers import figure_of
from hoptui.model import Run, captions
from hoptui.render.blocks import byline
from hoptui.results.of_a_run import describe_run
from hoptui.results.table import Table
from hoptui.workspace.frames import for_figure


def plot_run(run: Run, no_caption: bool) -> Any:
    """Return a Matplotlib figure of the run so far. Its caption lists the settings.

    With `no_caption`, the caption is hidden.
    """
    caption = ", ".join(captions(run.settings.in_force()))
    frames = for_figure(run, run.updates)
    figure = figure_of(describe_run(run, frames), caption)
    figure.caption_text.set_visible(not no_caption)
    return figure


def plot_table(table: Table, no_caption: bool) -> Any:
    """Return a Matplotlib figure of an experiment's result.

    Its caption says how the result was made. With `no_caption`, the caption is hidden.
    """
    caption = byline("", table).removeprefix("; ")  # The library has no title for the memories.
    figure = figure_of(table.blocks(), caption)
    figure.caption_text.set_visible(not no_caption)
    return figure
