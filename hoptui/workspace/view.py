"""A picture of the workspace at one moment: all that a screen needs, and nothing to work out."""

from functools import lru_cache

import numpy as np

from hoptui.analysis.explanation import Explanation
from hoptui.model import Array, Network, Run
from hoptui.workspace import frames, story
from hoptui.workspace.curves import Curves
from hoptui.workspace.setup import HasSetup
from hoptui.workspace.workspace import Workspace

LEVELS = 4  # memories whose energies are marked


class View(HasSetup):
    def __init__(self, ws: Workspace) -> None:
        run, position, state = ws.run, ws.position, ws.state
        self.setup, self.moment, self.left = ws.setup, ws.moment, ws.left
        self.network, self.diagnosis = ws.network, ws.diagnosis
        self.nav, self.focus = ws.nav, ws.focus
        self.note, self.alarm = ws.note, ws.alarm
        self.position, self.end, self.stride = position, run.end, run.stride
        self.status, self.failed = _status(ws), story.has_failed(ws)
        self.outcome = run.outcome if ws.at_end else None
        self.state, self.unstable = state, _unstable(run, position)
        self.energy, self.flips = run.energy_at(position), run.flips_at(position)
        self.curves = Curves(ws.network, run, position)
        self.overlaps = run.overlaps_at(position)
        closeness = abs(self.overlaps) + 1e-9 * self.overlaps  # a memory before its inverse
        self.nearest = int(closeness.argmax()) if run.memories else None
        self.ranking = _ranking(ws, self.curves)
        self.levels = {each: _level(ws.network, each) for each in self.ranking[:LEVELS]}
        shown = position if ws.focus.study else run.updates  # a lesson asks what will come
        self.frames = {
            place: run.spins_at(place) if place <= shown else None
            for place in frames.strip(run, position)
        }
        self.last_update = run.update_at(position) if ws.focus.mark_flip and position else None
        explaining = ws.nav.tool == "explain"
        self.explanation = Explanation(ws.network, state, ws.focus.cursor) if explaining else None

    def foremost(self, count: int) -> list[int]:
        """The memories to show, in their own order. The nearest is always one of them."""
        chosen = self.ranking[:count]
        if chosen and self.nearest is not None and self.nearest not in chosen:
            chosen[-1] = self.nearest
        return sorted(chosen)

    @property
    def pair(self) -> tuple[int, int] | None:
        """The map's memories: those that the user chose, or else those that matter most here."""
        memories = self.memories
        chosen = [memories.places[name] for name in self.focus.pair if name in memories]
        candidates = [*chosen, *self.ranking]
        for other in candidates[1:]:
            if abs(memories.cells[candidates[0]] @ memories[other]) < memories.size:
                return candidates[0], other
        return None


@lru_cache(maxsize=1)  # many keys leave the state alone, and on a large set this is most of a view
def _unstable(run: Run, position: int) -> Array:
    return run.couplings.unstable(run.spins_at(position)[None], run.settings.tie).ravel()


def _ranking(ws: Workspace, curves: Curves) -> list[int]:
    """The memories that matter most to this run. It stands while the run plays, to be calm."""
    closeness = abs(ws.run.overlaps_at(0))
    if ws.run.period == 1 and curves.places[-1] == ws.run.end:
        closeness = np.maximum(closeness, abs(curves.overlaps[-1]))
    if target := story.wanted(ws):
        closeness[target.memory] = 2
    return list(map(int, np.argsort(-closeness, kind="stable")[:60]))


def _level(network: Network, memory: int) -> float | None:
    known = _levels(network)
    if memory not in known:
        known[memory] = network.energy(network.memories.cells[memory])
    return known[memory]


@lru_cache(maxsize=1)
def _levels(network: Network) -> dict[int, float | None]:
    return {}


def _status(ws: Workspace) -> str:
    if ws.at_end and ws.run.period:
        return "converged" if ws.run.converged else "cycle"
    return "running" if ws.running else "paused"
