"""How a file spells its cells: in numbers, or in symbols on a visible or a blank background."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

from hoptui.files.hints import InkNotFound
from hoptui.model import HoptuiError

INKS = "#*OoXx@+1█■●▓⬛"
BACKGROUNDS = "._-0·░□○⬜"
SPACING = ' \t,;"'
UNSPACE = str.maketrans("", "", SPACING)
NO_PATTERN = "no pattern found. Draw rows of '#' and '.', with a blank line between patterns."

_NUMERAL = r"[-+]?[01](?:\.0*+)?(?:[eE][-+]?0++)?"
_CELLS = re.compile(rf"[{SPACING}]*+(?:{_NUMERAL}(?:[{SPACING}]++|$|(?=[-+])))*+")
_DECIMALS = re.compile(r"\.0*|[eE][-+]?0+")
# Some cells touch and others do not: a slip, or patterns side by side. It ends at the gap.
_UNEVEN = re.compile(
    rf"(?=.*[^{SPACING}]{{2}})[{SPACING}]*+[^{SPACING}]++(?=[{SPACING}]++[^{SPACING}])"
)
_DECIMAL_COMMAS = re.compile(r'(?:[ "]*+[-+]?[01],0++[ "]*+(?:[;\t]|$)){2,}+')
_ANY_NUMBERS = re.compile(
    rf"[{SPACING}]*+(?:[-+]?\d[\d.]*+(?:[eE][-+]?\d++)?(?:[{SPACING}]++|$))++"
)
_SAMPLE = 2000  # lines of a file, and characters of a line, that are enough to tell numbers


@dataclass(frozen=True)
class Spelling:
    kind: Literal["numbers", "symbols", "spaces"]  # "spaces": the background is blank
    ink: str
    background: str
    delimiter: str = ""  # between spreadsheet cells, of which the empty ones are background

    @cached_property
    def symbols(self) -> str:
        return self.ink + self.background

    @property
    def digits(self) -> bool:
        return self.kind == "numbers" or set(self.symbols) == set("01")

    def __str__(self) -> str:
        return f"ink '{'-1' if self.kind == 'numbers' and self.ink == '-' else self.ink}'"

    def cells(self, line: str) -> str:
        """A line as one character a cell, with whatever else it holds left in."""
        if self.delimiter:
            return "".join(cell.strip(' "') or " " for cell in line.split(self.delimiter))
        if self.kind == "spaces":
            return line
        return (_plain_numbers(line) if self.kind == "numbers" else line).translate(UNSPACE)

    def is_row(self, line: str, cells: str) -> bool:
        """Whether a line, which gave these `cells`, holds nothing else."""
        if cells in ("", " ") or sum(map(cells.count, self.symbols)) < len(cells):
            return False
        if self.kind == "numbers":
            return bool(_CELLS.fullmatch(line))
        return self.kind == "spaces" or len(cells) == len(line) or not _UNEVEN.match(line)

    def fault(self, line: str) -> int:
        """The index of the first character that is not a cell."""
        if self.kind == "numbers":
            good = _CELLS.match(line)
            if good and good.end() < len(line):
                return good.end()
            return line.find("-1" if "0" in self.symbols else "0")
        allowed = self.symbols + (SPACING if self.kind == "symbols" or self.delimiter else "")
        if line.strip(allowed) or self.kind == "spaces" or not (uneven := _UNEVEN.match(line)):
            return len(line) - len(line.lstrip(allowed))
        return uneven.end()


def is_numbers(line: str) -> bool:
    return bool(_ANY_NUMBERS.fullmatch(line))


def space_packed_signs(lines: list[str]) -> list[str]:
    """'1-111' is numbers if each minus has its 1 and all rows have as many. Else it is drawn."""
    rows = {line for line in set(lines) if re.fullmatch(r"\s*+(?=-*+1)[-1]{3,}+\s*", line)}
    signed = all(re.fullmatch(r"\s*(?:-?1)++\s*", row) for row in rows)
    if not (signed and len({row.count("1") for row in rows}) == 1 and "-" in "".join(rows)):
        return lines
    return [line.replace("1", "1 ") if line in rows else line for line in lines]


def with_decimal_points(lines: list[str]) -> list[str]:
    """'1,0;0,0' is two cells, as spreadsheets write them in much of the world."""
    changed = {
        line: line.replace(",", ".") for line in set(lines) if _DECIMAL_COMMAS.fullmatch(line)
    }
    return [changed.get(line, line) for line in lines] if changed else lines


def find_spelling(lines: Counter[str], ink: str | None) -> Spelling:
    """Decide once for the whole file, from its distinct lines and how often each stands."""
    return _as_numbers(lines, ink) or _as_symbols(lines, ink)


def _plain_numbers(line: str) -> str:
    if "." in line or "e" in line.lower():
        line = _DECIMALS.sub("", line)
    return line.replace("-0", "0").replace("-1", "-").replace("+", "")


def _as_numbers(lines: Counter[str], ink: str | None) -> Spelling | None:
    tally: Counter[str] = Counter()
    numeric = drawn = 0
    for line, times in islice(lines.items(), 0, None, 1 + len(lines) // _SAMPLE):
        start = line[:_SAMPLE]
        match = _CELLS.match(start)
        if match and (match.end() == len(start) or match.end() > _SAMPLE - 50):
            cells = _plain_numbers(match[0])
            numeric += times * len(start)
            tally.update({symbol: times * cells.count(symbol) for symbol in "-01"})
        elif len(set(start) - set(SPACING)) <= 2 < len(start) and (
            len(set(start.strip())) > 1 or start.strip()[:1].isdigit()
        ):
            drawn += times * len(start)
    if numeric <= drawn or not (tally["0"] or tally["-"]):
        return None
    return _numbers("0" if tally["0"] > tally["-"] else "-", ink)


def _numbers(low: str, ink: str | None) -> Spelling:
    if ink not in (None, "1", "+", low):
        raise InkNotFound(f"--ink '{ink}' is not in this file, which holds numbers. Leave it out.")
    return Spelling("numbers", low, "1") if ink == low else Spelling("numbers", "1", low)


def _as_symbols(lines: Counter[str], ink: str | None) -> Spelling:
    groups: dict[frozenset[str], Counter[str]] = {}
    for line, times in lines.items():
        if 0 < len(symbols := frozenset(line).difference(SPACING)) <= 2:
            groups.setdefault(symbols, Counter())[line] = times
    tally: Counter[str] = Counter()
    for symbols, rows in groups.items():
        if len(symbols) > 1 or _could_be_cell(symbols, ink):
            tally.update({symbol: _weight(rows, symbol) for symbol in sorted(symbols)})
    if not tally:
        raise HoptuiError(_nothing_found(lines))
    main = tally.most_common(1)[0][0]
    alone = groups.get(frozenset(main), Counter())
    if other := _partner(main, groups, tally[main]):
        return _pair(main, other, ink)
    solid = len({line.strip(SPACING) for line in alone}) <= 1
    if solid and main != ink and main in BACKGROUNDS:
        return Spelling("symbols", ink or ("1" if main == "0" else "#"), main)
    if ink and ink != main:
        raise InkNotFound(f"--ink '{ink}' is not in this file, which is drawn in '{main}'.")
    gap = r"1(?: {3}|[,;\t]{2}).*1" if main == "1" else r"\S[ ,;\t]+\S|^ +\S *$"
    if solid and not any(re.search(gap, line) for line in alone):
        return Spelling("symbols", main, "0" if main == "1" else ".")
    delimiter = next((mark for mark in ",;\t" if all(mark in line for line in alone)), "")
    return Spelling("spaces", main, " ", delimiter)


def _could_be_cell(symbols: frozenset[str], ink: str | None) -> bool:
    """A line of '=' is a rule, but one of 'B' may be a row."""
    return symbols == {ink} or not symbols & set("=~/|")


def _weight(rows: Counter[str], symbol: str) -> int:
    return sum(line.count(symbol) * times for line, times in rows.items())


def _partner(main: str, groups: dict[frozenset[str], Counter[str]], total: int) -> str | None:
    """The file's second symbol: one that shares rows with the first, or has rows of its own."""
    alone = groups.get(frozenset(main), Counter())
    shared = {
        min(symbols - {main}): _weight(rows, main)
        for symbols, rows in groups.items()
        if main in symbols and len(symbols) == 2
    }
    if shared:
        other = max(shared, key=shared.__getitem__)
        if 10 * shared[other] > total or (main in BACKGROUNDS and other in INKS):
            return other
        if other in BACKGROUNDS and not any(" " in row.strip() for row in alone):
            return other
    widths = {line.count(main) for line in alone}
    stripes = {
        symbol: _weight(rows, symbol)
        for symbol in INKS + BACKGROUNDS
        if symbol != main and (rows := groups.get(frozenset(symbol)))
        if len(widths) == 1 and widths & {line.count(symbol) for line in rows}
    }
    return max(stripes, key=stripes.__getitem__, default=None)


def _pair(first: str, second: str, ink: str | None) -> Spelling:
    if ink is None:
        inks = [symbol for symbol in (first, second) if symbol not in BACKGROUNDS]
        if len(inks) != 1:
            raise HoptuiError(
                f"either of '{first}' and '{second}' could be the ink. Choose one with --ink."
            )
        ink = inks[0]
    elif ink not in (first, second):
        raise InkNotFound(
            f"--ink '{ink}' is not in this file, which is drawn in '{first}' and '{second}'."
        )
    return Spelling("symbols", ink, second if ink == first else first)


def _nothing_found(lines: Counter[str]) -> str:
    longest = max(lines, key=len, default="")
    symbols = sorted(set(longest) - set(SPACING))
    if is_numbers(longest):
        return "its numbers are not all 1 and -1, or 1 and 0. Turn them into those first."
    if 2 < len(symbols) <= 4:
        listed = ", ".join(f"'{symbol}'" for symbol in symbols)
        return f"its rows mix {listed}. Use one symbol for ink and one for background."
    return NO_PATTERN
