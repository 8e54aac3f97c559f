"""A frozen picture of the workspace: all that a screen needs, and nothing to work out."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hoptui.model import Array, Run
from hoptui.model.explanation import Explanation
from hoptui.model.kernel.batch import Batch
from hoptui.workspace.playback import pace
from hoptui.workspace.setup import HasSetup
from hoptui.workspace.workspace import Workspace

FILM_FRAMES = 12
CURVE_POINTS = 96
CURVE_SWEEPS = 32  # the most that the curve spans; a run keeps a few more than this at hand


class Frame(NamedTuple):
    number: int
    position: int
    state: Array


class Curve(NamedTuple):
    """Energy at even steps from the left edge, up to now."""

    energies: Array
    low: float
    high: float


class View(HasSetup):
    def __init__(self, ws: Workspace) -> None:
        run, position, state = ws.run, ws.position, ws.state
        self.setup, self.moment, self.left = ws.setup, ws.moment, ws.left
        self.network, self.diagnosis = ws.network, ws.diagnosis
        self.nav, self.focus = ws.nav, ws.focus
        self.note, self.alarm = ws.note, ws.alarm
        self.position, self.end, self.pace = position, run.end, pace(ws)
        self.status = _status(ws)
        self.outcome = str(run.outcome) if ws.at_end else ""
        self.cue, self.state, self.unstable = run.spins_at(0), state, _unstable(run, position)
        self.overlaps = run.memories.dots(state) / run.size
        self.nearest = (
            int((abs(self.overlaps) + 1e-9 * self.overlaps).argmax()) if run.memories else None
        )
        self.energy, self.curve = (
            run.energy_at(position),
            _curve(ws) if ws.network.symmetric else None,
        )
        self.steps = position // run.size if run.stride > 1 else None
        self.flips = run.flips_at(position)
        self.frame_size = size = run.frame_size(ws.settings.frame)
        latest = -(-position // size)
        numbers = range(max(0, latest - FILM_FRAMES + 1), latest)
        self.film = [Frame(n, n * size, run.spins_at(n * size)) for n in numbers]
        self.film.append(Frame(latest, position, state))
        self.last_cell = run.update_at(position).cell if ws.focus.mark_flip and position else None
        explaining = ws.nav.tool == "explain"
        self.explanation = Explanation(ws.network, state, ws.focus.cursor) if explaining else None


@lru_cache(maxsize=1)  # many keys leave the state alone, and on a large set this is most of a view
def _unstable(run: Run, position: int) -> Array:
    return Batch(run.couplings, run.spins_at(position)[None], run.settings.tie).unstable()[:, 0]


def _status(ws: Workspace) -> str:
    if ws.at_end and ws.run.period:
        return "converged" if ws.run.converged else "cycle"
    return "running" if ws.running else "paused"


def _curve(ws: Workspace) -> Curve:
    """A short run sets the scale from its start, so that the curve grows and never jumps."""
    run, widest = ws.run, CURVE_SWEEPS * ws.run.size
    if run.end is not None and run.end <= widest:
        right = known = run.end
    else:
        page = 4 * run.size
        right, known = max(1, -(-ws.position // page)) * page, ws.position
    places = np.linspace(max(0, right - widest), right, CURVE_POINTS).round().astype(int)
    energies = np.array([run.energy_at(place) for place in places[places <= known].tolist()])
    return Curve(energies[: (places <= ws.position).sum()], energies.min(), energies.max())
