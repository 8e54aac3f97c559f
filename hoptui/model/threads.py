"""Keep BLAS to one thread while hoptui works.

Our products are small and many. A second thread gains nothing on them, and on a busy machine
each one waits for that thread to be scheduled, which is up to twenty times slower.
"""

from contextlib import ContextDecorator
from functools import cached_property
from threading import RLock
from typing import Any

from threadpoolctl import ThreadpoolController


class _OneThread(ContextDecorator):
    """The limit is the whole process's, so the first to enter sets it and the last lifts it."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._users = 0
        self._before: list[int] = []

    @cached_property
    def _libraries(self) -> Any:
        return ThreadpoolController().select(user_api="blas").lib_controllers

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._before = [library.num_threads for library in self._libraries]
                for library in self._libraries:
                    library.set_num_threads(1)
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                for library, count in zip(self._libraries, self._before, strict=True):
                    library.set_num_threads(count)


one_thread = _OneThread()
