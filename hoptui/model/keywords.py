"""A misspelt keyword in a call to the library is bad input, so it raises `HoptuiError`."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import ParamSpec, TypeVar

from hoptui.model.settings import SETTINGS, unknown_setting

P = ParamSpec("P")
T = TypeVar("T")


def refuse_unknown_keywords(function: Callable[P, T]) -> Callable[P, T]:
    """Make a function refuse an unknown keyword with a list of the settings that it takes.

    Python itself would raise a `TypeError`. `help()` still shows the function's own signature.
    """
    parameters = frozenset(signature(function).parameters)
    settings = [name for name in SETTINGS if name in parameters]

    @wraps(function)
    def checked(*arguments: P.args, **keywords: P.kwargs) -> T:
        """Refuse any keyword that the function lacks, and otherwise call it."""
        for name in keywords:
            if name not in parameters:
                raise unknown_setting(name, settings)
        return function(*arguments, **keywords)

    return checked
