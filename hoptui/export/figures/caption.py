"""A caption, cut into lines. A command in it can still be pasted into a shell."""

import shlex
import textwrap

LINE_LENGTH = 112  # characters
_BETWEEN_WORDS = " \\"  # ends a line of a command
_WITHIN_A_WORD = "\\"  # ends a line where the next line goes on with the same word
_ROOM = LINE_LENGTH - len(_BETWEEN_WORDS)


def caption_lines(caption: str) -> list[str]:
    """Cut a caption into lines that fit the page. A line that starts `hoptui ` is a command."""
    lines = []
    for line in caption.split("\n"):
        if line.startswith("hoptui ") and len(line) > LINE_LENGTH:
            lines.extend(_wrap_command(line))
        else:
            lines.extend(_wrap_prose(line))
    return lines


def _wrap_prose(line: str) -> list[str]:
    """Cut plain text into lines of at most `LINE_LENGTH` characters. An empty text gives none."""
    return textwrap.wrap(line, LINE_LENGTH, break_on_hyphens=False)


def _wrap_command(command: str) -> list[str]:
    """Cut a command into lines. Each but the last ends in a backslash, outside any quotes."""
    try:
        line, *words = shlex.split(command)
    except ValueError:  # a quote is left open, so this is no command
        return _wrap_prose(command)
    lines = []
    for word in words:
        first_piece, *other_pieces = _quoted_pieces(word)
        longer_line = f"{line} {first_piece}"
        if len(longer_line) <= _ROOM:
            line = longer_line
        else:
            lines.append(line + _BETWEEN_WORDS)
            line = first_piece
        for piece in other_pieces:
            lines.append(line + _WITHIN_A_WORD)
            line = piece
    return [*lines, line]


def _quoted_pieces(word: str) -> list[str]:
    """Cut a word into pieces that each fit on a line. A shell joins 'a b''c d' into one word."""
    pieces = []
    piece = ""
    for character in word:
        if len(shlex.quote(piece + character)) > _ROOM:
            pieces.append(shlex.quote(piece))
            piece = ""
        piece += character
    return [*pieces, shlex.quote(piece)]
