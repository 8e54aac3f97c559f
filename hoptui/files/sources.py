"""Patterns from one or more places."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from hoptui.files.hints import Found, Hints, InkNotFound, parse_size
from hoptui.files.matrices import is_matrix
from hoptui.files.places import BUNDLED, blaming, contents, expand, files_of, is_bundled, stamp_of
from hoptui.files.reader import read_bytes
from hoptui.model import HoptuiError, counted, printable
from hoptui.model.patterns import Patterns, check_limits, join, size_text
from hoptui.model.progress import report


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

    def read(self) -> tuple[Patterns, str]:
        """The patterns to store, and a line that says what was read."""
        stored, _, said = self.read_all()
        return stored, said

    def read_all(self) -> tuple[Patterns, Patterns, str]:
        """The same, and between them the patterns that are only cues."""
        paths = [path for place in self.places for path in files_of(place)]
        sets: list[Patterns] = []
        hows: dict[str, None] = {}
        count, inked = 0, False
        for index, path in enumerate(paths):
            report("Reading", index / len(paths))
            with blaming(path):
                grids, names, how = _read_file(path, self.hints)
                count += len(grids)
                check_limits(count, grids.shape[1:])
                if sets and grids.shape[1:] != sets[0].shape:
                    raise HoptuiError(
                        f"its patterns are {size_text(grids.shape[1:])}, but those in {paths[0]} "
                        f"are {size_text(sets[0].shape)}. All need one size: --size scales images."
                    )
            sets.append(
                Patterns(grids, _named(names, path, several=len(paths) > 1 or self.as_cues))
            )
            hows[how] = None
            inked |= not how.endswith("dark is ink")
        if self.hints.ink and not inked:
            raise InkNotFound(f"{self.title}: --ink does not apply to images, where dark is ink.")
        patterns = join(sets)
        how = next(iter(hows)) if len(hows) == 1 else ""
        files = f"from {len(paths):,} files" if len(paths) > 1 else ""
        said = [counted(count, "pattern"), size_text(patterns.shape), files, printable(how)]
        stored = patterns.take([]) if self.as_cues else patterns
        if self.only:
            stored = patterns.only(self.only)
            said.append(f"keeping {len(stored):,}")
        return stored, patterns.without(stored), ", ".join(filter(None, said))


def load(
    *sources: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
    size: str | tuple[int, int] | None = None,
    ink: str | None = None,
    only: str | Iterable[str] = (),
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
    return Source(places, Hints(shape, None if ink is None else str(ink)), tuple(names)).read()[0]


def _read_file(path: Path, hints: Hints) -> Found:
    data = contents(path)
    try:
        return read_bytes(data, path.name, hints)
    except HoptuiError:
        if is_matrix(path):
            raise HoptuiError("this is a matrix of numbers. Give it with --weights.") from None
        raise


def _named(names: list[str], path: Path, several: bool) -> list[str]:
    stem = "" if str(path) == "-" else path.stem
    if len(names) == 1:
        return [names[0] or stem]
    return [name or (f"{stem} {n}" if several else "") for n, name in enumerate(names, 1)]
