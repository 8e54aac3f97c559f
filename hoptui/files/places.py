"""A place is a file, a folder, a bundled set or standard input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from stat import S_ISREG
from zlib import crc32

from hoptui.model.errors import HoptuiError, located

BUNDLED = ("classic", "letters", "digits", "pictures", "spiral")
MAX_BYTES = 128 * 2**20

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the sets in the package, and a checkout beside it.
_SETS = (
    _PACKAGE / "_patterns" if (_PACKAGE / "_patterns").is_dir() else _PACKAGE.parent / "patterns"
)
_NOT_PATTERNS = re.compile(
    r"\..*|#.*#|.*(~|\.bak|\.orig)|(readme|licen[cs]e)(\..*)?|thumbs\.db|desktop\.ini", re.I
)


def expand(place: str) -> Path:
    return Path(os.path.expanduser(place))


def natural(name: Path | str) -> list[str | int]:
    """A sort key that puts 2 before 10."""
    parts = re.split(r"([0-9]+)", str(name).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def listing(folder: Path) -> list[Path]:
    """What a folder holds, without hidden files, backups and paperwork."""
    paths = (path for path in folder.iterdir() if not _NOT_PATTERNS.fullmatch(path.name))
    return sorted(sorted(paths), key=natural)


def is_bundled(place: str) -> bool:
    """A set's name always means the set. A file of that name is './letters'."""
    return place in BUNDLED


def files_of(place: str) -> list[Path]:
    if is_bundled(place):
        return [_SETS / f"{place}.txt"]
    path = expand(place)
    with blaming(path):
        if not place or not path.is_dir():
            return [path]
        if files := [each for each in listing(path) if each.is_file()]:
            return files
        raise HoptuiError("the folder has no files. Put pattern files or images in it.")


def contents(path: Path) -> bytes:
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


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Make any failure a message that starts with the file's name."""
    name = "standard input" if str(path) == "-" else path.stem if path.parent == _SETS else path
    with located(str(name)):
        try:
            yield
        except HoptuiError:
            raise
        except FileNotFoundError:
            raise HoptuiError(
                "no such file or folder. Check the path, or name a bundled set: "
                f"{', '.join(BUNDLED)}."
            ) from None
        except (OSError, ValueError) as error:
            raise HoptuiError(f"cannot be read ({getattr(error, 'strerror', error)}).") from None


def stamp_of(paths: Iterable[Path]) -> int:
    """A number that changes when a file is saved, whether in place or by renaming."""
    try:
        stats = [(path.name, path.stat()) for path in paths]
    except (OSError, ValueError):
        return -1
    plain = [(name, s.st_ino, s.st_size, s.st_mtime_ns) for name, s in stats if S_ISREG(s.st_mode)]
    return crc32(ascii(plain).encode())
