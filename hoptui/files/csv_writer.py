"""Rows as CSV, in which users' text stays text."""

import csv
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, TextIO

# A spreadsheet runs a cell that starts so, and in many countries it splits cells at semicolons.
_FORMULA = re.compile(r'(^|;)(?=[ "]*[=+@-])')


def write_csv(stream: TextIO, rows: Iterable[Mapping[str, Any]], facts: Mapping[str, Any]) -> None:
    """Each row also gets the seed and the settings from `facts`."""
    common = {name: facts[name] for name in ("seed",) if name in facts} | facts["settings"]
    writer = csv.writer(stream, lineterminator="\n")
    for index, row in enumerate(rows):
        flat = {name: value for name, value in row.items() if name not in ("outcome", "frames")}
        flat |= row.get("outcome", {})
        flat |= {name: value for name, value in common.items() if name not in flat}
        if not index:
            writer.writerow(map(_cell, flat))
        writer.writerow(map(_cell, flat.values()))


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        value = json.dumps(value, ensure_ascii=False)
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
