"""Named pictures of ±1 cells, and the limits on their size."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hoptui.base.errors import HoptuiError, brief, printable
from hoptui.base.frozen import Frozen
from hoptui.base.kinds import Whole

Array = NDArray[Any]
State = NDArray[np.int64]  # wide, so that users' own dot products cannot overflow
Shape = tuple[int, int]  # rows, columns

_SIDE = Whole(1)
_ONE = np.array(1, np.int8)

MAX_CELLS = 512 * 512
MAX_MEMORIES = 10_000
MAX_TOTAL_CELLS = 50_000_000


def size_text(shape: Sequence[int]) -> str:
    """Columns by rows, as `--size` takes it."""
    return f"{shape[1]}x{shape[0]}"


def check_limits(count: int, shape: Shape) -> None:
    if not isinstance(shape, tuple | list) or len(shape) != 2:
        raise HoptuiError(f"A shape is (rows, columns), not {shape!r}.")
    for side in shape:
        _SIDE.check("Each side of a pattern", side)
    cells = shape[0] * shape[1]
    if not 2 <= cells <= MAX_CELLS:
        raise HoptuiError(
            f"A pattern takes from 2 to {MAX_CELLS:,} cells (512x512), not {size_text(shape)}."
        )
    if count > MAX_MEMORIES:
        raise HoptuiError(f"{count:,} memories pass the limit of {MAX_MEMORIES:,}. Use fewer.")
    if count * cells > MAX_TOTAL_CELLS:
        raise HoptuiError(
            f"{count:,} memories of {size_text(shape)} pass the limit of 50 million cells in all. "
            "Use fewer or smaller ones."
        )


def numbers(values: ArrayLike, what: str) -> Array:
    try:
        array = np.asarray(values)
    except ValueError:
        raise HoptuiError(f"The rows of {what} differ in length.") from None
    if array.dtype.kind not in "biuf":
        raise HoptuiError(f"Give {what} as an array of ±1 or of 0 and 1.")
    return array


def signs(ink: Array) -> NDArray[np.int8]:
    """+1 where `ink` is true, else -1."""
    bits = ink.view(np.int8)
    return bits + bits - _ONE


def spins(values: ArrayLike, what: str) -> NDArray[np.int8]:
    """A new array of ±1, from one of ±1 or of 0 and 1."""
    array = numbers(values, what)
    ink = array == 1
    rest = array.size - np.count_nonzero(ink)
    if np.count_nonzero(array == -1) != rest and np.count_nonzero(array == 0) != rest:
        found = ", ".join(f"{value:g}" for value in np.unique(array)[:5].tolist())
        raise HoptuiError(f"The cells of {what} must be ±1, or 0 and 1, not {found}.")
    return signs(np.asarray(ink))


def picture(state: Array, shape: Shape) -> list[str]:
    """Rows of '#' and '.'."""
    text = np.where(state > 0, np.uint8(ord("#")), np.uint8(ord("."))).tobytes().decode()
    return [text[start : start + shape[1]] for start in range(0, len(text), shape[1])]


def folded(shape: Shape) -> Shape:
    """The shape to show. A long row or column wraps into a block, evenly if it can."""
    size = shape[0] * shape[1]
    if 1 not in shape or size <= 16:
        return shape
    rows = next((n for n in range(isqrt(size), isqrt(size // 3), -1) if size % n == 0), isqrt(size))
    return rows, -(-size // rows)


def as_grid(values: Array, shape: Shape) -> Array:
    """In the shape to show, with zeros for the cells that its last row lacks."""
    rows, cols = folded(shape)
    if values.size < rows * cols:
        values = np.append(values, np.zeros(rows * cols - values.size, values.dtype))
    return values.reshape(rows, cols)


def pack(states: Array) -> bytes:
    return np.packbits(states > 0).tobytes()


def unpack(bits: bytes, size: int) -> NDArray[np.int8]:
    return signs(np.unpackbits(np.frombuffer(bits, np.uint8), count=size))


def from_picture(rows: Sequence[str]) -> NDArray[np.int8]:
    """(rows, cols) of ±1."""
    return signs(np.frombuffer("".join(rows).encode(), np.uint8) == ord("#")).reshape(len(rows), -1)


def clean_name(name: str) -> str:
    return printable(" ".join(name.split()))


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Printable names, with repeats as 'A (2)' and the missing ones as their numbers."""
    wanted = [clean_name(str(name)) or str(number) for number, name in enumerate(names, 1)]
    taken = set(wanted)
    copies: dict[str, int] = {}
    result = []
    for name in wanted:
        unique = name
        while name in copies and unique in taken:
            copies[name] += 1
            unique = f"{name} ({copies[name]})"
        copies.setdefault(name, 1)
        taken.add(unique)
        result.append(unique)
    return tuple(result)


class Patterns(Frozen):
    """An unchanging set of named pictures of one size."""

    shape: Shape
    size: int
    cells: NDArray[np.int8]  # (p, N)
    _names: tuple[str, ...] | None

    def __init__(self, array: ArrayLike, names: Sequence[str] | None = None) -> None:
        given = numbers(array, "the memories")
        if given.ndim not in (2, 3):
            raise HoptuiError(
                f"Memories come as (p, N) or (p, rows, cols), not as {given.shape}. "
                "For a lone pattern, pass [pattern]."
            )
        shape = given.shape[1:] if given.ndim == 3 else likely_shape(given.shape[1])
        check_limits(len(given), shape)
        if names is not None and len(names) != len(given):
            raise HoptuiError(f"Give one name for each pattern: {len(given)}, not {len(names)}.")
        cells = spins(given, "the memories").reshape(len(given), shape[0] * shape[1])
        cells.flags.writeable = False
        given_names = None if names is None else tuple(names)
        vars(self).update(shape=shape, size=cells.shape[1], cells=cells, _names=given_names)

    @classmethod
    def unchecked(cls, cells: NDArray[np.int8], shape: Shape) -> "Patterns":
        """Take (p, N) cells that are known to be ±1 and within the limits, as a trial's are."""
        patterns = cls.__new__(cls)
        cells.flags.writeable = False
        vars(patterns).update(shape=shape, size=cells.shape[1], cells=cells, _names=None)
        return patterns

    @cached_property
    def names(self) -> tuple[str, ...]:
        return distinct(self._names or [""] * len(self))

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The names, cut short enough to show."""
        return tuple(map(brief, self.names))

    @property
    def array(self) -> State:
        """(p, N) of ±1."""
        return self.cells.astype(np.int64)

    @property
    def grids(self) -> NDArray[np.int8]:
        """(p, rows, cols) of ±1."""
        return self.cells.reshape(-1, *self.shape)

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[State]:
        return (cells.astype(np.int64) for cells in self.cells)

    def items(self) -> Iterator[tuple[str, Array]]:
        return zip(self.names, self.cells, strict=True)

    def __contains__(self, name: object) -> bool:
        return name in self.places

    def __getitem__(self, key: str | int) -> State:
        """A pattern by its name, or by its index from 0."""
        if not isinstance(key, str | int | np.integer):
            raise HoptuiError("Index by one name or number. For several, use load(..., only=...).")
        state: State = self.cells[self.find(key) if isinstance(key, str) else key].astype(np.int64)
        return state

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Patterns)
            and self.names == other.names
            and np.array_equal(self.grids, other.grids)
        )

    def __repr__(self) -> str:
        return f"<Patterns {size_text(self.shape)}: {self._listing()}>"

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.names)}

    def find(self, word: str) -> int:
        """The index that a word means: an exact name wins, else a number counts from 1."""
        if (name := clean_name(word)) in self:
            return self.places[name]
        if name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(self):
            return int(name) - 1
        raise HoptuiError(f"No memory is called '{word}'. The memories are: {self._listing()}.")

    def dots(self, state: Array) -> State:
        """ξ·s for each memory."""
        differences = np.bitwise_count(self._bits ^ _words(state))
        dots: State = self.size - 2 * differences.sum(axis=1, dtype=np.int64)
        return dots

    @cached_property
    def sums(self) -> State:
        """The sum of each memory's cells."""
        sums: State = self.cells.sum(axis=1, dtype=np.int64)
        return sums

    @cached_property
    def _bits(self) -> Array:
        return _words(self.cells)

    def take(self, indices: Iterable[int]) -> "Patterns":
        chosen = list(indices)
        return Patterns(self.grids[chosen], [self.names[index] for index in chosen])

    def without(self, names: Container[str]) -> "Patterns":
        return self.take(index for index, name in enumerate(self.names) if name not in names)

    def only(self, words: Iterable[str]) -> "Patterns":
        return self.take(dict.fromkeys(index for word in words for index in self._span(str(word))))

    def _span(self, word: str) -> range:
        """One pattern, or a range such as 1-3 or A-C."""
        first, dash, last = word.rpartition("-")
        if clean_name(word) in self or not (first and dash and last):
            first = last = word
        if span := range(self.find(first), self.find(last) + 1):
            return span
        raise HoptuiError(f"The range '{word}' runs backwards.")

    def _listing(self) -> str:
        more = f" and {len(self) - 26:,} more" if len(self) > 26 else ""
        return ", ".join(self.labels[:26]) + more or "none"


def as_patterns(memories: Patterns | ArrayLike) -> Patterns:
    if isinstance(memories, Patterns):
        return memories
    patterns = Patterns(memories)
    if not patterns:
        raise HoptuiError("There are no memories. Give at least one.")
    return patterns


def join(sets: Sequence[Patterns]) -> Patterns:
    """One set from several of one size."""
    first = sets[0]
    if other := next((each.shape for each in sets if each.shape != first.shape), None):
        raise HoptuiError(
            f"Patterns of {size_text(other)} cannot join memories of {size_text(first.shape)}. "
            "All need one size."
        )
    if len(filled := [each for each in sets if each]) <= 1:
        return filled[0] if filled else first
    check_limits(sum(map(len, sets)), first.shape)
    names = [name for each in sets for name in each.names]
    return Patterns(np.concatenate([each.grids for each in sets]), names)


def likely_shape(cells: int) -> Shape:
    side = isqrt(cells)
    return (side, side) if side * side == cells else (1, cells)


def _words(states: Array) -> Array:
    """64 cells to a word."""
    bits = np.packbits(states > 0, axis=-1)
    words = np.zeros((*bits.shape[:-1], -(-bits.shape[-1] // 8) * 8), np.uint8)
    words[..., : bits.shape[-1]] = bits
    return words.view(np.uint64)
