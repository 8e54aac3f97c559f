"""The report's six runs."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hoptui.base import progress
from hoptui.experiments.experiment import (
    REPORT,
    Experiment,
    Loaded,
    is_reports_job,
    recorded,
    trials,
)
from hoptui.experiments.intervals import share_columns
from hoptui.model import Network, Patterns, Settings, Start
from hoptui.model.limits import longest_trial
from hoptui.model.many import run_many
from hoptui.model.outcomes import end_of
from hoptui.results.blocks import Block, Entry, Headline
from hoptui.results.error_bars import percent
from hoptui.results.of_a_run import ending_of, record
from hoptui.results.table import Row, Table

Ending = tuple[str, tuple[int, ...]]  # an outcome's kind and terms


class Example(NamedTuple):
    title: str
    terms: tuple[int, ...]
    invert: bool
    noise: float
    ending: Ending | None  # as the report tells it

    def start(self, memories: Patterns) -> Start:
        terms = tuple((1, memories.names[number - 1]) for number in self.terms)
        return Start(terms, invert=self.invert, noise=self.noise)


EXAMPLES = (
    Example("{1} with 30% noise", (2,), False, 0.3, ("memory", (2,))),
    Example("the inverse of {1} with 30% noise", (2,), True, 0.3, ("inverse", (-2,))),
    Example("{0} with 40% noise", (1,), False, 0.4, None),
    Example("{3} with 40% noise", (4,), False, 0.4, ("memory", (4,))),
    Example(
        "the inverse of {0} + {1} + {2} with 30% noise",
        (1, 2, 3),
        True,
        0.3,
        ("mixture", (-1, -2, -3)),
    ),
    Example("a random state", (), False, 0.0, ("spin-glass", ())),
)


def measure(memories: Patterns, settings: Settings, errors: str, trials: int) -> Table:
    """Try each start with `trials` seeds, and show the first run that ends as the report's did.

    Where the report names no ending, or no run has it, the commonest ending is shown.
    """
    net = Network.of(memories, settings)
    limit = longest_trial(net.couplings, len(memories))
    starts = [example.start(memories) for example in EXAMPLES]
    endings: list[Counter[Ending]] = [Counter() for _ in EXAMPLES]
    first_seeds: list[dict[Ending, int]] = [{} for _ in EXAMPLES]

    facts = {"seed": settings.seed, "errors": errors, "trials": trials}
    facts["reports_job"] = is_reports_job(memories, settings)

    def row(index: int) -> Row:
        example, counts = EXAMPLES[index], endings[index]
        ending = example.ending if example.ending in counts else counts.most_common(1)[0][0]
        assert ending
        seed = first_seeds[index][ending]
        run = net.start(
            starts[index].cue(memories, seed), replace(settings, seed=seed, sweeps=limit)
        )
        run.finish()
        head: Row = {"example": index + 1, "title": example.title.format(*memories.labels[:4])}
        odds = share_columns("odds", counts[ending], counts.total())
        return head | odds | record(run, run.frames(most=40))

    def table() -> Table:
        rows = [row(index) for index, counts in enumerate(endings) if counts]
        return Table(rows, recorded(settings), describe, **facts)

    for trial, seed in enumerate(range(settings.seed, settings.seed + trials)):
        progress.report_progress("Examples", trial / trials, table)
        cues = np.array([start.cue(memories, seed) for start in starts])
        runs = run_many(net, cues, settings.changed(seed=seed))
        for index, period in enumerate(runs.periods.tolist()):
            outcome = end_of(memories, runs.states[index], period, settings)
            ending = outcome.kind, tuple(outcome.terms)
            endings[index][ending] += 1
            first_seeds[index].setdefault(ending, seed)
    return table()


def describe(rows: Table) -> list[Block]:
    entries = [
        Entry(
            f"{row['example']}. From {row['title']}, seed {row['seed']}",
            [ending_of(row), f"Odds: {percent(row, 'odds', rows.errors)}%."],
            frames=row["frames"],
        )
        for row in rows
    ]
    same = sum(row["odds"] > 0.5 for row in rows)
    answer = f"{same} of these {len(rows)} endings are the likely ones: each run gives its odds."
    about = [f"{REPORT} These are its six runs."] * rows.facts["reports_job"]
    about.append("A frame has its update count above, and its energy below.")
    return [Headline("How do six kinds of cue end?", answer), " ".join(about), *entries]


def load(row: Row, memories: Patterns, settings: Settings, _: Row) -> Loaded:
    cue, chosen = (
        EXAMPLES[row["example"] - 1].start(memories),
        {"seed": row["seed"], "frame": memories.size},
    )
    note = f"Example {row['example']}: {row['title']}. Press Space."
    return Loaded(memories, settings.changed(**chosen), cue, note)


examples = Experiment(
    "examples",
    "the report's six runs",
    measure,
    options={"trials": trials(1000, "seeds to try")},
    usage=("--rule projection",),
    seed=1,
    needs=4,
    load=load,
)
