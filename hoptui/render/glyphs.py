"""ASCII stand-ins, for an output whose encoding has no block characters."""

import codecs
import io
import locale
from typing import TextIO

from rich.cells import cell_len

_LOOKALIKES = {
    "#": "█▉▊▋▓■",
    '"': "▀",
    ",": "▄",
    "=": "━▌▐▍",
    "-": "─−",
    "|": "│┃▏▎",
    "+": "╭╮╰╯┏┓┗┛└┤┼",
    "o": "●○",
    "*": "◆▒",
    "x": "×ξ",
    "^": "▲↑",
    "v": "↓",
    "<": "←",
    ">": "→▸",
    ".": "·░",
    "~": "…±",
    "S": "Σ",
}
_ASCII = {glyph: plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}


def adapt(stream: TextIO | None) -> None:
    """Have a stream write what its reader can show, and never fail on a character."""
    if isinstance(stream, io.TextIOWrapper):
        codecs.register_error("hoptui", _stand_in)
        # Under LC_ALL=C Python writes UTF-8 all the same, which such a terminal cannot show.
        unicode = not stream.isatty() or locale.getencoding().lower() in ("utf-8", "utf8")
        stream.reconfigure(
            encoding=stream.encoding if unicode else locale.getencoding(), errors="hoptui"
        )


def has_blocks(stream: TextIO | None) -> bool:
    return stream is None or "▀".encode(stream.encoding, "ignore") != b""


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_plain, error.object[error.start : error.end])), error.end


def _plain(glyph: str) -> str:
    if "⠀" <= glyph <= "⣿":
        return " ...::###"[(ord(glyph) - 0x2800).bit_count()]
    return _ASCII.get(glyph) or "?" * cell_len(glyph)
