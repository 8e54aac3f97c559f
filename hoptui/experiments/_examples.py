"""The experiment `examples`: the six runs of Hamedi's report, and the odds of each ending.

Memories are numbered from 1. In an outcome's terms, a negative number is that memory's inverse.
"""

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
    """One of the six cues, and how the report says that its run ends."""

    title: str  # {0} stands for the name of the first memory, and so on.
    terms: tuple[int, ...]  # the memories to superpose. With none, the cue is random.
    invert: bool
    noise: float
    ending: Ending | None  # None if the report names no ending

    def start(self, memories: Patterns) -> Start:
        """Return the recipe for this cue, with the names of the memories in use."""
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

    Return a row for each example. `errors` is the kind of error bar to show: "se", "sd" or "ci".
    """
    net = Network.of(memories, settings)
    limit = longest_trial(net.couplings, len(memories))
    starts = [example.start(memories) for example in EXAMPLES]
    endings: list[Counter[Ending]] = [Counter() for _ in EXAMPLES]
    first_seeds: list[dict[Ending, int]] = [{} for _ in EXAMPLES]

    facts = {"seed": settings.seed, "errors": errors, "trials": trials}
    facts["reports_job"] = is_reports_job(memories, settings)

    def row(index: int) -> Row:
        """Choose the ending to show for one example, and repeat the first run that had it."""
        example = EXAMPLES[index]
        counts = endings[index]
        ending = example.ending
        if ending is None or ending not in counts:
            ending, _ = counts.most_common(1)[0]
        seed = first_seeds[index][ending]
        cue = starts[index].cue(memories, seed)
        run = net.start(cue, replace(settings, seed=seed, sweeps=limit))
        run.finish()
        head: Row = {"example": index + 1, "title": example.title.format(*memories.labels[:4])}
        odds = share_columns("odds", counts[ending], counts.total())
        return head | odds | record(run, run.frames(most=40))

    def table() -> Table:
        """Return the result so far."""
        rows = [row(index) for index, counts in enumerate(endings) if counts]
        return Table(rows, recorded(settings), describe, **facts)

    for trial, seed in enumerate(range(settings.seed, settings.seed + trials)):
        progress.report_progress("Examples", trial / trials, table)
        cues = np.array([start.cue(memories, seed) for start in starts])
        runs = run_many(net, cues, settings.changed(seed=seed))
        for index, period in enumerate(runs.periods.tolist()):
            outcome = end_of(memories, runs.states[index], period, settings)
            ending = (outcome.kind, tuple(outcome.terms))
            endings[index][ending] += 1
            first_seeds[index].setdefault(ending, seed)
    return table()


def describe(rows: Table) -> list[Block]:
    """Present each example as the frames of its run, with its ending and the odds of that."""
    entries = []
    for row in rows:
        title = f"{row['example']}. From {row['title']}, seed {row['seed']}"
        odds = percent(row, "odds", rows.errors)
        entries.append(Entry(title, [ending_of(row), f"Odds: {odds}%."], frames=row["frames"]))
    likely = [row for row in rows if row["odds"] > 0.5]
    answer = f"{len(likely)} of these {len(rows)} endings happen with more than half of the seeds."
    about = "Each frame has its number of updates above it, and its energy below it."
    if rows.facts["reports_job"]:
        about = f"{REPORT} These are its six runs. {about}"
    return [Headline("How do six kinds of cue end?", answer), about, *entries]


def load(row: Row, memories: Patterns, settings: Settings, _: Row) -> Loaded:
    """Return the run that the row shows, with a frame for each sweep.

    `row` is one row of the result. The last argument, the experiment's options, is not needed.
    """
    start = EXAMPLES[row["example"] - 1].start(memories)
    run_settings = settings.changed(seed=row["seed"], frame=memories.size)
    note = f"Example {row['example']}: {row['title']}. Press Space."
    return Loaded(memories, run_settings, start, note)


examples = Experiment(
    "examples",
    "the report's six runs",
    measure,
    options={"trials": trials(1000, "seeds to try for each of the six cues")},
    usage=("--rule projection",),
    seed=1,
    needs=4,
    load=load,
)
