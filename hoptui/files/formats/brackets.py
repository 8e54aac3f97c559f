"""Patterns in JSON or in a program. It keeps the lists of cells, and passes over the rest."""

import re

from hoptui.files.formats.lines import damage, usual_width
from hoptui.files.formats.lists import TOKEN, Rows, find_lists
from hoptui.files.formats.sheet import Block, Sheet, as_cells, check_size
from hoptui.files.formats.spelling import Spelling, find_spelling, numbers
from hoptui.model import HoptuiError

FEWEST_CELLS = 4  # shorter lists are a program's own business, such as choice([-1, 1])
_LOOSE_ROW = re.compile(r"(?m)^[ \t]*+(?:\.[#.]{2,}+|(?:-?[01][ ,;\t]*+){3,}+)$")


def read_brackets(text: str, ink: str | None) -> Sheet | None:
    """The lists that are like the largest. None if the text has no list of cells."""
    lists = [each for each in find_lists(text) if len("".join(each.rows[:9])) >= FEWEST_CELLS]
    if not (spelling := find_spelling([row for each in lists for row in each.rows], ink)):
        return None
    spelt = [list(map(spelling.cells, each.rows)) for each in lists]
    main = max(spelt, key=_size)
    is_a_rule = spelling.split is not numbers and len(set("".join(main))) < 2
    if is_a_rule or not (most := _size(main)):
        return None
    _check_the_rest(text)
    blocks, others = [], []
    for each, cells in zip(lists, spelt, strict=True):
        if _size(cells) > (0 if len(cells[0]) == len(main[0]) else most // 2):
            blocks.append(_block(each, cells, main, spelling))
            check_size(len(blocks), 0)
        elif sum(map(len, cells)) >= FEWEST_CELLS:
            others.append(each.name or f"line {each.line}")
    if len(blocks) > 1 and not any(block.name for block in blocks[1:]):
        blocks[0] = blocks[0]._replace(name="")  # it is the whole set's name
    height, width = _value(text, "rows|height"), _value(text, "cols|columns|width")
    # A program may have a small list of ones and zeros for any reason.
    doubtful = width not in (0, len(main[0])) or (most < 16 and len(text) > 2000)
    return Sheet(blocks, spelling.symbols, False, doubtful, (height, width), others=others)


def _size(cells: list[str]) -> int:
    """Zero, unless it is a list of cells with a few slips at most."""
    size, slips = sum(map(len, cells)), sum(row.count("?") for row in cells)
    return size if size >= max(FEWEST_CELLS, 4 * slips) else 0


def _block(found: Rows, cells: list[str], main: list[str], spelling: Spelling) -> Block:
    width = usual_width(cells + main if spelling.on_spaces else cells, spelling.on_spaces)
    for row, spelt in zip(found.rows, cells, strict=True):
        if "?" in spelt or (len(spelt) != width and not spelling.on_spaces):
            raise damage(row, found.line, spelling, width)
    return Block(as_cells(cells, width), found.name, found.line)


def _check_the_rest(text: str) -> None:
    """What is passed over must not be a part of the patterns."""
    rest = TOKEN.sub("", text)
    if sum(map(rest.count, "[{")) > sum(map(rest.count, "]}")):
        raise HoptuiError("it has a list that is never closed. Is the file cut short?")
    if _LOOSE_ROW.search(rest):
        raise HoptuiError("it has rows outside its brackets too. Write all patterns one way.")
    if re.search(r"= *+[-~][\w.(]*+\[", text):
        raise HoptuiError("it negates a list, and code is never run. Write the cells as they are.")


def _value(text: str, keys: str) -> int:
    found = re.search(rf"(?i)\b(?:{keys})\W?\s*[:=]\s*(\d{{1,6}})\b", text[:9999] + text[-999:])
    return int(found[1]) if found else 0
