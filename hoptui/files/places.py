"""A place is a file, a folder, a bundled set or standard input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from stat import S_ISREG
from zlib import crc32

from hoptui.base.errors import HoptuiError, located
from hoptui.base.progress import Cancelled

BUNDLED = ("classic", "letters", "digits", "pictures", "spiral")  # a file so named is './letters'
MAX_BYTES = 128 * 2**20
_PACKAGE = Path(__file__).parent.parent
# A wheel holds the sets in the package, and a checkout beside it.
_SETS = next(filter(Path.is_dir, [_PACKAGE / "_patterns"]), _PACKAGE.parent / "patterns")
_PAPERWORK = r"(?i)\..*|#.*#|.*(~|\.bak|\.orig)|(readme|licen[cs]e)(\..*)?|thumbs\.db|desktop\.ini"


def expand(place: str) -> Path:
    return Path(os.path.expanduser(place))


def natural(name: Path | str) -> list[str | int]:
    """A sort key that puts 2 before 10."""
    parts = re.split(r"([0-9]+)", str(name).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def listing(folder: Path) -> list[Path]:
    """What a folder holds, without hidden files, backups and paperwork."""
    paths = (path for path in folder.iterdir() if not re.fullmatch(_PAPERWORK, path.name))
    return sorted(sorted(paths), key=natural)


def files_of(place: str) -> list[Path]:
    path = _SETS / f"{place}.txt" if place in BUNDLED else expand(place)
    with blaming(path):
        if files := [*filter(Path.is_file, listing(path))] if place and path.is_dir() else [path]:
            return files
        raise HoptuiError("the folder has no files. Put pattern files or images in it.")


def contents(path: Path) -> bytes:
    if (is_piped := str(path) == "-") and sys.stdin is None:
        raise HoptuiError("it is closed. Name a file, or pipe one in.")
    size = path.stat().st_size if path.is_file() and not is_piped else 0  # a pipe has none
    with nullcontext(sys.stdin.buffer) if is_piped else path.open("rb") as file:
        if size <= MAX_BYTES and len(data := file.read((size or MAX_BYTES) + 1)) <= MAX_BYTES:
            return data
    raise HoptuiError("the file passes the limit of 128 MB. Use fewer or smaller patterns.")


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Make any failure a message that starts with the file's name."""
    name = "standard input" if str(path) == "-" else path.stem if path.parent == _SETS else path
    with located(str(name)):
        try:
            yield
        except (HoptuiError, Cancelled, MemoryError):
            raise
        except FileNotFoundError:
            advice = f"Check the path, or name a bundled set: {', '.join(BUNDLED)}."
            raise HoptuiError(f"no such file or folder. {advice}") from None
        except Exception as error:  # No file may end the simulator, whatever it holds.
            raise HoptuiError(f"cannot be read ({getattr(error, 'strerror', error)}).") from None


@contextmanager
def decoding() -> Iterator[None]:
    """Call a file damaged if a library cannot decode it. Each library fails in its own way."""
    try:
        yield
    except (HoptuiError, Cancelled, MemoryError):
        raise
    except Exception:
        raise HoptuiError("the file is damaged or cut short. Save it or copy it again.") from None


def stamp_of(paths: Iterable[Path]) -> int:
    """A number that changes when a file is saved, whether in place or by renaming."""
    try:
        stats = [(path.name, path.stat()) for path in paths]
    except (OSError, ValueError):
        return -1
    plain = [(name, s.st_ino, s.st_size, s.st_mtime_ns) for name, s in stats if S_ISREG(s.st_mode)]
    return crc32(ascii(plain).encode())
