"""Patterns from one or more places."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from textwrap import dedent

from hoptui.files.evidence import choose, ink_in
from hoptui.files.formats.sheet import NotPatterns
from hoptui.files.hints import Hints, parse_size
from hoptui.files.matrices import is_matrix
from hoptui.files.places import BUNDLED, blaming, contents, expand, files_of, is_bundled, stamp_of
from hoptui.files.reader import find_cells
from hoptui.files.readings import Reading
from hoptui.model import HoptuiError, counted, printable
from hoptui.model.patterns import Patterns, check_limits, join, size_text
from hoptui.model.progress import report


class InkNotFound(HoptuiError):
    """The ink that was asked for is not one of a file's symbols."""


@dataclass(frozen=True)
class Source:
    """Where a set came from, and so how to read it again."""

    places: tuple[str, ...]
    hints: Hints = field(default_factory=Hints)
    only: tuple[str, ...] = ()
    as_cues: bool = False  # none is stored

    @property
    def title(self) -> str:
        more = f" +{len(self.places) - 1}" if len(self.places) > 1 else ""
        return printable(Path(self.places[0]).name or self.places[0]) + more

    def anchored(self) -> "Source":
        """The same source, to be read from any working folder."""
        places = (
            place if is_bundled(place) or place == "-" else str(expand(place).absolute())
            for place in self.places
        )
        return replace(self, places=tuple(places))

    def holds(self, path: Path) -> bool:
        """Whether that is one of the files read, under any name or link."""
        files: list[Path | int] = []
        for place in self.places:
            with suppress(HoptuiError):
                files += [0] if place == "-" else files_of(place)
        for file in files:
            with suppress(OSError, ValueError):
                if os.path.samestat(os.stat(file), path.stat()):  # noqa: PTH116 (0 is standard input)
                    return True
        return False

    def stamp(self) -> int:
        places = (place for place in self.places if not is_bundled(place))
        return stamp_of(path for place in places for path in files_of(place))

    def read(self) -> tuple[Patterns, Patterns, str]:
        """The patterns to store, those that are only cues, and a line that says what was read."""
        read, others = self.readings()
        several = len(read) > 1 or self.as_cues
        patterns = join([Patterns(r.grids(), _named(r.names(), path, several)) for path, r in read])
        if self.hints.ink and not any(ink_in(each.sheet, self.hints.ink) for _, each in read):
            has = "', '".join(filter(str.strip, read[0][1].sheet.symbols))
            raise InkNotFound(f"{self.title}: that --ink is not in this file, which has '{has}'.")
        hows = {_how(reading) for _, reading in read}
        said = [counted(len(patterns), "pattern"), size_text(patterns.shape)]
        said += [f"from {len(read):,} files"] * (len(read) > 1) + [*hows] * (len(hows) == 1)
        if others := others + [name for _, each in read for name in each.sheet.others]:
            more = f" and {len(others) - 3:,} more" * (len(others) > 3)
            said.append(f"passing over {', '.join(others[:3])}{more}")
        stored = patterns.take([]) if self.as_cues else patterns
        if self.only:
            stored = patterns.only(self.only)
            said.append(f"keeping {len(stored):,}")
        return stored, patterns.without(stored), printable(", ".join(said))

    def readings(self) -> tuple[list[tuple[Path, Reading]], list[str]]:
        """What each file holds, and the names of those that a folder passed over."""
        paths = [(path, place) for place in self.places for path in files_of(place)]
        read: list[tuple[Path, Reading]] = []
        others, count = [], 0
        for index, (path, place) in enumerate(paths, 1):
            report("Reading", index / len(paths))
            try:
                with blaming(path):
                    read.append((path, reading := _read_file(path, self.hints)))
                    check_limits(count := count + reading.total, reading.shape)
                    if reading.shape != (shape := read[0][1].shape):
                        raise HoptuiError(
                            f"its patterns are {size_text(reading.shape)}, but those in "
                            f"{read[0][0]} are {size_text(shape)}. All need one size."
                            + " --size scales images."
                            * ("dark" in reading.sheet.symbols)
                        )
            except NotPatterns:
                if path.parent != expand(place) or (not read and index == len(paths)):
                    raise
                others.append(path.name)
        return read, others


@dataclass(frozen=True)
class Text(Source):
    """Patterns that are in no file of their own."""

    text: str = ""

    def readings(self) -> tuple[list[tuple[Path, Reading]], list[str]]:
        with blaming(Path("the written patterns")):
            sheet = find_cells(dedent(self.text).encode(errors="replace"), Path(), self.hints)
            return [(Path(), choose(sheet, self.hints, ""))], []


def load(
    *sources: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
    size: str | tuple[int, int] | None = None,
    ink: str | None = None,
    only: str | Iterable[str] = (),
    layout: str | None = None,
) -> Patterns:
    """Read files, folders or bundled sets as one set. `size` is 'WxH' or (columns, rows)."""
    flat = [each for one in sources for each in (one if isinstance(one, list | tuple) else [one])]
    if not all(isinstance(each, str | os.PathLike) for each in flat):
        raise HoptuiError("Load takes paths, or names of bundled sets. An array needs no loading.")
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    shape = parse_size(text) if size else None
    names = (
        map(str, only)
        if isinstance(only, Iterable) and not isinstance(only, str)
        else str(only).split(",")
    )
    places = tuple(map(str, flat)) or BUNDLED[:1]
    return Source(
        places, Hints(shape, None if ink is None else str(ink), layout), tuple(names)
    ).read()[0]


def _read_file(path: Path, hints: Hints) -> Reading:
    data = contents(path)
    try:
        return choose(find_cells(data, path, hints), hints, path.stem)
    except HoptuiError:
        if is_matrix(path):
            raise NotPatterns("this is a matrix of numbers. Give it with --weights.") from None
        raise


def _how(reading: Reading) -> str:
    ink = reading.hints.ink or reading.sheet.symbols[0]
    inked = f"{ink} is ink" if ink in ("dark", "light") else f"ink '{ink}'"
    return ", ".join(filter(None, [reading.how, reading.sheet.remark, inked]))


def _named(names: list[str], path: Path, several: bool) -> list[str]:
    stem = "" if str(path) == "-" else path.stem
    if len(names) == 1:
        return [names[0] or stem]
    return [name or (f"{stem} {n}" if several else "") for n, name in enumerate(names, 1)]
