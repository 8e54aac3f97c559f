"""The history of a run of any length, in bounded memory. Entries go by the sweep's number."""

from collections import OrderedDict
from itertools import chain
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(OrderedDict[int, T]):
    """A dictionary that keeps only the last `limit` entries that were added."""

    def __init__(self, limit: int = 0) -> None:  # pickle makes one with no arguments
        """Begin with no entries. `limit` is the most that `add` will keep."""
        super().__init__()
        self.limit = limit

    def add(self, number: int, value: T) -> None:
        """Add an entry, and drop the oldest entry if there are now too many."""
        self[number] = value
        self.move_to_end(number)
        if len(self) > self.limit:
            self.popitem(last=False)


def _power_of_two_above(number: int) -> int:
    """Return the smallest power of two that is greater than the number. For 0, that is 1."""
    return 1 << number.bit_length()


class History(Generic[T]):
    """Keeps every recent entry, for stepping back, and evenly spaced ones, for long jumps."""

    def __init__(self, known: dict[int, T], limit: int) -> None:
        """Begin with the `known` entries, which must include number 0.

        About `limit` spaced entries are kept, and up to `limit` recent ones.
        """
        self._recent: Recent[T] = Recent(limit)
        self._spaced = known
        self._stride = _power_of_two_above(max(known) // limit)  # between the spaced entries

    def add(self, number: int, value: T) -> None:
        """Add an entry. If there are now too many spaced entries, drop every second one."""
        self._recent.add(number, value)
        if number % self._stride != 0:
            return
        self._spaced[number] = value
        if len(self._spaced) > self._recent.limit:
            self._stride *= 2
            for old in list(self._spaced):
                if old % self._stride != 0:
                    del self._spaced[old]

    def at_or_before(self, number: int) -> tuple[int, T]:
        """Return the number and the value of the last entry that is not after `number`."""
        if number not in self._recent and number not in self._spaced:
            number = max(kept for kept in chain(self._recent, self._spaced) if kept <= number)
        if number in self._recent:
            return number, self._recent[number]
        return number, self._spaced[number]

    def sample(self, last: int, count: int) -> dict[int, T]:
        """Return about `count` entries, spread from the first to `last`."""
        step = max(self._stride, _power_of_two_above(last // count))
        entries = {}
        for number in range(0, last, step):
            if number in self._spaced:
                entries[number] = self._spaced[number]
        number, value = self.at_or_before(last)
        entries[number] = value
        return entries
