"""Drawings and grids of numbers: rows that stand together, with text between them."""

import re
from functools import cache

from hoptui.base.errors import HoptuiError
from hoptui.base.progress import slices
from hoptui.files.formats.brackets import applied
from hoptui.files.formats.columns import counts_up, without_margins
from hoptui.files.formats.lines import damage, kind_of, name_in, usual_width
from hoptui.files.formats.sheet import CellBlock, NotPatterns, Sheet, as_cells, check_size
from hoptui.files.formats.spelling import NOT_INK, find_spelling, numbers, sample, symbols
from hoptui.files.table_reader.changes import arithmetic_of, heading_factor
from hoptui.files.table_reader.outline import Outline
from hoptui.files.table_reader.table import FoundTable

_IN_GROUPS = re.compile(r"[^\s,;\"]{2} +[^\s,;\"]{2}")  # as when patterns stand side by side


class GridText:
    """Each line's cells and its kind, which is a letter from `kind_of`."""

    def __init__(self, text: str, ink: str | None) -> None:
        self.lines, self.labels = without_margins(text.rstrip("\n").split("\n"))
        self.spelling = find_spelling(sample(self.lines), ink)
        spell, on_spaces = cache(self.spelling.cells), self.spelling.on_spaces  # lines repeat
        parts = slices("Reading", len(self.lines), 1 + len(self.lines) // 100)
        self.cells = [spell(line) for part in parts for line in self.lines[part]]
        self.width = usual_width(self.cells, on_spaces)
        kind = cache(lambda line: kind_of(line, spell(line), self.width, on_spaces))
        self.kinds = "".join(map(kind, self.lines))

    def sheet(self) -> Sheet:
        runs, sections = self._find("(?<!s)s*+r[rs]*+"), []
        tallest = max((run.stop - run.start for run in runs), default=0)
        self._check(runs, tallest)
        blocks, pair = self._blocks(runs), self.spelling.symbols
        names = {block.name for block in blocks}
        notes = {self.lines[at.start].strip() for at in self._find("h") if at.stop < runs[-1].stop}
        counts = re.sub("[(#/].*", "", "\n".join(sorted(notes - names)))
        header = list(map(int, re.findall(r"\d+", counts)))
        grouped = self.spelling.split is symbols and _IN_GROUPS.search(self.lines[runs[0].start])
        ragged = header and {*map(len, self.cells[runs[0]])} != {self.width}
        if self.spelling.on_spaces:
            lost = tallest * (len(runs) > 1)  # editors trim blank rows at the end of the file
            self.kinds += "b" * lost
            self.cells += [""] * lost
            sections = self._blocks(self._find("(?<![sb])[sb]*+r[rsb]*+"))
        like_ours = pair == ("#", ".") and len(blocks) > 1 and all(names) and not header
        declared = like_ours or ("n" in self.kinds and not sections)
        doubtful = bool(grouped or ragged or not counts_up(blocks[0].labels))
        stated = blocks[0].cells.shape if declared else (0, 0)
        return Sheet(blocks, pair, stated, header, doubtful, sections)

    def _find(self, kinds: str) -> list[slice]:
        return [slice(*found.span()) for found in re.finditer(kinds, self.kinds)]

    def _check(self, runs: list[slice], tallest: int) -> None:
        """Prose and programs have the odd line that passes for a row, or for a damaged one."""
        check_size(len(runs) // 2, self.kinds.count("r") * self.width)
        feet = self._find("(?<=r)[th](?=b|$)")  # with nothing under them, they are no names
        short = [at for at in feet if re.fullmatch("[#.]{2,}", self.cells[at.start])]
        damaged = [at.start for at in self._find("d+") + short]
        drawn = any(".#" in cells for run in runs for cells in self.cells[run])
        is_banner = tallest < 3 and not NOT_INK.isdisjoint(self.spelling.symbols)
        slight = is_banner or not drawn or tallest * self.width < 16
        most_text = 2 * len(runs) + 3 * (tallest > 2) if slight else self.kinds.count("r") + 10
        if ((slight or damaged) and self.kinds.count("t") > most_text) or tallest * self.width < 2:
            raise NotPatterns("no pattern found: it has no rows of just two symbols or numbers.")
        if damaged:
            raise damage(self.lines[min(damaged)], min(damaged) + 1, self.spelling, self.width)
        if bare := re.search("n[^rn]*+(?!r)", self.kinds):
            raise HoptuiError(f"line {bare.start() + 1} names a pattern that has no rows. Draw it.")

    def _blocks(self, runs: list[slice]) -> list[CellBlock]:
        """Each is named by the last text above it, or else by the text that stands under each."""
        gaps = list(map(range, [0, *(run.stop for run in runs)], (run.start for run in runs)))
        if re.fullmatch("(?:[^r]*[b-])?(?:r++[th][b-]*+){2,}+[^r]*+", self.kinds):
            gaps = [range(run.stop, run.stop + 1) for run in runs]
        names = [self._name(gap, "n") or self._name(gap, "th") for gap in gaps]
        if not all(names) or len(set(names)) == 1 < len(names):  # then numbers are headers
            names = [self._name(gap, "n") or self._name(gap, "t") for gap in gaps]
        # Text above the first alone is the file's title, unless it is short and right above it.
        is_close = re.match("[^r]*[th]r", self.kinds) and len(names[0].split()) <= 2
        names[0] *= bool(is_close or any(names[1:]) or "n" in self.kinds)
        return [self._block(run, name) for run, name in zip(runs, names, strict=True)]

    def _block(self, run: slice, name: str) -> CellBlock:
        """A sign or a factor may stand above a grid of numbers, as in "B = -"."""
        cells = as_cells(self.cells[run], self.width)
        above = self.lines[max(0, run.start - 2) : run.start]
        heading = "\n".join(above).strip().rpartition("\n")[2]
        if self.spelling.split is numbers and heading_factor(heading):
            table = FoundTable([], run.start + 1, heading=heading, lines=[run.stop])
            arithmetic = arithmetic_of(table, Outline(""), as_patterns=True)
            cells = applied(arithmetic, cells, self.spelling, table.line)
            name = heading.rpartition("=")[0].strip()
        return CellBlock(cells, name, run.start + 1, self.labels[run])

    def _name(self, gap: range, kinds: str) -> str:
        names = (name_in(self.lines[n]) for n in reversed(gap) if self.kinds[n] in kinds)
        return next(filter(None, names), "")
