"""What a table has besides its cells: a row of column names, and columns of labels."""

import re
from collections.abc import Sequence

from hoptui.files.formats.spelling import find_spelling, sample

Margins = tuple[int, int]  # the number of fields before the cells, and after them
_FIELD = r'(?:"[^"]*+"|[^\s,;:="]*+)'
# Names such as 0,1,2 or V1,V2,V3 stand over the cells, and any others over labels.
_NAMES = re.compile(
    r"(?P<before>(?:[^\d\s,;]*+[,;\t]){0,2}?)([^\W\d]*+)(?:0\W\2)?1\W\2[2]\b(?P<more>.*)"
)


def without_margins(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines with those parts blanked, and each line's label."""
    for index, line in enumerate(lines[:10]):
        names = _NAMES.fullmatch(line.replace('"', "").rstrip())
        if names and counts_up(re.findall(r"\d+", names["more"]), [3]):
            lines = [*lines[:index], "", *lines[index + 1 :]]
            margins = len(re.findall("[,;\t]", names["before"])), int(names["more"][-1:].isalpha())
            if any(margins):
                return _parted(lines, margins)
    some, tried = sample(lines), [(1, 0), (0, 1), (1, 1), (2, 0), (0, 2)]
    return next((_parted(lines, each) for each in tried if _are_labels(some, each)), (lines, []))


def counts_up(words: Sequence[str], firsts: Sequence[int] = (0, 1)) -> bool:
    return any([*words] == [str(n) for n in range(first, first + len(words))] for first in firsts)


def _are_labels(lines: list[str], margins: Margins) -> bool:
    """A slip in the first column must not turn it into labels."""
    rests, labels = _parted(lines, margins)
    if not (spelling := find_spelling(rests)) or spelling.on_spaces:
        return False
    if all("?" not in spelling.cells(label) for label in labels):
        return False
    rows = [n for n, rest in enumerate(rests) if re.fullmatch("[#.]{3,}", spelling.cells(rest))]
    labels = [labels[n] for n in rows]
    foreign = sum("?" in spelling.cells(label) for label in labels)
    most = len(rows) > 1 or 2 * sum(len(rests[n]) for n in rows) > sum(map(len, rests))
    return most and foreign > 0 and (counts_up(labels) or 2 * foreign > len(labels))


def _parted(lines: list[str], margins: Margins) -> tuple[list[str], list[str]]:
    before = rf" *+(?:(?P<first>{_FIELD}) *+[,;:=\t]? *+){{{margins[0]}}}+"
    row = re.compile(rf"{before}(?P<cells>.*[^\s,;])(?:[\s,;]++(?P<last>{_FIELD})){{{margins[1]}}}")
    rests, labels = [], []
    for line in lines:
        found = row.fullmatch(line.rstrip(" \t,;"))
        rests.append(" " * found.start("cells") + found["cells"] if found else line)
        first, last = (((found and found[end]) or "").strip('"') for end in ("first", "last"))
        labels.append(last if last and (first.isdecimal() or not first) else first)  # not the index
    return rests, labels
