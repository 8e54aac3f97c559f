"""Patterns that come as arrays: nested lists, JSON and .npy files."""

import json
import re
from collections.abc import Iterator
from io import BytesIO
from math import prod
from typing import Any

import numpy as np

from hoptui.files.hints import TOO_MANY_CELLS, TOO_MANY_MEMORIES, Block, Found, Hints
from hoptui.files.shapes import arrange
from hoptui.model.errors import HoptuiError
from hoptui.model.patterns import MAX_MEMORIES, MAX_TOTAL_CELLS, Array, check_limits, numbers, spins

# An opening bracket that starts a line or follows `name =`, and has data after it.
BRACKETS = re.compile(
    r"""^[ \t]*+(?:(\w++)[ \t]*+=[ \t]*+)?(?:[\w.]++\()?"""
    r"""(?=[\[{]\s*+(?:[\[{"']|[-+]?\d[\d.]*+[\s,;]))""",
    re.MULTILINE,
)
# From lists as Python, NumPy and MATLAB print them, to JSON.
_REPAIRS = (
    (r"'", '"'),
    (r"(?<=[\s,\[])\+(?=\d)", ""),
    (r"(?<=\d)\.(?=[\s,\]])", ""),
    (r"(?<=[\d\]])\s++(?=[-\d\[])", ","),
    (r",\s*+(?=[\]}])", ""),
)
Named = tuple[str, Array]


def read_npy(data: bytes, hints: Hints, stem: str) -> Found:
    stream = BytesIO(data)
    try:
        version = np.lib.format.read_magic(stream)
        readers = np.lib.format.read_array_header_1_0, np.lib.format.read_array_header_2_0
        if prod(readers[version != (1, 0)](stream)[0]) > MAX_TOTAL_CELLS:
            raise ValueError("it passes the limit of 50 million cells")
        array = np.load(BytesIO(data), allow_pickle=False)
    except Exception as error:  # a damaged header fails in the tokenizer, among other places
        raise HoptuiError(f"cannot read the array ({error}). Save ±1 with numpy.save.") from None
    return _arrange([("", array)], hints, stem)


def read_lists(text: str, hints: Hints, stem: str) -> Found:
    if text.count(",") > MAX_TOTAL_CELLS + MAX_MEMORIES:
        raise HoptuiError(TOO_MANY_CELLS)
    try:
        arrays = [named for name, value in _values(text) for named in _arrays(name, value)]
    except RecursionError:
        raise HoptuiError("its brackets nest too deeply to be patterns.") from None
    if all(array.ndim == 1 and not name for name, array in arrays) and len(arrays) > 1:
        arrays = [("", numbers([array for _, array in arrays], "the file"))]
    return _arrange(arrays, hints, stem)


def _values(text: str) -> Iterator[tuple[str, Any]]:
    """Each outermost bracket's value, with the name before it or on the line above."""
    position = 0
    while start := BRACKETS.search(text, position):
        above = text[position : start.start()].split("\n")[1 if position else 0 : -1]
        name = start[1] or (above[-1].strip("#: \t") if above else "")
        name = name if len(name.split()) == 1 else ""
        try:
            value, position = json.JSONDecoder().raw_decode(text, start.end())
        except ValueError:
            position = _closing(text, start.end())
            value = _repaired(text, start.end(), position)
        if re.match(r"[ \t,]*+[\[{]", text[position : position + 20]):
            line = text.count("\n", 0, position) + 1
            raise HoptuiError(f"line {line} has lists side by side. Put brackets round them all.")
        yield name, value


def _closing(text: str, start: int) -> int:
    depth = 0
    for bracket in re.compile(r"[\[\]{}]").finditer(text, start):
        depth += 1 if bracket[0] in "[{" else -1
        if not depth:
            return bracket.end()
    line = text.count("\n", 0, start) + 1
    raise HoptuiError(f"the bracket at line {line} is never closed. Is the file cut short?")


def _repaired(text: str, start: int, stop: int) -> Any:
    source = text[start:stop]
    if ";" in source:
        source = "[" + source.replace(";", "],[") + "]"
    for pattern, repair in _REPAIRS:
        source = re.sub(pattern, repair, source)
    try:
        return json.loads(source)
    except ValueError as error:
        line = text.count("\n", 0, start) + 1
        near = source[max(0, (at := getattr(error, "pos", 0)) - 15) : at + 15]
        raise HoptuiError(f"the list from line {line} is broken near '{near}'. Mend it.") from None


def _arrays(name: str, value: Any) -> Iterator[Named]:
    if isinstance(value, dict):
        if "picture" in value or "patterns" in value:  # as `hoptui show --json` prints them
            yield from _arrays(
                str(value.get("name", "")), value.get("picture", value.get("patterns"))
            )
        else:
            for key, item in value.items():
                yield from _arrays(key, item) if isinstance(item, list | dict) else ()
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for item in value:
            label = item.get("name", item.get("label")) if isinstance(item, dict) else None
            yield from ((str(label or key), array) for key, array in _arrays("", item))
    elif isinstance(value, list) and value and all(isinstance(row, str) for row in value):
        if set("".join(value)) - set("#.01"):
            raise HoptuiError(f"the rows of '{name or 'a pattern'}' are not all '#' and '.'.")
        rows = [[cell in "#1" for cell in row] for row in value]
        yield name, numbers([rows], f"'{name}'" if name else "a pattern")
    else:
        yield name, numbers(value, f"'{name}'" if name else "a pattern")


def _arrange(arrays: list[Named], hints: Hints, stem: str) -> Found:
    if not arrays or not all(array.size and 1 <= array.ndim <= 3 for _, array in arrays):
        raise HoptuiError("no pattern found. Give lists of rows, or a list of those.")
    if len(arrays) > MAX_MEMORIES:
        raise HoptuiError(TOO_MANY_MEMORIES)
    if hints.ink not in (None, "1", "+", "0", "-"):
        raise HoptuiError(f"--ink '{hints.ink}' is not in this file, which holds numbers.")
    blocks = []
    for name, array in arrays:
        if array.ndim == 3:
            check_limits(len(array), array.shape[1:])
        ink = (spins(array, "a pattern") > 0) != (hints.ink in ("0", "-"))
        grids = ink.reshape(-1, *np.atleast_2d(ink).shape[-2:])
        blocks += [Block(grid, name if len(grids) == 1 else "") for grid in grids]
    declared = all(array.ndim == 3 for _, array in arrays)
    return arrange(blocks, hints.shape, stem, digits=True, declared=declared)
