"""Text that declares its patterns: our own format, and the .cells format of the Game of Life.

Each reader returns a `Sheet` with a block of cells for each pattern, the file's symbols for "on"
and "off", and the (rows, columns) of the first pattern.
"""

import re

from hoptui.files.formats.sheet import CellBlock, Sheet, as_cells, check_size

# One pattern in our own format: "name: A\n.#.\n#.#\n". The groups are its name and its drawing.
_PATTERN = r"name:(.*+)\n([#.][#.\n]*+)"
# A whole file of such patterns.
_ONLY_PATTERNS = f"(?:{_PATTERN})++"
# What a Life file has besides its drawing: comment lines such as "!Author: me", and spaces.
_NOT_LIFE_DRAWING = r"(?m)^[ \t]*+!.*\n?|[ \t]++"
# The drawing in a Life file: ".O.\n..O\nOOO". A live cell is "O" or "*".
_LIFE_DRAWING = r"[.O*\n]+"
# The comment that names a Life pattern: "!Name: Glider".
_LIFE_NAME = r"!Name:(.*)"


def read_ours(text: str) -> Sheet | None:
    """Read text that is exactly as hoptui saves it. Return None for anything looser."""
    if not re.fullmatch(_ONLY_PATTERNS, text):
        return None
    check_size(text.count("\nname:") + 1)
    drawings = []
    for name, drawing in re.findall(_PATTERN, text):
        rows = drawing.rstrip().split("\n")
        widths = set(map(len, rows))
        if len(widths) > 1:
            return None
        drawings.append((name.strip(), rows))
    blocks = [CellBlock(as_cells(rows, len(rows[0])), name) for name, rows in drawings]
    return Sheet(blocks, ("#", "."), blocks[0].cells.shape)


def read_life(text: str) -> Sheet | None:
    """Read a Life pattern, whose rows may stop short or be empty. Return None for other text."""
    drawing = re.sub(_NOT_LIFE_DRAWING, "", text).strip("\n")
    if not re.fullmatch(_LIFE_DRAWING, drawing):
        return None
    rows = drawing.replace("O", "#").replace("*", "#").split("\n")
    cells = as_cells(rows, max(map(len, rows)))
    name = ""
    name_line = re.search(_LIFE_NAME, text)
    if name_line:
        name = name_line[1].strip()
    return Sheet([CellBlock(cells, name)], ("O", "."), cells.shape)
