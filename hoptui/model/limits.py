"""How long a run may go on, and whether it can end in a cycle."""

from hoptui.model.couplings.base import Couplings
from hoptui.model.settings import MAX_SWEEPS, Settings

WANDERING_UPDATES = 200_000
SHORTEST_LIMIT = 100  # sweeps


def longest_run(couplings: Couplings, memory_count: int) -> int:
    """In sweeps. A network that need not settle gets fewer, but enough to play its memories."""
    if couplings.descends:
        return MAX_SWEEPS
    sweeps = max(SHORTEST_LIMIT, WANDERING_UPDATES // len(couplings.diagonal))
    return min(MAX_SWEEPS, sweeps) + memory_count


def longest_trial(couplings: Couplings, memory_count: int) -> int:
    """The same for one of many runs. Those that need not settle are given up on sooner."""
    if couplings.descends:
        return MAX_SWEEPS
    return SHORTEST_LIMIT + memory_count


def can_cycle(couplings: Couplings, settings: Settings) -> bool:
    """Under a fixed order, a state that comes round at the end of a sweep does so for ever."""
    if settings.temperature or settings.has_random_order:
        return False
    return settings.order == "sync" or not couplings.descends
