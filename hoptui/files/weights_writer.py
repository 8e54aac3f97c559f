"""Writing weights and thresholds, as a table or as .npy.

`weights` has the shape (N, N), and `thresholds` has the shape (N,). Thresholds that are all 0 are
not written beside the weights.
"""

from functools import partial
from io import BytesIO
from pathlib import Path

import numpy as np

from hoptui.base.errors import HoptuiError
from hoptui.base.progress import report_progress
from hoptui.files import disk
from hoptui.model import Array
from hoptui.model.given import plain

SUFFIXES = (".txt", ".csv", ".npy")


def to_text(weights: Array, thresholds: Array, gap: str) -> str:
    """Return a line for each row, with `gap` between numbers, and a line for any thresholds."""
    lines: list[str] = []
    for row in weights:
        report_progress("Writing", len(lines) / len(weights))
        lines.append(gap.join(map(plain, row.tolist())) + "\n")
    if thresholds.any():
        lines.append(f"# thresholds: {' '.join(map(plain, thresholds.tolist()))}\n")
    return "".join(lines)


def check_path(path: Path) -> None:
    """Refuse a path whose suffix is not one that weights can be written to."""
    if path.suffix.lower() not in SUFFIXES:
        raise HoptuiError(f"Cannot tell what to write to {path}. End it in .txt, .csv or .npy.")


def write_weights(
    weights: Array, thresholds: Array, path: Path, revising: bool = False
) -> Path | None:
    """Write the weights, with any thresholds. Return the old file's backup, if one was made.

    No backup is made when the caller is `revising` its own earlier save.
    """
    check_path(path)
    if _is_npy(path) and thresholds.any():
        raise HoptuiError("A .npy file cannot hold the thresholds too. Use .txt or .csv.")
    return disk.save(path, partial(_encoded, weights, thresholds, path), lambda _: revising)


def write_thresholds(thresholds: Array, path: Path, revising: bool = False) -> Path | None:
    """Write one row of numbers, which --threshold reads. Return the old file's backup, or None.

    `revising` says that the caller is replacing its own earlier save, so no backup is made.
    """
    check_path(path)
    row = thresholds
    if not _is_npy(path):
        row = thresholds.reshape(1, -1)
    return disk.save(path, partial(_encoded, row, np.zeros(1), path), lambda _: revising)


def _is_npy(path: Path) -> bool:
    """Tell whether the path ends in .npy, in upper or lower case."""
    return path.suffix.lower() == ".npy"


def _encoded(table: Array, thresholds: Array, path: Path) -> bytes:
    """Return the bytes of a file, in the format that the suffix of `path` names.

    `table` is the weights, or a row of thresholds. A text file gets `thresholds` as a last line,
    unless they are all 0. A .npy file holds only `table`.
    """
    if _is_npy(path):
        data = BytesIO()
        np.save(data, table)
        return data.getvalue()
    gap = "," if path.suffix.lower() == ".csv" else " "
    return to_text(table, thresholds, gap).encode()
