"""Patterns in JSON or in a program. One tokenizer finds the lists, and parses no language."""

import re

from hoptui.files.formats.lines import damage, usual_width
from hoptui.files.formats.sheet import Block, Sheet, as_cells, check_size
from hoptui.files.formats.spelling import SPACING, find_spelling, numbers, sample
from hoptui.model import HoptuiError
from hoptui.model.progress import report

FEWEST_CELLS = 4  # shorter lists are a program's own business, such as choice([-1, 1])
SHORTEST_WRAP = 50  # characters; a printer fills its lines, so shorter ones were chosen as rows
_LONG = r'"""(?s:.*?)(?:"""|\Z)' + r"|'''(?s:.*?)(?:'''|\Z)|`[^`]*+`"
# A string that holds a list, as in a CSV file, is read as text.
_STRING = r'(?<!\\)"(?:[^"\\\n[]|\[(?![-\d ])|\\.)*+"' + r"|(?<![\w\])])'[^'\n]*+'"
_COMMENT = r"(?:#|%|//).*+|/\*(?s:.*?)(?:\*/|\Z)"
_INNERMOST = rf"""[\[{{(]((?:[^][{{}}()"'`#%/=:]++|{_STRING}|{_COMMENT})*+)[]}})]"""
_STRINGS = rf"(?:{_STRING})(?:[\s+]*+(?!{_LONG})(?:{_STRING}))*+"  # added up
_FILL = r"\[[-+]?\w[.\w]*+] *+\* *+\w++|\((?:(?<=zeros\()|(?<=ones\())\w++\)|\{0}"  # a row as code
_TOKEN = rf"({_FILL})|(?!\((?!true|false)[a-z_]{{2}}){_INNERMOST}|({_LONG})|({_STRINGS})|{_COMMENT}"
# A cell in a box: np.int8(1), or the [1] of a column vector.
_BOXED = r"np\.\w++\((-?[01]\.?0?)\)", r"\[(?<![]\w)]\[) *+(-?[01]\.?0?) *+](?! *+\*)"
_NEXT_ROW = rf"[ \t,;)+]*+(?:{_COMMENT})?\n?[ \t\w.,(+-]*+"
_NAME = r"""(?xm) (?s:.*) \b(?:name|label)\W?\s*[:=]\s*["']([^"'\n]*) [^}]*\Z   # "name": "T"
    | (?s:.*) (?: ["']([^"'\n]*)["']\]?\s*[:=] [^=:;,]*                         # "T":
    | \b(\w+)(?:\[\w*\])*\s*(?::[ \w.]*=|=|<-) [^=:;,]*                         # T =
    | ^[ \t\#%/*{[]*(\w+(?:[ ]\w+)?)[ \t*/]*\n [\w.\s\[{(-]*                    # a heading
    | ^[ \t]*(\w+): [\s\[{(-]* ) \Z"""


def read_brackets(text: str, ink: str | None) -> Sheet | None:
    """The lists that are like the largest. None if the text has no list of cells."""
    for boxed in _BOXED:
        text = re.sub(boxed, r"\1", text)
    lists = _lists(text) if any(mark in text for mark in ("[", "{", "(", '"""', "'''")) else []
    spelling = find_spelling(sample([row for rows, _, _ in lists for row in rows]), ink)
    spelt = [list(map(spelling.cells, rows)) for rows, _, _ in lists]
    main, on_spaces = max(spelt, key=_size, default=[]), spelling.on_spaces
    if not (most := _size(main)) or (spelling.split is not numbers and len({*"".join(main)}) < 2):
        return None
    _check_the_rest(text)
    blocks, others = [], []
    for (rows, name, line), cells in zip(lists, spelt, strict=True):
        is_alike = len(cells) == len(main) if on_spaces else len(cells[0]) == len(main[0])
        if _size(cells) > (0 if is_alike else most // 2):
            width = usual_width(cells + main if on_spaces else cells, on_spaces)
            for row, each in zip(rows, cells, strict=True):
                if "?" in each or (len(each) != width and not on_spaces):
                    raise damage(row, line, spelling, width)
            wraps = len(rows[0]) > SHORTEST_WRAP and rows[0].rstrip().endswith(",")
            blocks.append(Block(as_cells(cells, width), name, line, wraps=wraps))
        elif sum(map(len, cells)) >= FEWEST_CELLS:
            others.append(name or f"line {line}")
    check_size(len(blocks))
    if len(blocks) > 1 and not any(block.name for block in blocks[1:]):
        blocks[0] = blocks[0]._replace(name="")  # it is the whole set's name
    height, width = _value(text, "rows|height"), _value(text, "cols|columns|width")
    # A program may have a small list of ones and zeros for any reason.
    doubtful = width not in (0, len(main[0])) or (most < 16 and (len(text) > 2000 or others != []))
    return Sheet(blocks, spelling.symbols, (height, width), doubtful=doubtful, others=others)


def _lists(text: str) -> list[tuple[list[str], str, int]]:
    """The rows, name and line of each. Flat lists with no name between are the rows of one."""
    lists: list[tuple[list[str], str, int]] = []
    start, end, line, was_flat = 0, 0, 1, False
    strings = re.findall(r'"([^"\n[]{9,}+)(?=")', text.replace("'", '"'))
    widths = {len(each) for each in strings if _symbol_count(each) == 2}
    for token in re.finditer(_TOKEN, text):
        fill, inside, long, added = token.groups("")
        if fill:
            rows = [fill]  # it has no cells, so a pattern that holds it is refused
        else:
            rows = _drawing(long, widths) if long else _rows(inside or added, widths)
        if rows:
            line, start = line + text.count("\n", start, token.start()), token.start()
            report("Reading", start / len(text))
            if was_flat and len(rows) == 1 and re.fullmatch(_NEXT_ROW, text[end:start]):
                lists[-1][0].extend(rows)
            else:
                name = re.match(_NAME, text[max(end, start - 100) : start])
                lists.append((rows, "".join(name.groups("")) if name else "", line))
                check_size(len(lists) // 4)  # some may yet be passed over
            end, was_flat = token.end(), len(rows) == 1
    return [each for each in lists if len("".join(each[0][:9])) >= FEWEST_CELLS]


def _rows(inside: str, widths: set[int]) -> list[str]:
    """Numbers stand in rows by semicolons, or by lines of one length."""
    if any(mark in inside for mark in ("...", *"#%/\\")):  # comments and continued lines
        inside = re.sub(rf"(?m)({_STRING})|{_COMMENT}|\.\.\.|\\$", r"\1", inside)
    if re.match(r"\s*+0?[bB][01]{3}", inside):
        return re.findall(r"(?:0?[bB])?(\w+)", inside)
    if '"' in inside or "'" in inside:  # the cells of a row, or rows, or the pieces of a drawing
        strings = [string[1:-1] or " " for string in re.findall(_STRING, inside)]
        if "\\n" in (whole := "".join(strings)) or len(strings) < 2:
            return _drawing(whole, widths)
        return [whole] if len(whole.replace("-1", "1")) == len(strings) else strings
    rows = [row for row in inside.replace(";", "\n").split("\n") if row.strip(" \t,")]
    counts = (len([*numbers(row)]) for row in rows[-99:])
    if len(rows) > 1 and (count := next(counts)) > 1 and (";" in inside or {*counts} == {count}):
        return rows
    return [" ".join(rows)] if re.search(r"[\s,;]", inside.strip()) else []  # not an index


def _drawing(string: str, widths: set[int]) -> list[str]:
    """A line of one symbol is a rule, unless it has one of the `widths` of the other lines."""
    text = string.strip("\"'`").replace("\\n", "\n").lstrip("\\")
    used = _symbol_count(text)
    is_flat = len(text) > 8 and (used == 2 or (used == 1 and len(text) in widths))
    return unindented(text).split("\n") if "\n" in text or is_flat else []


def _symbol_count(text: str) -> int:
    return len(set(text) - set(SPACING))


def unindented(string: str) -> str:
    """Without the indent of its closing quotes. Any more than that may be blank cells."""
    lines, margin = string.split("\n"), ""
    # Spaces beside the quotes are a blank row only if they are as long as the next.
    if len(lines) > 1 and not lines[0].strip() and not 0 < len(lines[0]) == len(lines[1]):
        del lines[0]
    if len(lines) > 1 and not lines[-1].strip() and not 0 < len(lines[-1]) == len(lines[-2]):
        margin = lines.pop()
    margin *= all(line.startswith(margin) or not line.strip() for line in lines)
    text = "\n".join(line.removeprefix(margin) for line in lines)
    return text.strip("\n") if len({*text} - {*" \n"}) > 1 else text  # on spaces, those are rows


def _size(cells: list[str]) -> int:
    """Zero, unless it is a list of cells with a few slips at most."""
    size, slips = sum(map(len, cells)), sum(row.count("?") for row in cells)
    return size if size >= max(FEWEST_CELLS, 4 * slips) else 0


def _check_the_rest(text: str) -> None:
    """What is passed over must not be a part of the patterns."""
    rest = re.sub(_TOKEN, "", text)
    left_open = re.search(r"""[\[{](?:[-+\d\s,.;"']*+\Z|(?:[-+\s]*+[01][\s,]*+){2})""", rest)
    if left_open and sum(map(rest.count, "[{")) > sum(map(rest.count, "]}")):
        raise HoptuiError("it has a list that is never closed. Is the file cut short?")
    if re.search(r"(?m)^[ \t]*+(?:\.[#.]{2,}+|(?:-?[01][ ,;\t]*+){3,}+)$", rest):
        raise HoptuiError("it has rows outside its brackets too. Write all patterns one way.")
    if re.search(r"= *+[-~][\w.(]*+\[", text):
        raise HoptuiError("it negates a list, and code is never run. Write the cells as they are.")


def _value(text: str, keys: str) -> int:
    found = re.search(rf"(?i)\b(?:{keys})\W?\s*[:=]\s*(\d{{1,6}})\b", text[:9999] + text[-999:])
    return int(found[1]) if found else 0
