"""ASCII stand-ins, for an output whose encoding has no block characters."""

import codecs
import io
import locale
import sys
from typing import TextIO

from rich.cells import cell_len

_LOOKALIKES = {
    "#": "█▉▊▋▓■",
    '"': "▀",
    ",": "▄",
    "=": "━▌▐▍",
    "-": "─−┄╸╺",
    "|": "│┃▏▎",
    "+": "╭╮╰╯┏┓┗┛└┤┼├┬┴",
    "o": "●○•",
    "*": "◆▒",
    "x": "×ξ✗",
    "^": "▲↑▴",
    "v": "↓▾",
    "<": "←◂",
    ">": "→▸",
    ".": "·░",
    "~": "…±",
    "S": "Σ",
    "t": "θ",
    "r": "ρ",
    "!": "≠",
}
_ASCII = {glyph: plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}


def adapt(stream: TextIO | None) -> None:
    """Have a stream write what its reader can show, and never fail on a character."""
    if isinstance(stream, io.TextIOWrapper):
        codecs.register_error("hoptui", _stand_in)
        stream.reconfigure(encoding=_encoding(stream), errors="hoptui")


def _encoding(stream: io.TextIOWrapper) -> str:
    if sys.platform == "win32":  # its console takes Unicode, and its code pages would lose names
        return "utf-8"
    # Under LC_ALL=C Python writes UTF-8 all the same, which such a terminal cannot show.
    if stream.isatty() and stream.encoding == "utf-8":
        return locale.getencoding()
    return stream.encoding


def has_blocks(stream: TextIO | None) -> bool:
    return stream is None or "▀".encode(stream.encoding, "ignore") != b""


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_plain, error.object[error.start : error.end])), error.end


def _plain(glyph: str) -> str:
    if "⠀" <= glyph <= "⣿":
        return " ...::###"[(ord(glyph) - 0x2800).bit_count()]
    return _ASCII.get(glyph) or "?" * cell_len(glyph)
