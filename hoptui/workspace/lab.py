"""The simulator's experiments: what to run, and the results as they come."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from hoptui.experiments import EXPERIMENTS
from hoptui.experiments.axes import AXES, Vary, setting_of
from hoptui.experiments.experiment import Experiment, Loaded
from hoptui.files.sources import Source
from hoptui.model import DEFAULTS, NETWORK, SETTINGS, UPDATE, Settings
from hoptui.model.rules import rules_after
from hoptui.results.table import Row, Table
from hoptui.workspace.jobs import Job, Slot, Tell
from hoptui.workspace.memory_set import MemorySet, Part
from hoptui.workspace.setup import Setup


@dataclass(frozen=True)
class Plan:
    experiment: Experiment
    own: MemorySet
    settings: Settings
    random: bool = False
    compare: bool = False  # the rules
    options: dict[str, Any] | None = None  # those of a sweep

    @classmethod
    def usual(cls, experiment: Experiment, setup: Setup) -> "Plan":
        own, settings = setup.memory_set, replace(setup.settings, temperature=0.0, sweeps=None)
        if 1 < experiment.needs != len(setup.memories):
            own = MemorySet.of("classic", Part.read(Source(("classic",)))[0])
            settings = settings.fitted(own.memories.size)
        if experiment.seed is not None:
            settings = replace(settings, seed=experiment.seed)
        return cls(
            experiment, own, settings, random=experiment.always_draws and not experiment.is_general
        )

    @property
    def title(self) -> str:
        return "random memories" if self.random else self.own.title

    @cached_property
    def memory_set(self) -> MemorySet:
        own = self.own.memories
        if self.random:
            return MemorySet.random(len(own) or 4, self.settings.seed, shape=own.shape)
        return self.own

    @property
    def draws(self) -> bool:
        """Whether each trial draws its own memories."""
        return self.random and "random" in self.experiment.options

    @property
    def in_force(self) -> Settings:
        """Without what does not apply, or is varied."""
        settings = self.settings.changed(**self.settings.in_force(NETWORK, UPDATE))
        varied = map(setting_of, self.chosen().get("vary", ()))
        return settings.changed(**{n: SETTINGS[n].default for n in varied if n in SETTINGS})

    def chosen(self) -> dict[str, Any]:
        """The experiment's own options."""
        experiment, memories = self.experiment, self.memory_set.memories
        if experiment.is_general:
            return self.options or {"vary": Vary().read("vary", f"noise={AXES['noise'].usual}")}
        options: dict[str, Any] = {}
        if self.compare:  # on fewer trials, so that the slow rules end
            options = {"rule": [DEFAULTS.rule, *rules_after(DEFAULTS.rule)]}
            if self.random:
                options |= {"p": list(range(5, 61, 5)), "density": [0.5], "trials": 5}
        if self.draws and not experiment.always_draws:
            options |= {"random": len(memories), "shape": memories.shape}
        if not self.draws and "p" in experiment.options:
            options["p"] = list(range(1, len(memories) + 1, 1 + len(memories) // 40))
        return options

    def run(self) -> Table:
        memories = None if self.draws else self.memory_set.memories
        return self.experiment.run(memories, self.in_force, self.chosen())

    def load(self, row: Row) -> Loaded:
        assert self.experiment.load
        memories = None if self.draws else self.memory_set.memories
        return self.experiment.load(
            row, memories, self.in_force, self.experiment.completed(self.chosen())
        )


class Lab:
    """A plan for each experiment. It stands until the set, its memories or the network change."""

    def __init__(self, tell: Tell) -> None:
        self._basis: object = None
        self._plans: dict[str, Plan] = {}
        self._slots = {name: Slot[Table](tell) for name in EXPERIMENTS}

    def plan(self, name: str, setup: Setup) -> Plan:
        basis = setup.key, setup.memories, setup.settings.network, setup.settings.in_force(UPDATE)
        if basis != self._basis:
            old = self._plans.get("sweep")  # its question stays, though the answer goes
            self._basis, self._plans = basis, {}
            if old:
                usual = Plan.usual(old.experiment, setup)
                self.adopt(replace(usual, options=old.options, random=old.random))
        if name not in self._plans:
            self._plans[name] = Plan.usual(EXPERIMENTS[name], setup)
        return self._plans[name]

    def adopt(self, plan: Plan) -> None:
        self._plans[plan.experiment.name] = plan

    def job(self, plan: Plan) -> Job[Table]:
        return self._slots[plan.experiment.name].job(plan, plan.run)

    def stop(self) -> None:
        for slot in self._slots.values():
            slot.stop()
