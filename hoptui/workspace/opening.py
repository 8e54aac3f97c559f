"""The cue that a set of memories opens with, and what the first screen promises about it."""

import math

import numpy as np

from hoptui.analysis.diagnosis import diagnose
from hoptui.base.errors import brief
from hoptui.base.progress import Progress, watching
from hoptui.model import Array, Network, Patterns, Run, Settings, Start
from hoptui.model.cues import Cells
from hoptui.workspace.memory_set import MemorySet
from hoptui.workspace.setup import QUICK_WORK, Setup

NOISES = (0.3, 0.2, 0.1, 0.05, Cells(1))
UNTRIED_NOISE = 0.1  # for a network that takes too long to try before the first paint
# The search for a cure is limited by its work, in multiplications. A limit in seconds would make
# a seed's first screen depend on how busy the machine is.
CURE_WORK = 2e9
STEP_OVERHEAD = 6e5  # what a step costs in Python, however small its arrays are
STEP_MEMORIES = 64  # about how many memories a step handles at once


class _TooMuchWork(Exception):
    pass


def opening_start(memory_set: MemorySet, settings: Settings) -> Start:
    """A memory with as much noise as it can bear, so that one press of Space shows a recall.

    The noise must suit the rule, if that holds the memory, and the cure, if one will be suggested.
    """
    memories = memory_set.memories
    if not memories:
        return Start()
    name = memories.names[:2][-1]
    terms = ((1, name),)
    if not _is_quick_to_try(memories, settings):
        return Start(terms, noise=UNTRIED_NOISE)

    networks = [Network.of(memories, settings)]
    if cure := _cure(networks[0], settings):
        networks.append(Network.of(memories, settings.changed(rule=cure)))

    holding = [each for each in networks if each.is_stable(memories[name], settings.tie)]
    cold = settings.changed(temperature=0.0, sweeps=None)
    for noise in NOISES:
        start = Start(terms, noise=noise)
        cue = start.cue(memories, settings.seed)
        if all(_ends_at(network.start(cue, cold), memories[name]) for network in holding):
            return start
    return Start(terms)


def _ends_at(run: Run, memory: Array) -> bool:
    run.finish()
    return run.converged and np.array_equal(run.spins_at(run.updates), memory)


def invitation(setup: Setup) -> str:
    """It promises a recall only after it has tried that recall."""
    start = setup.start
    goal = "runs the network from the cue"
    if len(start.terms) == 1 and start.noise:
        name = start.terms[0][1]
        if name in setup.memories and _recalls(setup, name):
            goal = f"recalls {brief(name)} from this noisy cue"
    return f"Space {goal}. > makes one flip, and says why."


def _recalls(setup: Setup, name: str) -> bool:
    settings = setup.settings
    if settings.temperature or not _is_quick_to_try(setup.memories, settings):
        return False
    memory = setup.memories[name]
    network = setup.network()
    return network.is_stable(memory, settings.tie) and _ends_at(setup.run(network), memory)


def _is_quick_to_try(memories: Patterns, settings: Settings) -> bool:
    if not settings.traits.holds_still or settings.weights or settings.cut:
        return False
    passes = len(memories)
    if settings.traits.is_hebbian:
        passes = 2
    return 10 * passes * memories.cells.size <= QUICK_WORK


def _cure(network: Network, settings: Settings) -> str:
    """The rule that will be suggested, if there is one and it takes little work to find."""
    memories = network.memories
    at_once = min(len(memories), memories.size, STEP_MEMORIES)
    step_work = at_once * memories.cells.size + STEP_OVERHEAD
    work_left = CURE_WORK

    def count_step(_: Progress) -> None:
        nonlocal work_left
        work_left -= step_work
        if work_left < 0:
            raise _TooMuchWork

    try:
        with watching(count_step):
            return diagnose(network, settings.tie, seconds=math.inf).cure
    except _TooMuchWork:
        return ""
