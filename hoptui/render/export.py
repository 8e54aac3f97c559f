"""Whatever is on show, to a file: a figure, or its numbers. Matplotlib loads only when needed."""

from collections.abc import Callable, Iterable, Sequence
from io import StringIO
from pathlib import Path
from typing import Any

from hoptui.experiments.histogram import weights_report
from hoptui.experiments.record import frame_rows, record, run_report
from hoptui.experiments.report import Block
from hoptui.experiments.table import Row, Table
from hoptui.files import disk, weights_writer
from hoptui.files.tables import write_csv
from hoptui.files.writer import backup_note, write_patterns
from hoptui.model import Array, HoptuiError, Network, Patterns, Run, captions, printable
from hoptui.model.landscape import Basin, Landscape
from hoptui.model.settings import as_data
from hoptui.model.states import States
from hoptui.render.film import animation
from hoptui.render.report import byline
from hoptui.render.states import check_drawn, state_rows
from hoptui.workspace.frames import for_figure

FIGURES = (".png", ".svg", ".pdf")
USUAL = (*FIGURES, ".csv")
OF_A_RUN = (*USUAL, ".txt", ".gif")
OF_WEIGHTS = (*USUAL, ".txt", ".npy")


def check_path(path: Path, suffixes: Sequence[str] = USUAL) -> None:
    if path.suffix.lower() not in suffixes:
        endings = f"{', '.join(suffixes[:-1])} or {suffixes[-1]}"
        raise HoptuiError(f"Cannot tell what to write to {path}. End it in {endings}.")


def export_table(table: Table, path: Path, caption: str) -> str:
    return _export(path, lambda: figure_of(table.report(), caption), lambda: table, table.facts)


def export_blocks(blocks: Sequence[Block], rows: Iterable[Row], path: Path, caption: str) -> str:
    return _export(path, lambda: figure_of(blocks, caption), lambda: rows, {"settings": {}})


def export_run(run: Run, frames: Sequence[int], path: Path, caption: str) -> str:
    """Up to the last of the frames."""
    suffix, last = path.suffix.lower(), frames[-1]
    if suffix == ".txt":
        final = Patterns(run.spins_at(last).reshape(1, *run.memories.shape), [str(run.outcome)])
        return _done(path) + backup_note(write_patterns(final, path))
    if suffix == ".gif":
        disk.write(path, animation(run, last))
        return _done(path)
    return _export(
        path,
        lambda: figure_of(run_report(run, frames), caption),
        lambda: frame_rows(record(run, frames), run.memories),
        {"settings": as_data(run.settings.in_force())},
    )


def plot_run(run: Run) -> Any:
    caption = ", ".join(captions(run.settings.in_force()))
    return figure_of(run_report(run, for_figure(run, run.updates)), caption)


def plot_table(table: Table) -> Any:
    return figure_of(table.report(), byline("", table).removeprefix("; "))


def export_weights(network: Network, path: Path, caption: str) -> str:
    if path.suffix.lower() in FIGURES:
        return export_blocks(weights_report(network), [], path, caption)
    return _done(path) + backup_note(
        weights_writer.write_weights(network.weights, network.thresholds, path)
    )


def export_states(states: States, facts: Row, path: Path, caption: str) -> str:
    def figure() -> Any:
        check_drawn(states)
        from hoptui.render.figures.network import graph_figure

        return graph_figure(states, caption)

    return _export(path, figure, lambda: state_rows(states), facts)


def export_map(found: Landscape, overlaps: Array, path: Path, caption: str) -> str:
    def figure() -> Any:
        from hoptui.render.figures.network import map_figure

        return map_figure(found, overlaps, caption)

    def rows() -> Iterable[Row]:
        last = len(found.basins) - 1
        for y, line in enumerate(found.basins.tolist()):
            for x, basin in enumerate(line):
                energy = None if found.energies is None else float(found.energies[y, x])
                yield {
                    "x": x / last,
                    "y": y / last,
                    "end": Basin(basin).name.lower(),
                    "energy": energy,
                }

    return _export(path, figure, rows, {"settings": {}})


def figure_of(blocks: Sequence[Block], caption: str) -> Any:
    from hoptui.render.figures import blocks as drawn

    return drawn.figure_of(blocks, caption)


def _export(
    path: Path, figure: Callable[[], Any], rows: Callable[[], Iterable[Row]], facts: Row
) -> str:
    check_path(path)
    if path.suffix.lower() == ".csv":
        write_csv(text := StringIO(), rows(), facts)
        data = text.getvalue().encode()
    else:
        drawn = figure()
        from hoptui.render.figures.paper import to_bytes

        data = to_bytes(drawn, path.suffix.lower()[1:])
    disk.write(path, data)
    return _done(path)


def _done(path: Path) -> str:
    return f"Wrote {printable(str(path))}."
