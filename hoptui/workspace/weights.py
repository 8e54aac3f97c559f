"""Giving, cutting, editing and saving the weights."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from hoptui.files import matrices, weights_writer
from hoptui.files.places import stamp_of
from hoptui.files.sources import Source
from hoptui.files.writer import backup_note, refuse_loaded
from hoptui.model import HoptuiError, printable
from hoptui.model.formulas import short
from hoptui.model.given import Numbers
from hoptui.model.progress import shielded
from hoptui.workspace.cues import configure
from hoptui.workspace.setup import MOST_EDITED
from hoptui.workspace.workspace import Workspace


def cut_more(ws: Workspace) -> None:
    ws.network.pairwise()  # refuses a rule that has no weights
    if ws.settings.cut == 1:
        raise HoptuiError("Every weight is cut. Press u to heal some.")
    cut = min(1.0, round(ws.settings.cut + 0.1, 6))
    configure(ws, {"cut": cut})
    found = ws.diagnosis
    survive = f" All {found.held:,} memories survive." if found and found.all_held else ""
    ws.say(f"{cut:.0%} of the weights are cut.{survive} Press u to heal them.")


def check_editable(ws: Workspace) -> None:
    ws.network.pairwise()
    if ws.network.size > MOST_EDITED:
        raise HoptuiError(
            f"Weights can be edited here for up to {MOST_EDITED} cells. Save these with s, and "
            "edit the file."
        )


def edit(
    ws: Workspace, cells: tuple[int, int], weight: float, both: bool, threshold: float
) -> None:
    """Learnt weights become given ones, as they stand."""
    (row, column), network = cells, ws.network
    values, thresholds = network.weights.copy(), network.thresholds.copy()
    values[row, column], thresholds[row] = weight, threshold
    if both:
        values[column, row] = weight
    settings = replace(ws.settings, weights=Numbers(values, thresholds), threshold=None, cut=0.0)
    note = f"w({row + 1},{column + 1}) is {short(weight)}, and θ{row + 1} is {short(threshold)}."
    ws.change(f"{note} Press s to save the weights.", settings=settings)


def save(ws: Workspace, path: Path) -> None:
    """Given weights, if uncut, may go back to their file and then follow it. No others may."""
    given, network = ws.settings.weights, ws.network
    own = ws.weight_files if isinstance(given, Numbers) and not ws.settings.cut else ()
    refuse_loaded(path, ws.loaded - {Source((place,)) for place in own})
    backup = weights_writer.write_weights(network.weights, network.thresholds, path)
    if isinstance(given, Numbers) and not ws.settings.cut:
        with shielded():
            saved = matrices.load_weights(path)
        ws.record(settings=replace(ws.settings, weights=saved, threshold=None))
    units = " Open them with --units binary." if network.units == "binary" else ""
    ws.say(f"Saved the weights to {printable(str(path))}.{units}{backup_note(backup)}")


def reload(ws: Workspace, name: str) -> None:
    """Take the changes in the file that the weights or the threshold came from."""
    old = ws.settings.files.get(name)
    if not old or old.stamp == (stamp := stamp_of([Path(old.path)])):
        return
    ws.record(settings=ws.settings.changed(**{name: replace(old, stamp=stamp, missing=True)}))
    title = printable(Path(old.path).name)
    try:
        new = matrices.read_numbers(old.path, name)
        if ws.memories:
            ws.settings.changed(**{name: new}).check_fit(ws.network.size)
        configure(ws, {name: new})
    except HoptuiError as error:
        ws.say(f"Kept the last good {name}. {error}", alarm=True)
    else:
        ws.say(f"Reloaded {title}: {np.size(new.values):,} numbers.")
