"""Results to standard output, and progress to standard error."""

import json
import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from hoptui.base.errors import HoptuiError
from hoptui.base.progress import Progress, watching
from hoptui.cli.inputs import files_read
from hoptui.cli.parser import command_line
from hoptui.export.writers import USUAL, Caption, check_no_caption, check_path
from hoptui.files.csv_writer import write_csv
from hoptui.files.writer import refuse_loaded
from hoptui.model import Settings
from hoptui.model.settings import as_data
from hoptui.options import Options
from hoptui.render.charts import bar
from hoptui.render.lines import Line
from hoptui.results.table import Row

QUIET_SECONDS = 0.5  # a shorter job shows no progress


def width() -> int:
    return min(max(shutil.get_terminal_size().columns, 40), 200)


def print_lines(lines: Iterable[Line]) -> None:
    if not sys.stdout.isatty():
        sys.stdout.writelines("".join(part.text for part in line).rstrip() + "\n" for line in lines)
        return
    from rich.console import Console
    from rich.segment import SegmentLines

    Console().print(SegmentLines(lines, new_lines=True), crop=False)


def for_scripts(options: Options) -> bool:
    return "json" in options or "csv" in options


def facts(settings: Settings, *deciding: str) -> Row:
    """The settings in force, and the seed."""
    return {"seed": settings.seed, "settings": as_data(settings.in_force(*deciding))}


def print_data(
    command: str, options: Options, document: Row, rows: Iterable[Row], remark: str = ""
) -> None:
    """The document as JSON, or the rows as CSV, each with the seed and the settings."""
    if remark:
        print(f"hoptui: {remark}", file=sys.stderr)
    if "json" in options:
        print(json.dumps(document | {"command": command_line(command, options)}))
        return
    write_csv(sys.stdout, rows, document)


def check_out(options: Options, suffixes: Sequence[str] = USUAL) -> Path | None:
    """Where --out will write. What can be known to fail is refused before any work."""
    path = Path(options["out"]) if "out" in options else None
    if "no_caption" in options:
        check_no_caption(path)
    if path is None:
        return None
    check_path(path, suffixes)
    refuse_loaded(path, [files_read(options)])
    if not os.path.isdir(path.parent):
        raise HoptuiError(f"Cannot write {path}: there is no folder {path.parent}.")
    return path


def caption(command: str, options: Options, about: str = "") -> Caption:
    """What a figure shows, and then the line that makes it again."""
    of_the_figure = {name: value for name, value in options.items() if name not in ("json", "csv")}
    text = f"{about}\n{command_line(command, of_the_figure)}".strip()
    return Caption(text, is_shown="no_caption" not in options)


@contextmanager
def progress_bar() -> Iterator[None]:
    """A terminal gets a bar that is wiped at the end. A log gets a line every few seconds."""
    live = sys.stderr.isatty()
    due = time.monotonic() + (QUIET_SECONDS if live else 5)
    best: Progress | None = None
    began = time.monotonic()
    drawn = 0

    def watch(progress: Progress) -> None:
        nonlocal due, drawn, best
        if not best or progress.outranks(best):
            best = progress
        if (now := time.monotonic()) < due:
            return
        task, share, *_ = best
        due = now + (0.1 if live else 5)
        left = best.timed(now - began).time_left if best.so_far else ""
        words = f"{task}…" if share is None else f"{task} {bar(share, 30)}▏{share:.0%}{left}"
        drawn = max(drawn, len(words))  # wiped with spaces, which any console understands
        print(f"\r{words:{drawn}}" if live else f"{words}\n", end="", file=sys.stderr, flush=True)

    try:
        with watching(watch):
            yield
    finally:
        if drawn and live:
            print(f"\r{'':{drawn}}\r", end="", file=sys.stderr, flush=True)
