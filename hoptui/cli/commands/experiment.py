"""The command of any experiment."""

from collections.abc import Callable
from pathlib import Path

from hoptui.base.errors import HoptuiError, counted
from hoptui.base.progress import Progress, watching
from hoptui.cli import inputs, output
from hoptui.experiments import EXPERIMENTS
from hoptui.experiments.experiment import DRAWING, Experiment
from hoptui.export.writers import export_table
from hoptui.model import SETTINGS, Patterns, Settings
from hoptui.model.seeds import short_seed
from hoptui.options import Options
from hoptui.render import theme
from hoptui.render.blocks import byline, lay_out
from hoptui.render.lines import wrap
from hoptui.results.table import Table
from hoptui.workspace import recipe


def run_experiment(name: str, options: Options) -> None:
    experiment = EXPERIMENTS[name]
    options.setdefault("seed", experiment.seed or short_seed())
    own = recipe.picked(options, experiment.options)
    settings = experiment.settings(recipe.picked(options, SETTINGS.keys() - own.keys()), own)
    out = output.check_out(options)
    latest: list[Callable[[], Table]] = []

    def remember(progress: Progress) -> None:
        if progress.so_far:
            latest[:] = [progress.so_far]

    try:
        with output.progress_bar(), watching(remember):
            title, memories = "random memories", None
            if not _draws(experiment, options):
                memories, title, own = _given(options, settings, own)
            table = experiment.run(memories, settings, own)
    except KeyboardInterrupt:  # keep the rows so far
        if latest and (table := latest[0]()):
            table.facts["cancelled"] = True
            _show(name, options, f"Cancelled part way. {title}", table, out)
        raise
    _show(name, options, title, table, out)


def _given(options: Options, settings: Settings, own: Options) -> tuple[Patterns, str, Options]:
    """The memories that every trial stores, their title, and the options that are left."""
    adds_in_each_trial = "random" in own and "unlike" not in options
    if not adds_in_each_trial:
        stored, title = inputs.memory_set(options, settings)
        return stored.memories, title, recipe.picked(own, own.keys() - DRAWING)
    for_reading = recipe.picked(options, options.keys() - {"random", "density"})
    stored, title = inputs.memory_set(for_reading, settings)
    title += f", and {counted(own['random'], 'new random memory')} in each trial"
    return stored.memories, title, recipe.picked(own, own.keys() - {"shape"})


def _show(name: str, options: Options, title: str, table: Table, out: Path | None) -> None:
    about, wrote = byline(title, table), ""
    if out:
        wrote = export_table(table, out, output.caption(name, options, about))
    if output.for_scripts(options):
        output.print_data(name, options, table.facts | {"read": title, "rows": table}, table, wrote)
    else:
        width = output.width()
        lines = [*wrap(about, width, theme.FAINT), [], *lay_out(table.blocks(), width).lines]
        output.print_lines(lines + wrap(wrote, width))


def _draws(experiment: Experiment, options: Options) -> bool:
    """Whether it is to draw new memories for each trial."""
    if options["sources"] or "unlike" in options:
        return False
    if "random" not in options:
        needs_memories = "weights" in options and experiment.is_general
        return experiment.always_draws and not (
            needs_memories or {"only", "ink", "layout"} & options.keys()
        )
    if draws := "random" in experiment.options:
        recipe.refuse_ink(options)
        if "only" in options:
            raise HoptuiError("Each trial draws new memories, so --only cannot pick any.")
    return draws
