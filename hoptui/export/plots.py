"""The figures behind `plot()`, for the library."""

from typing import Any

from hoptui.export.writers import figure_of
from hoptui.model import Run, captions
from hoptui.render.blocks import byline
from hoptui.results.of_a_run import describe_run
from hoptui.results.table import Table
from hoptui.workspace.frames import for_figure


def plot_run(run: Run, no_caption: bool) -> Any:
    caption = ", ".join(captions(run.settings.in_force()))
    figure = figure_of(describe_run(run, for_figure(run, run.updates)), caption)
    figure.caption_text.set_visible(not no_caption)
    return figure


def plot_table(table: Table, no_caption: bool) -> Any:
    figure = figure_of(table.blocks(), byline("", table).removeprefix("; "))
    figure.caption_text.set_visible(not no_caption)
    return figure
