"""`hoptui examples`, `capacity`, `basins`, `census` and `thermal`."""

from hoptui import experiments
from hoptui.cli import inputs, output
from hoptui.cli.options import Options
from hoptui.experiments.table import Row
from hoptui.model.errors import check_whole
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
        heading = wrap(byline(title, options.get("rule", "hebb"), table), width, theme.FAINT)
        output.print_lines([*heading, [], *REPORTS[name](table, Room(width)).lines])


def _memories(name: str, options: Options, seed: int) -> tuple[str, Options]:
    """What the memories are, and the arguments that give them. Two experiments draw their own."""
    drawing = inputs.picked(options, "density", shape="size")
    if "random" in options:
        check_whole("--random", options["random"], 1)
    if (
        name == "capacity"
        and not options["sources"]
        and ("random" in options or "only" not in options)
    ):
        counts = {"p": range(1, options["random"] + 1)} if "random" in options else {}
        return "random memories", drawing | counts
    if name == "thermal" and "random" in options:
        return "random memories", drawing | {"random": options["random"]}
    shelf, said = inputs.shelf(options, seed)
    return f"{shelf.title}: {said}", {"memories": shelf.memories}


def _flat(row: Row) -> Row:
    """A row with no tables in it, for CSV."""
    outcome: Row = row.get("outcome", {})
    return {key: value for key, value in row.items() if key not in ("outcome", "frames")} | outcome
