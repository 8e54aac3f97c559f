"""Telling a damaged row from a name, and pointing at the damage."""

import re

from hoptui.files.labels import DECLARED, Label, is_header, is_separator
from hoptui.files.spelling import NO_PATTERN, SPACING, Spelling, is_numbers
from hoptui.model.errors import HoptuiError

_REMARK = re.compile(r"\s*+[#*%/!;=-]++:? \w.*")


def check_damage(
    lines: list[str], above: list[list[Label]], runs: list[range], spelling: Spelling, width: int
) -> None:
    """No row may pass for a name: that would split a pattern, or drop one."""
    after_row = {run.stop + 1 for run in runs}
    for labels in above:
        drawn_at = -1
        for text, line in labels:
            if DECLARED.fullmatch(text) or not text.strip(SPACING) or is_separator(text):
                continue
            drawn = len(set(text) - set(SPACING)) <= 2 < len(text.strip()) and not is_header(text)
            if drawn and drawn_at == line - 1:
                raise _damaged(lines, drawn_at - 1, spelling)
            drawn_at = line if drawn else -1
            if _is_damaged(text, spelling, width, line in after_row):
                raise _damaged(lines, line - 1, spelling)
    if not runs:
        raise HoptuiError(NO_PATTERN)
    for labels in above:
        for text, line in labels:
            if DECLARED.fullmatch(text) and (
                labels is above[-1] or any(DECLARED.fullmatch(t) for t, n in labels if n > line)
            ):
                raise HoptuiError(
                    f"line {line} names a pattern that has no rows. Draw or remove it."
                )


def _is_damaged(text: str, spelling: Spelling, width: int, after_row: bool) -> bool:
    if spelling.kind == "numbers":
        words = re.findall(f"[^{SPACING}]+", text)
        if words == [str(number) for number in range(width)] and width > 2:
            return False  # the column numbers of a table
        if is_numbers(text):
            return not is_header(text) or (len(words) == width > 1 and after_row)
        return 2 * sum(spelling.is_row(word, spelling.cells(word)) for word in words) > len(words)
    cells = "".join(spelling.cells(text).split(" "))
    own = sum(map(cells.count, spelling.symbols))
    if spelling.kind == "spaces":
        excused = is_header(text) or (_REMARK.fullmatch(text) and not after_row)
        return (2 * own > len(cells) and not excused) or (after_row and 2 * own == len(cells))
    if len(cells) == width:
        wordy = len({char for char in cells if char.isalnum()} - set(spelling.symbols)) > 1
        return 2 * own > width or (after_row and not wordy and width > 2)
    if is_header(text) or (_REMARK.fullmatch(text) and own < width):
        return False
    return 2 * own > len(cells) and 2 * own > width


def _damaged(lines: list[str], index: int, spelling: Spelling) -> HoptuiError:
    line = lines[index]
    column = max(0, spelling.fault(line))
    if spelling.kind == "numbers":
        found = re.split(f"[{SPACING}]", line[column : column + 30])[0]
        cells = "1 and -1" if "-" in spelling.symbols else "1 and 0"
    else:
        found = line[column : column + 1]
        cells = f"'{spelling.ink}' and '{spelling.background}'".replace("' '", "spaces")
    return marked(lines, index, column, f"'{found}' is not a cell. Rows here are {cells}.")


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
