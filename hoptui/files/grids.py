"""Drawings and number grids, our own format among them: lines to blocks to patterns."""

import re
from collections import Counter
from itertools import groupby

import numpy as np

from hoptui.files.damage import check_damage, marked
from hoptui.files.hints import MOST_SYMBOLS, TOO_MANY_CELLS, TOO_MANY_MEMORIES, Block, Found, Hints
from hoptui.files.labels import (
    DECLARED,
    Label,
    check_headers,
    is_separator,
    names_and_headers,
)
from hoptui.files.shapes import arrange
from hoptui.files.spelling import (
    NO_PATTERN,
    SPACING,
    Spelling,
    find_spelling,
    space_packed_signs,
    with_decimal_points,
)
from hoptui.model import HoptuiError
from hoptui.model.patterns import MAX_MEMORIES, MAX_TOTAL_CELLS, Array
from hoptui.model.progress import report

_OWN_FORMAT = re.compile(r"\s*+(?:[#.]*+\s*|name:.*)")


def read_grids(lines: list[str], hints: Hints, stem: str) -> Found:
    lines = with_decimal_points(space_packed_signs(lines))
    tally = Counter(lines)
    declared = {line for line in tally if DECLARED.fullmatch(line)}
    for line in declared:
        del tally[line]
    if declared and hints.ink in (None, "#") and all(map(_OWN_FORMAT.fullmatch, tally)):
        spelling = Spelling("symbols", "#", ".")
    else:
        spelling = find_spelling(tally, hints.ink)
    rows, width = _rows(tally, spelling)
    runs, above = _runs(lines, rows)
    check_damage(lines, above, runs, spelling, width)
    only_rules = all(len(run) == 1 and is_separator(lines[run.start]) for run in runs)
    if only_rules and not declared and any(above) and spelling.symbols != "#.":
        raise HoptuiError(NO_PATTERN)
    if spelling.kind == "spaces":
        runs, above, width = _pad(lines, rows, runs, above, hints)
    names, headers = names_and_headers(above[:-1], [run.start + 1 for run in runs])
    blocks = [
        Block(_cells(lines, rows, run, spelling, width), name, run.start + 1)
        for run, name in zip(runs, names, strict=True)
    ]
    # A bare name declares our format too, but a longer label may be the title of a stack.
    own_format = spelling.symbols == "#." and 0 < len(names[0]) <= (
        2 if len(runs[0]) > 3 * width else 20
    )
    found = arrange(
        blocks, hints.shape, stem, digits=spelling.digits, declared=own_format or bool(declared)
    )
    check_headers(headers, found)
    return found._replace(how=", ".join(filter(None, [found.how, str(spelling)])))


def _rows(tally: Counter[str], spelling: Spelling) -> tuple[dict[str, str], int]:
    """The cells of each line that is a row, and the usual number of them."""
    spelt = {line: spelling.cells(line) for line in tally}
    if sum(len(spelt[line]) * times for line, times in tally.items()) > MOST_SYMBOLS:
        raise HoptuiError(TOO_MANY_CELLS)
    rows = {}
    widths: Counter[int] = Counter()
    for index, (line, cells) in enumerate(spelt.items()):
        report("Reading", index / len(spelt))
        if spelling.is_row(line, cells):
            rows[line] = cells
            widths[len(cells)] += tally[line] * len(cells)
    width = widths.most_common(1)[0][0] if rows else 0
    if spelling.kind != "spaces":
        rows = {line: cells for line, cells in rows.items() if not _is_label(line, cells, width)}
    return rows, width


def _is_label(line: str, cells: str, width: int) -> bool:
    """A name such as '1' or 'X', or an empty remark, spelt in the file's own symbols."""
    word = line.strip(SPACING)
    return (word.isalnum() or word == "#") and len(cells) <= 3 and 2 * len(cells) < width


def _runs(lines: list[str], rows: dict[str, str]) -> tuple[list[range], list[list[Label]]]:
    """Each run of rows, and the other lines above it. One more list holds those at the end."""
    runs: list[range] = []
    above: list[list[Label]] = [[]]
    start = 0
    for is_row, group in groupby(lines, rows.__contains__):
        texts = list(group)
        if is_row:
            runs.append(range(start, start + len(texts)))
            above.append([])
        else:
            above[-1] = [Label(text, n) for n, text in enumerate(texts, start + 1) if text.strip()]
        if len(runs) > 2 * MAX_MEMORIES:
            raise HoptuiError(TOO_MANY_MEMORIES)
        start += len(texts)
    return runs, above


def _pad(
    lines: list[str],
    rows: dict[str, str],
    runs: list[range],
    above: list[list[Label]],
    hints: Hints,
) -> tuple[list[range], list[list[Label]], int]:
    """On a background of spaces, rows end early, and spaces alone are no pattern."""
    inked = [any(rows[lines[index]].strip() for index in run) for run in runs]
    runs = [run for run, keep in zip(runs, inked, strict=True) if keep]
    merged: list[list[Label]] = [[]]
    for labels, keep in zip(above, [*inked, False], strict=True):
        merged[-1] += labels
        merged += [[]] if keep else []
    if all(len(run) == 1 for run in runs) and any(merged):
        raise HoptuiError(NO_PATTERN)
    used = [rows[lines[index]] for run in runs for index in run]
    width = max(map(len, used))
    if hints.shape and max(len(row.rstrip()) for row in used) <= hints.shape[1]:
        width = hints.shape[1]
    if width * len(used) > MAX_TOTAL_CELLS:
        raise HoptuiError(TOO_MANY_CELLS)
    return runs, merged, width


def _cells(
    lines: list[str], rows: dict[str, str], run: range, spelling: Spelling, width: int
) -> Array:
    texts = [rows[line] for line in lines[run.start : run.stop]]
    if spelling.kind == "spaces":
        texts = [text[:width].ljust(width) for text in texts]
    elif len(widths := Counter(map(len, texts))) > 1:
        usual = width if width in widths else widths.most_common(1)[0][0]
        index, text = next(pair for pair in zip(run, texts, strict=True) if len(pair[1]) != usual)
        problem = f"this row has {len(text)} cells, but the others have {usual}. Make them equal."
        end = len(lines[index].rstrip())
        raise marked(lines, index, end - (len(text) > usual), problem)
    codes = "".join(texts).replace(spelling.ink, "\0").encode("ascii", "replace")
    cells: Array = np.frombuffer(codes, np.uint8).reshape(len(texts), -1) == 0
    return cells
