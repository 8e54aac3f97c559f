"""How a file spells its cells. Each way of splitting a line is tried, and the best fit wins."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from hoptui.files.table_reader.text import SPACING

BACKGROUNDS = {*" ._-0·░□○⬜", "-1"}
NOT_INK = {*"()[]{}<>=~/|\\'`:", *SPACING}  # lines of these alone are code or rules
_NUMERAL = re.compile(r"(?![01]{2})[-+]?\d{1,3}(\.\d*)?(e[-+]?\d)?\d?|01")  # 0110 is four cells
_DECIMAL_COMMAS = re.compile(r'(?:[ "]*+[-+]?[01],0++[ "]*+(?:[;\t]|$)){2,}+')
_TO_SPACES = str.maketrans(dict.fromkeys(SPACING + "|", " "))
_UNSPACED = str.maketrans("", "", SPACING)
Split = Callable[[str], Iterable[str]]


@lru_cache(1024)
def _number(word: str) -> str:
    """'+1', '1.000e+00' and 'TRUE' are all '1'. What is no number is empty."""
    if _NUMERAL.fullmatch(word := word.lower().removesuffix("f")):
        return f"{float(word) + 0:g}"
    return {"true": "1", "false": "0"}.get(word, "")


def numbers(line: str) -> Iterable[str]:
    line = line.replace(",", ".") if _DECIMAL_COMMAS.fullmatch(line) else line
    pieces = re.finditer(r".{1,2000}\S*+", line.translate(_TO_SPACES))  # a line may hold millions
    return map(_number, chain.from_iterable(piece[0].split() for piece in pieces))


def symbols(line: str) -> str:
    return line.translate(_UNSPACED)


# The second is for a spreadsheet whose empty cells are the background, and the last for 1-111.
SPACED: list[Split] = [str, lambda line: [f.strip(' "') or " " for f in re.split("[,;\t]", line)]]
VISIBLE: list[Split] = [numbers, symbols, lambda line: numbers(line.replace("1", "1 "))]


class Spelling:
    def __init__(self, split: Split, pair: Iterable[str], fit: int) -> None:
        ink, background = sorted(pair, key=lambda each: (each == " ", each in BACKGROUNDS, each))
        self.split, self.symbols, self.on_spaces = split, (ink, background), background == " "
        self.fit = fit  # the amount of text that it makes rows of
        self._marks = defaultdict(lambda: "?", {ink: "#", background: "."})

    def cells(self, line: str) -> str:
        """'#' for the ink, '.' for the background and '?' for anything else."""
        return "".join(map(self._marks.__getitem__, self.split(line)))


def sample(lines: Sequence[str]) -> list[str]:
    """Enough of the lines to tell how they are spelt, from all through the file."""
    filled = [line for line in lines if line.strip() and not line.lstrip().startswith("name:")]
    return filled[:: 1 + min(sum(map(len, filled)) // 20_000, len(filled) // 20)]


def find_spelling(lines: Sequence[str], ink: str | None = None) -> Spelling:
    """The one that fits a sample best, or else our own. `ink` is the user's, if they gave one."""
    written = [line[:20_000] for line in lines]
    lines = [line.rstrip(" ") for line in written]
    best, total = Spelling(symbols, "#.", 0), sum(len(line.strip()) for line in lines)
    for each in chain.from_iterable(_spellings(lines, split) for split in SPACED + VISIBLE):
        if each.fit > best.fit and not set(each.symbols) <= NOT_INK - {ink}:
            best = each
        if best.fit == total:
            break
    ink = best.symbols[0]
    is_solid = best.fit == 1 and best.split is symbols
    if is_solid and any(_has_blank_cells(line, ink) for line in written):
        return Spelling(str, {ink, " "}, best.fit)
    return best


def _has_blank_cells(line: str, ink: str) -> bool:
    """If no other background shows, the spaces of "XXXX " or of "XX X" are cells."""
    return set(line) == {ink, " "} and ink * 2 in line and " " in line.lstrip()


def _spellings(lines: list[str], split: Split) -> Iterator[Spelling]:
    """Rows that belong together have one width or, on spaces, one ink."""
    groups = defaultdict[int | str, list[tuple[str, set[str]]]](list)
    for line in lines:
        cells = list(islice(split(line), 500))
        used = set(cells) - {" "}
        by_chance = len(cells) == len(used) == 2 and split is not symbols and not used & BACKGROUNDS
        if split in VISIBLE and len(used) in (1, 2) and "" not in used and not by_chance:
            groups[len(cells)].append((line, used))
        elif split in SPACED and len("".join(used)) == 1:
            groups[min(used)].append((line, used))
    for rows in groups.values():
        counts = Counter(symbol for _, used in rows for symbol in sorted(used))
        pair = {symbol for symbol, _ in counts.most_common(2)}
        fit = sum(len(line.strip()) for line, used in rows if used <= pair)
        if split in SPACED and len(dict(rows)) > 1:  # rows that are all alike show no background
            yield Spelling(split, {*pair, " "}, fit)
        elif len(pair) == 2 and (pair & BACKGROUNDS or pair in dict(rows).values()):
            yield Spelling(split, pair, fit)
        elif len(pair) == 1 and split in VISIBLE and not pair <= NOT_INK:  # this may be a rule
            partner = ("01" if split is numbers else ".#")[pair <= BACKGROUNDS]
            yield Spelling(split, {*pair, partner}, fit if split is numbers else 1)
