"""The outline of a text is the text without its comments, and with a mark for each list.

The outline is short, so it is quick to see what stands round a list. For example,
`W = -array([0, 1]).T  # weights` becomes `W = -array(MARK).T`. A `mark` is the number of a list,
counted from 0 in the order of the text.

`code` is the outline with each statement on one line, and every position or `start` is an index
into it. An "item" is the text between two separators, such as commas, "=" or line ends. Its "lead"
is the separator before it. A `_Place` says where a list or a pair of brackets stands, and its
`parent` is the pair of brackets round it, or None. A `Level` is the text before, after and inside
one place.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from hoptui.files.table_reader.functions import changes_numbers
from hoptui.files.table_reader.table import MARK, Level
from hoptui.files.table_reader.tokens import STRING

DEEPEST = 12  # No table needs more brackets round it than this.
LONGEST_SIDE = 300  # This many characters are looked at on each side of a list.

_ASSIGNING = ("=", "<-", "<<-")

# What stands before the last name or key on a line: the "{" of 'p = {"b"'.
_LAST_STEP = re.compile(r"[,({=]")
# What stands for the line ends that were inside a list or a comment: "\r\r".
_LOST_LINES = re.compile(r"\r++")
# The dash of a line such as "- [1, 0, 1]", which may be an item of a list, or a minus.
_BULLET = re.compile(rf"^([ \t]*+)(?:[-*] )++(?=[ \[]*+{MARK})", re.MULTILINE)
# The same under a line that ends in a colon: "rows:\n- [1, 0, 1]".
_BULLET_UNDER_KEY = re.compile(rf":[ \t]*+\n[ \t]*+- [ \[]*+{MARK}")
# The end of a line whose statement goes on in the next line.
_CONTINUED = re.compile(
    rf"""(?:\.\.\.|\\)[ \t]*+\n                                 # "W = 2 * ..."
    | (?:(?<=[\d)\]])|(?<=[\w)\]{MARK}=][ ]))[-+*/@×][ \t]*+\n\s*+   # "W = 1/3 *"
    | (?<=[)\]{MARK}])[ \t\r]*+\n\s*+(?=[*/×][ ]*+[-(]*+\d|\.[A-Za-z]) # The next line is "/ 3".
    | =[ ]*+(?:-|[-(]*+[\d.]++/[\d.]++\)?)?[ \t]*+\n\s*+(?=[\[{{(\s]*+{MARK})  # "W = 1/3"
    """,
    re.VERBOSE,
)
# The characters that give a text its structure. Strings and comparisons are stepped over.
_STRUCTURE = re.compile(
    rf"{STRING}|[=!<>]=|::|(?P<open>[\[{{(])|(?P<close>[]}})])|(?P<mark>{MARK})"
    r"|(?P<end>[,;:=\n]|<<?-|->)"
)
# The name that a statement assigns to, at the end of what precedes the "=": "int W[3][3] ".
_VARIABLE = re.compile(r"(\w++)(?:\[\w*+])*+ *+(?::[ \w.]*+)?\Z")
# A keyword that only says where the data are: the "data" of matrix(data = ...).
_DATA_KEYWORD = re.compile(r"[(,] *+(?:data|object) *+\Z")
# A statement that assigns to a name or to a part of it: "W /= 3" or "W.T[0, 1] = 2".
_ASSIGNMENT = re.compile(
    r"(?:^|(?<=[;:){]))[ \t]*+(?:(?:self|this)\.)?(?P<target>[^\W\d]\w*+)"
    r"(?P<part>(?:[.$]\w++)*+(?:[\[(][^\n;]{0,80}?[])](?:[.$]\w++)*+)?) *+"
    r"(?P<operator>\.?(?:\*\*|//|[-+*/^@%&|])|)(?:=(?!=)|<<?-)"
    r"(?P<value>(?:[^\n;{]|(?<!\))(?<!\) )\{)*+)",  # The value ends where a function's body begins.
    re.MULTILINE,
)
# A call that changes an array where it is: "np.fill_diagonal(W, 0)", "W.div_(3)" or "out=W".
_CHANGING_CALL = re.compile(
    r"\b(?:fill_diagonal|diag|putmask|copyto)\( *+(?P<argument>\w++) *+(?:,|\) *+<-)[^\n;]*+"
    r"|\b(?P<owner>\w++)\.(?:\w+_|fill|reverse|sort)\([^\n;]*+"
    r"|\bout *+= *+(?P<out>\w++)(?=\))"
)
# A statement that assigns to several names: "W, b = W / 3, 0".
_SHARED_ASSIGNMENT = re.compile(
    r"^[ \t]*+(?P<targets>\w++(?:, *+\w++){1,9}) *+=(?!=)(?P<value>[^\n;]*+)", re.MULTILINE
)
# A call that is a whole statement, and so may change its argument: "negate(x);".
_LONE_CALL = re.compile(r"^[ \t]*+(?P<function>[\w.]++)\((?P<argument>\w++)\)[ ;]*+$", re.MULTILINE)
# The line with which a function begins: "def recall(x):".
_FUNCTION_START = re.compile(r"^[ \t]*+(?:def|function) ", re.MULTILINE)
# What begins a block on the line of its statement: "if noisy: " or "for (...) ".
_BLOCK_START = re.compile(r"[ \t]*+(?:if|elif|else|for|while|def)\b")


class Statement(NamedTuple):
    """A statement that gives a name a value, or changes its value."""

    start: int
    text: str
    target: str
    operator: str = ""  # The "/" of "W /= 3".
    value: str = ""
    is_partial: bool = False  # It changes only some of the numbers.
    part: str = ""  # The ".T[0]" of "W.T[0] = 3".


@dataclass
class _Place:
    """A list or a pair of brackets, and the item of the text in which it stands."""

    start: int
    parent: "_Place | None"
    item_start: int
    lead: str  # The separator before the item.
    end: int = 0  # It stays 0 if the bracket is never closed.
    item_end: int = 0


@dataclass
class _Item:
    """The text between two separators, while it is being read."""

    start: int
    lead: str
    bracket: _Place | None
    places: list[_Place] = field(default_factory=list)

    def finish(self, end: int) -> None:
        """Tell each list and bracket in this item where the item ends."""
        for place in self.places:
            place.item_end = end


class Outline:
    """The outline of a text, which tells what stands round each list and what follows it."""

    def __init__(self, text: str, short_lists: dict[int, str] | None = None) -> None:
        """Keep the outline `text`, in which a carriage return stands for each lost line end.

        `short_lists` has the written text of each short list, by the number of its mark.
        """
        self.text = text
        if short_lists is None:
            short_lists = {}
        self._short_lists = short_lists  # A mark may stand for names, as in (a, b).

    def levels(self, mark: int) -> list[Level]:
        """Return what stands beside a list, and then beside each bracket round it in turn."""
        return [self._level(place) for place in self._places_round(mark)]

    def variable(self, mark: int) -> str:
        """Return the name to which a list is assigned, or "" if there is none."""
        found = _VARIABLE.search(self.target(mark))
        if found is None:
            return ""
        return found[1]

    def target(self, mark: int) -> str:
        """Return what stands on the left of the "=" before a list, such as "int W[3][3] ".

        Return "" if the list is not assigned to anything.
        """
        outermost = self._places_round(mark)[-1]
        if outermost.lead not in _ASSIGNING:
            return ""
        return self._left_side(outermost)

    def path(self, mark: int) -> str:
        """Return the names and the keys that lead to a list, one a line and the outermost first.

        In `p = {"b": [1, 0]}`, they are p and "b".
        """
        steps = []
        for place in [self._places_round(mark)[-1], *self._holders(mark)]:
            if place.lead in (*_ASSIGNING, ":"):
                step = self._left_side(place)
                steps.append(_LAST_STEP.split(step)[-1].strip())
        return "\n".join(reversed(steps))

    def start_of(self, mark: int) -> int:
        """Return the position of a mark in `code`."""
        return self._places[mark].start

    def written(self, start: int, end: int) -> str:
        """Return a piece of `code`, with its short lists in the place of their marks."""
        first = bisect_left(self._places, start, key=lambda place: place.start)
        text, *pieces = self.code[start:end].split(MARK)
        for mark, piece in enumerate(pieces, first):
            text += self._short_lists.get(mark, MARK) + piece
        return text

    def end_of_function(self, position: int) -> int:
        """Return where the next function begins, or else the end of `code`."""
        following = bisect_left(self._function_starts, position)
        if following < len(self._function_starts):
            return self._function_starts[following]
        return len(self.code)

    def holders(self, mark: int) -> list[Level]:
        """Return the brackets in which a list has a name or a key, as in f(cells=[1, 0])."""
        return [self._level(place) for place in self._holders(mark)]

    def is_in_other_block(self, statement: Statement, mark: int) -> bool:
        """Tell whether a statement is in a loop, a branch or a function that the list is not in.

        Such a statement may run any number of times.
        """
        start = self._places_round(mark)[-1].item_start
        if "<<-" in statement.text:  # In R, a function changes an outer name in this way.
            return True
        indent = self._indent_at(statement.start)
        if indent > self._indent_at(start):
            return True
        is_on_later_line = self.code.find("\n", start, statement.start) >= 0
        if is_on_later_line and _BLOCK_START.match(self._line_to(statement.start)):
            return True
        if indent == 0:
            return False
        function_of_statement = bisect_left(self._function_starts, statement.start)
        function_of_list = bisect_left(self._function_starts, start)
        return function_of_statement > function_of_list

    def statements_after(self, mark: int, target: str, most: int) -> list[Statement]:
        """Return the first `most` statements after a list that assign to `target` or change it."""
        return self.statements_from(self.start_of(mark), target, most)

    def statements_from(self, start: int, target: str, most: int) -> list[Statement]:
        """Return up to `most` statements that assign to or change the name `target`.

        They are the first such statements from the position `start` in `code`.
        """
        statements = self._statements.get(target, [])
        first = bisect_left(statements, start, key=lambda statement: statement.start)
        return statements[first : first + most]

    @property
    def targets(self) -> list[str]:
        """Return every name that some statement assigns to, or changes."""
        return list(self._statements)

    def lines_after(self, line: int) -> str:
        """Return the outline under the line with this number, which counts from 1."""
        return "".join(self.text.replace("\r", "\n").split("\n", line)[line:])

    def is_closed(self, mark: int) -> bool:
        """Tell whether the square or curly bracket round a list is closed, if there is one."""
        parent = self._places_round(mark)[-1].parent
        if parent is None:
            return True
        return parent.end > 0 or self.code[parent.start] == "("

    def _places_round(self, mark: int) -> list[_Place]:
        """Return the place of a list, then of each bracket round it, as far as its "=" or key."""
        places = [self._places[mark]]
        while len(places) < DEEPEST and not self._begins_statement(places[-1]):
            parent = places[-1].parent
            if parent is None or not parent.end:
                break
            places.append(parent)
        return places

    def _holders(self, mark: int) -> list[_Place]:
        """Return the closed brackets round the statement of a list, the innermost first."""
        places: list[_Place] = []
        parent = self._places_round(mark)[-1].parent
        while parent and len(places) < DEEPEST:
            if not parent.end:  # This bracket is never closed.
                break
            places.append(parent)
            parent = parent.parent
        return places

    def _left_side(self, place: _Place) -> str:
        """Return the text before the "=" or ":" of a place, back to the start of its statement."""
        return self._before_lead(place).rpartition("\n")[2].rpartition(";")[2]

    def _begins_statement(self, place: _Place) -> bool:
        """Tell whether a place is the whole value that a name or a key is given."""
        if place.lead not in (*_ASSIGNING, ":"):
            return False
        return _DATA_KEYWORD.search(self._before_lead(place)) is None

    def _before_lead(self, place: _Place) -> str:
        """Return up to 80 characters before the separator that begins the item of a place."""
        end = place.item_start - len(place.lead)
        return self.code[max(0, end - 80) : end]

    def _level(self, place: _Place) -> Level:
        """Return the text before, after and inside a place."""
        text = self.code
        before = text[max(place.item_start, place.start - LONGEST_SIDE) : place.start]
        after = text[place.end : min(place.item_end, place.end + LONGEST_SIDE)]
        inside = text[place.start + 1 : min(place.end - 1, place.start + LONGEST_SIDE)]
        is_assigned = place.lead in _ASSIGNING
        return Level(before.strip(), after.strip(), text[place.start], inside, is_assigned)

    def _indent_at(self, position: int) -> int:
        """Return the width of the indent of the line of `code` that holds a position."""
        line = self._line_to(position)
        return len(line) - len(line.lstrip())

    def _line_to(self, position: int) -> str:
        """Return the line of `code` that holds a position, as far as that position."""
        return self.code[max(0, position - LONGEST_SIDE) : position + 1].rpartition("\n")[2]

    @cached_property
    def _function_starts(self) -> list[int]:
        """The positions in `code` of the lines that begin a function, in order."""
        return [found.start() for found in _FUNCTION_START.finditer(self.code)]

    @cached_property
    def code(self) -> str:
        """The outline without bullets, and with each statement on one line."""
        text = _LOST_LINES.sub("", self.text)
        if len(_BULLET.findall(text)) > 1 or _BULLET_UNDER_KEY.search(text):
            text = _BULLET.sub(r"\1", text)
        return _CONTINUED.sub(_on_one_line, text)

    @cached_property
    def _places(self) -> list[_Place]:
        """The place of each mark. One pass pairs the brackets and finds the separators."""
        marks = []
        items = [_Item(0, "", None)]  # The last is the innermost item that is still open.
        for token in _STRUCTURE.finditer(self.code):
            item = items[-1]
            if token.lastgroup in ("open", "mark"):
                place = _Place(token.start(), item.bracket, item.start, item.lead)
                item.places.append(place)
                if token.lastgroup == "open":
                    items.append(_Item(token.end(), token[0], place))
                else:
                    place.end = token.end()
                    marks.append(place)
            elif token.lastgroup == "close" and item.bracket:
                item.bracket.end = token.end()
                items.pop().finish(token.start())
            elif token.lastgroup == "end":
                item.finish(token.start())
                items[-1] = _Item(token.end(), token[0], item.bracket)
            elif token.lastgroup is None:  # A list may stand in a string.
                marks += _places_in_string(token)
        for item in items:
            item.finish(len(self.code))
        return marks

    @cached_property
    def _statements(self) -> dict[str, list[Statement]]:
        """The statements that assign to each name or change it, in the order of the text."""
        found = defaultdict[str, list[Statement]](list)
        for match in _ASSIGNMENT.finditer(self.code):
            statement = Statement(
                match.start("target"),
                match[0].strip(),
                match["target"],
                match["operator"],
                match["value"].strip(),
                is_partial=bool(match["part"]),
                part=match["part"],
            )
            found[statement.target].append(statement)
        for match in _CHANGING_CALL.finditer(self.code):
            target = "".join(match.groups(""))  # Only one of its three groups has matched.
            found[target].append(Statement(match.start(), match[0], target, is_partial=True))
        for match in _LONE_CALL.finditer(self.code):
            if changes_numbers(match["function"]):
                start = match.start("function")
                target = match["argument"]
                found[target].append(Statement(start, match[0], target, is_partial=True))
        for match in _SHARED_ASSIGNMENT.finditer(self.code):
            start = match.start("targets")
            for target in match["targets"].replace(",", " ").split():
                if mention(target).search(match["value"]):
                    found[target].append(Statement(start, match[0], target, is_partial=True))
        return {target: sorted(statements) for target, statements in found.items()}


def mention(variable: str) -> re.Pattern[str]:
    """Match the variable as a whole word: the W of "-W.T" or of "self.W", but not of "W2"."""
    return re.compile(rf"(?<![\w.])(?:self\.|this\.)?{re.escape(variable)}\b")


def _on_one_line(line_end: re.Match[str]) -> str:
    """Return the end of a continued line with a space in the place of its line break."""
    return line_end[0].removeprefix("...").removeprefix("\\").replace("\n", " ")


def _places_in_string(string: re.Match[str]) -> list[_Place]:
    """Return the places of the marks inside a string. Nothing stands beside these places."""
    starts = [string.start() + found.start() for found in re.finditer(MARK, string[0])]
    return [_Place(start, None, start, "", start + 1, start + 1) for start in starts]
