"""Warm sweeps beside dwave-samplers, a Gibbs sampler in C++, with one thread each."""

import time
from functools import partial
from itertools import product

import dimod
import numpy as np
from dwave.samplers import SimulatedAnnealingSampler
from threadpoolctl import threadpool_limits

import hoptui
from benchmarks.timing import best, duration, heading, row

LOADS, HEATS = np.arange(1, 21) / 100, np.arange(1, 16) / 10


def ours(size, counts, heats, trials, sweeps):
    options = {"shape": (1, size), "trials": trials, "sweeps": sweeps, "measure": "overlap"}
    vary = {"p": counts, "temperature": heats}
    return best(partial(hoptui.experiments.sweep, vary=vary, seed=1, **options))


def peer(size, counts, heats, trials, sweeps):
    """It gives only the last state, where hoptui also takes the mean over time."""
    began = time.perf_counter()
    for count, trial in product(counts, range(trials)):
        memories = hoptui.random_patterns(count, (1, size), seed=trial).array.astype(float)
        model = dimod.BQM(np.triu(memories.T @ memories, 1) / -size, "SPIN")
        for heat in heats:
            SimulatedAnnealingSampler().sample(
                model,
                initial_states=(memories[:1].astype(np.int8), range(size)),
                beta_schedule_type="custom",
                beta_schedule=[1 / heat],
                num_sweeps_per_beta=sweeps,
                proposal_acceptance_criteria="Gibbs",
                seed=trial,
            )
    return time.perf_counter() - began


def main():
    counts = [round(500 * load) for load in LOADS]
    jobs = {
        "N = 200, p = 7, T = 0.5, 100 trials of 1,000 sweeps": (200, [7], [0.5], 100, 1000),
        "The same at p = 45": (200, [45], [0.5], 100, 1000),
        "N = 500, 20 loads, 15 temperatures, 4 trials of 50 sweeps": (500, counts, [*HEATS], 4, 50),
    }
    heading("Job", "hoptui", "dwave-samplers", "Its time over ours")
    with threadpool_limits(1):
        for name, job in jobs.items():
            mine, theirs = ours(*job), peer(*job)
            row(name, duration(mine), duration(theirs), f"**{theirs / mine:.2f}x**")
