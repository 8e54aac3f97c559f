"""Mouse reports, as xterm's "Control Sequences" defines them.

Most terminals send SGR reports, which hold decimal numbers. GNU screen sends old-style (X10)
reports, which hold three raw bytes. Textual understands only SGR reports.
"""

import re

# The button, the column and the row are each one byte, of any value: ESC [ M @ 0x84 *
OLD_REPORT = re.compile(rb"\x1b\[M(...)", re.DOTALL)
# ESC [ < 0 ; 12 ; 5 M. Outside the window, some terminals give a number below zero.
SGR_REPORT = re.compile(rb"\x1b\[<[-\d;]*[Mm]")
# A report whose end is still to come: ESC [ M @, or ESC [ < 0 ; 1
UNFINISHED_REPORT = re.compile(rb"\x1b\[(M.{0,2}|<[-\d;]*)", re.DOTALL)

_OFFSET = 32  # is added to each number in an old-style report
_BUTTON_BITS = 0b11  # both are set when a button is released
_MOTION_OR_WHEEL = 32 | 64


def as_sgr_report(three_bytes: bytes) -> str:
    """Translate an old-style report. The result is empty if the position cannot be known.

    The three bytes are the button, the column and the row. The result is an SGR report.
    """
    code, column, row = (byte - _OFFSET for byte in three_bytes)
    if code < 0 or column < 1 or row < 1:  # past column or row 223, the byte has overflowed
        return ""
    is_release = code & _BUTTON_BITS == _BUTTON_BITS and not code & _MOTION_OR_WHEEL
    if is_release:  # the report does not say which button, so we say the left one
        return f"\x1b[<{code - _BUTTON_BITS};{column};{row}m"
    return f"\x1b[<{code};{column};{row}M"
