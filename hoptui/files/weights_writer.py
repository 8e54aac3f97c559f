"""Writing weights and thresholds, as a table or as .npy."""

import os
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import numpy as np

from hoptui.files import disk
from hoptui.files.matrices import load_weights
from hoptui.model import Array, HoptuiError
from hoptui.model.given import plain
from hoptui.model.progress import report

SUFFIXES = (".txt", ".csv", ".npy")


def to_text(weights: Array, thresholds: Array, gap: str) -> str:
    lines: list[str] = []
    for row in weights:
        report("Writing", len(lines) / len(weights))
        lines.append(gap.join(map(plain, row.tolist())) + "\n")
    if thresholds.any():
        lines.append(f"# thresholds: {' '.join(map(plain, thresholds.tolist()))}\n")
    return "".join(lines)


def check_path(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise HoptuiError(f"Cannot tell what to write to {path}. End it in .txt, .csv or .npy.")


def write_weights(weights: Array, thresholds: Array, path: Path) -> Path | None:
    """Return the old file's backup, unless it too was just weights as hoptui writes them."""
    check_path(path)
    if path.suffix.lower() == ".npy" and thresholds.any():
        raise HoptuiError("A .npy file cannot hold the thresholds too. Use .txt or .csv.")
    is_ours = not os.path.isfile(path)
    with suppress(HoptuiError):
        old = load_weights(path)
        old_thresholds = np.zeros(1) if old.thresholds is None else old.thresholds
        is_ours = path.read_bytes() == _encoded(old.values, old_thresholds, path)
    data = _encoded(weights, thresholds, path)
    backup = None if is_ours else disk.back_up(path)
    disk.write(path, data)
    return backup


def _encoded(weights: Array, thresholds: Array, path: Path) -> bytes:
    suffix = path.suffix.lower()
    if suffix != ".npy":
        return to_text(weights, thresholds, "," if suffix == ".csv" else " ").encode()
    np.save(data := BytesIO(), weights)
    return data.getvalue()
