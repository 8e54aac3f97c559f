"""Lists in brackets, in any language. It keeps the lists of cells, and passes over the rest."""

import re
from collections.abc import Iterator
from textwrap import dedent

from hoptui.files.formats.lines import damage, usual_width
from hoptui.files.formats.sheet import Block, Sheet, as_cells, check_size
from hoptui.files.formats.spelling import SPACING, find_spelling, numbers
from hoptui.model import HoptuiError

FEWEST_CELLS = 4  # shorter lists are a program's own business, such as choice([-1, 1])
_LONG = r'"""(?s:.*?)(?:"""|\Z)' + r"|'''(?s:.*?)(?:'''|\Z)"
_STRING = r'(?<!\\)"(?:[^"\\\n]|\\.)*+"' + r"|(?<![\w\])])'[^'\n]*+'"
_COMMENT = r"(?:#|%|//).*+|/\*(?s:.*?)(?:\*/|\Z)"
_INNERMOST = rf"""[\[{{(](?:[^][{{}}()"'#%/=:]++|{_STRING}|{_COMMENT})*+[]}})]"""
_TOKEN = re.compile(rf"({_INNERMOST})|({_LONG}|{_STRING})|{_COMMENT}")
_NEXT_ROW = re.compile(rf"[ \t,;)]*+(?:{_COMMENT})?\n?[ \t\w.,(-]*+")
_NAME = re.compile(  # the nearest of: "name": "T", or "T":, or T =, or T alone on the line above
    r"""(?s:.*)\b(?:name|label)\W?\s*[:=]\s*["']([^"'\n]*)[^}]*\Z|(?s:.*)(?:
    (?:["']([^"'\n]*)["']\]?\s*[:=]|\b(\w+)(?:\[\w*\])*\s*(?::[ \w.]*=|=|<-))[^=:;,]*
    |^[ \t\#%/]*(\w+)[ \t]*[:\n][\s\[{(-]*)\Z""",
    re.VERBOSE | re.MULTILINE,
)
_LOOSE_ROW = re.compile(r"(?m)^[ \t]*+(?:\.[#.]{2,}+|(?:-?[01][ ,;\t]*+){3,}+)$")
Rows = tuple[list[str], str, int]  # with their name and their line


def read_brackets(text: str, ink: str | None) -> Sheet | None:
    """The lists that are like the main one. None if the text has no list of cells."""
    lists = [each for each in _lists(text) if len("".join(each[0][:9])) >= FEWEST_CELLS]
    if not (spelling := find_spelling([row for rows, _, _ in lists for row in rows], ink)):
        return None
    spelt = [list(map(spelling.cells, rows)) for rows, _, _ in lists]
    main = max(spelt, key=_size)
    least, blocks, others = _size(main) // 2, [], []
    for (rows, name, line), cells in zip(lists, spelt, strict=True):
        if _size(cells) <= least * (len(cells[0]) != len(main[0])):
            others += [name or f"line {line}"] * (sum(map(len, cells)) >= FEWEST_CELLS)
            continue
        width = usual_width(cells + main * spelling.on_spaces, spelling.on_spaces)
        for row, found in zip(rows, cells, strict=True):
            if "?" in found or (len(found) != width and not spelling.on_spaces):
                raise damage(row, line, spelling, width)
        blocks.append(Block(as_cells(cells, width), name, line))
        check_size(len(blocks), 0)
    if not blocks:
        return None
    _check_the_rest(text)
    height, width = (_value(text, keys) for keys in ("rows|height", "cols|columns|width"))
    # A program may have a small list of ones and zeros for any reason.
    doubtful = width not in (0, len(main[0])) or (_size(main) < 16 and len(text) > 2000)
    if blocks[1:] and not any(block.name for block in blocks[1:]):  # it is the whole set's name
        blocks[0] = blocks[0]._replace(name="")
    return Sheet(blocks, spelling.symbols, False, doubtful, (height, width), others=others)


def _check_the_rest(text: str) -> None:
    """What is passed over must not be a part of the patterns."""
    rest = _TOKEN.sub("", text)
    if sum(map(rest.count, "[{")) > sum(map(rest.count, "]}")):
        raise HoptuiError("it has a list that is never closed. Is the file cut short?")
    if _LOOSE_ROW.search(rest):
        raise HoptuiError("it has rows outside its brackets too. Write all patterns one way.")
    if re.search(r"= *+[-~][\w.(]*+\[", text):
        raise HoptuiError("it negates a list, and code is never run. Write the cells as they are.")


def _size(rows: list[str]) -> int:
    """Zero, unless it is a list of cells with a few slips at most."""
    size, slips = sum(map(len, rows)), sum(row.count("?") for row in rows)
    return size if size >= max(FEWEST_CELLS, 4 * slips) else 0


def _value(text: str, keys: str) -> int:
    found = re.search(rf"(?i)\b(?:{keys})\W?\s*[:=]\s*(\d{{1,6}})\b", text[:9999] + text[-999:])
    return int(found[1]) if found else 0


def _lists(text: str) -> Iterator[Rows]:
    """Flat lists that follow each other, with no name between, are the rows of one block."""
    block: Rows = ([], "", 1)
    end, line, flat = 0, 1, False
    for token in _TOKEN.finditer(text):
        if not (rows := _rows(token[1][1:-1]) if token[1] else _drawing(token[2] or "")):
            continue
        line += text.count("\n", end, token.start())
        if flat and len(rows) == 1 and _NEXT_ROW.fullmatch(text, end, token.start()):
            block[0].extend(rows)
        else:
            yield block
            name = _NAME.match(text[max(end, token.start() - 100) : token.start()])
            block = rows, "".join(name.groups("")) if name else "", line
        end, line, flat = token.end(), line + token[0].count("\n"), len(rows) == 1
    yield block


def _rows(inside: str) -> list[str]:
    """Strings are rows, or cells. Numbers are in rows by semicolons, or by lines of one length."""
    if re.search(r"""["'#%/\\]|\.\.\.""", inside):
        inside = re.sub(rf"(?m)({_STRING})|{_COMMENT}|\.\.\.|\\$", r"\1", inside)
    if '"' in inside or "'" in inside:
        strings = [string[1:-1] or " " for string in re.findall(_STRING, inside)] or [" "]
        if max(map(len, strings)) == 1:
            return ["".join(strings)] * (len(strings) > 1)
        return _drawing("".join(strings)) if "\\n" in inside or not strings[1:] else strings
    rows = [row for row in inside.replace(";", "\n").split("\n") if row.strip(" \t,")]
    widths = (len([*numbers(row)]) for row in rows[-99:])
    if rows[1:] and (last := next(widths)) > 1 and (";" in inside or {*widths} == {last}):
        return rows
    return [" ".join(rows)] * bool(re.search(r"[\s,;]", inside.strip()))


def _drawing(string: str) -> list[str]:
    text = string.strip("\"'").replace("\\n", "\n").lstrip("\\")
    is_flat = len(text) > 8 and len(set(text) - set(SPACING)) == 2
    return dedent(text).strip("\n").split("\n") if "\n" in text or is_flat else []
