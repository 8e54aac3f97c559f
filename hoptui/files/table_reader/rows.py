"""Tables of numbers that have no brackets: rows that stand together, with text between them."""

import re
from typing import NamedTuple

from hoptui.base.progress import report_progress
from hoptui.files.table_reader.names import names_thresholds
from hoptui.files.table_reader.table import MARK, FoundTable, check_count
from hoptui.files.table_reader.values import fields_of, is_numeral

# A digit, or a number that has none: 3, nan or inf.
_DIGIT = re.compile(r"\d|\b(?:nan|inf)\b")
# The start of a statement that changes a table: "W /= 3" or "W[0, 1] = 2".
_CHANGE = re.compile(r"\s*+[^\W\d]\w*+(?:\[[^]]*+]|\([^)]*+\)| *+[-+*/]++) *+=")
# Up to 30 fields at the start of a row: "0, 1, -2".
_FIRST_FIELDS = re.compile(r"(?:[\s,;]*+[^\s,;]++(?:,\d++(?=[;\t\"]|\Z))?\"?){0,30}+")
# A rule, or a line of empty fields: "-----", "|---|---|" or ",,,".
_RULE = re.compile(r"[-=_+|:,;\"\s─]*+")
# A label that ends in a colon or an equals sign: "cell 1:" or "theta =".
_CLOSED_LABEL = re.compile(r"[^:=\d]*+(?<=.)[^:=,;\t]{0,8}+[:=]")
# One word of a label, and what parts it from the next: 's1,' or '"cell 1" '.
_LABEL_WORD = re.compile(r'(?:"(?P<quoted>[^"]*+)"|(?P<word>[^\s,;|"]++))[\s,;|]*+')
# A label in a first field of its own: "cell 1," in "cell 1,0,2", or "n1," in "n1,0,2".
_LABEL_FIELD = re.compile(r"[^\W\d]++ ?\d++[,;\t](?![,;\t])")
# A word that begins as a number does: "1O", "-.5x" or "+".
_STARTS_AS_NUMBER = re.compile(r"[-+]*+\.?\d|[-+*/]\Z")
# A line under a table that multiplies or divides it: "/ 3", "* 1/4" or "divided by N".
_FOOTING = re.compile(r"[*/×] *+[-(]*+[\w./]++\)?;?|(?i:\(?(?:all )?(?:divided?|times|multipl).*)")
# A factor on a line of its own: "1.0e-03 *".
_OPEN_PRODUCT = re.compile(r"[-+()\d./eE ]++[*×·]")


class _Row(NamedTuple):
    label: str
    cells: str
    width: int


def find_rows(outline: str, written: list[str]) -> list[FoundTable]:
    """Return the tables in the outline of a text.

    `written` is the lines with their comments, since a comment may be the heading of a table.
    """
    tables: list[FoundTable] = []
    heading = ""
    above: _Row | None = None
    lines = outline.replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        if number % 100 == 0:
            report_progress("Reading", number / len(lines))
        row = _row_in(line)
        if row is None:
            if above and _FOOTING.fullmatch(line.strip()):
                tables[-1].footing = line.strip()
            heading = _next_heading(heading, line, written[number - 1])
        elif above and _belongs(row, above, tables[-1]):
            _add(tables[-1], row, number)
        else:
            if tables and not row.label and _is_title(tables[-1], heading):
                heading = written[tables[-1].line - 1].strip()
            tables.append(FoundTable([], number, heading=heading))
            check_count(tables)
            _add(tables[-1], row, number)
            heading = ""
        if row or not _is_underline(line):
            above = row
    return tables


def _is_underline(line: str) -> bool:
    return "--" in line and _RULE.fullmatch(line) is not None


def _is_title(table: FoundTable, heading_since: str) -> bool:
    """One line of words and numbers, such as "W = 1/3", is the heading of the next table too."""
    if heading_since or len(table.rows) > 1:
        return False
    return bool(table.labels[0]) and not names_thresholds(table.labels[0])


def _next_heading(heading: str, line: str, written: str) -> str:
    if MARK in line and "=" in line:
        return ""
    if _RULE.fullmatch(written):
        return heading
    is_comment = not line.strip()
    if is_comment and heading.startswith("# name:"):  # Octave writes more comments under it.
        return heading
    if is_comment:
        return "# " + written.strip(" \t#%/")
    return written.strip()


def _add(table: FoundTable, row: _Row, number: int) -> None:
    table.rows.append(row.cells)
    table.lines.append(number)
    table.labels.append(row.label)


def _row_in(line: str) -> _Row | None:
    """Return the label and the cells of a line, or None if the line is text."""
    if not _DIGIT.search(line) or _CHANGE.match(line):
        return None
    cells = line.strip(" \t,;|")
    if MARK in cells or _OPEN_PRODUCT.fullmatch(cells[:100]) or _FOOTING.fullmatch(cells):
        return None
    label = _label_of(cells[:200])
    cells = cells[len(label) :].lstrip(" \t,;|")
    fields = fields_of(_start_of(cells))
    numerals = sum(map(is_numeral, fields[:20]))
    others = len(fields[:20]) - numerals
    is_prose = bool(label) and " " in line.strip()
    is_damaged_row = not is_prose and numerals >= others and not _is_caption(fields)
    if not numerals or (others and not is_damaged_row):
        return None
    return _Row(label.strip(' \t,;|"'), cells, len(fields))


def _start_of(cells: str) -> str:
    """Return the first fields of a row, which are enough to tell what the row is."""
    found = _FIRST_FIELDS.match(cells)
    assert found  # The expression matches an empty text too.
    return found[0]


def _is_caption(fields: list[str]) -> bool:
    """These are captions: "3 neurons", "1. Weights" and "3 x 3"."""
    return any(field.strip("():").isalpha() and len(field) > 3 for field in fields) or "x" in fields


def _label_of(line: str) -> str:
    """Return the words before the first number, with the separators that follow them."""
    if line[:1] in "-+.0123456789" and ":" not in line[:6]:
        return ""
    if closed := _CLOSED_LABEL.match(line) or _LABEL_FIELD.match(line):
        return closed[0]
    end = 0
    while found := _LABEL_WORD.match(line, end):
        word = found["quoted"] or found["word"] or ""
        if is_numeral(word) or _STARTS_AS_NUMBER.match(word):
            break
        end = found.end()
    return line[:end]


def _belongs(row: _Row, above: _Row, table: FoundTable) -> bool:
    """Tell whether a row goes on with the table above it. A row that is too short does too."""
    if names_thresholds(row.label) != names_thresholds(above.label):
        return False
    is_assigned_again = row.label == above.label and row.label.endswith("=")
    if is_assigned_again or row.label.lower().startswith("bias"):
        return False
    is_under_title = len(table.rows) == 1 and above.label and above.width < row.width
    is_remark = row.label and row.width < above.width - 1
    if is_under_title or is_remark:
        return False
    if row.label and not above.label:
        is_mistyped_number = len(row.label) == 1
        # In a textbook, "W =" stands before the middle row.
        return is_mistyped_number or (row.label.endswith("=") and row.width == above.width)
    if above.label and not row.label:
        return above.label.endswith(("=", ":")) and row.width == above.width
    return True
