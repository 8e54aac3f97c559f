"""A sign, a factor or a transpose beside a table applies. Other arithmetic is refused by name.

Any function may change weights, so only known functions may stand round them. Patterns often
stand in a program's own functions, such as parse(...), so there an unknown function is a doubt,
which the user is asked about.

A `Level` is the text before and after a table, or round one pair of brackets that holds it. In that
text, `MARK` stands for the table. The "callee" is the function or the type right before a bracket.

A level's `bracket` is its opening bracket, or `MARK` for the table itself. `inside` is the text in
the brackets, and `is_assigned` says that the level follows an "=". `as_patterns` is true if the
table is read as patterns, and false for weights or thresholds. To "take in" some text is to record
its effect in the `Arithmetic`, or else to raise an error that quotes the level.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from hoptui.base.errors import HoptuiError, brief
from hoptui.files.table_reader.functions import (
    KEEPING,
    TRANSPOSING,
    changes_numbers,
    keeps_patterns,
)
from hoptui.files.table_reader.table import MARK, Level

# 3, 0.25 or 1.0e-03.
_NUMBER = r"(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
# A number with its sign, or a fraction in brackets: -2 or (-1/3).
_OPERAND = rf"[-+]?\s*+(?:{_NUMBER}|\(\s*+[-+]?\s*+{_NUMBER}(?:\s*+/\s*+{_NUMBER})?\s*+\))"
# The ways to write "times": *, .*, ×, · and x.
_TIMES = r"(?:\.?\*(?!\*)|[×·]|x(?![A-Za-z_]))"
# One step of a product: "* 2" or "/ (1/3)".
_STEP = re.compile(rf"\s*+(?:(?P<divides>\.?/)|{_TIMES})\s*+(?P<operand>{_OPERAND})")
# A whole factor before a table: "-1/3 *", "(1/4)", "2 * -" or "-".
_FACTOR = re.compile(
    rf"(?:(?P<product>{_OPERAND}(?:\s*+(?:/|{_TIMES})\s*+{_OPERAND})*+)\s*+(?P<times>{_TIMES})?)?"
    r"\s*+(?P<sign>[-+]?)"
)
# The function or the type right before a bracket: "np.array", "new int[][]" or "vec!".
_CALLEE = re.compile(r"(?:new\s++)?(?:\[\w*+])*+(?<![\w.])(?!x\Z)[^\W\d][\w.]*+(?:\[\w*+])*+!?\Z")
# A word that begins a statement and does nothing to its value: "return " or ">>> ".
_OPENING = re.compile(r"\A(?:return\b|>>>?)\s*+")
# An operator at the end of what stands before a table: "1 -" or "~".
_OPERATOR_BEFORE = re.compile(r"(?:[-+*/@^~×·]|\bnot|(?<!\w)!)\Z|\A-\w++ for\b")
# An operator or an index at the start of what stands after a table: "+ 1" or "[::-1]".
_OPERATOR_AFTER = re.compile(r"\.?[-+*/@^%×·<>]|\|>|[=!]=|\[|\([^)]*:")
# A product at the start of what stands after a bracket: "* -1" or "/ 3".
_PRODUCT_AFTER = re.compile(r"\.?[*/]")
# A heading that stands on the table's own line: "The weights are".
_WORDS = re.compile(r"[^\W\d]{2,}+(?: [^\W\d]++)*+|[^\W\d]|[\"']")
# A transpose after a table: ', .', .T, ^T, ᵀ or .transpose().
_TRANSPOSE = re.compile(r"\s*+(?:\.?['’′]|\.T\b|\^\{?T\b}?|ᵀ|\.(?:transpose|t)\(\))")
# What leaves the numbers as they are: ".copy()", ".astype(float)" or a full stop.
_NO_CHANGE = re.compile(
    r"\s*+(?:\.(?:copy|tolist|float|double)\(\)|\.astype\([\w.\"']*float\w*+[\"']?\)|[.\"]\Z)"
)
# A change of shape alone: ".reshape(5, 5)", ".flatten()", "(:)" or "[:, None]".
_RESHAPE = re.compile(
    r"\s*+(?:\.(?:reshape|view)\((?P<sizes>(?:[^()=]|\([^()]*+\))*+)\)|\.(?:flatten|ravel)\(\)"
    r"|\(:\)|\[[:, ]*+(?:None|np\.newaxis)[:, ]*+])"
)
# Any other method: ".split('\n')" or ".shape".
_METHOD = re.compile(r"\s*+\.(?P<name>[^\W\d]\w*+)(?:\((?:[^()]|\([^()]*+\))*+\))?")
# The "- 1" of 2 * x - 1.
_MINUS_ONE = re.compile(r"\s*+-\s*+1(?:\.0*+)?\s*+\Z")
# The arguments that may follow a table in a known function: ", dtype=float" or ", nrow = 3".
_PLAIN_ARGUMENTS = re.compile(
    rf"(?:[\s,\[\]{{}}(){MARK}]|c\(?|(?:np\.)?array\(|(?:data|object|nrow|ncol|byrow)\s*+=|\d"
    r"|T(?:RUE)?\b|(?:dtype\s*+=\s*+)?[\w.\"']*(?:float|double|int)\w*+[\"']?)*+"
)
# A type of whole numbers: "dtype=int" or "np.int8".
_WHOLE_TYPE = re.compile(r"\bu?int\d*+\b")
# A label and a dash before a pattern: "Pattern 1 -".
_DASHED_LABEL = re.compile(r"[^\W\d][\w ]* -")
# R fills a matrix row by row only if it is told to: "byrow = TRUE".
_BY_ROW = re.compile(r"byrow\s*+=\s*+T")
# A name or a call as an item of its own, beside the rows of a table: "top" in [top, [1, 0]].
_NAMED_ROW = re.compile(rf"(?:\A|[,;])\s*+(-?[^\W\d][\w.]*+(?:\([^(){MARK}]*+\))?)\s*+(?=[,;]|\Z)")
# A size of 2 or more in the arguments of reshape: the 5 of "(-1, 5)".
_SIZE = re.compile(r"(?<![-\w\[])(?:[2-9]|\d{2,9})\b")
# A list that a comprehension goes through: "row[::-1] for row in".
_COMPREHENSION = re.compile(r"\S for .* in\Z")
# NumPy's way to fill the columns first: order="F".
_BY_COLUMN = re.compile(r"order *+= *+[\"']F")


@dataclass
class Arithmetic:
    """All that is done to a table. Each number is multiplied by `times` and divided by `over`."""

    as_patterns: bool
    times: float = 1.0
    over: float = 1.0
    is_transposed: bool = False
    is_centred: bool = False  # It is 2 * x - 1, which turns 0 and 1 into -1 and 1.
    is_rounded: bool = False  # It has a type of whole numbers, as in dtype=int.
    is_reshaped: bool = False
    is_flattened: bool = False  # MATLAB makes it a vector, and the picture stays as it is drawn.
    sizes: list[int] = field(default_factory=list)  # The sizes that reshape names.
    may_repeat: bool = False  # In Python, a plain list times 3 is the list three times.
    doubt: str = field(default="", compare=False)  # This code may change the patterns.

    @property
    def factor(self) -> float:
        """Return the one number that the table is multiplied by."""
        return self.times / self.over

    def take(self, levels: Iterable[Level]) -> None:
        """Take in what stands at each level, from the table outwards."""
        is_plain_list = True  # No function, such as np.array, has taken the list yet.
        for level in levels:
            before, callee = _before_and_callee(level)
            if callee:
                is_plain_list = False
            earlier_times = self.times
            self._take_call(callee, level)
            self._take_before(before, level)
            self._take_after(level.after, level)
            if is_plain_list and self._could_repeat(earlier_times):
                self.may_repeat = True

    def _could_repeat(self, earlier_times: float) -> bool:
        """Tell whether the factor has just become a whole number of 2 or more, with no division.

        `earlier_times` is the value of `times` before this level. Python repeats a plain list that
        is multiplied by such a number.
        """
        if self.times == earlier_times:
            return False
        if self.over != 1:
            return False
        return self.times >= 2 and self.times.is_integer()

    def _take_call(self, callee: str, level: Level) -> None:
        """Take in the function or the type round a level. `callee` is empty if there is none."""
        name = callee.rpartition(".")[2].lower()
        if _transposes(name, level):
            self._check_arguments(level)
            self.is_transposed = not self.is_transposed
        elif _is_filled_by_column(callee, level):
            raise HoptuiError(
                "R's matrix() fills one column after another. "
                "Write the numbers row by row, and add byrow = TRUE."
            )
        elif self.as_patterns:
            if name == "reshape":
                self._take_reshape(callee, level)
            elif level.bracket == "(" or level.is_assigned:
                # A word before square brackets is only a label, unless it follows an "=".
                self._take_function(callee, level)
        elif name in KEEPING or "[" in callee:  # A type such as int[][] has brackets.
            self._check_arguments(level)
        else:
            raise refusal(level)

    def _take_reshape(self, callee: str, level: Level) -> None:
        """Take in a call of reshape round patterns. Refuse one that fills the columns first."""
        self._take_sizes(level.inside)
        if _BY_COLUMN.search(level.inside):
            raise refusal(level)
        is_matlab = callee == "reshape"  # NumPy's function is written np.reshape.
        if is_matlab and len(self.sizes) > 1:  # MATLAB always fills the columns first.
            raise refusal(level)
        self.is_flattened = is_matlab

    def _take_function(self, function: str, level: Level) -> None:
        """Refuse a function round patterns if its name says that it changes them.

        If the name is not known to be harmless, keep the code in `doubt`, so that the user is
        asked.
        """
        if changes_numbers(function):
            raise refusal(level)
        if not keeps_patterns(function):
            self.doubt = quoted(level)

    def _check_arguments(self, level: Level) -> None:
        """Note a type of whole numbers in a known function, and refuse any unknown argument."""
        if _WHOLE_TYPE.search(level.inside):
            self.is_rounded = True
        if level.bracket == "(" and not _PLAIN_ARGUMENTS.fullmatch(_beside_mark(level.inside)):
            raise refusal(level)

    def _take_before(self, before: str, level: Level) -> None:
        """Take in the sign or the factor before a level. Pass over a label."""
        if not before:
            return
        may_have_label = self.as_patterns and not level.is_assigned
        if may_have_label and _DASHED_LABEL.fullmatch(before):
            return
        factor = _FACTOR.fullmatch(before)
        if factor is None:
            self._take_words(before, level)
            return
        if factor["product"]:
            if not factor["times"]:
                if factor["sign"]:  # This is a sum, such as 1 - [...].
                    raise refusal(level)
                if may_have_label:  # This is the pattern's number.
                    return
            self._take_steps("*" + factor["product"], level)
        if factor["sign"] == "-":
            self.times = -self.times

    def _take_words(self, before: str, level: Level) -> None:
        """Judge text before a level that is no factor. Before weights, only a heading may stand."""
        if _OPERATOR_BEFORE.search(before):
            raise refusal(level)
        if not self.as_patterns:
            is_heading = _WORDS.fullmatch(before) and not level.is_assigned
            if not is_heading:
                raise refusal(level)
        if _COMPREHENSION.search(level.before):
            self.doubt = quoted(level)

    def _take_after(self, after: str, level: Level) -> None:
        """Take in the products, transposes and methods after a level, from left to right."""
        rest = self._take_steps(after, level).strip()
        while rest:
            taken = self._take_suffix(rest, level)
            if taken is None:
                is_label_or_remark = self.as_patterns and not _OPERATOR_AFTER.match(rest)
                if is_label_or_remark:
                    return
                raise refusal(level)
            rest = self._take_steps(rest[taken.end() :], level).strip()

    def _take_suffix(self, rest: str, level: Level) -> re.Match[str] | None:
        """Take in one transpose or method at the start of `rest`. Return its match, if any.

        `rest` is the part of the text after the level that has not been read yet.
        """
        transpose = _TRANSPOSE.match(rest)
        if transpose:
            self.is_transposed = not self.is_transposed
            return transpose
        no_change = _NO_CHANGE.match(rest)
        if no_change:
            return no_change
        if self.as_patterns:
            return self._take_for_patterns(rest, level)
        return None

    def _take_for_patterns(self, rest: str, level: Level) -> re.Match[str] | None:
        """Take in a reshape, the "- 1" of 2 * x - 1, or a method at the start of `rest`.

        These may follow patterns, although they would change weights. `rest` is the unread text
        after the level. Return the match, or None if `rest` starts with none of them.
        """
        reshape = _RESHAPE.match(rest)
        if reshape:
            self._take_sizes(reshape.groupdict(default="")["sizes"])
            self.is_flattened = reshape[0].strip() == "(:)"
            return reshape
        minus_one = _MINUS_ONE.match(rest)
        if minus_one and self.factor == 2:
            self.is_centred = True
            self.times = self.over
            return minus_one
        method = _METHOD.match(rest)
        if method:
            if method["name"] in ("reshape", "flatten", "ravel"):  # It has unusual arguments.
                raise refusal(level)
            self._take_function(method["name"], level)
        return method

    def _take_sizes(self, arguments: str) -> None:
        """Note a change of shape, and the sizes among its arguments."""
        self.is_reshaped = True
        self.sizes = [int(size) for size in _SIZE.findall(arguments)]

    def _take_steps(self, text: str, level: Level) -> str:
        """Take in the products at the start of the text, and return the rest of it."""
        while step := _STEP.match(text):
            top, bottom = _fraction(step["operand"])
            if step["divides"]:
                self.times *= bottom
                self.over *= top
            else:
                self.times *= top
                self.over *= bottom
            if self.over == 0:
                raise HoptuiError(f"'{quoted(level)}' divides by 0.")
            text = text[step.end() :]
        return text


def _before_and_callee(level: Level) -> tuple[str, str]:
    """Split the text before a level into the callee at its end, and what stands before that.

    Return (the text before the callee, the callee). Either may be "".
    """
    callee = _callee(level.before)
    may_be_a_heading = level.bracket != "(" and _WORDS.fullmatch(level.before)
    if callee and may_be_a_heading:
        # Words before a square bracket are a type or a function if they follow an "=".
        if level.is_assigned or level.before.lower() in TRANSPOSING - {"t"}:
            return "", level.before
        return level.before, ""
    before = _OPENING.sub("", level.before.removesuffix(callee)).strip()
    return before, callee


def _transposes(name: str, level: Level) -> bool:
    """Tell whether a function transposes. A "t" does so only before a round bracket, as in R.

    `name` is the function's name in lower case, without its module.
    """
    if name == "t":
        return level.bracket == "("
    return name in TRANSPOSING


def _is_filled_by_column(callee: str, level: Level) -> bool:
    """Tell whether a level is R's matrix(c(...)) without byrow = TRUE."""
    if callee != "matrix":
        return False
    return "c" + MARK in level.inside and not _BY_ROW.search(level.inside)


def check_holder(level: Level) -> None:
    """Refuse arithmetic on the call or the dictionary in which a table has a name."""
    callee = _callee(level.before)
    if level.bracket == "(":
        if changes_numbers(callee):
            raise refusal(level)
    elif not level.is_assigned:  # This is a block of code, or an item of a list.
        return
    before = level.before.removesuffix(callee).strip()
    if _OPERATOR_BEFORE.search(before) or _PRODUCT_AFTER.match(level.after):
        raise refusal(level)


def refusal(level: Level) -> HoptuiError:
    """Return the error for code at a level that hoptui cannot work out."""
    return cannot_work_out(quoted(level))


def cannot_work_out(written: str) -> HoptuiError:
    """Return the error for a piece of code that hoptui cannot work out."""
    return HoptuiError(
        f"hoptui does not run code, so it cannot work out '{written}'. "
        "It applies only a sign, a factor such as 1/3, or a transpose. Write the result instead."
    )


def quoted(level: Level) -> str:
    """Return a level as it is written, with "[…]" for the table."""
    table = MARK
    if level.bracket == "(":
        table = f"({brief(' '.join(level.inside.split()))})"
    before = level.before[-40:]
    if not _callee(before):
        before += " "
    return shown(f"{before}{table} {level.after[:40]}")


def shown(outline: str) -> str:
    """Return a piece of an outline as a message shows it."""
    return " ".join(outline.split()).replace(f"[{MARK} ]", MARK).replace(MARK, "[…]")


def named_row(level: Level) -> str:
    """Return a row that is a name or a call, if one stands in these brackets beside the others.

    An example is the "top" of [top, [1, 0]]. Return "" if there is none.
    """
    if level.bracket == "(" or len(level.inside) > 250:
        return ""
    found = _NAMED_ROW.search(level.inside)
    if found is None:
        return ""
    return found[1]


def _callee(before: str) -> str:
    """Return the function or the type at the end of `before`, or "" if there is none."""
    found = _CALLEE.search(before[-60:])
    if found is None:
        return ""
    return found[0]


def _beside_mark(inside: str) -> str:
    """Return the arguments of a call without the first, which the inner levels have covered."""
    first, _, others = inside.partition(MARK)
    return first.rpartition(",")[0] + others.partition(",")[2]


def _fraction(operand: str) -> tuple[float, float]:
    """Return the top and the bottom of an operand: "-(1/3)" gives -1 and 3."""
    top, _, bottom = operand.partition("/")
    sign = 1.0
    before_exponent = top.partition("e")[0].partition("E")[0]
    if before_exponent.count("-") == 1:
        sign = -1.0
    numerator = sign * float(top.strip("+-() \t\r\n"))
    bottom = bottom.strip(") \t\r\n")
    if not bottom:
        return numerator, 1.0
    return numerator, float(bottom)
