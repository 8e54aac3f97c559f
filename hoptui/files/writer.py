"""Patterns out, in our own format. What that would lose of an old file stays in a backup."""

import os
from collections.abc import Iterable
from pathlib import Path

from hoptui.files import disk
from hoptui.files.sources import Source
from hoptui.model import HoptuiError, Patterns, picture, printable


def to_text(patterns: Patterns) -> str:
    return "\n".join(
        f"name: {name}\n" + "\n".join(picture(cells, patterns.shape)) + "\n"
        for name, cells in zip(patterns.names, patterns.cells, strict=True)
    )


def save(patterns: Patterns, path: str | os.PathLike[str]) -> Path | None:
    """Write patterns in hoptui's own format. Return the old file's backup, if it needed one."""
    if not isinstance(patterns, Patterns) or not isinstance(path, str | os.PathLike):
        raise HoptuiError(
            "Save takes Patterns and then a path. For an array, pass Patterns(array)."
        )
    return write_patterns(patterns, Path(path))


def write_patterns(patterns: Patterns, path: Path, dropped: Iterable[str] = ()) -> Path | None:
    """`dropped` names those patterns of the old file that the user has chosen to lose."""
    if not patterns:
        raise HoptuiError("There are no memories to save. Draw one, and add it.")
    backup = disk.back_up(path) if _would_lose(path, patterns, dropped) else None
    disk.write(path, to_text(patterns).encode())
    return backup


def backup_note(backup: Path | None) -> str:
    return f" The old file is kept as {printable(str(backup))}." if backup else ""


def refuse_loaded(path: Path, sources: Iterable[Source]) -> None:
    """A state, a figure or an export never takes the place of a file that was read."""
    if any(source.holds(path) for source in sources):
        raise HoptuiError(f"{path} is one of the files that were loaded. Choose another name.")


def _would_lose(path: Path, new: Patterns, dropped: Iterable[str]) -> bool:
    """Whether the old file has comments, another dialect, or patterns that `new` has not."""
    if not os.path.isfile(path) or not path.stat().st_size:
        return False
    try:
        old = Source((str(path.absolute()),)).read()[0]
    except HoptuiError:
        return True
    if path.read_bytes() != to_text(old).encode():
        return True
    one_for_one = len(old) == len(new) == 1  # as when a run's end is written again
    return not one_for_one and not set(old.names) <= {*new.names, *dropped}
