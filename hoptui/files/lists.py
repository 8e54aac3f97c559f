"""Patterns in brackets: JSON, and lists as Python, NumPy, MATLAB and C write them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from hoptui.files.arrays import Named, from_arrays
from hoptui.files.hints import Found, Hints
from hoptui.model import HoptuiError
from hoptui.model.patterns import Array, numbers

_CELL = r"(?:[-+]?\d[\d.]*+|[Tt]rue|[Ff]alse)"
_DATA = rf"""[\[{{]\s*+(?:[\[{{"']|(?:{_CELL}[\s,;]++){{2}}|array\()"""
# Data that starts a line, or follows `name =` outside a comment.
BRACKETS = re.compile(
    rf"^[ \t]*+(?:(?:\w[^\n=]{{0,60}}=|\w++:)[ \t]*+)?(?:[\w.]++\()?(?:{_DATA}|\[\s*+{_CELL},)",
    re.MULTILINE,
)
_NEXT = re.compile(rf"^[ \t]*+(?:#|%|//).*+|(?P<data>{_DATA}|\[\s*+{_CELL}[\s,;])", re.MULTILINE)
_NAME = re.compile(
    r"(\w++(?:\[\d++\](?!\[))?)(?:\[\d*+\])*+\s*+(?::[^=]*+)?[=:]\s*+(?:[\w.]++\()?$"
)
_LOOSE_ROW = re.compile(r"^[ \t]*+(?:[#.]{3,}|(?:-?[01][ ,;\t]*+){3,})[ \t]*+$", re.MULTILINE)
_TO_JSON = (
    (r"'", '"'),
    (r"\.\.\.\s*+|\b(?:np\.)?\w++\(|(?:,\s*+dtype=[\w.]++)?\)", ""),
    (r"True|False", lambda match: match[0].lower()),
    (r"(?<=[\s,;\[])\+(?=\d)|(?<=\d)\.(?=[\s,;\]])", ""),
    (r"[,;]\s*+(?=[\]}])", ""),
    (r";|(?<=[\de\]])\s++(?=[-\dtf\[])", ","),
)


def read_lists(text: str, hints: Hints, stem: str) -> Found:
    try:
        arrays = [named for name, value in _values(text, hints) for named in _arrays(name, value)]
    except RecursionError:
        raise HoptuiError("its brackets nest too deeply to be patterns.") from None
    if len(arrays) > 1 and all(array.ndim == 1 and not name for name, array in arrays):
        arrays = [("", numbers([array for _, array in arrays], "the file"))]
    return from_arrays(arrays, hints, stem)


def _values(text: str, hints: Hints) -> Iterator[tuple[str, Any]]:
    """Each outermost bracket's value, with the name before it or on the line above."""

    def refuse(place: int, problem: str) -> HoptuiError:
        return HoptuiError(f"line {text.count(chr(10), 0, place) + 1} {problem}")

    done = place = 0
    while True:
        found = _NEXT.search(text, place)
        if found and not found["data"]:
            place = found.end()
            continue
        start = found.start() if found else len(text)
        if row := _LOOSE_ROW.search(text, done, start):
            raise refuse(row.start(), "is a row outside the brackets. Write all patterns one way.")
        if not found:
            return
        *above, before = text[done:start].split("\n")
        try:
            value, end = _value(text, start)
        except ValueError as error:
            raise refuse(start, f"starts a list that {error}") from None
        reworked = r"\)?(?:'|\.T\b|\.transpose|\s*+[*/]" + (")" if hints.shape else r"|\.reshape)")
        if re.search(r"[-*~]\s*+(?:[\w.]++\()?$", before[-99:]) or re.match(
            reworked, text[end : end + 20]
        ):
            raise refuse(
                start,
                "does sums on its list. Give the cells as they are, and any shape with --size.",
            )
        label = _NAME.search(before[-99:])
        heading = (above[bool(done) :] or [""])[-1].removeprefix("name:").strip("#%: \t")
        yield label[1] if label else heading if len(heading.split()) == 1 else "", value
        done = place = end


def _value(text: str, start: int) -> tuple[Any, int]:
    """The value of the bracket at `start`, and where it ends."""
    depth = nested = 0
    for bracket in re.compile(r'"(?:[^"\\\n]|\\.)*+"|[\[\]{}]').finditer(text, start):
        depth += (bracket[0] in "[{") - (bracket[0] in "]}")
        nested |= depth > 1 or len(bracket[0]) > 1
        if not depth:
            break
    else:
        raise ValueError("is never closed. Is the file cut short?")
    source = text[start : bracket.end()]
    if not nested and "'" not in source:
        source = _in_rows(source[1:-1])
    try:
        return json.loads(source), bracket.end()
    except ValueError:
        source = source if ":" in source else source.replace("{", "[").replace("}", "]")
    for pattern, repair in _TO_JSON:
        source = re.sub(pattern, repair, source)
    try:
        return json.loads(source), bracket.end()
    except json.JSONDecodeError as error:
        near = " ".join(source[max(0, error.pos - 15) : error.pos + 15].split())
        raise ValueError(f"is broken near '{near}'. Mend it.") from None


def _in_rows(cells: str) -> str:
    """A flat list shows its rows by semicolons, or by lines of one length."""
    rows = [row for row in re.split(r"[;\n]", re.sub(r"\.\.\.\s*", "", cells)) if row.strip()]
    widths = {len(row.replace(",", " ").split()) for row in rows[:1000]}
    wrapped = "," in cells and ";" not in cells and (len(widths) > 1 or widths == {1})
    return f"[{cells}]" if len(rows) < 2 or wrapped else f"[[{'],['.join(rows)}]]"


def _arrays(name: str, value: Any) -> Iterator[Named]:
    what = f"'{name}'" if name else "a pattern"
    if isinstance(value, str) and "\n" in value:
        value = value.split()
    if isinstance(value, dict):
        if key := next((key for key in ("picture", "patterns") if key in value), None):
            for label, array in _arrays(str(value.get("name", "")), value[key]):
                yield label, _unflattened(array, value)
        else:
            for key, item in value.items():
                if isinstance(item, list | dict) or (isinstance(item, str) and "\n" in item):
                    yield from _arrays(str(key), item)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for item in value:
            title = item.get("name", item.get("label")) if isinstance(item, dict) else None
            yield from ((str(title or key), array) for key, array in _arrays("", item))
    elif isinstance(value, list) and value and all(isinstance(row, str) for row in value):
        if set("".join(value)) - set("#.01"):
            raise HoptuiError(f"the rows of {what} are not all '#' and '.'.")
        yield name, numbers([[[cell in "#1" for cell in row] for row in value]], what)
    else:
        yield name, numbers(value, what)


def _unflattened(array: Array, holder: dict[str, Any]) -> Array:
    """Flat patterns, in the shape that their object gives."""
    rows, cols = holder.get("rows", holder.get("height")), holder.get("cols", holder.get("width"))
    if type(rows) is type(cols) is int and rows > 0 < cols and array.shape[-1:] == (rows * cols,):
        return array.reshape(-1, rows, cols)
    return array
