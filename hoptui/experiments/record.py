"""A run as plain data, for JSON and for filmstrips."""

from collections.abc import Sequence

from hoptui.experiments.table import Row
from hoptui.model import HoptuiError, Run, counted
from hoptui.model.outcomes import Outcome
from hoptui.model.patterns import MAX_TOTAL_CELLS, Patterns, picture
from hoptui.model.progress import report


def check_frames(count: int, memories: Patterns) -> None:
    if count * (memories.size + len(memories) + 100) > MAX_TOTAL_CELLS:
        raise HoptuiError(f"{count:,} frames pass the limit of 50 million cells. Raise --frame.")


def record(run: Run, positions: Sequence[int]) -> Row:
    memories = run.memories
    check_frames(len(positions), memories)
    frames = []
    for index, position in enumerate(positions):
        report("Collecting frames", index / len(positions))
        state = run.spins_at(position)
        frames.append(
            {
                "update": position,
                "energy": run.energy_at(position),
                "overlaps": (memories.dots(state) / run.size).tolist(),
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
