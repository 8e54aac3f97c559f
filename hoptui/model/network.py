"""A network: a grid of cells, their couplings, and the memories that those were made from."""

from collections.abc import Callable
from functools import cached_property
from math import inf
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hoptui.base.errors import HoptuiError
from hoptui.base.frozen import Frozen
from hoptui.base.progress import slices
from hoptui.base.threads import call_on_one_thread, one_thread
from hoptui.model.couplings.base import Couplings, Pairwise
from hoptui.model.couplings.biased import field_scale
from hoptui.model.given import Numbers, check_cells
from hoptui.model.limits import longest_run
from hoptui.model.many import run_many
from hoptui.model.overlaps import overlaps
from hoptui.model.patterns import Array, Patterns, Shape, State, as_patterns, check_limits, spins
from hoptui.model.rules import in_units
from hoptui.model.run import Run
from hoptui.model.seeds import resolve
from hoptui.model.settings import (
    DEFAULTS,
    NETWORK,
    RUN,
    SETTINGS,
    UPDATE,
    Settings,
    captions,
)
from hoptui.model.wiring import no_memories, thresholds_of, wire

BATCH_CELLS = 2**22


def _described(keywords: dict[str, Any]) -> Settings:
    """A seed that is left out is drawn fresh, where the weights need one."""
    seed = keywords.pop("seed", None)
    settings = DEFAULTS.given(keywords, NETWORK)
    return settings.changed(seed=resolve(seed)) if settings.is_seeded else settings


class Network(Frozen):
    """A Hopfield network. States go in as ±1 or 0/1, flat or as pictures."""

    memories: Patterns  # there may be none
    settings: Settings
    plain: Couplings
    couplings: Couplings  # the same, with the thresholds and the units

    def __init__(
        self,
        memories: Patterns | ArrayLike,
        rule: str | Callable[[Array], ArrayLike] = "hebb",
        keep_diagonal: bool = False,
        **more: Any,
    ) -> None:
        settings = _described({"rule": rule, "keep_diagonal": keep_diagonal, **more})
        self._build(as_patterns(memories), settings)

    @classmethod
    def from_weights(
        cls,
        weights: ArrayLike | Numbers,
        threshold: ArrayLike | None = None,
        units: str = "bipolar",
        memories: Patterns | ArrayLike | None = None,
        shape: Shape | None = None,
        **more: Any,
    ) -> "Network":
        """Row i holds the weights into cell i. Memories serve only for overlaps and names."""
        settings = _described({"weights": weights, "threshold": threshold, "units": units, **more})
        named = no_memories(settings, shape) if memories is None else as_patterns(memories)
        if shape and named.shape != tuple(shape):
            check_limits(len(named), shape)
            if named.size != shape[0] * shape[1]:
                raise HoptuiError(
                    f"Memories of {named.size:,} cells do not have the shape {shape}."
                )
            named = Patterns(named.cells.reshape(-1, *shape), named.names)
        return cls.of(named, settings)

    @classmethod
    def of(cls, memories: Patterns, settings: Settings) -> "Network":
        """An empty set of memories still gives the shape."""
        network = cls.__new__(cls)
        network._build(memories, settings)
        return network

    def _build(self, memories: Patterns, settings: Settings) -> None:
        work = memories.cells.size or inf  # Given weights come with no memories.
        plain, couplings = call_on_one_thread(work, wire, memories, settings)
        vars(self).update(memories=memories, settings=settings, plain=plain, couplings=couplings)

    @property
    def shape(self) -> Shape:
        return self.memories.shape

    @property
    def size(self) -> int:
        return self.memories.size

    @property
    def rule(self) -> str | Callable[[Array], ArrayLike]:
        return self.settings.rule

    @property
    def keep_diagonal(self) -> bool:
        return self.settings.keep_diagonal

    @property
    def units(self) -> str:
        return self.settings.units

    @property
    def symmetric(self) -> bool:
        return self.plain.symmetric

    def __repr__(self) -> str:
        about = ", ".join(captions(self.settings.network))
        return f"<Network N={self.size} p={len(self.memories)} {about}>"

    @cached_property
    def thresholds(self) -> Array:
        return thresholds_of(self.size, self.settings)

    def recall(self, cue: ArrayLike, seed: int | None = None, **dynamics: Any) -> Run:
        """Run from a cue to its end. Also takes order=, tie=, temperature= and sweeps=."""
        settings = self.settings.given(dynamics | {"seed": resolve(seed)}, UPDATE, RUN)
        return call_on_one_thread(self.work, self._finished_run, self._one(cue), settings.bounded())

    def _finished_run(self, cue: Array, settings: Settings) -> Run:
        run = self.start(cue, settings)
        run.finish()
        return run

    @one_thread
    def start(self, cue: Array, settings: Settings) -> Run:
        settings.check_order(self.size)
        return Run(self.memories, self.couplings, cue, settings)

    def settle(self, cues: ArrayLike, seed: int | None = None, **dynamics: Any) -> State:
        """Where each of (k, N) cues ends: row by row, the states that `recall` gives."""
        settings = self.settings.given(dynamics, UPDATE)
        limit = longest_run(self.couplings, len(self.memories))
        settings = settings.changed(seed=resolve(seed), sweeps=limit, temperature=0.0)
        runs = run_many(self, self._many(cues), settings)
        return in_units(runs.states, self.units).astype(np.int64)

    @one_thread
    def energy(self, state: ArrayLike) -> float | None:
        """Asymmetric weights have none."""
        return self.couplings.true_energy(self.couplings.energies_of(self._one(state)[None])[0])

    @one_thread
    def fields(self, state: ArrayLike) -> Array:
        fields: Array = self.couplings.fields_of(self._one(state)[None])[0].astype(np.float64)
        fields[abs(fields) < self.couplings.ties[:, 0]] = 0
        return fields / field_scale(self.couplings, self.units)

    def overlaps(self, state: ArrayLike) -> Array:
        return overlaps(self.memories, self._one(state), self.settings)

    def is_stable(self, state: ArrayLike, tie: str = "up") -> bool:
        return not self.unstable_cells(self._one(state)[None], tie)[0]

    @one_thread
    def unstable_cells(self, states: ArrayLike, tie: str = "up") -> Array:
        """For each of (k, N) states, how many cells an update would flip."""
        SETTINGS["tie"].check("tie", tie)
        return self.wrong_cells(self._many(states), tie)

    def wrong_cells(self, rows: Array, tie: str) -> Array:
        """The same, for rows of ±1 that need no checking."""
        counts = np.empty(len(rows), np.int64)
        for part in slices("Checking stability", len(rows), self.batch_size):
            counts[part] = self.couplings.unstable(rows[part], tie).sum(axis=1)
        return counts

    @cached_property
    @one_thread
    def weights(self) -> Array:
        """The (N, N) matrix. Learnt weights need none, so it is built on request."""
        check_cells(self.size)
        weights = self.pairwise().mean_weights(np.arange(self.size))
        weights.flags.writeable = False
        return weights

    def pairwise(self) -> Pairwise:
        if not isinstance(self.plain, Pairwise):
            raise HoptuiError(f"The {self.rule} rule has no weight matrix.")
        return self.plain

    @property
    def batch_size(self) -> int:
        """How many states to move at once."""
        return min(1024, BATCH_CELLS // max(self.size, self.couplings.width))

    @property
    def work(self) -> int:
        """About how many multiplications it takes to find every field."""
        return self.size * self.couplings.width

    def _one(self, state: ArrayLike) -> Array:
        cells = spins(state, "the cue")
        self._check_fit(cells.shape)
        return cells.ravel()

    def _many(self, states: ArrayLike) -> Array:
        rows = spins(states, "the cues")
        if rows.ndim < 2:
            raise HoptuiError("Give the cues as (k, N). For a lone one, pass [cue].")
        self._check_fit(rows.shape[1:])
        return rows.reshape(-1, self.size)

    def _check_fit(self, shape: tuple[int, ...]) -> None:
        if shape == (self.size,):
            return
        cells = int(np.prod(shape))
        if cells != self.size:
            hint = ""
            if cells == self.memories.cells.size > 0:
                hint = " If the memories were meant as one picture, pass [picture]."
            raise HoptuiError(f"The cue has {cells} cells, but the network has {self.size}.{hint}")
        if shape == self.shape[::-1] != self.shape and 1 not in shape:
            raise HoptuiError(f"The cue is {shape}, but the memories are {self.shape}.")
