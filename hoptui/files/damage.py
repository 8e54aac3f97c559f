"""Telling a damaged row from a name, and pointing at the damage."""

import re

from hoptui.files.labels import DECLARED, Label, is_header, is_separator
from hoptui.files.spelling import NO_PATTERN, SPACING, Spelling, is_numbers
from hoptui.model import HoptuiError

_REMARK = re.compile(r"\s*+[#*%/!;=-]++:? \w.*")


def check_damage(
    lines: list[str], above: list[list[Label]], runs: list[range], spelling: Spelling, width: int
) -> None:
    """No row may pass for a name: that would split a pattern, shorten it or drop it."""
    under_rows = {run.stop + 1 for run in runs}
    for labels in above:
        declared = drawn = 0  # the line of the last label of each sort
        for text, line in labels:
            if DECLARED.fullmatch(text):
                if declared:
                    break
                declared = line
            elif text.strip(SPACING):
                remark = is_header(text) or is_separator(text) or _REMARK.fullmatch(text)
                if drawn == line - 1 > 0 and _looks_drawn(text):  # a pattern in other symbols
                    raise _damaged(lines, drawn - 1, spelling)
                if (declared and not remark) or _is_damaged(
                    text, spelling, width, line in under_rows
                ):
                    raise _damaged(lines, line - 1, spelling)
                drawn = line if _looks_drawn(text) else 0
        else:
            declared = declared if labels is above[-1] else 0
        if declared:
            raise HoptuiError(
                f"line {declared} names a pattern that has no rows. Draw or remove it."
            )
    if not runs:
        raise HoptuiError(NO_PATTERN)


def marked(lines: list[str], index: int, column: int, problem: str) -> HoptuiError:
    """An error that shows the line, with a mark under the column."""
    from rich.cells import cell_len

    start = max(0, column - 40)
    shown = lines[index][start : column + 20].replace("\t", " ")
    return HoptuiError(
        f"line {index + 1}, column {column + 1}: {problem}",
        f"  {shown}",
        "  " + " " * cell_len(shown[: column - start]) + "^",
    )


def _looks_drawn(text: str) -> bool:
    few_symbols = len(set(text) - set(SPACING)) <= 2 < len(text.strip())
    return few_symbols and not is_header(text) and not is_separator(text)


def _is_damaged(text: str, spelling: Spelling, width: int, under_row: bool) -> bool:
    if spelling.kind == "numbers":
        return _is_damaged_numbers(text, spelling, width, under_row)
    cells = spelling.cells(text).replace(" ", "")
    own = sum(map(cells.count, spelling.symbols))
    if spelling.kind == "spaces":
        if is_header(text) or (_REMARK.fullmatch(text) and not under_row):
            return False
        return 2 * own + under_row > len(cells)
    if own == len(cells):  # too short for a row, or spaced unlike one
        if under_row:
            return not (
                (len(cells) == 1 and cells.isalnum()) or (_is_size(text) and " " in text.strip())
            )
        return len(cells) > 3 and not is_header(text) if spelling.digits else len(cells) > 2
    if is_separator(text) or _is_size(text):
        return False
    wordy = len({char for char in cells if char.isalnum()} - set(spelling.symbols)) > 1
    holds_row = width > 2 and re.search(f"[{re.escape(spelling.symbols)}]{{{width}}}", cells)
    if holds_row or (
        len(cells) == width > 2 and not wordy and (under_row or not _REMARK.fullmatch(text))
    ):
        return True
    return 2 * own > max(len(cells), width) and (len(cells) == width or not _REMARK.fullmatch(text))


def _is_size(text: str) -> bool:
    """A header that cannot be a row with a slip in it."""
    return is_header(text) and (not text.strip().isdecimal() or len(text.strip()) < 4)


def _is_damaged_numbers(text: str, spelling: Spelling, width: int, under_row: bool) -> bool:
    words = re.findall(f"[^{SPACING}]+", text)
    if words == [str(number) for number in range(width)] and width > 2:
        return False  # the column numbers of a table
    if len(words) == 1 and len(words[0]) == width > 3 and not words[0].strip("01"):
        return True  # a row without its spaces
    if is_numbers(text):
        return not is_header(text) or (len(words) == width > 1 and under_row)
    good = sum(spelling.is_row(word, spelling.cells(word)) for word in words)
    return 2 * good > len(words) or good >= width > 2


def _damaged(lines: list[str], index: int, spelling: Spelling) -> HoptuiError:
    line = lines[index]
    column = max(0, spelling.fault(line))
    if spelling.kind == "numbers":
        found = re.split(f"[{SPACING}]", line[column : column + 30])[0]
        advice = f"Rows here are 1 and {'-1' if '-' in spelling.symbols else '0'}."
        if lines[0].startswith(",0,1"):
            advice = "Save the table without its index, as with to_csv(index=False)."
    else:
        found = line[column : column + 1]
        background = "spaces" if spelling.background == " " else f"'{spelling.background}'"
        advice = f"Rows here are '{spelling.ink}' and {background}."
    if not found:
        return marked(lines, index, column, "this row is cut short. Finish it, or remove it.")
    if found.isspace():
        advice = "Space all cells or none, and put patterns under each other."
    return marked(lines, index, column, f"'{found}' is not a cell. {advice}")
