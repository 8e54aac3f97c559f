"""Experiments from the bench: what to run, and its results as they come."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from hoptui import experiments
from hoptui.experiments.table import Row, Table
from hoptui.files.sources import Source
from hoptui.model.cues import random_patterns
from hoptui.model.errors import HoptuiError
from hoptui.model.rules import RULES, WITHOUT_WEIGHTS, rules_after
from hoptui.model.seeds import short_seed
from hoptui.workspace.bench import Bench, Settings
from hoptui.workspace.jobs import Job, Slot, Tell
from hoptui.workspace.shelf import Part, Shelf

NAMES = ("examples", "capacity", "basins", "census", "thermal")
MAX_CHOICES = 48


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
        if not self.compare:
            return [self.settings.rule]
        return [
            rule for rule in RULES if not (self.settings.diagonal_kept and rule in WITHOUT_WEIGHTS)
        ]

    @cached_property
    def shelf(self) -> Shelf:
        if not self.random:
            return self.own
        own, seed = self.own.memories, self.settings.seed
        return Shelf.of(
            f"random (seed {seed})", Part(random_patterns(len(own) or 4, own.shape, seed=seed))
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
            keep_diagonal=settings.diagonal_kept,
            order=settings.dynamics.order,
            tie=settings.dynamics.tie,
            seed=settings.seed,
            **arguments,
        )
        return table


class Lab:
    """The plans, their results, and the row that is chosen."""

    def __init__(self, bench: Callable[[], Bench], tell: Tell) -> None:
        self.name = NAMES[0]
        self._bench = bench
        self._basis: object = None
        self._plans: dict[str, Plan] = {}
        self._slots = {name: Slot[Table](tell) for name in NAMES}
        self._row = 0

    @property
    def plan(self) -> Plan:
        """Plans, and so results, stand until the set, its memories or the network change."""
        bench = self._bench()
        settings = bench.settings.changed({"seed": 0, "frame": None, "temperature": 0, "sweeps": 0})
        basis = bench.shelf.key, bench.shelf.memories, settings
        if basis != self._basis:
            self._basis, self._plans = basis, {}
        if self.name not in self._plans:
            self._plans[self.name] = Plan.usual(self.name, bench)
        return self._plans[self.name]

    @property
    def job(self) -> Job[Table]:
        plan = self.plan
        return self._slots[self.name].job(plan, plan.run)

    @property
    def choices(self) -> list[Row]:
        """The rows that can be loaded."""
        with suppress(HoptuiError):
            if self.name in ("examples", "census"):
                return (self.job.result() or [])[:MAX_CHOICES]
        return []

    @property
    def chosen(self) -> int:
        return max(0, min(self._row, len(self.choices) - 1))

    def move(self, down: int) -> None:
        self._row = max(0, self.chosen + down)

    def leave(self) -> None:
        self._slots[self.name].stop()

    def turn_to(self, name: str) -> None:
        self.leave()
        self.name, self._row = name, 0

    def switch_memories(self) -> None:
        self._replan(random=not self.plan.random)

    def next_rule(self) -> None:
        settings = self.plan.settings
        self._replan(settings=replace(settings, rule=rules_after(settings.rule)[0]), compare=False)

    def compare(self) -> None:
        self.turn_to("capacity")
        self._replan(compare=not self.plan.compare)

    def repeat(self) -> None:
        self._replan(settings=replace(self.plan.settings, seed=short_seed()))

    def _replan(self, **changes: Any) -> None:
        plan = replace(self.plan, **changes)
        self._plans[self.name] = plan
