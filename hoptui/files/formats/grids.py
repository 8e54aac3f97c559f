"""Drawings and grids of numbers: rows that stand together, with text between them."""

import re
from itertools import groupby, pairwise

from hoptui.files.formats.columns import counts_up, without_margins
from hoptui.files.formats.lines import Kind, classify, damage, usual_width
from hoptui.files.formats.sheet import Block, NotPatterns, Sheet, as_cells, check_size
from hoptui.files.formats.spelling import SPACING, find_spelling, symbols
from hoptui.model import HoptuiError

NO_PATTERN = "no pattern found: no rows of just two symbols or numbers, such as '#' and '.'."
_DECORATED = re.compile(r"name:(.*)|(?i:name *:)?[=#:!>/%*\s[-]*+(.*[^]=#:*|\s-])[]=#:*|\s-]*|(.*)")
_NO_NAME = re.compile(
    r"(?i)sep=|\w+ *= *\d|(# )?(size|rows|columns|type)\s*[:=]|(?!name:)([^,;\t]*+.){4}"
)


def read_grids(text: str, ink: str | None) -> Sheet:
    lines, labels = without_margins(text.rstrip("\n").split("\n"))
    if not (spelling := find_spelling(lines, ink)):
        raise NotPatterns(NO_PATTERN)
    on_spaces, spelt = spelling.on_spaces, {line: spelling.cells(line) for line in set(lines)}
    cells = [spelt[line] for line in lines]
    width = usual_width(cells, on_spaces)
    sorts = {line: classify(line, spelt[line], width, on_spaces) for line in spelt}
    kinds = [sorts[line] for line in lines]
    runs = _runs(kinds, cells if on_spaces else None, Kind.ROW)
    tallest = max(map(len, runs), default=0)
    slight = tallest * width < 16 or not any(".#" in cells[n] for run in runs for n in run)
    faulty = Kind.DAMAGED in kinds and kinds.count(Kind.TEXT) > kinds.count(Kind.ROW) + 10
    if faulty or (slight and kinds.count(Kind.TEXT) > 2 * len(runs) + 3 * (tallest > 2)):
        raise NotPatterns(NO_PATTERN)  # prose and programs have the odd line that passes for a row
    for n in (run.stop for run in runs):  # a short row at the foot of a block is not a name
        if re.fullmatch("[#.]{2,}", "".join(cells[n : n + 2])) and kinds[n] is not Kind.RULE:
            kinds[n] = kinds[n] if "".join(cells[n + 1 : n + 2]) or on_spaces else Kind.DAMAGED
    if Kind.DAMAGED in kinds:
        raise damage(lines[(n := kinds.index(Kind.DAMAGED))], n + 1, spelling, width)
    if not runs:
        raise NotPatterns(NO_PATTERN)
    notes = {
        n: lines[n].strip(SPACING) for n, k in enumerate(kinds) if k in (Kind.TEXT, Kind.HEADER)
    }

    def blocks(runs: list[range]) -> list[Block]:
        return [
            Block(
                as_cells(cells[run.start : run.stop], width),
                name,
                run.start + 1,
                labels[run.start : run.stop],
            )
            for run, name in zip(runs, _names(runs, notes, kinds), strict=True)
        ]

    if runs[1:]:  # editors trim the last pattern's blank rows
        kinds, cells = kinds + [Kind.BLANK] * tallest, cells + [""] * tallest
    found, first = blocks(runs), runs[0].start
    headers = [
        [int(word) for word in re.findall(r"\d+", re.split("[(#]", note)[0])]
        for n, note in notes.items()
        if kinds[n] is Kind.HEADER and n < runs[-1].start and note not in {b.name for b in found}
    ]
    grouped = spelling.split is symbols and re.search(r"\w\w [^ ]{2}|[#.*]{2} +[#.*]", lines[first])
    declared = any(note.startswith("name:") for note in notes.values())
    named = len(found) > 1 and all(block.name for block in found) and not headers
    ragged = headers and any(len(cells[n]) != width for n in runs[0])
    return Sheet(
        found,
        spelling.symbols,
        settled=(declared or (spelling.symbols == ("#", ".") and named)) and not on_spaces,
        doubtful=bool(grouped or ragged or not counts_up(found[0].labels)),
        headers=headers,
        sections=blocks(_runs(kinds, cells, Kind.ROW, Kind.BLANK)) if on_spaces else (),
    )


def _runs(kinds: list[Kind], inked: list[str] | None, *wanted: Kind) -> list[range]:
    """Lines of those kinds that stand together. Spaces alone are no pattern."""
    runs, stop = [], 0
    for is_wanted, group in groupby(kinds, wanted.__contains__):
        start, stop = stop, stop + len(list(group))
        if is_wanted and (not inked or any("#" in cells for cells in inked[start:stop])):
            runs.append(range(start, stop))
            check_size(len(runs) // 2, 0)
    return runs


def _names(runs: list[range], notes: dict[int, str], kinds: list[Kind]) -> list[str]:
    """The last text above each block, or else the text that stands under each."""
    edges = pairwise([range(0), *runs, range(len(kinds), 0)])
    *above, after = [[n for n in range(a.stop, b.start) if n in notes] for a, b in edges]
    if all(run.stop in notes for run in runs) and runs[0].start - 1 not in notes and runs[1:]:
        above = [[run.stop] for run in runs]
    lasts = {notes[gap[-1]] if gap else "" for gap in above}
    numbered = "" not in lasts and (len(lasts) > 1 or len(runs) == 1)
    names = []
    for gap in [*above, after]:
        declared = [n for n in gap if notes[n].startswith("name:")]
        if len(declared) > (gap is not after):
            raise HoptuiError(
                f"line {declared[0] + 1} names a pattern that has no rows. Draw or remove it."
            )
        usable = [n for n in gap if kinds[n] is Kind.TEXT or (numbered and notes[n].isdecimal())]
        usable = declared or [n for n in usable if not _NO_NAME.match(notes[n])]
        found = usable and _DECORATED.fullmatch(notes[usable[-1]])
        names.append("".join(found.groups("")).strip() if found else "")
    # Text above the first alone is the file's title, unless it is short and right above it.
    first = notes.get(runs[0].start - 1, "")
    is_title = not any(names[1:-1]) and (not first or len(names[0].split()) > 2)
    return ["" if is_title and "name:" not in first else names[0], *names[1:-1]]
