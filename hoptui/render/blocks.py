"""The blocks of a result, laid out as lines."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import Any, NamedTuple

from rich.cells import cell_len

from hoptui.base.errors import counted
from hoptui.model import captions
from hoptui.model.patterns import from_picture
from hoptui.model.start import noise_text
from hoptui.render import theme
from hoptui.render.charts import bar, chart
from hoptui.render.grid import best_zoom, card
from hoptui.render.heat_chart import heat_chart
from hoptui.render.lines import Line, beside, fit, flow, linked, table, text, width_of, wrap
from hoptui.render.runs import filmstrip
from hoptui.results.blocks import Block, Chart, Entry, Headline, Heat, TextTable
from hoptui.results.error_bars import MEANINGS
from hoptui.results.table import Table

NAME_WIDTH = 12
WORDS_WIDTH = 25


class LaidOut(NamedTuple):
    lines: list[Line]
    chosen: range | None  # the lines that must be in view


def byline(memories: str, rows: Table) -> str:
    """What an experiment was run on."""
    settings = captions(rows.settings)
    if memories == "random memories" and (size := rows.facts.get("size")):
        memories += f" of {counted(size, 'cell')}"
    if noise := rows.facts.get("noise"):
        settings.append(noise_text(noise))
    if burn_in := rows.facts.get("burn_in"):
        settings.append(f"burn-in {burn_in}")
    parts = [memories]
    if rows.facts["trials"] is not None:
        parts.append(counted(rows.facts["trials"], "trial"))
    parts.append(f"seed {rows.facts['seed']}")
    if settings:
        parts.append(", ".join(settings))
    if rows.has_spread:
        parts.append(MEANINGS[rows.errors])
    return "; ".join(parts)


def lay_out(
    blocks: Sequence[Block], width: int, chart_height: int = 15, chosen: int | None = None
) -> LaidOut:
    """Blocks of one kind that follow each other stand side by side, where they fit."""
    lines: list[Line] = []
    span = None
    for kind, run in groupby(blocks, type):
        group: list[Any] = list(run)
        if kind is Chart:
            wide = width // 2 - 2 if width >= 120 and len(group) > 1 else min(width, 120)
            lines += flow([chart(each, wide, chart_height) for each in group], width, 3, 1)
        elif kind is Heat:
            lines += flow(
                [heat_chart(each, min(width, 100), chart_height + 3) for each in group], width, 3, 1
            )
        elif kind is Headline:
            lines += wrap(group[0].question, width, theme.KEY) + wrap(
                group[0].answer, min(width, 100)
            )
            continue
        elif kind is TextTable and group[0].loadable and chosen is not None:
            span = _add_rows(lines, group[0], chosen)
        elif kind is TextTable:
            lines += flow([_figures(each, width) for each in group], width, 4, 1)
        elif kind is Entry:
            span = _add_entries(lines, group, width, chosen)
        else:
            lines += wrap("\n".join(group), min(width, 100))
        lines.append([])
    return LaidOut(lines[:-1], span)


def _figures(figures: TextTable, width: int) -> list[Line]:
    """A table that is too wide is cut into several, of even width."""
    title, heads, rows, bars, *_ = figures
    widths = [max(map(cell_len, column)) + 1 for column in zip(heads, *rows, strict=True)]
    room, count = width - min(widths[0], NAME_WIDTH), len(heads) - 1
    tables = 1 if sum(widths[1:]) <= room else ceil(count / max(1, room // max(widths[1:])))
    across = ceil(count / tables)
    lines = [text(title, theme.KEY)] if title else []
    for start in range(1, len(heads), across):
        part = slice(start, start + across)
        gap = 2 if sum(widths[part]) + across <= room else 1
        body = [[row[0], *row[part]] for row in rows]
        lines += [*table([heads[0], *heads[part]], body, NAME_WIDTH, gap), []]
    if bars:
        drawn = [text(bar(share / max(bars), min(60, width - 30)), theme.ACCENT) for share in bars]
        return lines[:1] + beside([lines[1:-1], [[], *drawn]], 2)
    return lines[:-1]


def _add_rows(lines: list[Line], figures: TextTable, chosen: int) -> range:
    """The first row is chosen with the chart still in view."""
    head, *rows = table(figures.heads, figures.rows, NAME_WIDTH)
    lines.append(head)
    for index, row in enumerate(rows):
        row = text("".join(part.text for part in row), theme.CHOSEN) if index == chosen else row
        lines.append(linked(row, "load", index))
    place = len(lines) - len(rows) + chosen
    return range(place, place + 1) if chosen else range(1)


def _add_entries(
    lines: list[Line], entries: list[Entry], width: int, chosen: int | None
) -> range | None:
    drawn = [_entry(entry, index == chosen, width) for index, entry in enumerate(entries)]
    if chosen is not None:
        drawn = [[linked(line, "load", n) for line in lines] for n, lines in enumerate(drawn)]
    widest = width if entries[0].frames else max(width_of(entry[0]) for entry in drawn)
    across, span = max(1, width // widest), None
    for start in range(0, len(drawn), across):
        top = len(lines) if start else 0
        lines += beside([[fit(line, widest) for line in each] for each in drawn[start:][:across]])
        if chosen is not None and start <= chosen:
            span = range(top, len(lines))
    return span


def _entry(entry: Entry, lit: bool, width: int) -> list[Line]:
    style = theme.CHOSEN if lit else theme.STRONG
    if entry.frames:
        title = wrap(f"▸ {entry.title}" if lit else entry.title, width, style)
        strip = filmstrip(entry.frames, width, 2 if width > 110 else 1)
        return [*title, *strip, *wrap(" ".join(entry.words), width), []]
    grids = [from_picture(picture) for picture in entry.pictures]
    room = (width - WORDS_WIDTH - 1) // len(grids) - 2
    zoom = best_zoom(grids[0].shape, room, 8, 2 if grids[0].size <= 36 else 1)
    pictures = beside([card(grid, zoom, [], lit=lit) for grid in grids])
    words = [*wrap(entry.title, WORDS_WIDTH - 1, style)[:3], *map(text, entry.words)]
    if len(pictures) > 4:
        words.insert(0, [])
    return beside([pictures, [fit(line, WORDS_WIDTH) for line in words]], 1)
