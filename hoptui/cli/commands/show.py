"""`hoptui show`: what was read, and which memories are stable."""

from hoptui.analysis.diagnosis import diagnose
from hoptui.base.errors import HoptuiError
from hoptui.cli import inputs, output
from hoptui.model import Network, captions, picture
from hoptui.model.settings import as_data
from hoptui.options import Options
from hoptui.render import theme
from hoptui.render.lines import wrap
from hoptui.render.runs import gallery
from hoptui.workspace import recipe

DIAGNOSIS_SECONDS = 5


def show(options: Options) -> None:
    settings = recipe.settings(options)
    in_force = settings.network | {"tie": settings.tie}
    with output.progress_bar():
        stored, said = inputs.memory_set(options, settings)
        if not stored.memories:
            raise HoptuiError(
                "There are no memories to show. Name a SOURCE, or use hoptui weights."
            )
        network = Network.of(stored.memories, settings)
    if output.for_scripts(options):
        seed = {"seed": settings.seed} if "random" in options or settings.is_seeded else {}
        _as_data(options, network, {"read": said, "settings": as_data(in_force), **seed})
    else:
        _as_pictures(network, f"{said}; {', '.join(captions(in_force))}")


def _as_data(options: Options, network: Network, facts: dict[str, object]) -> None:
    memories, (rows, cols) = network.memories, network.shape
    with output.progress_bar():
        wrong = network.unstable_cells(memories.cells, network.settings.tie)
    patterns = [
        {"name": name, "picture": picture(cells, network.shape), "stable": not count}
        for name, cells, count in zip(memories.names, memories.cells, wrong, strict=True)
    ]
    document = {"rows": rows, "cols": cols, "rule": network.rule, **facts, "patterns": patterns}
    output.print_data("show", options, document, patterns, network.couplings.remark)


def _as_pictures(network: Network, title: str) -> None:
    with output.progress_bar():
        found = diagnose(network, network.settings.tie, DIAGNOSIS_SECONDS)
    all_well = f"{found.holder} holds {found.count:,} of {found.count:,}."
    if not found.count:
        all_well = "Under this rule, each memory leads to the next."
    width = output.width()
    output.print_lines(
        wrap(title, width, theme.STRONG)
        + gallery(network.memories, found.stable, width)
        + wrap(found.sentences("Use --rule {}".format) or all_well, width)
    )
