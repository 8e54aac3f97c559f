"""Converts workspaces that an earlier hoptui stored to the current version of the format.

A document is the JSON of one workspace. An "original" records the file that some weights or
thresholds came from. A stamp is a number that changes whenever its file does.
"""

import numpy as np

from hoptui.model.given import check_square
from hoptui.workspace.storage.stored_numbers import Json, encode_array

LESSON_STAMP = -2  # in version 2, it marked the weights that a lesson had handed out


def up_to_date(document: Json) -> Json:
    """Convert the document in place, one version at a time, and return it."""
    if document["version"] == 1:
        _to_version_2(document)
    if document["version"] == 2:
        _to_version_3(document)
    return document


def _to_version_2(document: Json) -> None:
    """Convert a document from version 1, in place.

    Version 1 kept some settings in a group called "dynamics", and had no cues.
    """
    settings = document["settings"]
    settings |= settings.pop("dynamics")
    for part in document["parts"]:
        part["cues"] = None
        if part["source"]:
            part["source"]["as_cues"] = False
    document["version"] = 2


def _to_version_3(document: Json) -> None:
    """Convert a document from version 2, in place, by giving it originals.

    Version 2 kept a file's path in its setting, and kept thresholds inside the weights too. A
    setting that holds an array is stored as a dictionary.
    """
    settings = document["settings"]
    weights = settings.get("weights")
    threshold = settings.get("threshold")
    originals = {}
    if isinstance(weights, dict):
        check_square(tuple(weights["shape"]))
        if weights["thresholds"]:
            thresholds = np.array(weights["thresholds"], float)
        else:
            thresholds = np.zeros(weights["shape"][0])
        if threshold is None and thresholds.any():
            settings["threshold"] = encode_array(thresholds)
        if weights["path"] or weights["stamp"] == LESSON_STAMP:
            originals["weights"] = _original(weights, "weights")
            originals["threshold"] = originals["weights"] | {"numbers": encode_array(thresholds)}
    if isinstance(threshold, dict) and threshold["path"]:
        originals["threshold"] = _original(threshold, "threshold")
    document["originals"] = originals
    document["version"] = 3


def _original(numbers: Json, read_as: str) -> Json:
    """Return version 3's record of the file that version 2 kept beside these numbers.

    `read_as` is the kind of file: "weights" or "threshold". A record with no "numbers" means that
    the file held the numbers that are in use.
    """
    stamp = numbers["stamp"]
    missing = stamp is None  # A null stamp meant that the file no longer held the numbers.
    if missing:
        stamp = 0
    return {
        "path": numbers["path"],
        "read_as": read_as,
        "stamp": stamp,
        "missing": missing,
        "numbers": None,
    }
