"""Workspaces in the user's state folder: one file for each set that was opened."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from hoptui.files.writer import write_atomically
from hoptui.model.errors import HoptuiError
from hoptui.workspace.codec import Snapshot, decode, encode

KEPT = 3  # workspaces with nothing unsaved


class Saved(NamedTuple):
    path: Path
    time: float
    snapshot: Snapshot

    @property
    def unsaved(self) -> bool:
        return self.snapshot.moment.bench.unsaved


def path_for(key: str) -> Path:
    return user_state_path("hoptui") / f"workspace-{key}.json"


def write(snapshot: Snapshot) -> None:
    path = path_for(snapshot.moment.bench.shelf.key)
    with suppress(OSError):  # the write says what is wrong
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(path, encode(snapshot), mode=0o600)


def latest() -> Saved:
    for _, path in _files():
        return _read(path)
    raise HoptuiError("There is no workspace to resume. Start hoptui without --resume.")


def readable() -> list[Saved]:
    """The newest first. Damaged and newer files are passed over, and so left alone."""
    found = []
    for _, path in _files():
        with suppress(HoptuiError):
            found.append(_read(path))
    return found


def tidy() -> list[Saved]:
    """Delete old workspaces with nothing unsaved, and return those with drawings."""
    everything = readable()
    for saved in [each for each in everything if not each.unsaved][KEPT:]:
        discard(saved.path)
    return [each for each in everything if each.unsaved]


def discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _files() -> list[tuple[float, Path]]:
    found = []
    with suppress(OSError):
        for path in path_for("").parent.glob("workspace-*.json"):
            with suppress(OSError):  # another copy may be tidying too
                found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def _read(path: Path) -> Saved:
    try:
        return Saved(path, path.stat().st_mtime, decode(path.read_bytes()))
    except (HoptuiError, OSError) as error:
        raise HoptuiError(
            f"Cannot resume {path}: {getattr(error, 'strerror', error)}. It is left as it is. "
            "Start hoptui without --resume, and press R for the other workspaces."
        ) from None
