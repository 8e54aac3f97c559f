"""`hoptui examples`, `capacity`, `basins`, `census` and `thermal`."""

from hoptui import experiments
from hoptui.cli import inputs, output
from hoptui.cli.options import Options
from hoptui.experiments.table import Row
from hoptui.model.errors import HoptuiError, check_whole
from hoptui.model.seeds import short_seed
from hoptui.render import theme
from hoptui.render.lines import wrap
from hoptui.render.reports import REPORTS
from hoptui.render.reports.common import Room, byline

PASSED_ON = "p rule keep-diagonal order tie noise temperature sweeps trials"


def experiment(name: str, options: Options) -> None:
    seed = options.get("seed", 1 if name == "examples" else short_seed())
    with output.progress_bar():
        title, memories = _memories(name, options, seed)
        arguments = memories | inputs.picked(options, *PASSED_ON.split())
        table = getattr(experiments, name)(seed=seed, **arguments)
    if output.for_scripts(options):
        output.print_data(options, table.facts | {"rows": table}, map(_flat, table))
    else:
        width = output.width()
        heading = wrap(byline(title, table), width, theme.FAINT)
        output.print_lines([*heading, [], *REPORTS[name](table, Room(width)).lines])


def _memories(name: str, options: Options, seed: int) -> tuple[str, Options]:
    """What the memories are, and the arguments that give them. Two experiments draw their own."""
    has_set = options["sources"] or ("random" not in options and {"only", "ink"} & options.keys())
    if has_set or not (name == "capacity" or (name == "thermal" and "random" in options)):
        shelf, said = inputs.shelf(options, seed)
        return f"{shelf.title}: {said}", {"memories": shelf.memories}
    if "only" in options:
        raise HoptuiError(f"{name} draws new memories for each trial, so --only cannot pick any.")
    if "ink" in options:
        raise HoptuiError("--ink is for reading a file, and --random reads none.")
    if "random" in options and "p" in options:
        raise HoptuiError("--random P means --p 1-P here. Give one of them.")
    drawing = inputs.picked(options, "density", "random", shape="size")
    if name == "capacity" and "random" in drawing:
        check_whole("--random", drawing["random"], 1)
        drawing["p"] = range(1, drawing.pop("random") + 1)
    return "random memories", drawing


def _flat(row: Row) -> Row:
    """A row with no tables in it, for CSV."""
    outcome: Row = row.get("outcome", {})
    return {key: value for key, value in row.items() if key not in ("outcome", "frames")} | outcome
