"""History of a run of any length, in bounded memory."""

from collections import OrderedDict
from itertools import chain
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(OrderedDict[int, T]):
    """The last `limit` entries made."""

    def __init__(self, limit: int = 0) -> None:  # pickle makes one with no arguments
        super().__init__()
        self.limit = limit

    def add(self, number: int, value: T) -> None:
        self[number] = value
        self.move_to_end(number)
        if len(self) > self.limit:
            self.popitem(last=False)


class History(Generic[T]):
    """Every recent entry, for stepping back, and evenly spaced ones, for long jumps."""

    def __init__(self, known: dict[int, T], limit: int) -> None:
        self._recent: Recent[T] = Recent(limit)
        self._spaced = known
        self._stride = 1 << (max(known) // limit).bit_length()

    def add(self, number: int, value: T) -> None:
        self._recent.add(number, value)
        if number % self._stride == 0:
            self._spaced[number] = value
            if len(self._spaced) > self._recent.limit:
                self._stride *= 2
                self._spaced = {n: v for n, v in self._spaced.items() if n % self._stride == 0}

    def at_or_before(self, number: int) -> tuple[int, T]:
        if number not in self._recent and number not in self._spaced:
            number = max(each for each in chain(self._recent, self._spaced) if each <= number)
        return number, (self._recent if number in self._recent else self._spaced)[number]

    def sample(self, last: int, count: int) -> dict[int, T]:
        """About `count` entries, spread from the first to `last`."""
        step = max(self._stride, 1 << (last // count).bit_length())
        spread = {n: self._spaced[n] for n in range(0, last, step) if n in self._spaced}
        return spread | dict([self.at_or_before(last)])
