"""Text that declares its patterns: our own format, and Life's .cells."""

import re

from hoptui.files.formats.sheet import CellBlock, Sheet, as_cells, check_size

_PATTERN = r"name:(.*+)\n([#.][#.\n]*+)"


def read_ours(text: str) -> Sheet | None:
    """Just what hoptui saves. Anything looser is a grid."""
    if not re.fullmatch(f"(?:{_PATTERN})++", text):
        return None
    check_size(text.count("\nname:") + 1)
    found = [(name, drawing.rstrip().split("\n")) for name, drawing in re.findall(_PATTERN, text)]
    if any(len(set(map(len, rows))) > 1 for _, rows in found):
        return None
    blocks = [CellBlock(as_cells(rows, len(rows[0])), name.strip()) for name, rows in found]
    return Sheet(blocks, ("#", "."), blocks[0].cells.shape)


def read_life(text: str) -> Sheet | None:
    """Its rows may stop short, or be empty."""
    drawing = re.sub(r"(?m)^[ \t]*+!.*\n?|[ \t]++", "", text).strip("\n")
    if not re.fullmatch(r"[.O*\n]+", drawing):
        return None
    rows, name = re.sub("[O*]", "#", drawing).split("\n"), re.search(r"!Name:(.*)", text)
    cells = as_cells(rows, max(map(len, rows)))
    return Sheet([CellBlock(cells, name[1].strip() if name else "")], ("O", "."), cells.shape)
