"""On a busy machine: default settings beside one BLAS thread, and quitting during training."""

import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from statistics import median

from benchmarks.link import Wire
from benchmarks.timing import duration, heading, row
from tests.terminal import HOPTUI

JOBS = "capacity", "basins letters --rule projection", "census pictures"
QUITS = 200


@contextmanager
def busy_machine():
    spin = [sys.executable, "-c", "while True: pass"]
    spinners = [subprocess.Popen(spin) for _ in range(2 * os.cpu_count())]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def wall_time(job, **variables):
    began = time.perf_counter()
    line = [*HOPTUI, *job.split(), "--seed", "1"]
    subprocess.run(line, env=os.environ | variables, check=True, capture_output=True)
    return time.perf_counter() - began


def quit_during_training(delay):
    with Wire("--random", 2000, "--size", "64x64") as terminal:
        terminal.started().press("l").read(delay).press("q")
        began = time.perf_counter()
        terminal.until(lambda: terminal.process.poll() is not None)
        return terminal.process.returncode == 0, time.perf_counter() - began


def main():
    heading("Job", "Default", "One BLAS thread", "Ratio")
    with busy_machine():
        for job in JOBS:
            pairs = [(wall_time(job), wall_time(job, OPENBLAS_NUM_THREADS="1")) for _ in range(5)]
            default, single = map(median, zip(*pairs, strict=True))
            row(f"`{job}`", duration(default), duration(single), f"{default / single:.2f}x")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        rng = random.Random(1)
        quits = [quit_during_training(rng.uniform(0.1, 0.4)) for _ in range(QUITS)]
    clean, times = zip(*quits, strict=True)
    print(f"\n{sum(clean)} of {QUITS} quits during training were clean:", end=" ")
    print(f"median {duration(median(times))}, worst {duration(max(times))}.")
