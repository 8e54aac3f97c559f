"""Every feature through every interface, at one size and at ten times that size."""

import json
import os
import subprocess
import tempfile
import time
from contextlib import chdir
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

import hoptui
from benchmarks.link import Wire
from benchmarks.timing import best, duration, heading, row
from hoptui import Network, experiments
from hoptui.export.writers import Caption, export_run
from hoptui.model import DEFAULTS
from hoptui.model.outcomes import classify
from hoptui.model.rules import RULES
from hoptui.workspace.frames import for_figure
from tests.terminal import HOPTUI

SMALL, LARGE = (45, 50), (150, 150)  # N = 2,250 and 22,500


def drawn(count, shape):
    return hoptui.random_patterns(count, shape, seed=3)


def recall(shape, count=30, rule="hebb", **options):
    net = Network(drawn(count, shape), rule)
    return partial(net.recall, hoptui.distort(net.memories[0], 0.25, 1), 1, **options)


def seek_back(sweeps):
    run = recall((12, 12), 3, temperature=0.7, sweeps=sweeps)()
    places = iter(np.random.default_rng(1).integers(run.updates // 2, size=10**6).tolist())
    return lambda: [run.state_at(next(places)) for _ in range(100)]


def naming(count):
    memories = drawn(count, SMALL)
    return partial(classify, memories, hoptui.superpose(memories.array[:3]), DEFAULTS)


def reading(kind, count):
    patterns = drawn(count, (100, 100))
    path = Path(f"{count}-100x100.{kind}")
    if kind == "txt":
        hoptui.save(patterns, path)
    elif kind == "csv":
        np.savetxt(path, patterns.cells, "%d", ",")
    elif kind == "dat":
        np.savetxt(path, patterns.cells.reshape(-1, 100), "%d")
    elif kind == "json":
        path.write_text(json.dumps(patterns.grids.tolist()))
    elif kind == "npy":
        np.save(path, patterns.grids)
    else:
        path.mkdir()
        for name, grid in zip(patterns.names, patterns.grids, strict=True):
            Image.fromarray(grid < 0).save(path / f"{name}.png")
    return partial(hoptui.load, path)


def exporting(suffix, shape):
    run = recall(shape)()
    return partial(
        export_run, run, for_figure(run, run.updates), Path(f"run.{suffix}"), Caption("")
    )


def headless(line, shape):
    words = [
        *HOPTUI,
        *line.split(),
        "--random",
        "30",
        "--size",
        f"{shape[1]}x{shape[0]}",
        "--seed",
        "1",
    ]
    return partial(subprocess.run, words, check=True, capture_output=True)


def by_size(name, make):
    return f"{name}; N = 2,250", make, SMALL, LARGE


def experiment(name, count, **options):
    run = getattr(experiments, name)
    return by_size(
        f"`{name} --trials {options['trials']}`, p = {count}",
        lambda shape: partial(run, drawn(count, shape), seed=1, **options),
    )


JOBS = [
    *(
        by_size(
            f"Train `{rule}`, p = 30",
            lambda shape, rule=rule: partial(Network, drawn(30, shape), rule),
        )
        for rule in RULES
    ),
    *(
        (
            f"Train `{rule}`, N = 2,250; p = 30",
            lambda p, rule=rule: partial(Network, drawn(p, SMALL), rule),
            30,
            300,
        )
        for rule in list(RULES)[1:4]
    ),
    *(by_size(f"Recall under `{rule}`, p = 30", partial(recall, rule=rule)) for rule in RULES),
    by_size("Recall in `random` order", partial(recall, order="random")),
    by_size("Recall in `sync` order", partial(recall, order="sync")),
    by_size("100 sweeps at T = 0.7", partial(recall, temperature=0.7)),
    ("Recall at load 0.2; N = 500", lambda size: recall((1, size), size // 5), 500, 5000),
    ("100 seeks far back; 10,000 sweeps", seek_back, 10_000, 100_000),
    ("Name a mixture; p = 1,000", naming, 1000, 10_000),
    *(
        (f"Read .{kind}; 100 patterns of 100x100", partial(reading, kind), 100, 1000)
        for kind in ("txt", "csv", "dat", "json", "npy", "png")
    ),
    *(by_size(f"Export .{suffix}", partial(exporting, suffix)) for suffix in ("txt", "png", "gif")),
    experiment("examples", 5, trials=50),
    experiment("capacity", 5, trials=2),
    experiment("basins", 5, trials=10),
    experiment("census", 5, trials=500),
    experiment("thermal", 5, trials=1),
    *(
        by_size(f"`hoptui {line}`, p = 30", partial(headless, line))
        for line in ("show", "recall --noise 25%", "recall --noise 25% --json")
    ),
]
KEYS = {
    "n": "noise",
    ">": "one flip",
    "\x1b[C": "one frame",
    "x": "explain",
    "w": "weights",
    "\x7f": "back",
    "m": "mix dialog",
    "\x07": "cancel",
    "l": "next rule",
    "?": "help",
}
BENCHES = ((4, "10x10"), (30, "150x150"), (10_000, "70x70"), (190, "512x512"))


def key_times(count, size):
    """From each key to the first bytes that answer it: the result, or a progress bar."""
    with Wire("--random", count, "--size", size, "--seed", 1, size=(160, 50)) as terminal:
        terminal.started().read(12 if count > 100 else 1)  # the diagnosis runs first
        for key in KEYS:
            before, began = len(terminal.received), time.perf_counter()
            terminal.press(key).until(lambda: len(terminal.received) > before)  # noqa: B023
            yield duration(terminal.arrived - began)
            terminal.read(1.5 if count > 100 else 0.3)


def main():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["XDG_STATE_HOME"] = folder
        heading("Job; its size", "Time", "At ten times the size", "Growth")
        for name, make, *sizes in JOBS:
            small, large = (best(make(size), 0.3) for size in sizes)
            row(name, duration(small), duration(large), f"{large / small:.1f}x")
        print()
        heading("Key", *(f"{size}, p = {count:,}" for count, size in BENCHES))
        for cells in zip(
            KEYS.values(), *(list(key_times(*setup)) for setup in BENCHES), strict=True
        ):
            row(*cells)
