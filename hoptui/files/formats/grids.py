"""Drawings and grids of numbers: rows that stand together, with text between them."""

import re
from itertools import groupby

from hoptui.files.formats.columns import counts_up, without_margins
from hoptui.files.formats.lines import Kind, classify, damage, usual_width
from hoptui.files.formats.names import Notes, headers_in, names_of
from hoptui.files.formats.sheet import Block, NotPatterns, Sheet, as_cells, check_size
from hoptui.files.formats.spelling import SPACING, Spelling, find_spelling, symbols
from hoptui.model.progress import report

NO_PATTERN = "no pattern found: no rows of just two symbols or numbers, such as '#' and '.'."
_IN_GROUPS = re.compile(r"[^\s,;\"]{2} +[^\s,;\"]{2}")  # as when patterns stand side by side


def read_grids(text: str, ink: str | None) -> Sheet:
    lines, labels = without_margins(text.rstrip("\n").split("\n"))
    if not (spelling := find_spelling(lines, ink)):
        raise NotPatterns(NO_PATTERN)
    page = Page(lines, labels, spelling)
    runs = page.runs(Kind.ROW)
    page.check(runs)
    blocks = page.blocks(runs)
    headers = headers_in(page.notes, runs, [block.name for block in blocks])
    declared = any(note.startswith("name:") for note, _ in page.notes.values())
    named = len(blocks) > 1 and all(block.name for block in blocks) and not headers
    settled = declared or (named and spelling.symbols == ("#", "."))
    grouped = spelling.split is symbols and _IN_GROUPS.search(lines[runs[0].start])
    ragged = headers and any(len(page.cells[n]) != page.width for n in runs[0])
    doubtful = bool(grouped or ragged or not counts_up(blocks[0].labels))
    if spelling.on_spaces:
        sections = page.sections(runs)
        return Sheet(blocks, spelling.symbols, False, doubtful, headers=headers, sections=sections)
    return Sheet(blocks, spelling.symbols, settled, doubtful, headers=headers)


class Page:
    """Each line's cells and kind. A line that stands many times is worked out once."""

    def __init__(self, lines: list[str], labels: list[str], spelling: Spelling) -> None:
        self.lines, self.labels, self.spelling = lines, labels, spelling
        spelt = dict.fromkeys(lines, "")
        for index, line in enumerate(spelt):
            report("Reading", index / len(spelt))
            spelt[line] = spelling.cells(line)
        self.cells = [spelt[line] for line in lines]
        self.width = usual_width(self.cells, spelling.on_spaces)
        kinds = {
            line: classify(line, spelt[line], self.width, spelling.on_spaces) for line in spelt
        }
        self.kinds = [kinds[line] for line in lines]
        self.notes: Notes = {
            n: (lines[n].strip(SPACING), kind)
            for n, kind in enumerate(self.kinds)
            if kind in (Kind.TEXT, Kind.HEADER)
        }

    def runs(self, *wanted: Kind) -> list[range]:
        """Lines of those kinds that stand together. Spaces alone are no pattern."""
        runs, stop = [], 0
        for is_wanted, group in groupby(self.kinds, wanted.__contains__):
            start, stop = stop, stop + len(list(group))
            if is_wanted and (
                not self.spelling.on_spaces or "#" in "".join(self.cells[start:stop])
            ):
                runs.append(range(start, stop))
                check_size(len(runs) // 2, 0)
        return runs

    def check(self, runs: list[range]) -> None:
        """Prose and programs have the odd line that passes for a row, or for a damaged one."""
        words, tallest = self.kinds.count(Kind.TEXT), max(map(len, runs), default=0)
        damaged = [n for n, kind in enumerate(self.kinds) if kind is Kind.DAMAGED]
        damaged += [run.stop for run in runs if self._is_cut_short(run.stop)]
        drawn = any(".#" in self.cells[n] for run in runs for n in run)
        slight = not drawn or tallest * self.width < 16 or (self.spelling.on_spaces and tallest < 3)
        if slight and words > 2 * len(runs) + 3 * (tallest > 2):
            raise NotPatterns(NO_PATTERN)
        if damaged and words <= self.kinds.count(Kind.ROW) + 10:
            raise damage(self.lines[min(damaged)], min(damaged) + 1, self.spelling, self.width)
        if damaged or tallest * self.width < 2:
            raise NotPatterns(NO_PATTERN)

    def _is_cut_short(self, n: int) -> bool:
        """A few cells at the foot of a block are not a name, since nothing stands under them."""
        is_last = n in self.notes and not "".join(self.cells[n + 1 : n + 2])
        return is_last and len(self.cells[n]) > 1 and "?" not in self.cells[n]

    def blocks(self, runs: list[range]) -> list[Block]:
        parts = [slice(run.start, run.stop) for run in runs]
        return [
            Block(as_cells(self.cells[part], self.width), name, part.start + 1, self.labels[part])
            for part, name in zip(parts, names_of(runs, self.notes), strict=True)
        ]

    def sections(self, runs: list[range]) -> list[Block]:
        """With empty lines as blank rows. Editors trim those at the end of the file."""
        trimmed = max(map(len, runs)) if len(runs) > 1 else 0
        self.kinds += [Kind.BLANK] * trimmed
        self.cells += [""] * trimmed
        return self.blocks(self.runs(Kind.ROW, Kind.BLANK))
