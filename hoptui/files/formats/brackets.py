"""Patterns in JSON or in a program: the lists of cells among those that the table reader finds."""

import re
from math import prod

from hoptui.base.errors import HoptuiError
from hoptui.files.formats.lines import damage, usual_width
from hoptui.files.formats.sheet import CellBlock, Sheet, as_cells, check_size
from hoptui.files.formats.spelling import Spelling, find_spelling, numbers, sample
from hoptui.files.table_reader.arithmetic import Arithmetic
from hoptui.files.table_reader.changes import arithmetic_of
from hoptui.files.table_reader.lists import find_lists
from hoptui.files.table_reader.outline import Outline
from hoptui.files.table_reader.table import FoundTable
from hoptui.files.table_reader.tokens import without_tokens
from hoptui.model import Array

__all__ = ["applied", "read_brackets"]

FEWEST_CELLS = 4  # Shorter lists are a program's own business, such as choice([-1, 1]).
SHORTEST_WRAP = 50  # A printer fills its lines, so lines with fewer characters are chosen rows.

# Two strings that are added up: "+-+" + "-+-".
_ADDED_STRINGS = re.compile(r'"\s*+\+\s*+"(?<!"\+")')
# A bracket with cells after it, which the table reader found no end for: "[1, 0".
_OPEN_LIST = re.compile(r"""[\[{](?:[-+\d\s,.;"']*+\Z|(?:[-+\s]*+[01][\s,]*+){2})""")
# A row that stands outside all brackets: ".#." or "1 0 1".
_BARE_ROW = re.compile(r"^[ \t]*+(?:\.[#.]{2,}+|(?:-?[01][ ,;\t]*+){3,}+)$", re.MULTILINE)
# Cells that share their brackets with code: "[f(2); 0 1 1 0".
_CELLS_BESIDE_CODE = re.compile(r"\[[^][]{0,200}?(?<![\w.])(?:-?[01][ ,;]++){4}")
# A row as MATLAB's code writes it: zeros(1,5).
_ROW_OF_CODE = re.compile(r"(?:zeros|ones)\([^)]*+\)")
# Three cells in a row: "0 1 1".
_SOME_CELLS = re.compile(r"(?<![\w.(])(?:-?[01][ ,]++){2}-?[01]\b(?![.)])")
# A stated size: "rows": 5 or width = 7.
_STATED_HEIGHT = re.compile(r"\b(?:rows|height)\W?\s*[:=]\s*(\d{1,6})\b", re.IGNORECASE)
_STATED_WIDTH = re.compile(r"\b(?:cols|columns|width)\W?\s*[:=]\s*(\d{1,6})\b", re.IGNORECASE)


def read_brackets(text: str, ink: str | None) -> Sheet | None:
    """Read the lists that are like the largest. Return None if the text has no list of cells."""
    if not _may_hold_lists(text):
        return None
    found, outline = find_lists(text, as_patterns=True)
    tables = [table for table in found if len("".join(table.rows[:9])) >= FEWEST_CELLS]
    for table in tables:
        _refuse_rows_of_code(table)
    spelling = find_spelling(sample([row for table in tables for row in table.rows]), ink)
    spelt = [list(map(spelling.cells, table.rows)) for table in tables]
    main = max(spelt, key=_size, default=[])
    is_one_symbol = spelling.split is not numbers and len(set("".join(main))) < 2
    if not _size(main) or is_one_symbol:
        return None
    _check_the_rest(outline.text)
    sheet = _sheet(tables, spelt, main, spelling, outline)
    height = _stated(_STATED_HEIGHT, text)
    width = _stated(_STATED_WIDTH, text)
    # A program may have a small list of ones and zeros for any reason.
    is_slight = _size(main) < 16 and (len(text) > 2000 or bool(sheet.others))
    has_other_width = width not in (0, len(main[0]))
    return sheet._replace(stated=(height, width), doubtful=is_slight or has_other_width)


def _refuse_rows_of_code(table: FoundTable) -> None:
    for row, line in zip(table.rows, table.lines, strict=True):
        call = "(" in row and _ROW_OF_CODE.search(row)
        if call and _SOME_CELLS.search(" ".join(table.rows[:99])):
            raise HoptuiError(
                f"line {line}: '{call[0]}' is not a cell, and hoptui does not run code. "
                "Write the cells of that row."
            )


def _may_hold_lists(text: str) -> bool:
    if any(mark in text for mark in ("[", "{", "(", '"""', "'''")):
        return True
    return "+" in text and _ADDED_STRINGS.search(text.replace("'", '"')) is not None


def _sheet(
    tables: list[FoundTable],
    spelt: list[list[str]],
    main: list[str],
    spelling: Spelling,
    outline: Outline,
) -> Sheet:
    blocks = []
    others = []
    sizes = set()
    unknown_code = ""
    half_of_main = _size(main) // 2
    for table, cells in zip(tables, spelt, strict=True):
        size = _size(cells)
        if size > half_of_main or (size and _is_alike(cells, main, spelling)):
            grid = _grid(table, cells, main, spelling)
            arithmetic = arithmetic_of(table, outline, as_patterns=True)
            blocks.append(_block(table, applied(arithmetic, grid, spelling, table.line)))
            sizes.add(tuple(arithmetic.sizes))
            unknown_code = unknown_code or arithmetic.doubt
        elif sum(map(len, cells)) >= FEWEST_CELLS:
            others.append(table.name or f"line {table.line}")
    check_size(len(blocks))
    if len(blocks) > 1 and not any(block.name for block in blocks[1:]):
        blocks[0] = blocks[0]._replace(name="")  # It is the name of the whole set.
    # The sizes of a reshape must fit the reading, as those of a header must.
    header = max(sizes, key=len)
    return Sheet(blocks, spelling.symbols, header=header, others=others, unknown_code=unknown_code)


def _is_alike(cells: list[str], main: list[str], spelling: Spelling) -> bool:
    if spelling.on_spaces:
        return len(cells) == len(main)
    return len(cells[0]) == len(main[0])


def _grid(table: FoundTable, cells: list[str], main: list[str], spelling: Spelling) -> Array:
    if spelling.on_spaces:
        width = usual_width(cells + main, on_spaces=True)
    else:
        width = usual_width(cells, on_spaces=False)
    for written, line, row in zip(table.rows, table.lines, cells, strict=True):
        if "?" in row or (len(row) != width and not spelling.on_spaces):
            raise damage(written, line, spelling, width)
    return as_cells(cells, width)


def _block(table: FoundTable, cells: Array) -> CellBlock:
    first = table.rows[0]
    wraps = len(first) > SHORTEST_WRAP and first.rstrip().endswith(",")
    return CellBlock(cells, table.name, table.line, wraps=wraps, is_printed=table.is_printed)


def applied(arithmetic: Arithmetic, cells: Array, spelling: Spelling, line: int) -> Array:
    """Return the cells after their sign, their change of shape and their transpose."""
    problem = ""
    is_transposed = arithmetic.is_transposed and not arithmetic.is_flattened
    is_signed = spelling.symbols == ("1", "-1") or arithmetic.is_centred
    if arithmetic.may_repeat and not arithmetic.is_centred:
        problem = "a list times a whole number may be repeated, or multiplied"
    elif is_transposed and arithmetic.is_reshaped:
        problem = "hoptui cannot follow a transpose together with a change of shape"
    elif arithmetic.factor == 0:
        problem = "a factor of 0 leaves no pattern"
    elif arithmetic.factor < 0 and not is_signed:
        problem = "a minus sign can invert only cells that are 1 and -1"
    if problem:
        raise HoptuiError(f"line {line}: {problem}. Write the cells as they are.")
    if arithmetic.factor < 0:
        cells = ~cells
    is_flat = len(cells) == 1
    if is_flat and len(arithmetic.sizes) == 2 and prod(arithmetic.sizes) == cells.size:
        cells = cells.reshape(arithmetic.sizes)
    if is_transposed:
        cells = cells.T
    return cells


def _size(cells: list[str]) -> int:
    """Return the number of cells, or 0 unless it is a list of cells with a few slips at most."""
    size = sum(map(len, cells))
    slips = sum(row.count("?") for row in cells)
    if size < max(FEWEST_CELLS, 4 * slips):
        return 0
    return size


def _check_the_rest(outline: str) -> None:
    """What is passed over must not be a part of the patterns."""
    rest = without_tokens(outline)
    opened = rest.count("[") + rest.count("{")
    closed = rest.count("]") + rest.count("}")
    if opened > closed and _OPEN_LIST.search(rest):
        raise HoptuiError("it has a list that is never closed. Is the file cut short?")
    if _BARE_ROW.search(rest):
        raise HoptuiError("it has rows outside its brackets too. Write all patterns one way.")
    if found := _CELLS_BESIDE_CODE.search(rest):
        line = 1 + rest.count("\n", 0, found.start()) + rest.count("\r", 0, found.start())
        raise HoptuiError(f"line {line}: this list holds code beside its cells. Write every cell.")


def _stated(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.search(text[:9999] + text[-999:])
    if found is None:
        return 0
    return int(found[1])
