"""The bytes of a file go to the format that they are in."""

import json
import re
from contextlib import suppress
from pathlib import PurePath

from hoptui.base.errors import HoptuiError
from hoptui.files.formats.arrays import ARRAY_STARTS, read_arrays
from hoptui.files.formats.foreign import refuse_foreign
from hoptui.files.formats.ours import read_ours
from hoptui.files.formats.sheet import NotPatterns, Sheet, check_size
from hoptui.files.hints import Hints
from hoptui.files.places import decoding

IMAGES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".pgm", ".ppm", ".tif", ".tiff", ".webp"}
MAX_LINES = 6_000_000  # more than 10,000 named patterns of 512 rows
# 'P1' is also a likely name for a first pattern, so a size must follow it.
_IMAGE = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|P[1-6]\s(?:\s|#.*+)*+(?![01]\s|[01]{3})\d++\s++[1-9]"


def find_cells(data: bytes, path: PurePath, hints: Hints) -> Sheet:
    refuse_foreign(data, path)
    with decoding():
        if data.startswith(ARRAY_STARTS):
            return read_arrays(data)
        if re.match(_IMAGE, data) or (path.suffix.lower() in IMAGES and data[:5] != b"name:"):
            from hoptui.files.formats.images import read_images  # Pillow is slow to import

            return read_images(data, hints.shape, hints.ink == "light")
    return _read_text(decode(data), path, hints.ink)


def decode(data: bytes) -> str:
    """UTF-8, 16 or 32. A byte of another encoding stays a symbol of its own."""
    text = "\0"  # what cannot be decoded is binary too
    with suppress(UnicodeError):
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    if "\0" in text:
        raise NotPatterns("this is binary, and no image or array. If it is packed, unpack it.")
    if not text or text.isspace():
        raise NotPatterns("the file is empty. Draw rows of '#' and '.' in it.")
    text = re.sub(r"\r\r\n|\r\n?", "\n", text)
    if text.count("\n") > MAX_LINES:
        raise HoptuiError(f"it passes the limit of {MAX_LINES:,} lines. Use fewer patterns.")
    return re.sub(r"(?m)^[ \t]*+```.*$", "", text) if "```" in text else text


def _read_text(text: str, path: PurePath, ink: str | None) -> Sheet:
    # These stand once a cell at most, so counting them refuses a huge file early.
    for marks in ("#." if "." in text else "01", ","):
        check_size(cells=sum(map(text.count, marks)) - 1_000_000)  # room for names
    if sheet := read_ours(text):
        return sheet
    # Those readers take 20 ms to import, which the bundled sets need not wait for.
    from hoptui.files.formats.other_text import read_other_text

    return read_other_text(text, path, ink)
