"""The report's six runs."""

from collections import Counter
from typing import NamedTuple

from numpy.typing import ArrayLike

from hoptui.experiments.common import check_trials, in_force, trained
from hoptui.experiments.intervals import share_columns
from hoptui.experiments.record import record
from hoptui.experiments.table import Row, Table
from hoptui.model.errors import HoptuiError
from hoptui.model.outcomes import classify
from hoptui.model.patterns import Patterns
from hoptui.model.progress import report
from hoptui.model.seeds import resolve
from hoptui.model.start import Start
from hoptui.model.threads import one_thread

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


@one_thread
def examples(
    memories: Patterns | ArrayLike | None = None,
    *,
    rule: str = "hebb",
    keep_diagonal: bool = False,
    order: str = "shuffle",
    tie: str = "up",
    trials: int = 1000,
    seed: int | None = 1,
) -> Table:
    """Try each start with `trials` seeds, and show the first run that ends as the report's did.

    Where the report names no ending, or no run has it, the commonest ending is shown.
    """
    check_trials(trials)
    net = trained(memories, rule, keep_diagonal)
    if len(net.memories) < 4:
        raise HoptuiError(f"The examples need four memories, not {len(net.memories)}.")
    first = resolve(seed)
    starts = [example.start(net.memories) for example in EXAMPLES]
    endings: list[Counter[Ending]] = [Counter() for _ in EXAMPLES]
    seeds: list[dict[Ending, int]] = [{} for _ in EXAMPLES]

    def table() -> Table:
        rows = Table(seed=first, trials=trials, settings=in_force(rule, keep_diagonal, order, tie))
        for index, (example, start) in enumerate(zip(EXAMPLES, starts, strict=True)):
            if not (seen := seeds[index]):
                break
            commonest = endings[index].most_common(1)[0][0]
            ending = example.ending if example.ending and example.ending in seen else commonest
            run = net.recall(
                start.cue(net.memories, seen[ending]), seen[ending], order=order, tie=tie
            )
            tried = endings[index].total()
            title = example.title.format(*net.memories.labels[:4])
            head: Row = {"example": index + 1, "title": title}
            head |= share_columns("odds", endings[index][ending], tried)
            rows.append(head | record(run, run.frames(most=40)))
        return rows

    for each in range(first, first + trials):
        report("Examples", (each - first) / trials, table)
        cues = [start.cue(net.memories, each) for start in starts]
        finals = net.settle(cues, each, order=order, tie=tie)
        for index, unstable in enumerate(net.unstable_cells(finals, tie)):
            outcome = classify(net.memories, finals[index])
            ending = ("cycle", ()) if unstable else (outcome.kind, tuple(outcome.terms))
            endings[index][ending] += 1
            seeds[index].setdefault(ending, each)
    return table()
