"""What a table has besides its cells: a row of column names, and columns of labels."""

import re
from collections.abc import Sequence

from hoptui.files.formats.lines import is_header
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
    longest = max(map(len, some), default=0)
    counts = {line for line in lines[:10] if is_header(line.strip()) and 2 * len(line) < longest}
    before, after = _best_margins([line for line in some if line not in counts])
    if not before and not after:
        return lines, []
    rests, labels = _parted(lines, before, after)
    for n, line in enumerate(lines[:10]):
        if line in counts:  # A header of counts has no label.
            rests[n] = line
            labels[n] = ""
    return rests, labels


def _best_margins(lines: list[str]) -> tuple[int, int]:
    """Return how many fields at the start and at the end of each line are labels."""
    fits = {(0, 0): 1.4 * find_spelling(lines).fit}  # A few slips must not make a column labels.
    if fits[0, 0] >= sum(len(line.strip()) for line in lines):
        return 0, 0
    for margins in [(1, 0), (0, 1), (1, 1), (2, 0), (0, 2)]:
        rests, labels = _parted(lines, *margins)
        rows = [n for n, label in enumerate(labels) if label and len(rests[n].strip()) > 4]
        fits[margins] = find_spelling([rests[n] for n in rows]).fit
        if len(rows) > 2 and counts_up([labels[n] for n in rows]):
            fits[margins] *= 2
    return max(fits, key=fits.__getitem__)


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
