"""How a file spells its cells. Each way of splitting a line is tried, and the best fit wins."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, product

SPACING = ' \t,;"'
BACKGROUNDS = {*" ._-0·░□○⬜", "-1"}
_NOT_INK = {*"()[]{}<>=~/|\\'`:", *SPACING}  # lines of these alone are code or rules
_NUMERAL = re.compile(r"(?![01]{2})[-+]?\d{1,3}(\.\d*)?(e[-+]?\d)?\d?|01")  # 0110 is four cells
_DECIMAL_COMMAS = re.compile(r'(?:[ "]*+[-+]?[01],0++[ "]*+(?:[;\t]|$)){2,}+')
_PIECE = re.compile(r".{1,2000}\S*+")
_TO_SPACES = str.maketrans(dict.fromkeys(SPACING + "|", " "))
_UNSPACED = str.maketrans("", "", SPACING)
Split = Callable[[str], Iterable[str]]


@lru_cache(1024)
def _number(word: str) -> str:
    """'+1', '1.000e+00' and 'TRUE' are all '1'."""
    if _NUMERAL.fullmatch(word := word.lower().removesuffix("f")):
        return f"{float(word) + 0:g}"
    return {"true": "1", "false": "0"}.get(word, "?")


def numbers(line: str) -> Iterable[str]:
    if _DECIMAL_COMMAS.fullmatch(line):
        line = line.replace(",", ".")
    pieces = _PIECE.finditer(line.translate(_TO_SPACES))  # a line may hold millions
    return map(_number, chain.from_iterable(piece[0].split() for piece in pieces))


def symbols(line: str) -> str:
    return line.translate(_UNSPACED)


# The second is for 1-111, and the last for a spreadsheet whose empty cells are the background.
VISIBLE: list[Split] = [numbers, lambda line: numbers(line.replace("1", "1 ")), symbols]
BLANK: list[Split] = [str, lambda line: [f.strip(' "') or " " for f in re.split("[,;\t]", line)]]


class Spelling:
    def __init__(self, split: Split, pair: Iterable[str]) -> None:
        ink, background = sorted(pair, key=lambda each: (each == " ", each in BACKGROUNDS, each))
        self.split, self.symbols, self.on_spaces = split, (ink, background), background == " "
        self._marks = defaultdict(lambda: "?", {ink: "#", background: "."})

    def cells(self, line: str) -> str:
        """'#' for the ink, '.' for the background and '?' for anything else."""
        return "".join(map(self._marks.__getitem__, self.split(line)))


def sample(lines: Sequence[str]) -> list[str]:
    """Enough of the lines to tell how they are spelt, from all through the file."""
    filled = [line for line in lines if line.strip() and not line.lstrip().startswith("name:")]
    return filled[:: 1 + min(sum(map(len, filled)) // 20_000, len(filled) // 20)]


def find_spelling(lines: Sequence[str], ink: str | None = None) -> Spelling | None:
    """The spelling that makes rows of the most text. `ink` is the user's, if they gave one."""
    lines = [line[:20_000] for line in sample(lines)]
    fits = chain(*(_visible(lines, each) for each in VISIBLE), *(_blank(lines, s) for s in BLANK))
    drawn = [fit for fit in fits if not set(fit[1].symbols) <= _NOT_INK - {ink}]
    return max(drawn, key=lambda fit: fit[0], default=(0, None))[1]


def _visible(lines: list[str], split: Split) -> Iterator[tuple[int, Spelling]]:
    """Two symbols, in rows of one width."""
    kinds = Counter[tuple[frozenset[str], int]]()
    for line in lines:
        found = list(islice(split(line), 500))
        if 0 < len(used := frozenset(found)) <= 2 and (split is symbols or "?" not in used):
            kinds[used, len(found)] += len(line.strip())
    for (one, width), (other, same) in product(
        [kind for kind, _ in kinds.most_common(6)], repeat=2
    ):
        pair = one | other
        amount = sum(kinds[used, wide] for used, wide in kinds if used <= pair and wide == width)
        if width == same and len(pair) == 2 and (pair in (one, other) or pair & BACKGROUNDS):
            yield amount, Spelling(split, pair)
        elif len(pair) == 1 and not pair <= _NOT_INK:  # all ink or all background, or just a rule
            partner = "01"[pair <= BACKGROUNDS] if split is numbers else ".#"[pair <= BACKGROUNDS]
            yield amount * (split is numbers), Spelling(split, {*pair, partner})


def _blank(lines: list[str], split: Split) -> Iterator[tuple[int, Spelling]]:
    """One symbol on spaces. Rows that are all alike show no background."""
    rows = defaultdict(list)
    for line in lines:
        if len(used := set(split(line[:999])) - {" "}) == 1:
            rows[used.pop()].append(line.rstrip())
    for ink, drawn in rows.items():
        if len(ink) == 1 and len(set(drawn)) > 1:
            yield 1 + sum(len(row.strip()) for row in drawn), Spelling(split, (ink, " "))
