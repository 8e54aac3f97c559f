"""`hoptui show`: what was read, and which memories are stable."""

from hoptui.cli import inputs, output
from hoptui.cli.options import Options
from hoptui.model.diagnosis import diagnose
from hoptui.model.network import Network
from hoptui.model.patterns import picture
from hoptui.render import theme
from hoptui.render.lines import wrap
from hoptui.render.reports.common import settings_text
from hoptui.render.runs import gallery

DIAGNOSIS_SECONDS = 5


def show(options: Options) -> None:
    settings = inputs.settings(options)
    with output.progress_bar():
        shelf, said = inputs.shelf(options, settings.seed)
        network = Network(shelf.memories, settings.rule, settings.keep_diagonal)
    seed = {"seed": settings.seed} if "random" in options else {}
    in_force = {
        "rule": network.rule,
        "keep_diagonal": network.keep_diagonal,
        "tie": settings.dynamics.tie,
    }
    if output.for_scripts(options):
        _as_data(
            options, network, settings.dynamics.tie, {"read": said, "settings": in_force, **seed}
        )
    else:
        title = f"{shelf.title}: {said}; {settings_text(in_force)}" + (
            f", seed {settings.seed}" if seed else ""
        )
        _as_pictures(network, settings.dynamics.tie, title)


def _as_data(options: Options, network: Network, tie: str, facts: dict[str, object]) -> None:
    memories = network.memories
    with output.progress_bar():
        wrong = network.unstable_cells(memories.cells, tie)
    patterns = [
        {"name": name, "picture": picture(cells, memories.shape), "stable": not count}
        for name, cells, count in zip(memories.names, memories.cells, wrong, strict=True)
    ]
    rows, cols = memories.shape
    document = {"rows": rows, "cols": cols, "rule": network.rule, **facts, "patterns": patterns}
    output.print_data(options, document, patterns, network.couplings.remark)


def _as_pictures(network: Network, tie: str, title: str) -> None:
    with output.progress_bar():
        found = diagnose(network, tie, DIAGNOSIS_SECONDS)
    all_well = f"{network.rule.capitalize()} holds {len(found.stable):,} of {len(found.stable):,}."
    width = output.width()
    output.print_lines(
        wrap(title, width, theme.STRONG)
        + gallery(network.memories, found.stable, width)
        + wrap(found.sentences("Use --rule {}".format) or all_well, width)
    )
