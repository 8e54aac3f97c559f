"""Whatever is on show, to a file: a figure, or its numbers. Matplotlib loads only when needed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

from hoptui.analysis.landscape import Basin, Landscape
from hoptui.analysis.states import States
from hoptui.base.errors import HoptuiError, counted, printable
from hoptui.export.film import MOST_FRAMES, animation
from hoptui.files import disk, exports, weights_writer
from hoptui.files.csv_writer import write_csv
from hoptui.files.writer import backup_note, write_patterns
from hoptui.model import Array, Network, Patterns, Run
from hoptui.model.settings import as_data
from hoptui.render.states import check_drawn, state_rows
from hoptui.results.blocks import Block
from hoptui.results.of_a_run import describe_run, frame_rows, record
from hoptui.results.of_the_weights import describe_weights
from hoptui.results.table import Row, Table

FIGURES = (".png", ".svg", ".pdf")
USUAL = (*FIGURES, ".csv")
OF_A_RUN = (*USUAL, ".txt", ".gif")
OF_WEIGHTS = (*USUAL, ".txt", ".npy")


class Caption(NamedTuple):
    """The text under a figure. It is in the file's metadata even if it is not shown."""

    text: str
    is_shown: bool = True


def check_no_caption(path: Path | None) -> None:
    """Only a figure has a caption to leave out."""
    if path is None or path.suffix.lower() not in FIGURES:
        raise HoptuiError("No caption applies only to a figure. Write a .png, .svg or .pdf file.")


def check_path(path: Path, suffixes: Sequence[str] = USUAL) -> None:
    if path.suffix.lower() not in suffixes:
        endings = f"{', '.join(suffixes[:-1])} or {suffixes[-1]}"
        raise HoptuiError(f"Cannot tell what to write to {path}. End it in {endings}.")


def export_table(table: Table, path: Path, caption: Caption) -> str:
    return _export(path, caption, partial(figure_of, table.blocks()), lambda: table, table.facts)


def export_blocks(
    blocks: Sequence[Block], rows: Iterable[Row], facts: Row, path: Path, caption: Caption
) -> str:
    return _export(path, caption, partial(figure_of, blocks), lambda: rows, facts)


def export_run(
    run: Run, frames: Sequence[int], path: Path, caption: Caption, facts: Row | None = None
) -> str:
    """Up to the last of the frames. A table records `facts`, or else the run's own settings."""
    suffix = path.suffix.lower()
    last = frames[-1]
    if suffix == ".txt":
        final = Patterns(run.spins_at(last).reshape(1, *run.memories.shape), [str(run.outcome)])
        return _done(path, write_patterns(final, path))
    if suffix == ".gif":
        wrote = _write(path, partial(animation, run, last))
        thinned = _thinning(run, run.frames(run.settings.frame, MOST_FRAMES, last))
        return f"{wrote} {thinned}".strip()

    if facts is None:
        facts = {"settings": as_data(run.settings.in_force())}
    thinned = _thinning(run, frames)
    caption = caption._replace(text=f"{thinned}\n{caption.text}".strip())
    wrote = _export(
        path,
        caption,
        lambda text: figure_of(describe_run(run, frames), text),
        lambda: frame_rows(record(run, frames), run.memories),
        facts,
    )
    return f"{wrote} {thinned}".strip()


def _thinning(run: Run, frames: Sequence[int]) -> str:
    """A sentence if there are fewer frames than the setting asks for, and otherwise nothing."""
    if not run.settings.frame or len(frames) < 2:
        return ""
    asked = run.frame_size(run.settings.frame)
    shown = frames[1] - frames[0]
    if shown <= asked:
        return ""
    return f"To fit, there is a frame every {counted(shown, 'update')}, not every {asked:,}."


def export_weights(network: Network, path: Path, caption: Caption) -> str:
    if path.suffix.lower() in FIGURES:
        return _export_figure(path, caption, partial(figure_of, describe_weights(network)))
    backup = weights_writer.write_weights(network.weights, network.thresholds, path)
    return _done(path, backup)


def export_states(states: States, facts: Row, path: Path, caption: Caption) -> str:
    def figure(text: str) -> Any:
        check_drawn(states)
        from hoptui.export.figures.network import graph_figure

        return graph_figure(states, text)

    return _export(path, caption, figure, lambda: state_rows(states), facts)


def export_map(found: Landscape, overlaps: Array, facts: Row, path: Path, caption: Caption) -> str:
    def figure(text: str) -> Any:
        from hoptui.export.figures.network import map_figure

        return map_figure(found, overlaps, text)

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

    return _export(path, caption, figure, rows, facts)


def figure_of(blocks: Sequence[Block], caption: str) -> Any:
    from hoptui.export.figures import blocks as drawn

    return drawn.figure_of(blocks, caption)


def _export(
    path: Path,
    caption: Caption,
    figure: Callable[[str], Any],
    rows: Callable[[], Iterable[Row]],
    facts: Row,
) -> str:
    check_path(path)
    if path.suffix.lower() != ".csv":
        return _export_figure(path, caption, figure)

    def encode() -> bytes:
        text = StringIO()
        write_csv(text, rows(), facts)
        return text.getvalue().encode()

    return _write(path, encode)


def _export_figure(path: Path, caption: Caption, figure: Callable[[str], Any]) -> str:
    def encode() -> bytes:
        drawn = figure(caption.text)
        from hoptui.export.figures.paper import to_bytes

        return to_bytes(drawn, path.suffix.lower()[1:], caption.is_shown)

    return _write(path, encode)


def _write(path: Path, encode: Callable[[], bytes]) -> str:
    """An earlier figure or table of hoptui's needs no backup: its command makes it again."""
    backup = disk.save(path, encode, can_go=exports.is_listed)
    exports.add(path)
    return _done(path, backup)


def _done(path: Path, backup: Path | None) -> str:
    return f"Wrote {printable(str(path))}.{backup_note(backup)}"
