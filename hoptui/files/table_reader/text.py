"""The text of a file is made plain before any table is looked for."""

import json
import re
from contextlib import suppress

from hoptui.base.errors import HoptuiError

SPACING = ' \t,;"'  # These stand between cells, and are no cells themselves.

# Word processors put these for a minus, three dots and a space. Emoji come with U+FE0F.
_LOOKALIKES = {"−": "-", "–": "-", "…": "...", "\u00a0": " ", "\ufe0f": "", "\x1a": ""}
# A line that begins a block of text in YAML: "picture: |" or "- |".
_YAML_TEXT = re.compile(r"^[ \t]*+(?:(?:- )?[^\n:|]++:|-) ++[|>][-+\d]{0,2} *+$", re.MULTILINE)
# A line that begins with a dash and a space, and what follows: "- - 1" gives "1".
_DASHED_LINE = re.compile(r"^[ \t]*+(?:- )++(.*)", re.MULTILINE)
# One number, one string or one packed row: "-1", "'# #'" or "..#..".
_YAML_ITEM = re.compile(r"""-?\d[\d.]*+|".*"|'.*'|(\S)\1*+(\S)?(?:\1|\2)*+(?<=\S{3})""")


def with_plain_signs(text: str) -> str:
    """Replace each character that only looks like a minus, three dots or a space."""
    for lookalike, plain in _LOOKALIKES.items():
        text = text.replace(lookalike, plain)
    return text


def code_of_notebook(text: str) -> str:
    """Return the code cells of a Jupyter notebook, or the text as it is if it is no notebook."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        cells = json.loads(text)["cells"]
        return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return text


def refuse_matrix_market(text: str) -> None:
    """Refuse a Matrix Market file. Its lines look like rows, but are not the matrix's rows."""
    if text[:100].lstrip().lower().startswith("%%matrixmarket"):
        raise HoptuiError(
            "this is a Matrix Market file, which hoptui does not read. "
            "Save the whole matrix as CSV or as .npy."
        )


def refuse_yaml(text: str) -> None:
    """Refuse YAML in block style, whose dashes and indents would be taken for cells or signs."""
    start = text[:100_000]
    if _YAML_TEXT.search(start) or _has_yaml_items(start):
        raise HoptuiError(
            "this is YAML in block style, which hoptui does not read. "
            "Write each row in brackets, as [1, 0, 1], or save the file as JSON."
        )


def _has_yaml_items(text: str) -> bool:
    """Tell whether several lines begin with "- ", and each holds just one item of YAML.

    A drawing with spaces between its cells, on a background of dashes, has such lines too. But each
    of those holds several cells.
    """
    items = [item.strip() for item in _DASHED_LINE.findall(text) if ":" not in item]
    return len(items) > 1 and all(_YAML_ITEM.fullmatch(item) for item in items)
