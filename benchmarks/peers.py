"""The library beside the fastest Python peers, on the same memories and cues."""

import subprocess
import sys
import tracemalloc
from functools import partial

import hopfieldkit
import hopfieldnetwork
import numpy as np

import hoptui
from benchmarks.timing import best, duration, heading, row
from hoptui import experiments

PEER_SETS = 2  # of each row of the capacity table; the peers' times are scaled up from these


class Ours:
    prepare = staticmethod(np.asarray)

    def __init__(self, memories):
        self.net = hoptui.Network(memories)

    def recall(self, cue):
        return self.net.recall(cue).state


class HopfieldNetwork:
    @staticmethod
    def prepare(memories):
        return np.ascontiguousarray(memories.T, np.float32)

    def __init__(self, columns):
        self.net = hopfieldnetwork.HopfieldNetwork(len(columns))
        self.net.train_pattern(columns)
        self.weights = self.net.w

    def recall(self, cue):
        self.net.set_initial_neurons_state(cue.astype(float))
        self.net.update_neurons(0, "async", run_max=True)
        return self.net.S


class HopfieldKit:
    prepare = staticmethod(np.asarray)

    def __init__(self, memories):
        self.net = hopfieldkit.HopfieldNetwork(memories.shape[1]).fit(memories)
        self.weights = self.net.weights

    def recall(self, cue):
        return self.net.recall(cue)


PEERS = HopfieldNetwork, HopfieldKit


def problem(size, count, cues):
    memories = hoptui.random_patterns(count, (1, size), seed=size).array
    return memories, np.array([hoptui.distort(memories[n % count], 0.2, n) for n in range(cues)])


def check(memories, finals):
    """No field opposes its cell. The peers' rounding may break a tie either way."""
    states, stored = np.array(finals, float), memories.astype(float)
    assert (states * (states @ stored.T @ stored) >= len(stored)).all(), "not a fixed point"


def store_and_recall(tool, memories, cues, **repeats):
    given, finals = tool.prepare(memories), []
    seconds = best(lambda: finals.extend(tool(given).recall(cue) for cue in cues), **repeats)
    check(memories, finals[-len(cues) :])
    return seconds / len(cues)


def peak(tool, memories, cue):
    given = tool.prepare(memories)
    tracemalloc.start()
    tool(given).recall(cue)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most / 1e6


def settle(tool, memories, cues):
    net, finals = tool(tool.prepare(memories)), []
    job = partial(net.net.settle, cues) if tool is Ours else lambda: [net.recall(c) for c in cues]
    seconds = best(lambda: finals.append(job()))
    check(memories, finals[-1])
    return seconds


def dense_recall(tool, memories, cues):
    """Each has the same Hebb matrix, already built."""
    net, finals = tool(tool.prepare(memories)), []
    if tool is Ours:
        net.net = hoptui.Network.from_weights(net.net.weights)
    seconds = best(lambda: finals.extend(net.recall(cue) for cue in cues))
    check(memories, finals[-len(cues) :])
    return seconds / len(cues)


def peer_capacity(tool):
    """The default table's work: 160 sets a row for stability, and 20 of them for robustness.

    A peer gives up on a memory at its first lost cue, which is less than hoptui does.
    """
    rng, seconds = np.random.default_rng(1), 0.0
    for density in (0.5, 1 / 3):
        for count in range(1, 18):
            for _ in range(PEER_SETS):
                memories = np.where(rng.random((count, 100)) < density, 1, -1)
                given = tool.prepare(memories)
                seconds += best(partial(stable, tool, given, memories), 0) * 160 / PEER_SETS
                probe = partial(
                    robustness, tool(given), memories[:12][stable(tool, given, memories)[:12]], rng
                )
                seconds += best(probe, 0, 1) * 20 / PEER_SETS
    return seconds


def stable(tool, given, memories):
    return (np.where(memories @ tool(given).weights >= -1e-9, 1, -1) == memories).all(axis=1)


def robustness(net, memories, rng):
    for memory in memories:
        for flips in np.arange(5, 101, 5).repeat(10):
            cue = memory.copy()
            cue[rng.permutation(100)[:flips]] *= -1
            if not np.array_equal(net.recall(cue), memory):
                break


def largest():
    code = (
        "import hoptui, time; memories = hoptui.random_patterns(100, (512, 512), seed=1);"
        "cue = hoptui.distort(memories[0], 0.2, 1); hoptui.Network(memories).recall(cue);"
        "began = time.perf_counter();"
        "assert hoptui.Network(memories).recall(cue).outcome.terms == [1];"
        "print(time.perf_counter() - began, "
        "open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    seconds, kilobytes = map(float, subprocess.check_output([sys.executable, "-c", code]).split())
    return f"{duration(seconds)}, {kilobytes * 1.024 / 1e3:.0f} MB in all"


def compare(job, measure):
    ours, *peers = map(measure, (Ours, *PEERS))
    row(job, *map(duration, (ours, *peers)), f"**{min(peers) / ours:.1f}x**")


def main():
    heading("Job", "hoptui", "hopfieldnetwork", "hopfieldkit", "Against the faster")
    for size, count, cues in ((100, 5, 50), (1024, 50, 5), (4096, 200, 2), (10_000, 100, 1)):
        memories, starts = problem(size, count, cues)
        measure = partial(store_and_recall, memories=memories, cues=starts)
        compare(f"Store and recall, N = {size:,}, p = {count}", measure)
    ours, *peers = (peak(tool, memories, starts[0]) for tool in (Ours, *PEERS))
    row(
        "Peak memory of that",
        *(f"{each:,.0f} MB" for each in (ours, *peers)),
        f"**{min(peers) / ours:.0f}x**",
    )
    for size, count in ((1024, 50), (4096, 200)):
        memories, starts = problem(size, count, 3)
        measure = partial(dense_recall, memories=memories, cues=starts)
        compare(f"Recall from a given matrix, N = {size:,}", measure)
    memories, starts = problem(100, 10, 5000)
    compare(
        "`settle`, 5,000 cues, N = 100, p = 10", partial(settle, memories=memories, cues=starts)
    )
    table = partial(experiments.capacity, seed=1)
    compare(
        "The default `capacity` table",
        lambda tool: best(table) if tool is Ours else peer_capacity(tool),
    )
    row("Store and recall, 512x512, p = 100", largest(), "not run", "not run", "")
