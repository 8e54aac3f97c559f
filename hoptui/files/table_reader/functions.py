"""What the name of a function says that it does to a table."""

import re

# These leave weights as they are. The empty name stands for brackets with no function.
KEEPING = {"", "array", "asarray", "matrix", "mat", "tensor", "floattensor", "constant", "c"}
KEEPING |= {"rbind", "vstack", "dataframe", "list", "print", "disp", "matrixform", "vec!"}
KEEPING |= {"double", "float", "float32", "float64"}
TRANSPOSING = {"transpose", "t", "cbind", "column_stack"}

# One word of a name: "to", "Bipolar" or "RGB" in "toBipolar_RGB2".
_WORD = re.compile(r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])|[^\W\d_]++")
# A word that says that numbers are changed or moved: "negate", "fliplr" or "rot".
_CHANGING_WORD = re.compile(
    r"(?:flip|neg|inver|rever|mirror|reflect|rotat|transpos|permut|shuffl|swap|complement"
    r"|multipl|subtract|normali|scal|nois|corrupt|distort)\w*+|\w*shift"
    r"|rot|roll|rev|inv|not|abs|tile|repeat|repmat|kron|pad|dot|outer|tri[ul]|where|mul"
)
# These words only make, convert, show or store patterns.
_KEEPING_WORDS = """
    add all append array arrays as asarray astype binary bipolar bool boolean build byte c char
    clone constant convert copy create data dataframe dedent deepcopy dict digit disp double draw
    extend flat flatten float form frame from glyph grid hopfield image int join learn letter
    lines list load long lstrip make mat matrix memories memorize memory nd net network new of
    parse pattern patterns plot predict print push put ravel rbind recall rows rstrip set short
    show split splitlines squeeze stack store str string strip tensor text to tolist train trim
    tuple uint vec vector vstack
"""


def changes_numbers(function: str) -> bool:
    """Tell whether a name such as np.rot90 or flip_rows says that it changes a table."""
    return any(_CHANGING_WORD.fullmatch(word) for word in _words(function))


def keeps_patterns(function: str) -> bool:
    """Tell whether every word of a name such as parse_pattern leaves the cells as they are."""
    return set(_words(function)) <= set(_KEEPING_WORDS.split())


def _words(function: str) -> list[str]:
    """Return the words after a name's last dot, in lower case. "np.flipRows" gives flip, rows."""
    name = function.rpartition(".")[2]
    return [word.lower() for word in _WORD.findall(name)]
