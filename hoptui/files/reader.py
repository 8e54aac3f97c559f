"""The bytes of a file go to the format that they are in."""

import json
import re
import shlex
from pathlib import PurePath

from hoptui.files.formats.arrays import read_arrays
from hoptui.files.formats.brackets import read_brackets
from hoptui.files.formats.grids import read_grids
from hoptui.files.formats.ours import read_life, read_ours
from hoptui.files.formats.sheet import NotPatterns, Sheet, check_size
from hoptui.files.hints import Hints
from hoptui.model import HoptuiError
from hoptui.model.patterns import MAX_MEMORIES

IMAGES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".pgm", ".ppm", ".tif", ".tiff", ".webp"}
MAX_LINES = 6_000_000  # more than 10,000 named patterns of 512 rows

# 'P1' is also a likely name for a first pattern, so a size must follow it.
_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|P[1-6]\s(?:\s|#.*+)*+(?![01]\s|[01]{3})\d++\s++[1-9]"
)
_FOREIGN = {  # how each starts, what it is, and the Python that makes `data` of it
    rb"MATLAB \d": ("a MATLAB file. This", "import scipy.io; data = scipy.io.loadmat(file)"),
    rb"\x80[\x02-\x05]|\([ld]p\d|cnumpy": (
        "a pickle, which can run code. If you trust it, this",
        'import pickle; data = pickle.load(open(file, "rb"))',
    ),
}
_CONVERT = (
    "import sys, numpy; file = sys.argv[1]; {}; data = data if type(data) is dict else "
    'dict(arr_0=data); numpy.savez(file, **{{str(k): data[k] for k in data if str(k)[0] != "_"}})'
)
_LINE_END = re.compile(r"\r\r\n|\r\n?")
_FENCE = re.compile(r"^[ \t]*+```.*$", re.MULTILINE)
# What word processors put for a minus, three dots and a space, and what emoji come with.
_LOOKALIKES = {"−": "-", "–": "-", "…": "...", "\u00a0": " ", "\ufe0f": "", "\x1a": ""}


def find_cells(data: bytes, path: PurePath, hints: Hints) -> Sheet:
    if data.startswith((b"\x93NUMPY", b"PK\x03\x04")):
        return read_arrays(data)
    if _IMAGE.match(data) or (path.suffix.lower() in IMAGES and not data.startswith(b"name:")):
        from hoptui.files.formats.images import read_images  # Pillow is slow to import

        return read_images(data, hints.shape, hints.ink == "light")
    for start, (what, code) in _FOREIGN.items():
        if re.match(start, data):
            line = shlex.join(["python", "-c", _CONVERT.format(code), str(path)])
            raise NotPatterns(f"this is {what} converts it to {path.name}.npz:", f"  {line}")
    text = decode(data)
    _check_size(text)
    return read_ours(text) or _read_text(text, path, hints.ink)


def decode(data: bytes) -> str:
    """UTF-8, 16 or 32. A byte of another encoding stays a symbol of its own."""
    text = data.decode(json.detect_encoding(data), "surrogateescape")
    if "\0" in text:
        raise NotPatterns("this is a binary file, and not an image or an array that hoptui knows.")
    if not text or text.isspace():
        raise NotPatterns("the file is empty. Draw rows of '#' and '.' in it.")
    text = _LINE_END.sub("\n", text) if "\r" in text else text
    if text.count("\n") > MAX_LINES:
        raise HoptuiError(f"it passes the limit of {MAX_LINES:,} lines. Use fewer patterns.")
    return _FENCE.sub("", text) if "```" in text else text


def _check_size(text: str) -> None:
    """Some characters stand once a cell at most, so counting them refuses a huge file early."""
    for group in ("#." if "." in text else "01", ","):
        check_size(0, sum(map(text.count, group)) - 100 * MAX_MEMORIES)  # room for names


def _read_text(text: str, path: PurePath, ink: str | None) -> Sheet:
    for old, new in _LOOKALIKES.items():
        text = text.replace(old, new)
    is_life = path.suffix.lower() == ".cells" or "!Name:" in text[:200]
    has_lists = any(mark in text for mark in ("[", "{", "(", '"""', "'''"))
    return (
        (is_life and read_life(text))
        or (has_lists and read_brackets(text, ink))
        or read_grids(text, ink)
    )
