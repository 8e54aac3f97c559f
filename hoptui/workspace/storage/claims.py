"""The lock that lets only one copy of hoptui change a workspace.

`workspace` is the path of the workspace's file. flock is the operating system's lock on a file.
"""

import errno
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


def claim(workspace: Path) -> "BaseFileLock | None":
    """Take the lock on a workspace's file. Return None if another copy of hoptui has it."""
    import filelock  # This takes 20 ms, which the first paint should not wait for.

    lock: BaseFileLock
    if marker_of(workspace).exists() or not _has_flock(workspace.parent):
        lock = filelock.SoftFileLock(marker_of(workspace), mode=0o600, thread_local=False)
    else:
        lock = filelock.FileLock(workspace.with_suffix(".lock"), mode=0o600, thread_local=False)
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        return None
    except OSError as error:
        if error.errno == errno.ENOLCK:  # flock has only just stopped working
            return None
        raise
    return lock


def marker_of(workspace: Path) -> Path:
    """Return the file that serves as the lock where flock does not work.

    Whichever copy of hoptui creates that file has the workspace.
    """
    return workspace.with_suffix(".claim")


def _has_flock(folder: Path) -> bool:
    """Test whether flock works in this folder, by locking a temporary file.

    Some network folders have no flock, and versions of filelock differ in how they say so. Version
    3.12 reports ENOLCK as a lock that is taken, and ENOSYS as NotImplementedError.
    """
    if sys.platform == "win32":
        return True
    import fcntl

    with tempfile.TemporaryFile(dir=folder) as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return False
    return True
