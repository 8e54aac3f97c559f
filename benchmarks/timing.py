"""What the benchmarks share."""

import time


def best(job, seconds=1.0, least=2):
    """The shortest of repeated runs."""
    times, deadline = [], time.perf_counter() + seconds
    while len(times) < least or time.perf_counter() < deadline:
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return min(times)


def duration(seconds):
    if seconds < 0.099:
        return f"{seconds * 1e3:.2g} ms"
    return f"{seconds:.2f} s" if seconds < 10 else f"{seconds:.0f} s"


def heading(*columns):
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
