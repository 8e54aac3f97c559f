"""All that a text does to a table: beside it, and in the statements that follow it.

The "outline" is the text with `MARK` in the place of each list, and a `mark` is the number of one
of these. An `Arithmetic` gathers the sign, the factor and the transpose. Code that cannot be
followed is refused. For patterns, some such code is only a "doubt", which the user is asked about.

`as_patterns` is true if the table is read as patterns, and false for weights or thresholds.
`variable` is the name that the table is assigned to, or "". To "take in" a statement is to record
its effect in the `Arithmetic`, which is changed in place. A `Level` is the text before and after a
list, or round one pair of brackets that holds it. A heading is the nearest line of text above a
table. A statement `is_partial` if it may change only some of the numbers.
"""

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
        of_rows = [_beside(table, outline, mark, as_patterns) for mark in table.marks]
        arithmetic = of_rows[0]
        if any(other != arithmetic for other in of_rows):
            raise HoptuiError("the rows have different signs or factors. Write the result instead.")
        arithmetic.doubt = max(of_row.doubt for of_row in of_rows)  # Any doubt beats "".
        last = table.marks[-1]
        for holder in outline.holders(last):
            check_holder(holder)
        _check_target(outline.target(last), as_patterns)
        _follow(arithmetic, outline, last, outline.variable(last))
        _check_other_names(arithmetic, outline, last)
        if arithmetic.is_transposed and _is_in_a_set(table, outline):
            raise HoptuiError("hoptui cannot transpose a set of tables. Write the result instead.")
        return arithmetic


def _check_target(target: str, as_patterns: bool) -> None:
    """Refuse arithmetic on the left of the "=" before a list, as in "3W = [...]".

    `target` is the text on the left of the "=".
    """
    if as_patterns and target.endswith("+"):  # "+=" adds a pattern to a set.
        return
    if _CHANGED_TARGET.fullmatch(target):
        raise cannot_work_out(shown(f"{target}= {MARK}"))


def _adds_a_pattern(statement: Statement) -> bool:
    """Tell whether a statement may add one more list to a set, as "all += [[1, 0]]" does."""
    return MARK in statement.value and statement.operator in ("", "+")


def _turns_zeros_to_minus(statement: Statement) -> bool:
    """Tell whether a statement only turns 0 into -1, which leaves each cell on or off."""
    return _ZEROS_TO_MINUS.fullmatch(statement.text.replace(" ", "")) is not None


def _check_other_names(arithmetic: Arithmetic, outline: Outline, mark: int) -> None:
    """Look for a change through another name. Note a doubt for patterns, and refuse weights."""
    for statement in indirect_changes(outline, mark):
        written = shown(statement.text[:80])
        if not arithmetic.as_patterns:
            raise HoptuiError(
                f"'{written}' may change this table, and hoptui does not run code. "
                "Write the result instead."
            )
        if _adds_a_pattern(statement) or _turns_zeros_to_minus(statement):
            continue
        arithmetic.doubt = written
        return


def _is_in_a_set(table: FoundTable, outline: Outline) -> bool:
    """Tell whether some brackets round a table hold other tables too."""
    levels = outline.levels(table.marks[0])
    return any(level.inside.count(MARK) > len(table.marks) for level in levels)


def heading_factor(heading: str) -> str:
    """Return the sign or the factor with which a heading ends, or "" if it has none."""
    heading = heading.strip()[-200:]
    found = _OPEN_HEADING.fullmatch(heading)
    if found:
        return found["factor"]
    found = _ASSIGNED_HEADING.fullmatch(heading)
    if found and names_weights(found["name"]):
        return found["factor"]
    return ""


def _of_bare_table(table: FoundTable, outline: Outline) -> Arithmetic:
    """Return what is done to a table that has no brackets.

    Its factor is in its heading, or on the line under it. Later statements may change it too.
    """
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
    """Return what is done to one mark of a table by the text that stands round that mark."""
    levels = outline.levels(mark)
    if not as_patterns:
        if not outline.is_closed(mark):
            raise HoptuiError("this list is never closed. Is the end of the file missing?")
        is_comment = table.heading.lstrip().startswith(("#", "%", "/"))
        if not is_comment and FACTOR_IN_WORDS.search(table.heading):
            raise cannot_work_out(table.heading[:80])
    if len(levels) > 1:
        _check_outer_list(table, levels[1])
    arithmetic = Arithmetic(as_patterns)
    if table.lists > len(table.marks):  # This mark stands for several rows.
        arithmetic.take(levels[:1])
        if arithmetic.factor != 1 or arithmetic.is_transposed:
            raise HoptuiError("one row has its own sign or factor. Write the result instead.")
        arithmetic = Arithmetic(as_patterns)
    arithmetic.take(levels)
    return arithmetic


def _check_outer_list(table: FoundTable, outer: Level) -> None:
    """Refuse the brackets round a table's lists if they hold columns, or a row that is code.

    `outer` is those brackets, and `table.lists` counts the lists that the table's rows came from.
    """
    if table.has_columns and outer.bracket == "[":
        raise HoptuiError(
            "this list has columns side by side. Write it row by row, as in [0 2; 1 0]."
        )
    if table.lists <= 1:
        return
    row = named_row(outer)
    if row:
        raise HoptuiError(f"the row '{shown(row)}' is written as code. Write its numbers instead.")


def _follow(arithmetic: Arithmetic, outline: Outline, mark: int, variable: str) -> None:
    """Take in the later statements that change the variable."""
    if not variable:
        return
    for statement in _changes(outline, mark, variable, arithmetic.as_patterns):
        is_in_block = outline.is_in_other_block(statement, mark)
        if arithmetic.as_patterns:
            if _turns_zeros_to_minus(statement):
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
    """Judge a statement on patterns in a loop or a branch, which may run any number of times.

    A loop that adds noise or recalls often uses the name of a pattern, so unknown code there is
    only a doubt. A sign or a transpose is refused.
    """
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
    """Return the later statements that may change a table's variable, in order.

    For weights, those on a name such as W count too. In `A = [0 1; 1 0]; W = A / 3`, the weights
    are W.
    """
    targets = {variable}
    if not as_patterns and not names_weights(variable):
        targets.update(filter(names_weights, outline.targets))
    statements = []
    for target in targets:
        statements += outline.statements_after(mark, target, MOST_CHANGES)
    if len(statements) >= MOST_CHANGES and not as_patterns:
        raise HoptuiError(f"too many later statements change {variable}. Write the result instead.")
    return sorted(statement for statement in statements if not _sets_attribute(statement))


def _sets_attribute(statement: Statement) -> bool:
    """Tell whether a statement sets an attribute, and so changes no number.

    `W.columns = names` is an example. In R, `W.new` is a name of its own.
    """
    return statement.part.startswith(".") and is_other_part(statement, keys=set())


def _is_new_value(statement: Statement, variable: str) -> bool:
    """Tell whether a statement assigns a whole value that does not depend on the variable."""
    if statement.operator or statement.is_partial:
        return False
    return mention(variable).search(statement.value) is None


def _take_statement(arithmetic: Arithmetic, statement: Statement, variable: str) -> None:
    """Take in the sign, factor or transpose that a statement applies. Refuse anything else."""
    cannot = cannot_work_out(shown(statement.text[:80]))
    if arithmetic.as_patterns and _adds_a_pattern(statement):
        return
    if statement.is_partial or MARK in statement.value:
        raise cannot
    # The statement becomes arithmetic beside a table. "W /= 3" becomes "MARK / (3)".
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
