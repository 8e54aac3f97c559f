"""All that a text does to a table: beside it, and in the statements that follow it."""

import re
from dataclasses import replace

from hoptui.base.errors import HoptuiError, located
from hoptui.files.table_reader.aliases import indirect_changes, is_other_part
from hoptui.files.table_reader.arithmetic import (
    Arithmetic,
    cannot_work_out,
    check_holder,
    named_row,
    shown,
)
from hoptui.files.table_reader.names import names_weights
from hoptui.files.table_reader.outline import Outline, Statement, mention
from hoptui.files.table_reader.remarks import FACTOR_IN_WORDS
from hoptui.files.table_reader.table import MARK, FoundTable, Level

MOST_CHANGES = 20  # This many later statements are followed for one table.

# A heading that ends in a sign or a product: "W = -", "W = 1/3 *" or MATLAB's "1.0e-03 *".
_OPEN_HEADING = re.compile(r"(?:[^=]*+=(?!=)|(?=[-+(\d.]*\d))\s*+(?P<factor>-|[^=]*[\w)] *[*×·])")
# A heading that gives the table itself a factor: "W = 1/3" or "W = (1/N) x".
_ASSIGNED_HEADING = re.compile(
    r"(?P<name>[^=]++)=\s*+(?P<factor>[-+(]*+[\d.]++(?:/\w++)?\)?(?: x)?)"
)
# Arithmetic on the left of an "=": "3W", "N * W", "-W", "W'" or the "W -" of "W -= ...".
_CHANGED_TARGET = re.compile(r"\s*+(?:-|\d++ ?|\w++ *+\* *+)\w *+|.*\w(?:'|\^T|\.T| *+[-+*/]) *+")
# These turn 0 into -1, and leave each cell on or off: "x[x == 0] = -1" or "where(x > 0, 1, -1)".
_ZEROS_TO_MINUS = re.compile(
    r"(\w++)[\[(]\1(?:==0|<1|<=0)[\])](?:=|<-)-1\.?0?"
    r"|\w++=[\w.]*where\(\w++(?:(?:==0|<=0|<1),-1,1|(?:==1|>0|>0\.5),1,-1)\)"
)


def arithmetic_of(table: FoundTable, outline: Outline, as_patterns: bool) -> Arithmetic:
    """Return what is done to a table, or refuse it and name the table's line."""
    with located(f"line {table.line}"):
        if not table.is_list:
            return _of_bare_table(table, outline)
        found = [_beside(table, outline, mark, as_patterns) for mark in table.marks]
        arithmetic = found[0]
        if any(other != arithmetic for other in found):
            raise HoptuiError("the rows have different signs or factors. Write the result instead.")
        arithmetic.doubt = max(each.doubt for each in found)
        last = table.marks[-1]
        for holder in outline.holders(last):
            check_holder(holder)
        target = outline.target(last)
        if _CHANGED_TARGET.fullmatch(target) and not (as_patterns and target.endswith("+")):
            raise cannot_work_out(shown(f"{target}= {MARK}"))
        _follow(arithmetic, outline, last, outline.variable(last))
        _check_other_names(arithmetic, outline, last)
        if arithmetic.is_transposed and _is_in_a_set(table, outline):
            raise HoptuiError("hoptui cannot transpose a set of tables. Write the result instead.")
        return arithmetic


def _check_other_names(arithmetic: Arithmetic, outline: Outline, mark: int) -> None:
    """A change through another name is a doubt for patterns, and it is refused for weights."""
    for statement in indirect_changes(outline, mark):
        written = shown(statement.text[:80])
        if not arithmetic.as_patterns:
            raise HoptuiError(
                f"'{written}' may change this table, and hoptui does not run code. "
                "Write the result instead."
            )
        adds_pattern = MARK in statement.value and statement.operator in ("", "+")
        if not adds_pattern and not _ZEROS_TO_MINUS.fullmatch(statement.text.replace(" ", "")):
            arithmetic.doubt = written
            return


def _is_in_a_set(table: FoundTable, outline: Outline) -> bool:
    levels = outline.levels(table.marks[0])
    return any(level.inside.count(MARK) > len(table.marks) for level in levels)


def heading_factor(heading: str) -> str:
    """Return the sign or the factor with which a heading ends, or "" if it has none."""
    heading = heading.strip()[-200:]
    if found := _OPEN_HEADING.fullmatch(heading):
        return found["factor"]
    found = _ASSIGNED_HEADING.fullmatch(heading)
    if found and names_weights(found["name"]):
        return found["factor"]
    return ""


def _of_bare_table(table: FoundTable, outline: Outline) -> Arithmetic:
    """A table without brackets has its factor in its heading, or on the line under it."""
    if FACTOR_IN_WORDS.search(table.heading):
        raise cannot_work_out(table.heading[:80])
    assigned = [label for label in table.labels if label.endswith("=")]
    statement = table.heading
    if len(assigned) == 1:
        statement = assigned[0]
    target, equals, _ = statement.partition("=")
    if equals and _CHANGED_TARGET.fullmatch(target):
        raise cannot_work_out(statement[:80])
    arithmetic = Arithmetic(as_patterns=False)
    arithmetic.take([Level(heading_factor(table.heading), table.footing, is_assigned=True)])
    arithmetic.may_repeat = False
    if equals and target.strip().isidentifier():
        # The table is the first mark of an outline that holds the text under the table.
        below = Outline(f"{MARK}\n" + outline.lines_after(table.lines[-1]))
        _follow(arithmetic, below, 0, target.strip())
    return arithmetic


def _beside(table: FoundTable, outline: Outline, mark: int, as_patterns: bool) -> Arithmetic:
    levels = outline.levels(mark)
    if not as_patterns:
        if not outline.is_closed(mark):
            raise HoptuiError("this list is never closed. Is the file cut short?")
        if FACTOR_IN_WORDS.search(table.heading) and table.heading.lstrip()[0] not in "#%/":
            raise cannot_work_out(table.heading[:80])
    if table.has_columns and len(levels) > 1 and levels[1].bracket == "[":
        raise HoptuiError(
            "this list has columns side by side. Write it row by row, as in [0 2; 1 0]."
        )
    is_made_of_lists = table.lists > 1
    if is_made_of_lists and len(levels) > 1 and (row := named_row(levels[1])):
        raise HoptuiError(f"the row '{shown(row)}' is written as code. Write its numbers instead.")
    arithmetic = Arithmetic(as_patterns)
    if table.lists > len(table.marks):  # This mark stands for several rows.
        arithmetic.take(levels[:1])
        if arithmetic.factor != 1 or arithmetic.is_transposed:
            raise HoptuiError("one row has its own sign or factor. Write the result instead.")
        arithmetic = Arithmetic(as_patterns)
    arithmetic.take(levels)
    return arithmetic


def _follow(arithmetic: Arithmetic, outline: Outline, mark: int, variable: str) -> None:
    """Take in the later statements that change the variable."""
    if not variable:
        return
    for statement in _changes(outline, mark, variable, arithmetic.as_patterns):
        is_in_block = outline.is_in_other_block(statement, mark)
        if arithmetic.as_patterns:
            if _ZEROS_TO_MINUS.fullmatch(statement.text.replace(" ", "")):
                continue
            if is_in_block:
                _take_from_block(arithmetic, statement, variable)
                continue
            if _is_new_value(statement, variable):
                return
        elif is_in_block or _is_new_value(statement, variable):
            raise cannot_work_out(shown(statement.text[:80]))
        _take_statement(arithmetic, statement, variable)
        variable = statement.target


def _take_from_block(arithmetic: Arithmetic, statement: Statement, variable: str) -> None:
    """A loop that adds noise or recalls often uses the name of a pattern, so that is a doubt."""
    if _is_new_value(statement, variable):
        return
    written = shown(statement.text[:80])
    changed = replace(arithmetic)
    try:
        _take_statement(changed, statement, variable)
    except HoptuiError:
        arithmetic.doubt = written
        return
    is_inverted = changed.factor * arithmetic.factor < 0
    if is_inverted or changed.is_transposed != arithmetic.is_transposed:
        raise HoptuiError(
            f"hoptui does not run code, so it cannot tell how often '{written}' runs. "
            "Write the result instead."
        )
    if changed.doubt != arithmetic.doubt:
        arithmetic.doubt = written


def _changes(outline: Outline, mark: int, variable: str, as_patterns: bool) -> list[Statement]:
    """In `A = [0 1; 1 0]; W = A / 3`, the weights are W."""
    targets = {variable}
    if not as_patterns and not names_weights(variable):
        targets.update(filter(names_weights, outline.targets))
    statements = []
    for target in targets:
        statements += outline.statements_after(mark, target, MOST_CHANGES)
    if len(statements) >= MOST_CHANGES and not as_patterns:
        raise HoptuiError(f"too many later statements change {variable}. Write the result instead.")
    return sorted(each for each in statements if not _sets_attribute(each))


def _sets_attribute(statement: Statement) -> bool:
    """`W.columns = names` changes no number. In R, `W.new` is a name of its own."""
    return statement.part.startswith(".") and is_other_part(statement, keys=set())


def _is_new_value(statement: Statement, variable: str) -> bool:
    if statement.operator or statement.is_partial:
        return False
    return mention(variable).search(statement.value) is None


def _take_statement(arithmetic: Arithmetic, statement: Statement, variable: str) -> None:
    cannot = cannot_work_out(shown(statement.text[:80]))
    holds_list = MARK in statement.value
    if arithmetic.as_patterns and holds_list and statement.operator in ("", "+"):
        return  # This adds another pattern to a set.
    if statement.is_partial or holds_list:
        raise cannot
    if statement.operator:
        value = f"{MARK} {statement.operator} ({statement.value})"
    else:
        value = mention(variable).sub(MARK, statement.value, count=1)
    may_repeat = arithmetic.may_repeat
    try:
        arithmetic.take(Outline("=" + value).levels(0))
    except HoptuiError:
        raise cannot from None
    arithmetic.may_repeat = may_repeat
