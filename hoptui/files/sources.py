"""Patterns from one or more places."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from hoptui.base.errors import HoptuiError, counted, printable
from hoptui.base.progress import report_progress
from hoptui.files.evidence import choose
from hoptui.files.formats.sheet import NotPatterns
from hoptui.files.hints import Hints, parse_size
from hoptui.files.matrices import is_matrix
from hoptui.files.places import BUNDLED, blaming, contents, expand, files_of, stamp_of
from hoptui.files.reader import find_cells
from hoptui.files.readings import Reading
from hoptui.model.patterns import Patterns, check_limits, join, size_text


class InkNotFound(HoptuiError):
    """The ink that was asked for is not one of a file's symbols."""


@dataclass(frozen=True)
class Source:
    """Where a set came from, and so how to read it again."""

    places: tuple[str, ...]
    hints: Hints = field(default_factory=Hints)
    only: tuple[str, ...] = ()
    as_cues: bool = False  # none is stored
    text: bytes = b""  # for patterns that are in no file of their own

    @property
    def title(self) -> str:
        more = f" +{len(self.places) - 1}" if len(self.places) > 1 else ""
        return printable(Path(self.places[0]).name or self.places[0]) + more

    def anchored(self) -> "Source":
        """The same source, to be read from any working folder."""
        places = (p if p in (*BUNDLED, "-") else str(expand(p).absolute()) for p in self.places)
        return replace(self, places=tuple(places))

    def holds(self, path: Path) -> bool:
        """Whether that is one of the files read, under any name or link."""
        for place in self.places:
            with suppress(HoptuiError, OSError, ValueError):
                stats = [os.fstat(0)] if place == "-" else map(Path.stat, files_of(place))
                if any(os.path.samestat(each, path.stat()) for each in stats):
                    return True
        return False

    def stamp(self) -> int:
        return stamp_of(path for p in self.places if p not in BUNDLED for path in files_of(p))

    def read(self) -> tuple[Patterns, Patterns, str]:
        """The patterns to store, those that are only cues, and a line that says what was read."""
        read, others = self.readings()
        if self.hints.ink and not any(each.hints.ink for each in read):
            has = "', '".join(filter(str.strip, read[0].sheet.symbols))
            raise InkNotFound(f"{self.title}: that --ink is not in this file, which has '{has}'.")
        patterns = join([each.patterns(len(read) > 1 or self.as_cues) for each in read])
        stored = patterns.only(self.only) if self.only or self.as_cues else patterns
        hows = {each.said for each in read}
        said = [counted(len(patterns), "pattern"), size_text(patterns.shape)]
        said += [f"from {len(read):,} files"] * (len(read) > 1) + [*hows] * (len(hows) == 1)
        if others := others + [name for each in read for name in each.sheet.others]:
            more = f" and {len(others) - 3:,} more" * (len(others) > 3)
            said.append(f"passing over {', '.join(others[:3])}{more}")
        said += [f"keeping {len(stored):,}"] * bool(self.only)
        return stored, patterns.without(stored), printable(", ".join(said))

    def readings(self) -> tuple[list[Reading], list[str]]:
        """What each file holds, and the names of those that a folder passed over."""
        paths = [Path(self.title)] if self.text else [f for p in self.places for f in files_of(p)]
        read, others, count = list[Reading](), list[str](), 0
        for index, path in enumerate(paths, 1):
            report_progress("Reading", index / len(paths))
            try:
                with blaming(path):
                    read.append(reading := self._read_file(path, len(paths) > 1))
                    check_limits(count := count + reading.total, reading.shape)
                    if reading.shape != read[0].shape:
                        advice = " --size scales images." * ("dark" in reading.sheet.symbols)
                        raise HoptuiError(
                            f"its patterns are {size_text(reading.shape)}, but those before it "
                            f"are {size_text(read[0].shape)}. All need one size.{advice}"
                        )
            except NotPatterns:
                if path.parent not in map(expand, self.places) or len(others) + 1 == len(paths):
                    raise
                others.append(path.name)
        return read, others

    def _read_file(self, path: Path, among_others: bool) -> Reading:
        data = self.text or contents(path)
        stem = "" if self.text or str(path) == "-" else path.stem
        try:
            sheet = find_cells(data, path, self.hints)
            return choose(sheet._replace(stem=stem, among_others=among_others), self.hints)
        except HoptuiError:
            if is_matrix(path):
                raise NotPatterns("this is a matrix of numbers. Give it with --weights.") from None
            raise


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
    hints = Hints(parse_size(text) if size else None, None if ink is None else str(ink), layout)
    is_several = isinstance(only, Iterable) and not isinstance(only, str)
    names = map(str, only) if is_several else str(only).split(",")
    return Source(tuple(map(str, flat)) or BUNDLED[:1], hints, tuple(names)).read()[0]
