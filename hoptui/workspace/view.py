"""A frozen picture of the workspace: all that a screen needs, and nothing to work out."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hoptui.model.diagnosis import Diagnosis
from hoptui.model.dynamics import Batch
from hoptui.model.explanation import Explanation, explain
from hoptui.model.network import Network
from hoptui.model.patterns import Array, Patterns
from hoptui.model.run import Run
from hoptui.workspace.bench import Bench, Focus, Moment
from hoptui.workspace.playback import pace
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


@dataclass(frozen=True, eq=False)
class View:
    moment: Moment
    left: tuple[Moment, ...]
    network: Network
    tool: str
    focus: Focus
    note: str
    alarm: bool
    status: str
    outcome: str  # at the end of the run
    cue: Array
    state: Array
    unstable: Array
    overlaps: Array
    energy: float
    curve: Curve
    flips: int
    end: int | None
    frame_size: int
    film: list[Frame]
    pace: float
    last_cell: int | None
    diagnosis: Diagnosis | None
    explanation: Explanation | None

    @property
    def bench(self) -> Bench:
        return self.moment.bench

    @property
    def memories(self) -> Patterns:
        return self.bench.shelf.memories

    @property
    def position(self) -> int:
        return self.moment.position

    @property
    def nearest(self) -> int | None:
        return int(abs(self.overlaps).argmax()) if self.memories else None


def view_of(ws: Workspace) -> View:
    run, position, focus, state = ws.run, ws.position, ws.focus, ws.state
    frame_size = run.frame_size(ws.bench.settings.frame)
    latest = -(-position // frame_size)
    numbers = range(max(0, latest - FILM_FRAMES + 1), latest)
    film = [Frame(n, n * frame_size, run.state_at(n * frame_size)) for n in numbers]
    return View(
        ws.moment,
        ws.left,
        ws.network,
        ws.tool,
        focus,
        ws.note,
        ws.alarm,
        status=_status(ws),
        outcome=str(run.outcome) if ws.at_end else "",
        cue=run.cue,
        state=state,
        unstable=_unstable(run, position),
        overlaps=run.memories.dots(state) / run.size,
        energy=run.energy_at(position),
        curve=_curve(ws),
        flips=run.flips_at(position),
        end=run.end,
        frame_size=frame_size,
        film=[*film, Frame(latest, position, state)],
        pace=pace(ws),
        last_cell=run.update_at(position).cell if focus.mark_flip and position else None,
        diagnosis=ws.diagnosis,
        explanation=explain(ws.network, state, focus.cursor) if ws.tool == "explain" else None,
    )


@lru_cache(maxsize=1)  # many keys leave the state alone, and on a large set this is most of a view
def _unstable(run: Run, position: int) -> Array:
    return Batch(run.couplings, run.state_at(position)[None], run.dynamics.tie).unstable()[:, 0]


def _status(ws: Workspace) -> str:
    if ws.at_end and (ws.run.converged or ws.run.cycled):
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
