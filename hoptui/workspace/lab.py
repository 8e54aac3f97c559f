"""Keeps the simulator's experiments: a plan of what to run for each, and the job that runs it.

The "general" experiment is the parameter sweep, whose options the user chooses. An experiment that
"draws" makes new random memories for each trial.

In an experiment's options, "p" lists the numbers of memories to try, and "vary" holds the axes of a
parameter sweep. A `Setup` holds the memories and the settings that the user is working on.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from hoptui.experiments import EXPERIMENTS
from hoptui.experiments.axes import AXES, Vary, setting_of
from hoptui.experiments.experiment import Experiment, Loaded
from hoptui.files.sources import Source
from hoptui.model import DEFAULTS, NETWORK, SETTINGS, UPDATE, Patterns, Settings
from hoptui.model.rules import rules_after
from hoptui.results.table import Row, Table
from hoptui.workspace.jobs import Job, Slot, Tell
from hoptui.workspace.memory_set import MemorySet, Part
from hoptui.workspace.setup import Setup


@dataclass(frozen=True)
class Plan:
    """An experiment, with the memories, the settings and the options to run it on."""

    experiment: Experiment
    own: MemorySet  # the user's memories
    settings: Settings
    random: bool = False  # whether to use random memories in place of `own`
    compare: bool = False  # whether to compare the learning rules
    options: dict[str, Any] | None = None  # the options of a parameter sweep

    @classmethod
    def usual(cls, experiment: Experiment, setup: Setup) -> "Plan":
        """Return the plan that an experiment opens with, for this setup.

        If the experiment needs an exact number of memories and the setup has another number, the
        plan uses the bundled set "classic".
        """
        own = setup.memory_set
        settings = replace(setup.settings, temperature=0.0, sweeps=None)
        if experiment.needs > 1 and experiment.needs != len(setup.memories):
            classic, _ = Part.read(Source(("classic",)))
            own = MemorySet.of("classic", classic)
            settings = settings.fitted(own.memories.size)
        if experiment.seed is not None:
            settings = replace(settings, seed=experiment.seed)
        random = experiment.always_draws and not experiment.is_general
        return cls(experiment, own, settings, random=random)

    @property
    def title(self) -> str:
        """The name of the memories that the plan uses."""
        if self.random:
            return "random memories"
        return self.own.title

    @cached_property
    def memory_set(self) -> MemorySet:
        """The user's memories, or as many random ones. An empty set gives 4 random memories."""
        if not self.random:
            return self.own
        own = self.own.memories
        count = len(own)
        if count == 0:
            count = 4
        return MemorySet.random(count, self.settings.seed, shape=own.shape)

    @property
    def draws(self) -> bool:
        """Whether each trial draws its own memories."""
        return self.random and "random" in self.experiment.options

    @property
    def in_force(self) -> Settings:
        """The settings to run with. Those that do not apply, or that are varied, are reset."""
        settings = self.settings.changed(**self.settings.in_force(NETWORK, UPDATE))
        defaults = {}
        for axis in self.chosen().get("vary", ()):
            name = setting_of(axis)
            if name in SETTINGS:
                defaults[name] = SETTINGS[name].default
        return settings.changed(**defaults)

    def chosen(self) -> dict[str, Any]:
        """Return the options that this plan gives its experiment, by name.

        A parameter sweep has the user's options, or else varies the noise. For another experiment,
        they follow from `compare`, `random` and the memories. An option that is left out keeps its
        default.
        """
        experiment = self.experiment
        memories = self.memory_set.memories
        if experiment.is_general:
            if self.options:
                return self.options
            return {"vary": Vary().read("vary", f"noise={AXES['noise'].usual}")}
        options: dict[str, Any] = {}
        if self.compare:
            options = {"rule": [DEFAULTS.rule, *rules_after(DEFAULTS.rule)]}
            if self.random:  # Make fewer trials, so that the slow rules finish.
                options |= {"p": list(range(5, 61, 5)), "density": [0.5], "trials": 5}
        if self.draws:
            if not experiment.always_draws:
                options |= {"random": len(memories), "shape": memories.shape}
        elif "p" in experiment.options:
            step = 1 + len(memories) // 40  # This gives 40 values of p at most.
            options["p"] = list(range(1, len(memories) + 1, step))
        return options

    def run(self) -> Table:
        """Run the experiment, and return its results."""
        return self.experiment.run(self._fixed_memories(), self.in_force, self.chosen())

    def load(self, row: Row) -> Loaded:
        """Return the memories, settings, start and note that show one row of the results."""
        assert self.experiment.load
        options = self.experiment.completed(self.chosen())
        return self.experiment.load(row, self._fixed_memories(), self.in_force, options)

    def _fixed_memories(self) -> Patterns | None:
        """Return the memories that all the trials share, or None if each draws its own."""
        if self.draws:
            return None
        return self.memory_set.memories


class Lab:
    """Holds a plan for each experiment, until the set, its memories or the network change."""

    def __init__(self, tell: Tell) -> None:
        """Begin with no plans. A job will call `tell` whenever it has new results to show."""
        self._basis: object = None
        self._plans: dict[str, Plan] = {}
        self._slots = {name: Slot[Table](tell) for name in EXPERIMENTS}

    def plan(self, name: str, setup: Setup) -> Plan:
        """Return the plan of the named experiment. If the setup has changed, make a new plan.

        Only the set, its memories, and the settings of the network and its updates count as a
        change. They are the plans' "basis". A new cue keeps the plans.
        """
        basis = setup.key, setup.memories, setup.settings.network, setup.settings.in_force(UPDATE)
        if basis != self._basis:
            # The parameter sweep keeps the user's options, although its results are dropped.
            old = self._plans.get("sweep")
            self._basis = basis
            self._plans = {}
            if old:
                usual = Plan.usual(old.experiment, setup)
                self.adopt(replace(usual, options=old.options, random=old.random))
        if name not in self._plans:
            self._plans[name] = Plan.usual(EXPERIMENTS[name], setup)
        return self._plans[name]

    def adopt(self, plan: Plan) -> None:
        """Use this plan for its experiment from now on."""
        self._plans[plan.experiment.name] = plan

    def job(self, plan: Plan) -> Job[Table]:
        """Return the job that runs this plan, and start it if need be."""
        return self._slots[plan.experiment.name].job(plan, plan.run)

    def stop(self) -> None:
        """Cancel the experiments that are still running. Finished results are kept."""
        for slot in self._slots.values():
            slot.stop()
