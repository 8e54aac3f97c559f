"""What a lesson can ask of the workspace. A goal is some facts, each with the value it wants."""

import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from hoptui.base.errors import HoptuiError
from hoptui.model import SETTINGS, Network, picture
from hoptui.model.cues import noise_share
from hoptui.model.overlaps import overlaps
from hoptui.workspace.workspace import Workspace

Goal = Mapping[str, Any]
_COMPARISON = re.compile(r"\s*(<=|>=|<|>|)\s*(-?\d*\.?\d+)(%?)\s*")
_OPERATORS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def _end(ws: Workspace) -> list[str]:
    """Each name for where the run has ended: 'inverse of ring', 'inverse', and so on."""
    if not ws.at_end:
        return ["not reached"]
    outcome = ws.run.outcome
    names = [str(outcome), outcome.kind.replace("-", " ")]
    if outcome.kind == "memory":
        names += outcome.names
    if outcome.kind == "blank" and not ws.memories:
        names.append("fixed point")  # With no memories, that name is for any fixed point.
    return [*names, "any"]


def _lost(ws: Workspace) -> int:
    return _unstable_memories(ws.network, ws.settings.tie) if ws.memories else 0


@lru_cache(maxsize=1)  # a goal is checked at every tick of a run
def _unstable_memories(network: Network, tie: str) -> int:
    return int((network.unstable_cells(network.memories.cells, tie) > 0).sum())


FACTS: dict[str, Callable[[Workspace], Any]] = {
    "end": _end,
    "state": lambda ws: picture(ws.state, (1, ws.network.size))[0],
    "from": lambda ws: str(ws.setup.start).split(", ")[0],
    "noise": lambda ws: noise_share(ws.setup.start.noise, ws.network.size),
    "update": lambda ws: ws.position,
    "flips": lambda ws: ws.run.flips_at(ws.position),
    "energy": lambda ws: ws.run.energy_at(ws.position),
    "overlap": lambda ws: abs(ws.run.overlaps_at(ws.position)).max(initial=0),
    "memories": lambda ws: len(ws.memories),
    "held": lambda ws: len(ws.memories) - _lost(ws),
    "lost": _lost,
    "page": lambda ws: [ws.nav.mode, *map(ws.nav.tab_of, ws.nav.pages[-1:])],
} | {
    name: operator.attrgetter(f"settings.{name}")
    for name in SETTINGS.keys() - {"weights", "threshold"}
}


def check_fact(name: str) -> str:
    if name not in FACTS and not name.startswith("overlap with "):
        known = ", ".join(sorted(FACTS.keys() - SETTINGS.keys()))
        raise HoptuiError(f"'{name}' is not a fact. Choose from {known}, or a setting.")
    return name


def fact(ws: Workspace, name: str) -> Any:
    if name in FACTS:
        return FACTS[name](ws)
    named, wanted = ws.setup.named, name.removeprefix("overlap with ")
    if wanted not in named:
        return None
    return overlaps(named, ws.state, ws.settings)[named.places[wanted]]


def measured(ws: Workspace, name: str) -> str:
    """A fact as an answer."""
    found = as_list(fact(ws, name))[0]
    return f"{found:.6g}" if isinstance(found, float) else "none" if found is None else str(found)


def shortfall(goal: Goal, ws: Workspace) -> str:
    """The first fact that is not as the goal wants. Empty once it is met."""
    for name, wanted in goal.items():
        found = as_list(fact(ws, name))
        if not any(_matches(each, one) for each in found for one in as_list(wanted)):
            return f"'{name}' is {measured(ws, name)}, not {' or '.join(map(str, as_list(wanted)))}"
    return ""


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _matches(found: Any, wanted: Any) -> bool:
    """A number may be wanted as 3, '30%' or '>= 0.9'."""
    if isinstance(found, int | float) and (parts := _COMPARISON.fullmatch(str(wanted))):
        gap = round(found - float(parts[2]) / (100 if parts[3] else 1), 6)
        return bool(_OPERATORS.get(parts[1], operator.eq)(gap, 0))
    if isinstance(found, tuple):  # an order
        found = ",".join(map(str, found))
    return str(found) == str(wanted)
