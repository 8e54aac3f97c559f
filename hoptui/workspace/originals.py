"""Weights and thresholds as they were last read, saved, or handed out by a lesson.

The settings own the numbers that are in use. Those numbers are unsaved if they differ from their
original, just as a memory is unsaved if it differs from its `Part`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from hoptui.base.errors import HoptuiError
from hoptui.files.matrices import read_numbers
from hoptui.files.places import stamp_of
from hoptui.model import Array, Settings
from hoptui.model.given import Numbers

GIVEN = ("weights", "threshold")  # the settings that can hold numbers from a file


@dataclass(frozen=True)
class Original:
    """The numbers of one setting. Those that a lesson handed out have no path."""

    numbers: Numbers
    read_as: str  # the kind of file: a file of "weights" holds thresholds too
    missing: bool = False  # the file has changed since, and was not read
    saved_here: bool = field(default=False, compare=False)  # the simulator wrote the file

    @property
    def path(self) -> str:
        return self.numbers.path

    @property
    def stamp(self) -> int:
        return self.numbers.stamp

    def holds(self, value: object) -> bool:
        """Whether a setting's value can be found again in this original."""
        if self.missing or not isinstance(value, Numbers):
            return False
        values = self.numbers.values
        return value.values is values or np.array_equal(value.values, values)

    def outdated(self, stamp: int) -> "Original":
        """The same, for a file that has changed and now has that stamp."""
        numbers = replace(self.numbers, stamp=stamp)
        return Original(numbers, self.read_as, missing=True)


Originals = dict[str, Original]  # by the name of the setting


def of_file(numbers: Numbers, read_as: str) -> Originals:
    """What a file holds. Weights that come with no thresholds have thresholds of 0."""
    if read_as == "threshold":
        return {"threshold": Original(numbers, read_as)}
    thresholds = numbers.thresholds
    if thresholds is None:
        thresholds = np.zeros(len(numbers.values))
    without_thresholds = replace(numbers, thresholds=None)
    return {
        "weights": Original(without_thresholds, read_as),
        "threshold": Original(replace(without_thresholds, values=thresholds), read_as),
    }


def read_again(original: Original) -> Originals:
    """What the original's file holds now."""
    return of_file(read_numbers(original.path, original.read_as), original.read_as)


def of_options(options: Mapping[str, Any], handed_out: bool = False) -> Originals:
    """The originals of the options that name files. Typed numbers have one only in a lesson."""
    found: Originals = {}
    for name in GIVEN:
        value = options.get(name)
        if isinstance(value, Numbers) and (value.path or handed_out):
            found |= of_file(value, name)
    return found


def still_in_use(originals: Originals, settings: Settings, size: int) -> Originals:
    """An original lasts through edits. It goes when its setting no longer holds numbers."""
    kept: Originals = {}
    for name, original in originals.items():
        has_numbers = isinstance(getattr(settings, name), Numbers)
        beside_weights = isinstance(settings.weights, Numbers) and share_a_file(originals)
        if len(original.numbers.values) == size and (has_numbers or beside_weights):
            kept[name] = original
    return kept


def share_a_file(originals: Originals) -> bool:
    """Whether the thresholds came with the weights."""
    if "weights" not in originals or "threshold" not in originals:
        return False
    thresholds = originals["threshold"]
    return thresholds.read_as == "weights" and thresholds.path == originals["weights"].path


def labelled(settings: Settings, originals: Originals) -> Settings:
    """The same settings, in which numbers bear a file's name only while that file holds them."""
    changes = {}
    for name in GIVEN:
        value = getattr(settings, name)
        if not isinstance(value, Numbers):
            continue
        original = originals.get(name)
        if original and original.holds(value):
            if value.path != original.path:
                changes[name] = original.numbers
        elif value.path:
            changes[name] = Numbers(value.values)
    if not changes:
        return settings
    return settings.changed(**changes)


def as_on_disk(earlier: Originals, settings: Settings, latest: Originals) -> Originals:
    """The originals for settings from the past. Their files may have been saved since."""
    found: Originals = {}
    for name in GIVEN:
        old = earlier.get(name)
        new = latest.get(name)
        if new and _stands_for(new, old, getattr(settings, name)):
            found[name] = new
        elif old:
            found[name] = _checked(name, old)
    return found


def _stands_for(new: Original, old: Original | None, value: object) -> bool:
    """Whether the latest original is a later reading of the old one, or the value's first save."""
    if old is None:
        return new.holds(value)
    return bool(old.path) and old.path == new.path and old.read_as == new.read_as


def _checked(name: str, original: Original) -> Original:
    if not original.path:
        return original
    stamp = stamp_of([Path(original.path)])
    if stamp == original.stamp and not original.missing:
        return original
    try:
        return read_again(original)[name]
    except HoptuiError:
        return original.outdated(stamp)


def merged(old: Array, mine: Array, new: Array) -> tuple[Array, int]:
    """Join the changes that the user and the file have each made to the old numbers.

    Where both changed a number, the file's stands. Return the numbers, and how many of the
    user's changes they leave out.
    """
    edited = mine != old
    if new.shape != old.shape:
        return new, int(edited.sum())
    if not edited.any():
        return new, 0
    joined = np.where(new != old, new, mine)
    left_out = edited & (joined != mine)
    return joined, int(left_out.sum())
