"""The tables of numbers in a text, each with its sign, factor and transpose applied.

A table is either a list in brackets, or "bare" rows with no brackets. The "outline" is the text
without its comments, and with a mark in the place of each list.

A `FoundTable` holds its rows as text. `lines` has the line number of each row, and `labels` has the
words before each bare row, or "". Its `heading` is the nearest line of text above it.
"""

import re
from dataclasses import replace
from functools import cached_property

import numpy as np

from hoptui.base.errors import HoptuiError, located, printable
from hoptui.files.table_reader.arithmetic import Arithmetic, cannot_work_out, shown
from hoptui.files.table_reader.changes import arithmetic_of
from hoptui.files.table_reader.lists import find_lists
from hoptui.files.table_reader.margins import as_array
from hoptui.files.table_reader.names import FACTOR_WORD, THRESHOLD_WORD, names_thresholds
from hoptui.files.table_reader.outline import Outline
from hoptui.files.table_reader.remarks import factor_remark
from hoptui.files.table_reader.rows import find_rows
from hoptui.files.table_reader.table import MARK, FoundTable
from hoptui.files.table_reader.text import refuse_matrix_market, refuse_yaml, with_plain_signs
from hoptui.files.table_reader.values import fields_of, is_numeral, rows_of
from hoptui.model import Array

# The start of a comment that holds thresholds: the "# " of "# Thresholds: 0.5 0.5".
_THRESHOLD_COMMENT = re.compile(
    rf"\n[ \t\"]*+(?:#++|%++|//)(?=[ \t]*+{THRESHOLD_WORD}\w*+[ \t:=,;]++[-+\[(\" ]*+\.?\d)",
    re.IGNORECASE,
)
# Thresholds that are given in the middle of a line, or as code: the 0.5 of {"threshold": 0.5}.
_STATED_THRESHOLD = re.compile(
    rf"\b{THRESHOLD_WORD}\w*+[\"']? *+(?::|=(?!=)|<-) *+"
    r"(?P<value>(?:[^,;(){}\n]|\([^()\n]*+\))++)",
    re.IGNORECASE,
)
# A factor that JSON keeps apart from the weights: "scale": 0.25.
_STATED_FACTOR = re.compile(rf'"{FACTOR_WORD}" *+: *+(?!1(?:\.0)?\b(?!\.))[-\d.]++', re.IGNORECASE)
# The line in which hoptui saves thresholds, if it has no number: "# thresholds: a b".
_EMPTY_THRESHOLDS = re.compile(r"\n# thresholds: *+(?!none|zero)[^\d\n]++(?:\n|\Z)")
# Thresholds of zero, as code: np.zeros(3) or [0] * 3.
_ZEROS = re.compile(r"[\w.]*zeros\(.*\)|\[0\.?0?] *+\* *+\w++")
# The labels with which R prints a matrix or a vector: "[1,]", "[,2]" or "[1]".
_R_LABEL = re.compile(r"\[(?:,\d++]|\d++,]|(?<![^\n ]\[)\d++](?= ++-?\d))")
# A percent sign right after a digit, as in "50%".
_PERCENT = re.compile(r"%(?<=\d%)")
# A first item that is a number: the start of "-1, 0" or of ".5 2".
_NUMERIC_START = re.compile(r"\s*+[-+]?\s*+\.?\d")
# Any digit, such as 3.
_DIGIT = re.compile(r"\d")


class Found:
    """A table of the text. Its numbers are worked out only when they are asked for."""

    def __init__(self, table: FoundTable, outline: Outline, lines: list[str]) -> None:
        """Keep a table, and find its name and any remark near it that states a factor.

        `lines` are the lines of the whole text, with their comments.
        """
        self.table = table
        self._remark = factor_remark(table, lines)
        self._outline = outline
        self.where = f"line {table.line}"
        self.name = _name_of(table)
        self.is_in_code = table.is_list
        self.is_caption = len(table.rows) == 1 and any(table.labels)

    @cached_property
    def written(self) -> Array:
        """The numbers as they are written."""
        return as_array(self.table, rows_of(self.table))

    def values(self) -> Array:
        """Return the numbers after their arithmetic."""
        values = self.written
        arithmetic = arithmetic_of(self.table, self._outline, as_patterns=False)
        self._check(arithmetic)
        if arithmetic.is_transposed:
            values = values.T
        if arithmetic.times == arithmetic.over == 1:
            return values
        with np.errstate(all="ignore"):  # A number that is too large is refused later.
            return values * arithmetic.times / arithmetic.over + 0.0  # Adding 0 turns -0 into 0.

    def _check(self, arithmetic: Arithmetic) -> None:
        """Refuse arithmetic whose result may not be what the writer of the file meant."""
        values = self.written
        is_python_list = len(values) == 1 and "," in self.table.rows[0]
        if arithmetic.may_repeat and is_python_list:
            raise HoptuiError(
                f"{self.where}: in Python, a list times a whole number is repeated, and not "
                "multiplied. Write the result instead."
            )
        if arithmetic.is_rounded and (values != values.round()).any():
            raise HoptuiError(f"{self.where}: the type int would cut off the fractions. Use float.")
        if self._remark and arithmetic.factor == 1:  # Otherwise the remark describes the code.
            raise HoptuiError(
                f"{self.where}: hoptui cannot tell whether the numbers already include the factor "
                f"in '{printable(self._remark[:80])}'. If they do, remove that remark. "
                "If they do not, write the factor before the table, as in W = 1/3 * [0 1; 1 0]."
            )


def find_numbers(text: str) -> list[Found]:
    """Return every table of numbers in the text, in order."""
    refuse_matrix_market(text)
    text = _tidied(text)
    lists, outline = find_lists(text, as_patterns=False)
    lists = [table for table in lists if any(map(_NUMERIC_START.match, table.rows))]
    if not lists:
        refuse_yaml(text)
    lines = text.split("\n")
    bare = find_rows(outline.text, lines)
    unnamed = [table for table in bare if not names_thresholds(_name_of(table))]
    if len(unnamed) == 1 and len(unnamed[0].rows) == 1:
        _part_at_semicolons(unnamed[0])
    tables = lists + _joined(bare)
    tables += _stated_thresholds(outline, tables)
    _refuse_what_is_left(text, tables)
    return [Found(table, outline, lines) for table in sorted(tables, key=lambda table: table.line)]


def _refuse_what_is_left(text: str, tables: list[FoundTable]) -> None:
    """Refuse a factor that stands apart from the tables, and thresholds with no numbers."""
    if '"' in text:  # Only JSON keeps a factor apart.
        factor = _STATED_FACTOR.search(text)
        if factor:
            raise cannot_work_out(factor[0])
    if any(names_thresholds(_name_of(table)) for table in tables):
        return
    if _EMPTY_THRESHOLDS.search(text):
        raise HoptuiError("the line '# thresholds:' has no numbers. Add them, or remove the line.")


def _tidied(text: str) -> str:
    """Return the text with plain signs, without R's labels, and with thresholds uncommented."""
    text = with_plain_signs(text).replace("\r", " ")
    text = _THRESHOLD_COMMENT.sub("\n", "\n" + text)[1:]
    text = _PERCENT.sub("％", text)  # After a number, a percent sign begins no comment.
    return _R_LABEL.sub(" ", text)


def _name_of(table: FoundTable) -> str:
    """Return the name of a list, or a label that names all the rows, or else the heading."""
    if table.is_list:
        if table.name:
            return table.name
        return table.heading
    labels = [label for label in table.labels if label]
    if not labels:
        return table.heading
    if len(labels) == 1 or names_thresholds(labels[0]):
        return labels[0]
    return table.heading


def _part_at_semicolons(table: FoundTable) -> None:
    """Split a matrix that is typed on one line, such as "0,1;1,0", into its rows.

    The table is changed in place.
    """
    table.rows = [row for row in table.rows[0].split(";") if row.strip()]
    table.lines *= len(table.rows)
    table.labels += [""] * (len(table.rows) - 1)


def _joined(tables: list[FoundTable]) -> list[FoundTable]:
    """Join bare tables that together make one square, or one column.

    Empty lines and comments may stand between the rows of one table.
    """
    groups: list[list[FoundTable]] = []
    for table in tables:
        if groups and _may_follow(table, groups[-1][-1]):
            groups[-1].append(table)
        else:
            groups.append([table])
    joined = []
    for group in groups:
        height = sum(len(table.rows) for table in group)
        is_column = _width(group[-1]) == 1 and height == len(group)
        if height == _width(group[-1]) or is_column:
            joined.append(_as_one(group))
        else:
            joined += group
    return joined


def _may_follow(table: FoundTable, above: FoundTable) -> bool:
    """Tell whether a bare table may be more rows of the table above it."""
    is_under_text = table.heading and not table.heading.startswith("#")
    if is_under_text:
        return False
    if names_thresholds(_name_of(table)) or names_thresholds(_name_of(above)):
        return False
    is_labelled_alike = bool(table.labels[0]) == bool(above.labels[-1])
    if not is_labelled_alike:
        return False
    return _width(table) == _width(above)


def _width(table: FoundTable) -> int:
    """Return the number of fields in the last row of a table."""
    return len(fields_of(table.rows[-1]))


def _as_one(group: list[FoundTable]) -> FoundTable:
    """Return one table that has the rows of all the tables in a group."""
    whole = replace(group[0], rows=[], lines=[], labels=[], footing=group[-1].footing)
    for table in group:
        whole.rows += table.rows
        whole.lines += table.lines
        whole.labels += table.labels
    return whole


def _stated_thresholds(outline: Outline, tables: list[FoundTable]) -> list[FoundTable]:
    """Return the thresholds that are neither a list nor a row. Refuse those that are code.

    An example is the 0.5 of {"threshold": 0.5}. Each becomes a table of one number. `tables` are
    those that have been found already, whose bare rows are skipped.
    """
    taken = {line for table in tables if not table.is_list for line in table.lines}
    stated = []
    for number, line in enumerate(outline.text.replace("\r", "\n").split("\n"), 1):
        if number in taken:
            continue
        found = _STATED_THRESHOLD.search(line)
        if found is None:
            continue
        value = found["value"].strip()
        if is_numeral(value):
            stated.append(FoundTable([value], number, lines=[number], labels=["threshold"]))
            continue
        if MARK in line[found.start() :]:
            continue  # These thresholds are a list, which has been found already.
        if names_thresholds(value):
            continue  # The value refers to thresholds that are given elsewhere.
        if _DIGIT.search(value) and not _ZEROS.fullmatch(value):
            with located(f"line {number}"):
                raise cannot_work_out(shown(found[0][:80]))
    return stated
