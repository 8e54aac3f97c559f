"""A folder of workspaces: one file for each set that was opened, locked while it is in use."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, NamedTuple

from platformdirs import user_state_path

from hoptui.base.errors import HoptuiError
from hoptui.files import disk
from hoptui.workspace.storage.claims import claim, marker_of
from hoptui.workspace.storage.codec import Snapshot, decode, encode, with_weights_read

if TYPE_CHECKING:
    from filelock import BaseFileLock

KEPT = 3  # workspaces with nothing unsaved


class Saved(NamedTuple):
    key: str
    time: float
    snapshot: Snapshot

    @property
    def unsaved(self) -> bool:
        return self.snapshot.moment.setup.unsaved


class Store:
    """One copy of hoptui's hold on a folder. It writes and deletes only what it has claimed."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_state_path("hoptui")
        self._claims: dict[str, BaseFileLock] = {}
        self._claiming = RLock()

    def path_for(self, key: str) -> Path:
        return self.folder / f"workspace-{key}.json"

    def write(self, snapshot: Snapshot) -> None:
        key = snapshot.moment.setup.key
        if not self._claim(key):
            raise HoptuiError(f"Another copy of hoptui is using {self.path_for(key)}.")
        disk.write(self.path_for(key), encode(snapshot), mode=0o600)

    def resume(self, key: str | None = None) -> Snapshot:
        """Take over a workspace, or the newest. One in use, as behind a dead link, is copied."""
        if not (key := key or next(iter(self._keys()), None)):
            raise HoptuiError("There is no workspace to resume. Start hoptui without --resume.")
        free = self._claim(key)
        snapshot = with_weights_read(self._read(key).snapshot)  # which comes with a new key
        if not free:
            return snapshot
        setup = snapshot.moment.setup.with_key(key)
        return replace(snapshot, moment=replace(snapshot.moment, setup=setup))

    def readable(self) -> list[Saved]:
        """The newest first. Damaged and newer files are passed over, and so left alone."""
        found = []
        for key in self._keys():
            with suppress(HoptuiError):
                found.append(self._read(key))
        return found

    def tidy(self) -> list[Saved]:
        """Delete old workspaces with nothing unsaved, and return those with unsaved work."""
        everything = self.readable()
        for saved in [each for each in everything if not each.unsaved][KEPT:]:
            with suppress(HoptuiError):
                self.discard(saved)
        return [each for each in everything if each.unsaved]

    def discard(self, saved: Saved) -> None:
        path = self.path_for(saved.key)
        if not self._claim(saved.key):
            advice = "Quit it first."
            if marker_of(path).exists():  # a crash may have left it behind
                advice += f" If no other copy is running, delete {marker_of(path)}."
            raise HoptuiError(f"Another copy of hoptui is using that workspace. {advice}")
        try:
            with suppress(OSError):
                if path.stat().st_mtime != saved.time:
                    raise HoptuiError("That workspace has changed. Look at the list again.")
                path.unlink()
                path.with_suffix(".lock").unlink()
        finally:
            self.release(saved.key)

    def release(self, *keys: str) -> None:
        """Let go of some workspaces, or of all. Ending the process does the same."""
        with self._claiming:
            for key in keys or list(self._claims):
                if lock := self._claims.pop(key, None):
                    lock.release()

    def lesson_steps(self) -> dict[str, int]:
        """The step that each lesson has reached."""
        try:
            stored = json.loads((self.folder / "lessons.json").read_bytes())
            return {place: max(0, int(step)) for place, step in stored.items()}
        except (OSError, ValueError, TypeError, AttributeError):
            return {}

    def reach(self, lesson: str, step: int) -> None:
        """If the folder cannot be written, the workspace's own save says so."""
        steps = json.dumps(self.lesson_steps() | {lesson: step}).encode()
        with suppress(OSError, HoptuiError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            disk.write(self.folder / "lessons.json", steps, mode=0o600)

    def _claim(self, key: str) -> bool:
        """False if another copy has it."""
        with self._claiming:
            if key in self._claims:
                return True
            try:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                lock = claim(self.path_for(key))
            except OSError:
                return True  # nobody can write here, and a write will say why
            if lock is None:
                return False
            self._claims[key] = lock
            return True

    def _keys(self) -> list[str]:
        times = {}
        with suppress(OSError):
            for path in self.folder.glob("workspace-*.json"):
                with suppress(OSError):  # another copy may be tidying too
                    times[path.stem.removeprefix("workspace-")] = path.stat().st_mtime_ns
        return sorted(times, key=times.__getitem__, reverse=True)

    def _read(self, key: str) -> Saved:
        path = self.path_for(key)
        try:
            return Saved(key, path.stat().st_mtime, decode(path.read_bytes()))
        except (HoptuiError, OSError) as error:
            raise HoptuiError(
                f"Cannot resume {path}: {getattr(error, 'strerror', error)}. It is left as it is. "
                "Start hoptui without --resume, and press R for the other workspaces."
            ) from None
