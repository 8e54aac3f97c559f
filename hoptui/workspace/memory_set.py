"""The memories in use, and the files that they came from."""

import os
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from hoptui.base.errors import HoptuiError
from hoptui.files.places import natural
from hoptui.files.sources import Source
from hoptui.model.cues import random_patterns
from hoptui.model.patterns import Array, Patterns, Shape, clean_name, join, size_text


def new_key() -> str:
    return os.urandom(6).hex()


@dataclass(frozen=True)
class Part:
    """Patterns as they were last read or saved. Random and blank sets have no source."""

    patterns: Patterns
    source: Source | None = None
    stamp: int = field(default=0, compare=False)
    missing: bool = False  # the file has changed since, and was not read
    cues: Patterns | None = None  # those of the file that are not stored

    @classmethod
    def read(cls, source: Source) -> tuple["Part", str]:
        """The part, and a line that says what was read."""
        stamp = source.stamp()
        patterns, cues, said = source.read()
        kept = None if source.text else source.anchored()
        return cls(patterns, kept, stamp, cues=cues or None), said

    def setting_aside(self, pictures: Container[bytes]) -> "Part":
        """With these of its patterns as cues."""
        names = [name for name, cells in self.patterns.items() if cells.tobytes() in pictures]
        if not names:
            return self
        kept = self.patterns.without(names)
        source = self.source and replace(self.source, only=kept.names, as_cues=not kept)
        cues = join([self.patterns.without(kept), *filter(None, [self.cues])])
        cues = cues.take(
            map(cues.find, sorted(cues.names, key=natural))
        )  # not as they were dropped
        return replace(self, patterns=kept, source=source, cues=cues)

    def as_on_disk(self, memories: Patterns) -> "Part":
        """Only what the file still holds, of this part or of the memories."""
        if not self.source or (self.stamp == self.source.stamp() and not self.missing):
            return self
        try:
            fresh = Part.read(self.source)[0]
        except HoptuiError:
            return replace(self, stamp=self.source.stamp(), missing=True)
        now = fresh.patterns
        held = [
            index
            for index, name in enumerate(now.names)
            if same_in_both(name, now, self.patterns) or same_in_both(name, now, memories)
        ]
        kept = now.take(held) if held else self.patterns.take([])
        return replace(fresh, patterns=kept, cues=self.cues)  # the start may be one of those


@dataclass(frozen=True)
class MemorySet:
    title: str
    memories: Patterns
    parts: tuple[Part, ...]
    # Each set that is opened gets its own workspace file, so that it overwrites no drawings.
    key: str = field(default_factory=new_key, compare=False)

    @classmethod
    def of(cls, title: str, part: Part) -> "MemorySet":
        return cls(title, part.patterns, (part,))

    @classmethod
    def empty(cls, title: str, shape: Shape) -> "MemorySet":
        return cls.of(title, Part(Patterns(np.ones((0, *shape)))))

    @classmethod
    def random(cls, count: int, seed: int, only: Sequence[str] = (), **how: Any) -> "MemorySet":
        drawn = random_patterns(count, seed=seed, **how)
        stored = drawn.only(only) if only else drawn
        return cls.of(f"random (seed {seed})", Part(stored, cues=drawn.without(stored) or None))

    @cached_property
    def on_file(self) -> Patterns:
        return join([part.patterns for part in self.parts])

    @cached_property
    def named(self) -> Patterns:
        """All that a run can start from: the memories, and then the cues."""
        cues = [part.cues for part in self.parts if part.cues]
        stored = [{n for n in each.names if same_in_both(n, each, self.memories)} for each in cues]
        return join([self.memories, *map(Patterns.without, cues, stored)])

    @cached_property
    def drawn(self) -> list[int]:
        """The memories that were made or changed here."""
        if self.memories is self.on_file:
            return []
        held = [self.on_file, *(part.cues for part in self.parts if part.cues)]
        return [
            index
            for index, name in enumerate(self.memories.names)
            if not any(same_in_both(name, self.memories, each) for each in held)
        ]

    @property
    def unsaved(self) -> bool:
        """Whether some memory is in no file."""
        return bool(self.drawn) or any(part.missing and part.patterns for part in self.parts)

    def with_part(self, new: Part) -> "MemorySet":
        parts = tuple(new if part.source == new.source else part for part in self.parts)
        return replace(self, parts=parts)

    def extended(self, title: str, part: Part) -> "MemorySet":
        """With another file's patterns added."""
        memories = join([self.memories, part.patterns])
        title = f"{self.title} + {title}" if part.patterns else self.title
        return MemorySet(title, memories, (*self.parts, part), self.key)

    def with_random(self, count: int, seed: int, density: float = 0.5) -> "MemorySet":
        """From the first seed that does not give a pattern that is there already."""
        for other in range(seed, seed + 100):
            drawn = random_patterns(count, self.memories.shape, density, other)
            if self.named.dots(drawn.cells[0]).max(initial=0) < drawn.size:
                break
        first = 1 + sum(name.startswith("random ") for name in self.named.names)
        names = [f"random {number}" for number in range(first, first + count)]
        return self.extended(f"{count:,} random", Part(Patterns(drawn.grids, names)))

    def storing(self, names: Sequence[str]) -> "MemorySet":
        """With just these of the named patterns as memories, and the rest as cues."""
        for index in self.drawn:
            name, cells = self.memories.labels[index], self.memories.cells[index]
            is_a_cue = any(p.cues and (p.cues.cells == cells).all(axis=1).any() for p in self.parts)
            if self.memories.names[index] not in names and not is_a_cue:
                raise HoptuiError(f"{name} is in no file yet. Save the memories (s), or forget it.")
        pictures = {cells.tobytes() for cells in self.memories.without(names).cells}
        parts = tuple(part.setting_aside(pictures) for part in self.parts)
        return replace(self, memories=self.named.take(map(self.named.find, names)), parts=parts)

    def saved_to(self, source: Source) -> "MemorySet":
        """The memories are now that file's. Other files' cues stay."""
        others = [
            part.setting_aside({cells.tobytes() for cells in part.patterns.cells})
            for part in self.parts
            if part.cues and not (part.source and part.source.holds(Path(source.places[0])))
        ]
        return replace(self, title=source.title, parts=(Part.read(source)[0], *others))

    def reloaded(self, fresh: Part) -> "MemorySet":
        """Take a file's changes, and keep those that were made here."""
        parts = self.with_part(fresh).parts
        old, new, mine = self.on_file, join([part.patterns for part in parts]), self.memories
        if mine == old:
            return replace(self, memories=new, parts=parts)
        if self.drawn and new.shape != mine.shape:
            raise HoptuiError(
                f"The file is now {size_text(new.shape)}, but your unsaved drawings are "
                f"{size_text(mine.shape)}. Save them elsewhere with s, then open it."
            )
        rows: list[tuple[str, Array]] = []
        for name, cells in zip(new.names, new.cells, strict=True):
            if not same_in_both(name, new, old):
                rows.append((name, cells))
            elif name in mine:
                rows.append((name, mine[name]))
        for name in (name for name in mine.names if not same_in_both(name, mine, old)):
            if not same_in_both(name, new, old) and not same_in_both(name, new, mine):
                rows.append((name, mine[name]))
        grids = np.array([cells for _, cells in rows], np.int8).reshape(-1, *new.shape)
        return replace(self, memories=Patterns(grids, [name for name, _ in rows]), parts=parts)

    def with_memory(self, name: str, state: Array) -> "MemorySet":
        """Replace the memory of that name, or add one."""
        memories = self.memories
        grid = state.reshape(1, *memories.shape)
        if name not in memories:
            return replace(self, memories=join([memories, Patterns(grid, [name])]))
        grids = memories.grids.copy()
        grids[memories.places[name]] = grid
        return replace(self, memories=Patterns(grids, memories.names))

    def renamed(self, old: str, new: str) -> "MemorySet":
        names = [new if name == old else name for name in self.memories.names]
        return replace(self, memories=Patterns(self.memories.grids, names))

    def without(self, name: str) -> "MemorySet":
        return replace(self, memories=self.memories.without([name]))

    def free_name(self, name: str) -> str:
        """A name as it will be stored, if no memory has it."""
        if not (name := clean_name(name)):
            raise HoptuiError("Type a name.")
        if name in self.named:
            raise HoptuiError(f"There is already a pattern called '{name}'. Choose another name.")
        return name


def same_in_both(name: str, one: Patterns, other: Patterns) -> bool:
    return (
        name in one
        and name in other
        and np.array_equal(one.grids[one.places[name]], other.grids[other.places[name]])
    )
