"""What a table has besides its cells: a row of column names, and columns of labels."""

import re
from collections.abc import Sequence

from hoptui.files.formats.spelling import find_spelling, sample

_FIELD = r'(?:"[^"]*+"|[^\s,;:="]*+)'
# Names such as 0,1,2,3 or V1,V2,V3 stand over the cells, and any others over labels.
_NAMES = (
    r"((?:[^\d\s,;]*+[,;\t]){0,2}?)([^\W\d]*+)(?:0\W\2)?1\W\2[2]\b(?!\W\2[0-24-9]).*?([^\W\d]?)"
)


def without_margins(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines with those parts blanked, and each line's label."""
    for n, line in enumerate(lines[:10]):
        if names := re.fullmatch(_NAMES, line.replace('"', "").rstrip()):
            lines = [*lines[:n], "", *lines[n + 1 :]]
            if names[1] or names[3]:
                return _parted(lines, len(re.findall("[,;\t]", names[1])), len(names[3]))
    some = sample(lines)
    fits = {(0, 0): 1.4 * find_spelling(some).fit}  # a few slips must not make a column labels
    can_be_beaten = fits[0, 0] < sum(len(line.strip()) for line in some)
    for margins in [(1, 0), (0, 1), (1, 1), (2, 0), (0, 2)] if can_be_beaten else []:
        rests, labels = _parted(some, *margins)
        rows = [n for n, label in enumerate(labels) if label and len(rests[n].strip()) > 4]
        is_index = len(rows) > 2 and counts_up([labels[n] for n in rows])
        fits[margins] = find_spelling([rests[n] for n in rows]).fit * (2 if is_index else 1)
    before, after = max(fits, key=fits.__getitem__)
    return _parted(lines, before, after) if before or after else (lines, [])


def counts_up(labels: Sequence[str]) -> bool:
    return any([*labels] == [str(first + n) for n in range(len(labels))] for first in (0, 1))


def _parted(lines: list[str], before: int, after: int) -> tuple[list[str], list[str]]:
    """Without that many fields at the start of each line, and at its end."""
    start = rf" *+(?:(?P<first>{_FIELD}) *+[,;:=\t]? *+){{{before}}}+"
    row = re.compile(rf"{start}(?P<cells>.*[^\s,;])(?:[\s,;]++(?P<last>{_FIELD})){{{after}}}")
    rests, labels = [], []
    for line in lines:
        found = row.fullmatch(line.rstrip(" \t,;"))
        rests.append(" " * found.start("cells") + found["cells"] if found else line)
        first, last = (((found and found[end]) or "").strip('"') for end in ("first", "last"))
        labels.append(last if last and (first.isdecimal() or not first) else first)  # not the index
    return rests, labels
