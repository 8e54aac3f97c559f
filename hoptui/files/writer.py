"""Files out: our own format, written whole or not at all."""

import os
import shutil
from pathlib import Path

from hoptui.model.errors import HoptuiError
from hoptui.model.patterns import Patterns, picture


def to_text(patterns: Patterns) -> str:
    return "\n".join(
        f"name: {name}\n" + "\n".join(picture(cells, patterns.shape)) + "\n"
        for name, cells in zip(patterns.names, patterns.cells, strict=True)
    )


def save(patterns: Patterns, path: str | os.PathLike[str]) -> None:
    """Write patterns in hoptui's own format."""
    if not isinstance(patterns, Patterns) or not isinstance(path, str | os.PathLike):
        raise HoptuiError(
            "Save takes Patterns and then a path. For an array, pass Patterns(array)."
        )
    if not patterns:
        raise HoptuiError("There are no memories to save. Draw one, and add it.")
    write_atomically(Path(path), to_text(patterns).encode())


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Write beside the file and then rename, so that a failure leaves the old one whole."""
    try:
        target = Path(os.path.realpath(path))  # through a link, not over it
        exists = target.exists()
        if exists and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(0, "it is read-only, or not a plain file")
        draft = target.with_name(f".hoptui-{os.urandom(6).hex()}.tmp")
        file = os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb")
        try:
            with file:
                if exists:
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise HoptuiError(f"Cannot write {path}: {reason}. Try another place.") from None
