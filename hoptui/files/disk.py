"""Write bytes to a file, whole or not at all, and keep a backup of what they replace."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from hoptui.base.errors import HoptuiError
from hoptui.base.progress import Cancelled


def save(
    path: Path, encode: Callable[[], bytes], can_go: Callable[[bytes], bool] | None = None
) -> Path | None:
    """Write a user's file. Every save and every export comes through here.

    `encode` makes the new bytes. An old file is kept as a backup, unless it is empty, it is the
    same as the new one, or `can_go` proves from its bytes that nothing would be lost.
    Return the backup, if one was made.
    """
    data = _encoded(path, encode)
    old = _old_bytes(path)
    is_needed = old not in (b"", data)
    if is_needed and can_go:
        is_needed = not can_go(old)
    backup = None
    if is_needed:
        backup = _back_up(path, old)
    write(path, data)
    return backup


def write(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Write `data` to a draft beside the file, and then put the draft in the file's place.

    So a failure leaves the old file whole. If renaming the draft would harm a shared file, the
    file is written in place, and the draft is kept until that has worked.
    `mode` gives the permissions of a new file. A file that exists keeps its own.
    """
    with _blaming(path):
        target = _target(path)
        draft = target.with_name(f".hoptui-{os.urandom(6).hex()}.tmp")
        _create(draft, data, mode, like=target)
        if _can_replace(target, draft):
            try:
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
            return
    with _blaming(path, f"The new contents are kept in {draft}."):
        with target.open("r+b") as file:
            file.write(data)
            file.truncate()
            os.fsync(file.fileno())
        draft.unlink()


def _encoded(path: Path, encode: Callable[[], bytes]) -> bytes:
    """Call `encode`, and turn its failure into a message.

    Matplotlib and Pillow raise errors of many kinds. None of them may end the program.
    """
    try:
        return encode()
    except (HoptuiError, Cancelled, MemoryError):
        raise
    except Exception as error:
        reason = f"{type(error).__name__}: {error}".splitlines()[0].rstrip(".: ")
        raise HoptuiError(f"Cannot make {path}, so nothing was written. {reason}.") from None


def _old_bytes(path: Path) -> bytes:
    """Return what a file holds now, or no bytes if there is no such file."""
    with _blaming(path):
        target = _target(path)
        if target.exists():
            return target.read_bytes()
    return b""


def _back_up(path: Path, old: bytes) -> Path:
    """Write `old`, the bytes of the file at `path`, to a new file beside it. Return that file.

    Its name ends in .bak, or else in .2.bak and so on. No earlier backup is written over.
    """
    backup = Path(f"{path}.bak")
    number = 1
    while os.path.lexists(backup):
        number += 1
        backup = Path(f"{path}.{number}.bak")
    with _blaming(path):
        _create(backup, old, 0o600, like=path)
    return backup


def _target(path: Path) -> Path:
    """Return the real file that a path names. Refuse a file that may not be written."""
    target = Path(os.path.realpath(path))  # Write through a link, and not over it.
    if not target.exists():
        return target
    if not target.is_file() or not os.access(target, os.W_OK):
        raise OSError(0, "it is read-only, or not a plain file")
    return target


def _create(path: Path, data: bytes, mode: int, like: Path) -> None:
    """Make a new file, with the permissions of `like` if it exists. Remove it on a failure.

    `mode` gives the permissions if there is no file at `like`.
    """
    file = open(path, "xb", opener=partial(os.open, mode=mode))  # noqa: SIM115
    try:
        with file:
            if like.exists():
                shutil.copystat(like, path)  # This copies permissions and access lists.
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink()
        raise


def _can_replace(target: Path, draft: Path) -> bool:
    """Tell whether the draft can safely be renamed to the target.

    Renaming would take a shared file from its owner or group, and split its hard links.
    """
    if not target.exists():
        return True
    old = target.stat()
    new = draft.stat()
    return (old.st_uid, old.st_gid, old.st_nlink) == (new.st_uid, new.st_gid, 1)


@contextmanager
def _blaming(path: Path, advice: str = "Try another place.") -> Iterator[None]:
    """Turn a failure to write into a message that names the file and gives `advice`."""
    try:
        yield
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise HoptuiError(f"Cannot write {path}: {reason}. {advice}") from None
