"""Experiments from the bench: what to run, its results as they come, and loading one of them."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from hoptui import experiments
from hoptui.experiments.table import Row, Table
from hoptui.files.sources import Source
from hoptui.model.cues import random_patterns
from hoptui.model.errors import HoptuiError
from hoptui.model.patterns import from_picture, pack
from hoptui.model.progress import Cancelled, Progress
from hoptui.model.rules import RULES
from hoptui.model.start import Start
from hoptui.workspace.bench import Bench, Settings
from hoptui.workspace.engine import Job
from hoptui.workspace.shelf import Part, Shelf
from hoptui.workspace.workspace import Workspace

MAX_CHOICES = 48
REFRESH = 0.15  # seconds between looks at the results so far


@dataclass(frozen=True)
class Plan:
    name: str
    own: Shelf
    settings: Settings
    random: bool = False
    compare: bool = False

    @classmethod
    def usual(cls, name: str, bench: Bench) -> "Plan":
        """The report's own, for the two that it has."""
        if name == "examples":
            classic = Source(("classic",))
            shelf = (
                bench.shelf
                if len(bench.shelf.memories) == 4
                else Shelf.of(classic.title, Part.read(classic)[0])
            )
            return cls(name, shelf, replace(bench.settings, seed=1))
        return cls(name, bench.shelf, bench.settings, random=name == "capacity")

    @property
    def title(self) -> str:
        return "random memories" if self.random else self.own.title

    @property
    def rules(self) -> list[str]:
        return list(RULES) if self.compare else [self.settings.rule]

    @cached_property
    def shelf(self) -> Shelf:
        if not self.random:
            return self.own
        own = self.own.memories
        return Shelf.of(
            "random", Part(random_patterns(len(own) or 4, own.shape, seed=self.settings.seed))
        )

    def run(self) -> Table:
        settings, memories = self.settings, self.shelf.memories
        if not memories:
            raise HoptuiError("There are no memories yet.")
        arguments: dict[str, Any] = {"memories": memories, "rule": settings.rule}
        if self.name == "capacity":
            arguments = {"rule": self.rules, "memories": None if self.random else memories}
            if not self.random:
                arguments["p"] = range(1, len(memories) + 1, 1 + len(memories) // 40)
            elif self.compare:
                arguments |= {"p": range(5, 61, 5), "density": 0.5, "trials": 5}
        elif self.name == "thermal" and self.random:
            arguments |= {"memories": None, "random": len(memories), "shape": memories.shape}
        table: Table = getattr(experiments, self.name)(
            keep_diagonal=settings.keep_diagonal,
            order=settings.dynamics.order,
            tie=settings.dynamics.tie,
            seed=settings.seed,
            **arguments,
        )
        return table


class Trial:
    """A plan being run. `tell` is called, from another thread, when there is more to show."""

    def __init__(self, plan: Plan, tell: Callable[[], object]) -> None:
        self.plan, self._tell = plan, tell
        self.table: Table | None = None
        self.progress: Progress | None = None
        self.error: Exception | None = None
        self._job: Job | None = None
        self._due = 0.0

    @property
    def cancelled(self) -> bool:
        return bool(self._job and self._job.cancelled)

    @property
    def choices(self) -> int:
        """How many of the rows can be loaded."""
        loadable = self.table and self.plan.name in ("examples", "census")
        return min(len(self.table or ()), MAX_CHOICES) if loadable else 0

    def start(self) -> None:
        """Unless it has run already."""
        if not self._job or self.cancelled:
            self.progress = Progress(self.plan.name.title(), 0.0, None)
            self._job = Job(self._run, self._watch)

    def cancel(self) -> bool:
        if not (self._job and self.progress):
            return False
        self._job.cancel()
        self.progress = None
        return True

    def _run(self) -> None:
        try:
            self.table = self.plan.run()
        except Cancelled:
            raise
        except Exception as error:  # the page shows bad input, and raises the rest
            self.error = error
        self.progress = None
        self._tell()

    def _watch(self, progress: Progress) -> None:
        if progress.so_far and time.monotonic() > self._due:
            began = time.monotonic()
            table = progress.so_far()
            if not self.cancelled:
                self.table, self.progress = table, progress
                self._tell()
            self._due = time.monotonic() + max(REFRESH, 10 * (time.monotonic() - began))


def load(ws: Workspace, plan: Plan, row: Row) -> None:
    """Put an example, or an attractor of the census, on the bench."""
    settings = replace(
        plan.settings, dynamics=replace(plan.settings.dynamics, temperature=0.0, sweeps=None)
    )
    shelf = plan.shelf
    if plan.name == "examples":
        start = experiments.EXAMPLES[row["example"] - 1].start(shelf.memories)
        settings = replace(settings, seed=row["seed"], frame=None)
        note = f"Example {row['example']}: {row['title']}. Press Space."
    else:
        start = Start(bits=pack(from_picture(row["picture"])), origin=row["label"])
        note = f"From the census: {row['label']}. Press n to see how firm it is."
    same_set = shelf.key == ws.bench.shelf.key
    bench = (
        replace(ws.bench, settings=settings, start=start)
        if same_set
        else Bench(shelf, settings, start)
    )
    ws.change(bench, note)
    ws.look(tool="run")
