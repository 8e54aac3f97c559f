"""A source is a file, a folder, a bundled set or standard input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from stat import S_ISREG
from zlib import crc32

from hoptui.files.hints import Hints, InkNotFound, parse_size
from hoptui.files.reader import read_bytes
from hoptui.model import HoptuiError, counted, printable
from hoptui.model.patterns import Patterns, check_limits, join, size_text
from hoptui.model.progress import report

BUNDLED = ("classic", "letters", "digits", "pictures")
MAX_BYTES = 128 * 2**20

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the sets in the package, and a checkout beside it.
_SETS = (
    _PACKAGE / "_patterns" if (_PACKAGE / "_patterns").is_dir() else _PACKAGE.parent / "patterns"
)
_NOT_PATTERNS = re.compile(
    r"\..*|#.*#|.*(~|\.bak|\.orig)|(readme|licen[cs]e)(\..*)?|thumbs\.db|desktop\.ini", re.I
)


@dataclass(frozen=True)
class Source:
    """Where a set came from, and so how to read it again."""

    places: tuple[str, ...]
    hints: Hints = field(default_factory=Hints)
    only: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        more = f" +{len(self.places) - 1}" if len(self.places) > 1 else ""
        return printable(Path(self.places[0]).name or self.places[0]) + more

    def anchored(self) -> "Source":
        """The same source, to be read from any working folder."""
        places = (
            place if _is_bundled(place) or place == "-" else str(expand(place).absolute())
            for place in self.places
        )
        return Source(tuple(places), self.hints, self.only)

    def holds(self, path: Path) -> bool:
        """Whether that is one of the files read, under any name or link."""
        files: list[Path | int] = []
        for place in self.places:
            with suppress(HoptuiError):
                files += [0] if place == "-" else _files(place)
        for file in files:
            with suppress(OSError, ValueError):
                if os.path.samestat(os.stat(file), path.stat()):  # noqa: PTH116 (0 is standard input)
                    return True
        return False

    def stamp(self) -> int:
        """A number that changes when a file is saved, whether in place or by renaming."""
        try:
            stats = [
                (path.name, path.stat())
                for place in self.places
                if not _is_bundled(place)
                for path in _files(place)
            ]
        except (OSError, ValueError):
            return -1
        plain = [
            (name, s.st_ino, s.st_size, s.st_mtime_ns) for name, s in stats if S_ISREG(s.st_mode)
        ]
        return crc32(ascii(plain).encode())

    def read(self) -> tuple[Patterns, str]:
        """The patterns, and a line that says what was read."""
        paths = [path for place in self.places for path in _files(place)]
        sets: list[Patterns] = []
        hows: dict[str, None] = {}
        count, inked = 0, False
        for index, path in enumerate(paths):
            report("Reading", index / len(paths))
            with _blaming(path):
                grids, names, how = read_bytes(_contents(path), path.name, self.hints)
                count += len(grids)
                check_limits(count, grids.shape[1:])
                if sets and grids.shape[1:] != sets[0].shape:
                    raise HoptuiError(
                        f"its patterns are {size_text(grids.shape[1:])}, but those in {paths[0]} "
                        f"are {size_text(sets[0].shape)}. All need one size: --size scales images."
                    )
            sets.append(Patterns(grids, _named(names, path, several=len(paths) > 1)))
            hows[how] = None
            inked |= not how.endswith("dark is ink")
        if self.hints.ink and not inked:
            raise InkNotFound(f"{self.title}: --ink does not apply to images, where dark is ink.")
        patterns = join(sets)
        how = next(iter(hows)) if len(hows) == 1 else ""
        files = f"from {len(paths):,} files" if len(paths) > 1 else ""
        said = [counted(count, "pattern"), size_text(patterns.shape), files, printable(how)]
        if self.only:
            patterns = patterns.only(self.only)
            said.append(f"keeping {len(patterns):,}")
        return patterns, ", ".join(filter(None, said))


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


def expand(place: str) -> Path:
    return Path(os.path.expanduser(place))


def natural(path: Path) -> list[str | int]:
    """A sort key that puts 2 before 10."""
    parts = re.split(r"([0-9]+)", path.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def listing(folder: Path) -> list[Path]:
    """What a folder holds, without hidden files, backups and paperwork."""
    paths = (path for path in folder.iterdir() if not _NOT_PATTERNS.fullmatch(path.name))
    return sorted(sorted(paths), key=natural)


def _is_bundled(place: str) -> bool:
    """A set's name always means the set. A file of that name is './letters'."""
    return place in BUNDLED


def _files(place: str) -> list[Path]:
    if _is_bundled(place):
        return [_SETS / f"{place}.txt"]
    path = expand(place)
    with _blaming(path):
        if not place or not path.is_dir():
            return [path]
        if files := [each for each in listing(path) if each.is_file()]:
            return files
        raise HoptuiError("the folder has no files. Put pattern files or images in it.")


def _contents(path: Path) -> bytes:
    too_big = HoptuiError("the file passes the limit of 128 MB. Use fewer or smaller patterns.")
    if str(path) == "-":
        if sys.stdin is None:
            raise HoptuiError("it is closed. Name a file, or pipe one in.")
        data = sys.stdin.buffer.read(MAX_BYTES + 1)
    elif (size := path.stat().st_size) > MAX_BYTES:
        raise too_big
    else:
        with path.open("rb") as file:
            data = file.read((size or MAX_BYTES) + 1)  # a pipe has no size
    if len(data) > MAX_BYTES:
        raise too_big
    return data


def _named(names: list[str], path: Path, several: bool) -> list[str]:
    stem = "" if str(path) == "-" else path.stem
    if len(names) == 1:
        return [names[0] or stem]
    return [name or (f"{stem} {n}" if several else "") for n, name in enumerate(names, 1)]


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Make any failure a message that starts with the file's name."""
    name = "standard input" if str(path) == "-" else path.stem if path.parent == _SETS else path
    try:
        yield
    except HoptuiError as error:
        first, *rest = str(error).split("\n")
        raise type(error)(f"{name}: {first}", *rest) from None
    except FileNotFoundError:
        raise HoptuiError(
            f"{name}: no such file or folder. Check the path, or name a bundled set: "
            f"{', '.join(BUNDLED)}."
        ) from None
    except (OSError, ValueError) as error:
        raise HoptuiError(
            f"{name}: cannot be read ({getattr(error, 'strerror', error)})."
        ) from None
