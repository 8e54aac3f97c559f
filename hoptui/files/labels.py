"""The lines that are not rows: names, titles, separators and size headers."""

import re
from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix
from typing import NamedTuple

from hoptui.files.hints import Found
from hoptui.files.spelling import SPACING
from hoptui.model import HoptuiError, counted, size_text

DECLARED = re.compile(r"\s*+name\s*+:\s*+(.*)")
_HEADER = re.compile(r"(\d{1,8}(?:[\sx×,;]++\d{1,8}){0,2})\s*+(\(.*|#.*)?")
_SEPARATOR = re.compile(r"([-=;_*~#/%|])(?:\s?\1)*+")
# What spreadsheets and Octave write above their data.
_NO_NAME = re.compile(r"0[,;]1[,;]2|sep=|(?:# )?(?:size|rows|columns|type)\s*[:=]", re.IGNORECASE)
_DECORATION = "=#:!>/%-* \t"


class Label(NamedTuple):
    text: str
    line: int


def is_separator(line: str) -> bool:
    return bool(_SEPARATOR.fullmatch(line.strip()))


def is_header(line: str) -> bool:
    return bool(_HEADER.fullmatch(line.strip(SPACING)))


def names_and_headers(
    above: Sequence[Sequence[Label]], first_rows: Sequence[int]
) -> tuple[list[str], list[Label]]:
    """Sort the labels above each block into its name, and the headers that must be checked."""
    kept = [
        [label for label in labels if label.text.strip(SPACING) and not is_separator(label.text)]
        for labels in above
    ]
    last = [labels[-1].text.strip(SPACING) if labels else "" for labels in kept]
    numbers_are_names = len(last) == 1 or (all(last) and len(set(last)) > 1)
    names, headers = [], []
    for index, labels in enumerate(kept):
        name = ""
        for label in labels:
            text = label.text.strip(SPACING)
            named = text.isdecimal() and label is labels[-1] and (numbers_are_names or index > 0)
            if is_header(text) and not named:
                headers.append(label)
            elif not _NO_NAME.match(text):
                name = re.sub(r"(?i)^name\s*:\s*", "", text)
        names.append(name)
    if names[0] and not any(names[1:]) and _is_title(names, kept[0][-1].line, first_rows[0]):
        names[0] = ""
    names = _undecorated(names)
    for index, labels in enumerate(kept):
        for label in labels:
            if declared := DECLARED.fullmatch(label.text):
                names[index] = declared[1]
    return names, headers


def check_headers(headers: Sequence[Label], found: Found) -> None:
    """A header settles nothing, but each of its numbers must be one that was found."""
    count, rows, cols = found.grids.shape
    for text, line in headers:
        numbers = re.findall(r"\d+", re.split(r"[(#]", text)[0])
        if Counter(map(int, numbers)) - Counter([count, rows, cols, rows * cols]):
            raise HoptuiError(
                f"line {line} says '{text.strip()}', but the file holds "
                f"{counted(count, 'pattern')} of {size_text((rows, cols))}. Correct or remove "
                "that line, or give the size with --size."
            )


def _is_title(names: list[str], line: int, first_row: int) -> bool:
    """Text above the first pattern alone is the file's title, unless it looks like a name."""
    if len(names) > 1:
        return len(names[0]) > 2
    return line < first_row - 1 or len(names[0].strip(_DECORATION).split()) > 2


def _undecorated(names: list[str]) -> list[str]:
    """Take off the marks that every name has, as in '#: A' or '== B =='."""
    given = [name for name in names if name]
    head, tail = commonprefix(given), commonprefix([name[::-1] for name in given])
    start = len(head) - len(head.lstrip(_DECORATION))
    end = len(tail) - len(tail.lstrip(_DECORATION))
    return [name[start : len(name) - end] or name for name in names]
