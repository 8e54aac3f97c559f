"""What the text between the blocks of a grid says: their names, and headers."""

import re
from bisect import bisect

from hoptui.files.formats.lines import Kind
from hoptui.model import HoptuiError

Notes = dict[int, tuple[str, Kind]]  # by the index of their line
_DECORATED = re.compile(r"[=#:!>/%*\s[-]*+(?i:name *:)?(.*[^]=#:*|\s-])[]=#:*|\s-]*")  # == A ==
# What spreadsheets and Octave write above their data, and rows of column names.
_NO_NAME = re.compile(r"(?i)sep=|\w+ *= *\d|(# )?(size|rows|columns|type) *[:=]|([^,;\t]*+.){4}")


def names_of(runs: list[range], notes: Notes) -> list[str]:
    """The last text above each block, or else the text that stands under each."""
    starts = [run.start for run in runs]
    gaps: list[list[int]] = [[] for _ in range(len(runs) + 1)]
    for n in notes:
        gaps[bisect(starts, n)].append(n)
    _check_declared(gaps, notes)
    heading = notes.get(starts[0] - 1)
    if len(runs) > 1 and not heading and all(run.stop in notes for run in runs):
        return [_name([run.stop], notes, numbered=True) for run in runs]
    lasts = {notes[gap[-1]] if gap else None for gap in gaps[:-1]}
    numbered = None not in lasts and (len(lasts) > 1 or len(runs) == 1)  # or they are headers
    first, *rest = (_name(gap, notes, numbered) for gap in gaps[:-1])
    # Text above the first alone is the file's title, unless it is short and right above it.
    is_name = heading and (len(first.split()) <= 2 or heading[0].startswith("name:"))
    return [first if is_name or any(rest) else "", *rest]


def headers_in(notes: Notes, runs: list[range], names: list[str]) -> list[list[int]]:
    """The numbers on each, without any remark after them."""
    lines = [
        note for n, (note, kind) in notes.items() if kind is Kind.HEADER and n < runs[-1].start
    ]
    headers = dict.fromkeys(lines).keys() - names
    return [
        list(map(int, re.findall(r"\d+", re.split("[(#]", each)[0]))) for each in sorted(headers)
    ]


def _name(gap: list[int], notes: Notes, numbered: bool) -> str:
    name = ""
    for note, kind in map(notes.__getitem__, gap):
        if note.startswith("name:"):
            return note.removeprefix("name:").strip()
        if (kind is Kind.TEXT and not _NO_NAME.match(note)) or (numbered and note.isdecimal()):
            name = bare[1].strip() if (bare := _DECORATED.fullmatch(note)) else note
    return name


def _check_declared(gaps: list[list[int]], notes: Notes) -> None:
    for gap in gaps:
        declared = [n + 1 for n in gap if notes[n][0].startswith("name:")]
        for line in declared if gap is gaps[-1] else declared[:-1]:
            raise HoptuiError(f"line {line} names a pattern that has no rows. Draw or remove it.")
