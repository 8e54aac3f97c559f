"""The one reader: the bytes of a file go to the reader for their kind."""

import re
from pathlib import PurePath

from hoptui.files.arrays import read_npy
from hoptui.files.grids import read_grids
from hoptui.files.hints import MOST_SYMBOLS, TOO_MANY_CELLS, Found, Hints
from hoptui.files.lists import BRACKETS, read_lists
from hoptui.model import HoptuiError

IMAGES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".pgm", ".ppm", ".tif", ".tiff", ".webp"}
MAX_LINES = 6_000_000  # more than 10,000 named patterns of 512 rows

_IMAGE_MAGIC = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a")
_PBM = re.compile(r"^[ \t]*+(P1\s(?:\s|#.*+)*+(\d{1,6})\s++(\d{1,6})\s)", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*+```.*$", re.MULTILINE)
_DECLARED = re.compile(r"^[ \t]*+name:.*", re.MULTILINE)
_LOOKALIKES = (("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\u00a0", " "), ("\x1a", ""))


def read_bytes(data: bytes, name: str, hints: Hints) -> Found:
    path = PurePath(name)
    suffix = path.suffix.lower()
    if data.startswith(b"\x93NUMPY"):
        return read_npy(data, hints, path.stem)
    if suffix in IMAGES or _IMAGE_MAGIC.match(data) or (suffix == ".pbm" and data[:2] == b"P4"):
        return _read_image(data, hints)
    _check_size(data)
    text = decode(data)
    if not _DECLARED.search(text):
        # Word processors type a real minus and an ellipsis, and emoji come with a selector.
        text = text.replace("\u2212", "-").replace("…", "...").replace("\ufe0f", "")
        if (pbm := _PBM.search(text)) and _is_whole_pbm(pbm):
            return _read_image(text[pbm.start(1) :].encode(), hints)
        if pbm and suffix == ".pbm":
            raise HoptuiError(
                f"its header says {pbm[2]}x{pbm[3]}, but its cells are not that. Mend it."
            )
        if suffix == ".cells" or text.startswith("!Name:"):
            text = _from_life(text)
    if BRACKETS.search(_DECLARED.sub("", text) if "[" in text or "{" in text else ""):
        return read_lists(text, hints, path.stem)
    return read_grids(text.split("\n"), hints, path.stem)


def _read_image(data: bytes, hints: Hints) -> Found:
    from hoptui.files.images import read_image  # Pillow is slow to import

    return read_image(data, hints)


def _check_size(data: bytes) -> None:
    """Some characters stand once a cell at most, so counting them refuses a huge file early."""
    if len(data) <= MOST_SYMBOLS:
        return
    groups = (b"#.", b",") if b"." in data else (b"01", b",")
    if any(sum(map(data.count, group)) > MOST_SYMBOLS for group in groups):
        raise HoptuiError(TOO_MANY_CELLS)


def decode(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise HoptuiError(
            "this is binary, or text in an encoding other than UTF-8. Save it as UTF-8 text."
        )
    for old, new in _LOOKALIKES:
        text = text.replace(old, new)
    if not text or text.isspace():
        raise HoptuiError("the file is empty. Draw rows of '#' and '.' in it.")
    if text.count("\n") > MAX_LINES:
        raise HoptuiError(f"it passes the limit of {MAX_LINES:,} lines. Use fewer patterns.")
    return _FENCE.sub("", text) if "```" in text else text


def _is_whole_pbm(header: re.Match[str]) -> bool:
    """'P1' is also a likely name for a first pattern."""
    cells = re.sub(r"\s++|#.*+", "", header.string[header.end() :])
    return len(cells) == int(header[2]) * int(header[3]) > 1 and not cells.strip("01")


def _from_life(text: str) -> str:
    """Life's .cells, line for line in our own format. Its rows may stop short, or be empty."""
    lines = [line.strip() for line in text.rstrip().split("\n")]
    drawn = [
        index for index, line in enumerate(lines) if 2 * sum(map(line.count, ".O*")) > len(line)
    ]
    if not drawn:
        return text
    name = re.search(r"^\s*+!Name:(.*)", text, re.MULTILINE)
    width = max(len(lines[index]) for index in drawn)
    head = [""] * (drawn[0] - 1) + [f"name:{name[1] if name else ''}"]
    rows = [line for line in lines[drawn[0] :] if not line.startswith("!")]
    if width * len(rows) > MAX_LINES:
        raise HoptuiError("the pattern is far over 512x512 cells. Use a smaller one.")
    return "\n".join(head + [re.sub("[O*]", "#", row).ljust(width, ".") for row in rows])
