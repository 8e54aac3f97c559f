"""The command of any experiment."""

from hoptui.cli import inputs, output
from hoptui.cli.options import Options
from hoptui.experiments import EXPERIMENTS
from hoptui.experiments.experiment import DRAWING, Experiment
from hoptui.experiments.table import Row
from hoptui.model import SETTINGS, HoptuiError
from hoptui.model.seeds import short_seed
from hoptui.render import theme
from hoptui.render.lines import wrap
from hoptui.render.report import byline, lay_out


def run_experiment(name: str, options: Options) -> None:
    experiment = EXPERIMENTS[name]
    options.setdefault("seed", experiment.seed or short_seed())
    own = inputs.picked(options, experiment.options)
    settings = experiment.settings(inputs.picked(options, SETTINGS.keys() - own.keys()), own)
    with output.progress_bar():
        if _draws(experiment, options):
            title, table = "random memories", experiment.run(None, settings, own)
        else:
            stored, said = inputs.memory_set(options, settings)
            own = inputs.picked(own, own.keys() - DRAWING)
            title, table = said, experiment.run(stored.memories, settings, own)
    if output.for_scripts(options):
        output.print_data(name, options, table.facts | {"rows": table}, map(_flat, table))
    else:
        width = output.width()
        heading = wrap(byline(title, table), width, theme.FAINT)
        output.print_lines([*heading, [], *lay_out(experiment.report(table), width).lines])


def _draws(experiment: Experiment, options: Options) -> bool:
    """Whether it is to draw new memories for each trial."""
    if options["sources"] or "unlike" in options:
        return False
    if "random" not in options:
        return experiment.always_draws and not {"only", "ink"} & options.keys()
    if draws := "random" in experiment.options:
        inputs.refuse_ink(options)
        if "only" in options:
            raise HoptuiError("Each trial draws new memories, so --only cannot pick any.")
    return draws


def _flat(row: Row) -> Row:
    """A row with no tables in it, for CSV."""
    outcome: Row = row.get("outcome", {})
    return {key: value for key, value in row.items() if key not in ("outcome", "frames")} | outcome
