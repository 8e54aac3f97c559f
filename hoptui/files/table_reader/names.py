"""What a table's name or heading says that the table holds."""

import re

# "W", "w_ij", "J", "weights" or "Weight matrix".
_WEIGHTS = re.compile(r"weight|coupling|synap|\A\W*+[wj](?:_?ij)?\W*+\Z", re.IGNORECASE)
# "Thresholds", "theta" or "θ".
THRESHOLD_WORD = r"(?:thresh|theta|θ)"
_THRESHOLDS = re.compile(THRESHOLD_WORD, re.IGNORECASE)
# "bias" or "b". A bias is added to the field, where a threshold is subtracted.
_BIASES = re.compile(r"bias|\A\W*+b\W*+\Z", re.IGNORECASE)
# "Scale" or "factor".
FACTOR_WORD = r"(?:scale|scaling|factor|divisor)"
_FACTOR = re.compile(FACTOR_WORD, re.IGNORECASE)
# "Stored patterns", "memories" or "cue".
_PATTERNS = re.compile(r"pattern|memor|state|cue\b", re.IGNORECASE)


def names_weights(name: str) -> bool:
    """Tell whether a name means weights, as "W" or "Weight matrix" does."""
    return _WEIGHTS.search(name) is not None


def names_thresholds(name: str) -> bool:
    """Tell whether a name means thresholds. "Weights and thresholds" does not."""
    return _THRESHOLDS.search(name) is not None and not names_weights(name)


def names_biases(name: str) -> bool:
    """Tell whether a name means biases, as "bias" or "b" does."""
    return _BIASES.search(name) is not None and not names_weights(name)


def names_factor(name: str) -> bool:
    """Tell whether a name means a factor, as "scale" does."""
    return _FACTOR.search(name) is not None


def names_patterns(name: str) -> bool:
    """Tell whether a name means patterns, as "memories" or "cue" does."""
    return _PATTERNS.search(name) is not None and not names_weights(name)
