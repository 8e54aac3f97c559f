"""Changes that reach a table through another name.

After `V = W` or `for row in W`, a change to V or to row is a change to W. Such a name is an
alias. The dictionary or the object that holds a table is another way to reach the table.

`is_own` says that a name is the table's own variable or holder, and not a later alias. `keys` holds
the words that lead to the table, such as net and W in `net = {"W": [...]}`.

The "outline" is the text with a mark in the place of each list, and `mark` is the number of one
list. A "place" is an index into `outline.code`. A statement's `part` is the index or attribute that
it sets, such as the "[0]" of `W[0] = 3`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hoptui.files.table_reader.outline import Outline, Statement

MOST_ALIASES = 200  # This many names are followed for one table.
MOST_STATEMENTS = 50  # This many statements are looked at for each name.
LONGEST_BLOCK = 5000  # This many characters of a loop or of a function are looked at.

# A name that is no attribute: the W of "W.T" or of "self.W".
_NAME = re.compile(r"(?<![\w.\"'])(?:self\.|this\.)?([^\W\d]\w*+)")
# The first line of a loop: "for name, p in pairs:", "for (p of all)" or "for (auto& p : all)".
_LOOP = re.compile(
    r"^(?P<indent>[ \t]*+)for\b(?P<names>[\w ,()&\ue000]{1,80}?)(?: in | of |(?<=\w) ?: )"
    r"(?P<source>(?:[^\n:{[]|\[[^]\n]*+])*+)",
    re.MULTILINE,
)
# The first line of a function: "def clear(M, value):".
_FUNCTION = re.compile(
    r"^(?P<indent>[ \t]*+)(?:def|function|void) (?P<name>\w++)\((?P<names>[^\n)]*+)\)", re.MULTILINE
)
# A call that is a whole statement, and so is made for what it does: "clear(W, 0)".
_LONE_CALL = re.compile(r"^[ \t]*+(?P<name>\w++)\((?P<arguments>[^\n()]*+)\)[ ;]*+$", re.MULTILINE)
# A word that gives the same numbers, and no copy of them: the "T" of W.T.
_VIEW = re.compile(
    r"T|flat|data|real|values|items|i?loc|i?at|view|reshape|ravel|transpose|squeeze|numpy"
    r"|asarray|zip|enumerate|reversed|dict|list|tuple"
)
# A call, with the name of its function: "copy(" in "W.copy()".
_CALL = re.compile(r"(\w++)\(")
# What makes new numbers, or picks one number: "-W", "W / 3", "W[i][j]", "W[i, j]" or "W.size".
_NEW_VALUE = re.compile(
    r"[+*/@<>~]|-(?!1)|\w\[\w++(?:]\[|, *+)\w++]|\.(?:shape|size|length)\b|\[:]\Z"
)
# A key or an attribute: the b of ["b"], of .b or of R's $b.
_KEY = re.compile(r"(?:\[++[\"']|[.$])([\w ]++)")
# Arithmetic in a value: the "-" of "{k: -v for k, v in p.items()}".
_ARITHMETIC = re.compile(r"[*/~]|-(?!1\))|\.T\b")
# A word in a name or in a key: "net" and "W" in 'net["W"]'.
_WORD = re.compile(r"\w++")


class _Alias(NamedTuple):
    """A name, and the part of the outline in which it stands for a table."""

    name: str
    start: int
    end: int


def indirect_changes(outline: Outline, mark: int) -> Iterator[Statement]:
    """Yield the statements that change a list through an alias, or through what holds it."""
    path = outline.path(mark)
    if not path:
        return
    keys = set(_WORD.findall(path))
    start = outline.start_of(mark)
    variable = outline.variable(mark)
    own_names = {variable, *_NAME.findall(path.partition("\n")[0])[-1:]}
    waiting = [_Alias(name, start, len(outline.code)) for name in sorted(own_names) if name]
    seen = set(waiting)
    while waiting and len(seen) < MOST_ALIASES:
        alias = waiting.pop()
        is_own = alias.start == start
        statements, end = _while_it_lasts(outline, alias, is_own)
        is_variable = is_own and alias.name == variable
        if not is_variable:  # The module `changes` follows the table's own variable.
            yield from (change for change in statements if _is_change(change, keys, is_own))
        for place, other in _aliases(outline).get(alias.name, [])[:MOST_ALIASES]:
            if alias.start <= place < end and other not in seen:
                seen.add(other)
                waiting.append(other)


def _while_it_lasts(outline: Outline, alias: _Alias, is_own: bool) -> tuple[list[Statement], int]:
    """Return the statements on a name until it gets a new value, and the place where it does.

    The place is the end of the statement that gives the new value, or else `alias.end`.
    """
    statements: list[Statement] = []
    for statement in outline.statements_from(alias.start, alias.name, MOST_STATEMENTS):
        if statement.start >= alias.end:
            break
        is_same_table = is_own and statement.target in _NAME.findall(statement.value)
        if _is_whole(statement) and not is_same_table:
            return statements, statement.start + len(statement.text)
        statements.append(statement)
    return statements, alias.end


def _is_whole(statement: Statement) -> bool:
    """Tell whether a statement gives its name a value, and so changes nothing in place."""
    return not statement.operator and not statement.is_partial


def _is_change(statement: Statement, keys: set[str], is_own: bool) -> bool:
    """Tell whether a statement on an alias or a holder may change the table's numbers."""
    if _is_whole(statement):
        return _ARITHMETIC.search(statement.value) is not None
    if is_other_part(statement, keys):
        return False
    if is_own:
        return True
    return not _is_on_copy(statement)


def is_other_part(statement: Statement, keys: set[str]) -> bool:
    """Tell whether a statement sets a key or an attribute that is not the table: W.name = "a"."""
    key = _KEY.match(statement.part)
    if key is None or _VIEW.fullmatch(key[1]):
        return False
    return not set(key[1].split()) <= keys


def _is_on_copy(statement: Statement) -> bool:
    """Tell whether a statement is in MATLAB or R, and so changes only a copy.

    They copy a table when it gets a second name. They write x(1) = 0 and x[1] <- 0.
    """
    return statement.part.startswith("(") or "<-" in statement.text


@lru_cache(maxsize=1)
def _aliases(outline: Outline) -> dict[str, list[tuple[int, _Alias]]]:
    """Return the aliases of each name, each with the place where it is made."""
    aliases = defaultdict[str, list[tuple[int, _Alias]]](list)
    for find in (_assigned, _looped, _passed):
        for place, source, alias in find(outline):
            for name in _shared_names(source):
                aliases[name].append((place, alias))
    return aliases


def _shared_names(source: str) -> set[str]:
    """Return the names whose numbers a value shares. "(a, b.T)" shares them, and "-a" does not."""
    if _NEW_VALUE.search(source):
        return set()
    functions = _CALL.findall(source)
    if not all(map(_VIEW.fullmatch, functions)):  # Any other function makes a copy.
        return set()
    return set(_NAME.findall(source))


def _assigned(outline: Outline) -> Iterator[tuple[int, str, _Alias]]:
    """Find the aliases that an assignment makes, as in `V = W`.

    Yield (the place of the statement, the text of its value, the alias).
    """
    for target in outline.targets:
        for statement in outline.statements_from(0, target, MOST_STATEMENTS):
            if not _is_whole(statement):
                continue
            end = statement.start + len(statement.text)
            source = outline.written(end - len(statement.value), end)
            yield statement.start, source, _Alias(target, end, outline.end_of_function(end))


def _looped(outline: Outline) -> Iterator[tuple[int, str, _Alias]]:
    """Find the aliases that a loop makes, as in `for p in (a, b)`.

    Yield (the end of the loop's first line, the text that it goes through, the alias).
    """
    for loop in _LOOP.finditer(outline.code):
        source = outline.written(*loop.span("source"))
        for name in _NAME.findall(outline.written(*loop.span("names"))):
            yield loop.end() - 1, source, _Alias(name, loop.start() + 1, _end_of_block(loop))


def _passed(outline: Outline) -> Iterator[tuple[int, str, _Alias]]:
    """Find the aliases that a call makes, as in `clear(W)` with `def clear(M)`.

    Yield (the place of the call, the text of the argument, the parameter as an alias).
    """
    functions = {found["name"]: found for found in _FUNCTION.finditer(outline.code)}
    for call in _LONE_CALL.finditer(outline.code):
        function = functions.get(call["name"])
        if function is None:
            continue
        arguments = outline.written(*call.span("arguments")).split(",")
        for argument, parameter in zip(arguments, function["names"].split(","), strict=False):
            for name in _NAME.findall(parameter):
                yield call.start(), argument, _Alias(name, function.end(), _end_of_block(function))


def _end_of_block(first_line: re.Match[str]) -> int:
    """Return where a loop or a function ends: before the next line that is indented no more.

    `first_line` is a match of `_LOOP` or `_FUNCTION` in the outline's code.
    """
    end = first_line.end()
    rest, *lines = first_line.string[end : end + LONGEST_BLOCK].split("\n")
    end += len(rest)
    for line in lines:
        indent = len(line) - len(line.lstrip())
        if line.strip(" \t{") and indent <= len(first_line["indent"]):
            break
        end += 1 + len(line)
    return end
