"""The simulator's frames: those in the strip, and where → and ← go."""

import numpy as np

from hoptui.model import Run

STEPS = 6
MOST_IN_FIGURE = 40


def frame_size(run: Run) -> int | None:
    """None where the frames span the run. One with no end in sight goes by sweeps."""
    settings = run.settings
    if settings.frame or settings.temperature or not run.couplings.descends:
        return run.frame_size(settings.frame)
    return run.frame_size(-(-run.size // 3)) if run.end is None else None


def strip(run: Run, position: int) -> list[int]:
    """The positions of the frames on show: all of them, or the page that `position` is on."""
    size = frame_size(run)
    if size is None:
        steps = np.linspace(0, run.updates // run.stride, STEPS + 1).round().astype(int)
        return sorted(set((steps * run.stride).tolist()))
    first = max(0, position - 1) // (STEPS * size) * STEPS
    places = [number * size for number in range(first, first + STEPS + 1)]
    return places if run.end is None else sorted({min(place, run.end) for place in places})


def next_frame(run: Run, position: int, direction: int) -> int:
    if direction < 0:
        return max((place for place in strip(run, position) if place < position), default=0)
    return min((place for place in strip(run, position + 1) if place > position), default=position)


def for_figure(run: Run, last: int) -> list[int]:
    """From the cue to `last`: by --frame if that is set, and else spanning it."""
    if run.settings.frame:
        return run.frames(run.settings.frame, MOST_IN_FIGURE, last)
    steps = np.linspace(
        0, last // run.stride, 8 if run.stride == 1 else min(last // run.stride + 1, 16)
    )
    return sorted(set((steps.round().astype(int) * run.stride).tolist()))
