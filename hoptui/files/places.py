"""Where patterns are read from, and how a failure to read becomes a message.

A place is what the user types: a file, a folder, a bundled set, or "-" for standard input.
"""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from stat import S_ISREG
from typing import BinaryIO
from zlib import crc32

from hoptui.base.errors import HoptuiError, located
from hoptui.base.progress import Cancelled

# To read a file that has one of these names, the user types "./letters".
BUNDLED = ("classic", "letters", "digits", "pictures", "spiral")
MAX_BYTES = 128 * 2**20
_PACKAGE = Path(__file__).parent.parent
# A wheel holds the sets in the package, and a checkout beside it.
_SETS = _PACKAGE / "_patterns"
if not _SETS.is_dir():
    _SETS = _PACKAGE.parent / "patterns"
# A run of digits in a name: the 10 of "cat10.png".
_DIGITS = r"([0-9]+)"
# The name of a hidden file, a backup or paperwork: ".git", "a.txt~", "README.md" or "Thumbs.db".
_PAPERWORK = r"(?i)\..*|#.*#|.*(~|\.bak|\.orig)|(readme|licen[cs]e)(\..*)?|thumbs\.db|desktop\.ini"


def expand(place: str) -> Path:
    """Return the path of a place, with the home folder in the place of "~"."""
    return Path(os.path.expanduser(place))


def natural(name: Path | str) -> list[str | int]:
    """Return a sort key that puts "cat2" before "cat10"."""
    key: list[str | int] = list(re.split(_DIGITS, str(name).casefold()))
    for index in range(1, len(key), 2):  # Every second part is a run of digits.
        key[index] = int(key[index])
    return key


def listing(folder: Path) -> list[Path]:
    """Return what a folder holds, in order, without hidden files, backups and paperwork.

    Paperwork is a file such as README, LICENSE or Thumbs.db. "cat2" comes before "cat10".
    """
    paths = (path for path in folder.iterdir() if not re.fullmatch(_PAPERWORK, path.name))
    # The inner sort gives a fixed order to names that differ only in case.
    return sorted(sorted(paths), key=natural)


def files_of(place: str) -> list[Path]:
    """Return the files in a folder, or the one file that any other place names."""
    path = _SETS / f"{place}.txt" if place in BUNDLED else expand(place)
    with blaming(path):
        if not place or not path.is_dir():
            return [path]
        files = [entry for entry in listing(path) if entry.is_file()]
        if not files:
            raise HoptuiError("the folder has no files. Put pattern files or images in it.")
        return files


def contents(path: Path) -> bytes:
    """Return the bytes of a file, or of standard input for "-". Refuse more than 128 MB."""
    if str(path) == "-":
        if sys.stdin is None:
            raise HoptuiError(
                "it is closed, so there is nothing to read. Name a file, or pipe one in."
            )
        return _read_within_limit(sys.stdin.buffer, size=0)
    size = 0
    if path.is_file():
        size = path.stat().st_size
    with path.open("rb") as file:
        return _read_within_limit(file, size)


def _read_within_limit(file: BinaryIO, size: int) -> bytes:
    """Read an open file of `size` bytes. A size of 0 is unknown, as the size of a pipe is."""
    if size == 0:
        size = MAX_BYTES
    if size <= MAX_BYTES:
        data = file.read(size + 1)  # One more byte shows whether a pipe passes the limit.
        if len(data) <= MAX_BYTES:
            return data
    raise HoptuiError("the file is over the limit of 128 MB. Use fewer or smaller patterns.")


def _shown_name(path: Path) -> str:
    """Return what a message calls a file."""
    if str(path) == "-":
        return "standard input"
    if path.parent == _SETS:
        return path.stem
    return str(path)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Make any failure a message that starts with the file's name."""
    with located(_shown_name(path)):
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
    """Return a number that changes when a file is saved, whether in place or by renaming.

    Return -1 if a file cannot be found.
    """
    try:
        stats = [(path.name, path.stat()) for path in paths]
    except (OSError, ValueError):
        return -1
    facts = []
    for name, stat in stats:
        if S_ISREG(stat.st_mode):  # It is a plain file, and not a pipe or a device.
            facts.append((name, stat.st_ino, stat.st_size, stat.st_mtime_ns))
    return crc32(ascii(facts).encode())
