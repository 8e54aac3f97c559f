"""Keep BLAS to one thread while hoptui works.

BLAS is the library with which NumPy multiplies matrices. Our products are small and many, so a
second thread gains nothing. On a busy machine each product waits for that thread to be scheduled,
which is up to twenty times slower.
"""

from collections.abc import Callable
from functools import cache, wraps
from math import inf
from threading import get_ident
from typing import Any, ParamSpec, TypeVar

from threadpoolctl import ThreadpoolController

P = ParamSpec("P")
T = TypeVar("T")

TINY = 1000  # multiplications. A product this small starts no threads.

_inside: set[int] = set()  # the threads that are in a limited call


def one_thread(function: Callable[P, T]) -> Callable[P, T]:
    """Make a function hold BLAS to one thread while it runs."""

    @wraps(function)
    def limited(*arguments: P.args, **keywords: P.kwargs) -> T:
        """Call the function with BLAS on one thread, unless an outer call has seen to that."""
        if get_ident() in _inside:
            return function(*arguments, **keywords)
        return call_on_one_thread(inf, function, *arguments, **keywords)

    return limited


def call_on_one_thread(
    work: float, function: Callable[P, T], *arguments: P.args, **keywords: P.kwargs
) -> T:
    """Call a function with BLAS held to one thread, and return its result.

    `work` is about how many multiplications its largest product takes. For tiny work, BLAS is left
    as it is.

    Each thread puts back only what it changed, so calls may overlap in any way.
    """
    thread = get_ident()
    if thread in _inside:
        return function(*arguments, **keywords)
    changed = []
    if work >= TINY:  # Setting the limit would take a tenth of a tiny job's time.
        for library in _libraries():
            count = library.get_num_threads()
            if count > 1:
                changed.append((library, count))
    _inside.add(thread)
    try:
        for library, _ in changed:
            library.set_num_threads(1)
        return function(*arguments, **keywords)
    finally:
        _inside.remove(thread)
        for library, count in changed:
            library.set_num_threads(count)
            # OpenBLAS obeys only the first thread that asked, until that one lets go.
            let_go = getattr(library, "clear_controlling_thread", None)
            if let_go:
                let_go()


@cache
def _libraries() -> Any:
    """Return a controller for each BLAS library that is loaded."""
    return ThreadpoolController().select(user_api="blas").lib_controllers
