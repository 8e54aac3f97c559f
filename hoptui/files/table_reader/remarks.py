"""A factor that is only stated in words, or in a comment, near a table."""

import re
from collections.abc import Iterator

from hoptui.files.table_reader.table import FoundTable

MOST_LINES_UNDER = 10  # This many lines under a table are looked at.

# A factor in words: "divided by 3", "times 1/4" or "(x 0.1)".
FACTOR_IN_WORDS = re.compile(
    r"(?:(?:divided?|multipl\w++|scaled?|normali[sz]ed?)\b[ \w]{0,20}? by|(?<!\d )\btimes"
    r"|units of|factor(?: of)?|scale|\( *+[x×*/])[ :=]*+[-(]*+(?:\.?\d|N\b)",
    re.IGNORECASE,
)
# A comment that is a factor and no more: "# / 3", "% x 1/4" or "# all * 0.5".
_FACTOR_ALONE = re.compile(r"(?:#++|%++|//) *+(?:all +)?[x×*/÷] *+[-(]*+(?:[\d./]++|N)\)?")
# What begins a comment: "#", "%", "//" or "/*".
_COMMENT_SIGNS = ("#", "%", "//", "/*")
# The start of a line of code: "h = ", "h <- " or "plot(".
_CODE = re.compile(r"[\w.]++(?:\(| *+(?:=|<-))|(?:def|for|function|if|while) ")


def factor_remark(table: FoundTable, lines: list[str]) -> str:
    """Return a remark above, beside or under a table that states a factor, or else "".

    `lines` are all the lines of the text, with their comments. `table.line` and `table.lines` are
    line numbers, which count from 1.
    """
    above = lines[max(0, table.line - 3) : table.line - 1]
    remarks = [line.strip() for line in above if line.lstrip().startswith(_COMMENT_SIGNS)]
    remarks += map(_comment_in, lines[table.line - 1 : table.lines[-1]])
    remarks += _under(lines[table.lines[-1] : table.lines[-1] + MOST_LINES_UNDER])
    for remark in remarks:
        if FACTOR_IN_WORDS.search(remark) or _FACTOR_ALONE.fullmatch(remark):
            return remark
    return ""


def _comment_in(line: str) -> str:
    """Return the comment at the end of a line, or "" if it has none."""
    starts = [line.index(sign) for sign in _COMMENT_SIGNS if sign in line]
    if not starts:
        return ""
    return line[min(starts) :].strip()


def _under(lines: list[str]) -> Iterator[str]:
    """Yield the text under a table. A later paragraph that has code is about that code.

    `lines` are the lines right under the table. Of a line with a comment, only the comment is
    given.
    """
    paragraphs = "\n".join(line.strip()[:300] for line in ["", *lines]).split("\n\n")
    for number, paragraph in enumerate(paragraphs):
        has_code = any(map(_CODE.match, paragraph.split("\n")))
        if has_code and number > 0:
            return
        for line in paragraph.split("\n"):
            if _CODE.match(line):
                return
            comment = _comment_in(line)
            if comment:
                yield comment
            else:
                yield line
