"""Patterns out, in our own format. What that would lose of an old file stays in a backup."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from hoptui.base.errors import HoptuiError, printable
from hoptui.files import disk
from hoptui.files.sources import Source
from hoptui.model import Patterns, picture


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
    """`dropped` names those patterns of the old file that the user has chosen to change or lose."""
    if not patterns:
        raise HoptuiError("There are no memories to save. Draw one, and add it.")
    can_go = partial(_loses_nothing, path, patterns, set(dropped))
    return disk.save(path, lambda: to_text(patterns).encode(), can_go)


def backup_note(backup: Path | None) -> str:
    return f" The old file is kept as {printable(str(backup))}." if backup else ""


def refuse_loaded(path: Path, sources: Iterable[Source]) -> None:
    """A state, a figure or an export never takes the place of a file that was read."""
    if any(source.holds(path) for source in sources):
        raise HoptuiError(f"{path} is one of the files that were loaded. Choose another name.")


def _loses_nothing(path: Path, new: Patterns, dropped: set[str], old_bytes: bytes) -> bool:
    """Whether the old file has no comments, no other dialect, and no patterns that `new` lacks."""
    try:
        old = Source((str(path.absolute()),)).read()[0]
    except HoptuiError:
        return False
    if old_bytes != to_text(old).encode():
        return False
    for name in old.names:
        is_kept = name in new and old.shape == new.shape and (old[name] == new[name]).all()
        if not is_kept and name not in dropped:
            return False
    return True
