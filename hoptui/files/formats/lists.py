"""The one tokenizer for bracketed data. It finds lists, and is a parser for no language."""

import re
from collections.abc import Iterator
from textwrap import dedent
from typing import NamedTuple

from hoptui.files.formats.spelling import SPACING, numbers
from hoptui.model.progress import report

_LONG = r'"""(?s:.*?)(?:"""|\Z)' + r"|'''(?s:.*?)(?:'''|\Z)|`[^`]*+`"
# A string that holds a list, as in a notebook or a CSV file, is read as text.
_STRING = r'(?<!\\)"(?:[^"\\\n[]|\[(?![-\d ])|\\.)*+"' + r"|(?<![\w\])])'[^'\n]*+'"
_COMMENT = r"(?:#|%|//).*+|/\*(?s:.*?)(?:\*/|\Z)"
_INNERMOST = rf"""[\[{{(]((?:[^][{{}}()"'`#%/=:]++|{_STRING}|{_COMMENT})*+)[]}})]"""
TOKEN = re.compile(rf"{_INNERMOST}|({_LONG}|{_STRING})|{_COMMENT}")
_NEXT_ROW = re.compile(rf"[ \t,;)]*+(?:{_COMMENT})?\n?[ \t\w.,(-]*+")
_NAME = re.compile(
    r"""(?s:.*) \b(?:name|label)\W?\s*[:=]\s*["']([^"'\n]*) [^}]*\Z             # "name": "T"
    | (?s:.*) (?: ["']([^"'\n]*)["']\]?\s*[:=] [^=:;,]*                         # "T":
    | \b(\w+)(?:\[\w*\])*\s*(?::[ \w.]*=|=|<-) [^=:;,]*                         # T =
    | ^[ \t\#%/*{[]*(\w+(?:[ ]\w+)?)[ \t*/]*\n [\w.\s\[{(-]*                    # a heading
    | ^[ \t]*(\w+): [\s\[{(-]* ) \Z""",
    re.VERBOSE | re.MULTILINE,
)


class Rows(NamedTuple):
    rows: list[str]
    name: str
    line: int


def find_lists(text: str) -> Iterator[Rows]:
    """Flat lists that follow each other, with no name between, are the rows of one block."""
    block, end, line, was_flat = Rows([], "", 1), 0, 1, False
    for token in TOKEN.finditer(text):
        rows = _rows(token[1]) if token[1] else _drawing(token[2] or "")
        if not rows:
            continue
        report("Reading", token.start() / len(text))
        line += text.count("\n", end, token.start())
        if was_flat and len(rows) == 1 and _NEXT_ROW.fullmatch(text, end, token.start()):
            block.rows.extend(rows)
        else:
            yield block
            name = _NAME.match(text[max(end, token.start() - 100) : token.start()])
            block = Rows(rows, "".join(name.groups("")) if name else "", line)
        end, was_flat = token.end(), len(rows) == 1
        line += token[0].count("\n")
    yield block


def _rows(inside: str) -> list[str]:
    """Numbers stand in rows by semicolons, or by lines of one length."""
    if re.search(r"""["'#%/\\]|\.\.\.""", inside):  # comments and continued lines
        inside = re.sub(rf"(?m)({_STRING})|{_COMMENT}|\.\.\.|\\$", r"\1", inside)
    if '"' in inside or "'" in inside:
        return _from_strings([string[1:-1] or " " for string in re.findall(_STRING, inside)])
    rows = [row for row in inside.replace(";", "\n").split("\n") if row.strip(" \t,")]
    widths = (len([*numbers(row)]) for row in rows[-99:])
    if len(rows) > 1 and (width := next(widths)) > 1 and (";" in inside or {*widths} == {width}):
        return rows
    return [" ".join(rows)] if re.search(r"[\s,;]", inside.strip()) else []  # not an index


def _from_strings(strings: list[str]) -> list[str]:
    """They are the cells of a row, or rows, or the pieces of one drawing."""
    whole = "".join(strings)
    if len(strings) < 2 or "\\n" in whole:
        return _drawing(whole)
    return [whole] if len(whole) == len(strings) else strings


def _drawing(string: str) -> list[str]:
    text = string.strip("\"'`").replace("\\n", "\n").lstrip("\\")
    is_flat = len(text) > 8 and len(set(text) - set(SPACING)) == 2
    return dedent(text).strip("\n").split("\n") if "\n" in text or is_flat else []
