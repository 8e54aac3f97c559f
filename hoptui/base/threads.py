"""Keep BLAS to one thread while hoptui works.

Our products are small and many. A second thread gains nothing on them, and on a busy machine
each one waits for that thread to be scheduled, which is up to twenty times slower.
"""

from collections.abc import Callable
from functools import cache, wraps
from threading import get_ident
from typing import Any, ParamSpec, TypeVar

from threadpoolctl import ThreadpoolController

P = ParamSpec("P")
T = TypeVar("T")

_inside: set[int] = set()  # the threads that are in a limited call


def one_thread(function: Callable[P, T]) -> Callable[P, T]:
    """Each thread puts back only what it changed, so calls may overlap in any way."""

    @wraps(function)
    def limited(*arguments: P.args, **keywords: P.kwargs) -> T:
        if (thread := get_ident()) in _inside:
            return function(*arguments, **keywords)
        changed = [(each, count) for each in _libraries() if (count := each.get_num_threads()) > 1]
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
                if let_go := getattr(library, "clear_controlling_thread", None):
                    let_go()

    return limited


@cache
def _libraries() -> Any:
    return ThreadpoolController().select(user_api="blas").lib_controllers
