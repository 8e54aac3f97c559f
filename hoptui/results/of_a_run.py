"""A run as plain data, for JSON and for filmstrips."""

from collections.abc import Iterator, Sequence

import numpy as np

from hoptui.base.errors import HoptuiError, counted
from hoptui.base.progress import report_progress
from hoptui.model import Run
from hoptui.model.outcomes import Outcome
from hoptui.model.patterns import MAX_TOTAL_CELLS, Patterns, picture
from hoptui.results.blocks import Block, Chart, Pictures, Series
from hoptui.results.table import Row


def check_frames(count: int, memories: Patterns) -> None:
    if count * (memories.size + len(memories) + 100) > MAX_TOTAL_CELLS:
        raise HoptuiError(f"{count:,} frames pass the limit of 50 million cells. Raise --frame.")


def record(run: Run, positions: Sequence[int]) -> Row:
    memories = run.memories
    check_frames(len(positions), memories)
    frames = []
    for index, position in enumerate(positions):
        report_progress("Collecting frames", index / len(positions))
        state = run.spins_at(position)
        frames.append(
            {
                "update": position,
                "energy": run.energy_at(position),
                "overlaps": run.overlaps_at(position).tolist(),
                "picture": picture(state, memories.shape),
            }
        )
    return {
        "seed": run.seed,
        "cue": frames[0]["picture"],
        "final": frames[-1]["picture"],
        "converged": run.converged,
        "period": run.period,
        "updates": run.updates,
        "steps": run.updates // run.size if run.stride > 1 else None,
        "energy": run.energy,
        "overlaps": frames[-1]["overlaps"],
        "outcome": outcome_row(run.outcome),
        "frames": frames,
    }


def outcome_row(end: Outcome) -> Row:
    return {"kind": end.kind, "terms": end.terms, "names": end.names, "label": str(end)}


def ending_of(record: Row) -> str:
    steps, label = record["steps"], record["outcome"]["label"]
    length = counted(record["updates"], "update") if steps is None else counted(steps, "step")
    if record["converged"]:
        return f"Converged after {length}: {label}."
    if record["period"]:
        return f"Came round after {length}: the {label} repeats for ever."
    return f"Stopped after {length}: unsettled, with no fixed point reached."


def energy_text(energy: float | None) -> str:
    return "no energy" if energy is None else f"energy {energy:z,.2f}"


def frame_rows(record: Row, memories: Patterns) -> Iterator[Row]:
    heads = [f"overlap {name}" for name in memories.names]
    for frame in record["frames"]:
        overlaps = dict(zip(heads, frame["overlaps"], strict=True))
        yield {
            "update": frame["update"],
            "energy": frame["energy"],
            **overlaps,
            "picture": frame["picture"],
        }


def describe_run(run: Run, frames: Sequence[int]) -> list[Block]:
    """The memories that matter most, the frames, and energy and overlaps against time."""
    memories, stride = run.memories, run.stride
    unit = "step" if stride > 1 else "update"
    steps = np.unique(np.linspace(0, frames[-1] // stride, 200).round().astype(int)).tolist()
    overlaps, energies = np.empty((len(steps), len(memories))), []
    for index, step in enumerate(steps):
        report_progress("Drawing", index / len(steps))
        overlaps[index] = run.overlaps_at(step * stride)
        energies.append(run.energy_at(step * stride) or 0.0)
    shown = sorted(np.argsort(-abs(overlaps).max(axis=0), kind="stable")[:8].tolist())
    grids = [(f"{unit} {n // stride:,}", run.spins_at(n).reshape(memories.shape)) for n in frames]
    blocks: list[Block] = [Pictures(f"The run: {run.outcome}", grids)]
    if run.couplings.symmetric:
        span, line = (min(energies), max(energies)), Series("measured", steps, energies)
        blocks.append(Chart("Energy", [line], (f"{unit}s", "energy"), y_format="g", y_range=span))
    if memories:
        title = "The memories" if len(shown) == len(memories) else "The nearest memories"
        blocks.insert(0, Pictures(title, [(memories.labels[n], memories.grids[n]) for n in shown]))
        lines = [Series(memories.labels[n], steps, overlaps[:, n].tolist()) for n in shown]
        blocks.append(Chart("Overlaps", lines, (f"{unit}s", "overlap"), y_format="g"))
    return blocks
