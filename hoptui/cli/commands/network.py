"""`hoptui weights` and `hoptui states`: the network itself."""

import sys

from hoptui.analysis.formulas import formulas, short
from hoptui.analysis.states import States, check_size
from hoptui.cli import inputs, output
from hoptui.export import writers
from hoptui.files import weights_writer
from hoptui.model import NETWORK, UPDATE, Network, Settings, captions
from hoptui.options import Options
from hoptui.render import states as drawn
from hoptui.render import theme
from hoptui.render.blocks import lay_out
from hoptui.render.lines import Line, wrap
from hoptui.render.weights import heat_map
from hoptui.results.blocks import TextTable
from hoptui.results.of_the_weights import histogram
from hoptui.workspace import recipe

MOST_PRINTED = 36  # cells, whose weights are printed as numbers
MOST_LISTED = 256  # states or attractors


def weights(options: Options) -> None:
    settings, width = recipe.settings(options), output.width()
    out = output.check_out(options, writers.OF_WEIGHTS)
    with output.progress_bar():
        stored, said = inputs.memory_set(options, settings)
        network = Network.of(stored.memories, settings)
        if out:
            print(
                writers.export_weights(network, out, output.caption("weights", options)),
                file=sys.stderr,
            )
        if "csv" in options:  # the bare matrix, which --weights reads
            sys.stdout.write(weights_writer.to_text(network.weights, network.thresholds, ","))
        elif "json" in options:
            document = {
                "read": said,
                "weights": network.weights.tolist(),
                "thresholds": network.thresholds.tolist(),
                "symmetric": network.symmetric,
            }
            output.print_data("weights", options, document | output.facts(settings, NETWORK), [])
        else:
            output.print_lines(_heading(said, network, settings) + _weights(network, width))


def states(options: Options) -> None:
    settings, width = recipe.settings(options), output.width()
    out = output.check_out(options)
    with output.progress_bar():
        stored, said = inputs.memory_set(options, settings)
        check_size(stored.memories.size)
        network = Network.of(stored.memories, settings)
        table = States(network, settings)
        found, texts = table.attractors, table.texts
    if out:
        facts, caption = output.facts(settings, NETWORK, UPDATE), output.caption("states", options)
        print(writers.export_states(table, facts, out, caption), file=sys.stderr)
    if output.for_scripts(options):
        rows = drawn.state_rows(table)
        attractors = [
            each._asdict() | {"states": [texts[n] for n in each.states]} for each in found
        ]
        document = {"read": said, "rows": rows, "attractors": attractors}
        document |= output.facts(settings, NETWORK, UPDATE)
        output.print_data("states", options, document, rows)
        return
    lines = _heading(said, network, settings) + wrap(drawn.summary(table), width, theme.STRONG)
    lines += wrap(f"A move from one state to the next is {table.move}.", width)
    lines += drawn.listing(table, range(min(len(found), MOST_LISTED)), width)
    if len(texts) <= MOST_LISTED:
        lines += [[], *drawn.listing(table, range(len(found), drawn.row_count(table)), width)]
    else:
        lines += wrap("--csv lists every state, and --json every attractor too.", width)
    if network.size <= drawn.MOST_DRAWN:
        lines += [[], *drawn.graph(table, min(width, 100), 28)]
    output.print_lines(lines)


def _heading(said: str, network: Network, settings: Settings) -> list[Line]:
    in_force = captions(settings.network | {"tie": settings.tie})
    lines = wrap(f"{said}; {', '.join(in_force)}", output.width(), theme.STRONG)
    return [*lines, *wrap(";  ".join(formulas(network)), output.width(), theme.FAINT), []]


def _weights(network: Network, width: int) -> list[Line]:
    spread = lay_out([histogram(network)], width).lines
    if network.size > MOST_PRINTED:
        hint = wrap("--csv prints the numbers, and --out writes them.", width)
        return [*heat_map(network, None, width, 26, sys.stdout.isatty()), [], *spread, *hint]
    cells = [str(cell + 1) for cell in range(network.size)]
    rows = zip(cells, network.weights, network.thresholds, strict=True)
    body = [[cell, *map(short, [*row, threshold])] for cell, row, threshold in rows]
    table = TextTable("Row i holds the weights into cell i", ["", *cells, "θ"], body)
    return [*lay_out([table], width).lines, [], *spread]
