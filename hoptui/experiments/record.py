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
        state = run.state_at(position)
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
        "updates": run.updates,
        "energy": run.energy,
        "overlaps": frames[-1]["overlaps"],
        "outcome": outcome_row(run.outcome),
        "frames": frames,
    }


def outcome_row(end: Outcome) -> Row:
    return {"kind": end.kind, "terms": end.terms, "names": end.names, "label": str(end)}


def ending_of(record: Row) -> str:
    verb = "Converged" if record["converged"] else "Stopped"
    return f"{verb} after {counted(record['updates'], 'update')}: {record['outcome']['label']}."
