"""A network: a grid of cells, their couplings, and the memories that those were made from."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hoptui.model.errors import HoptuiError
from hoptui.model.frozen import Frozen
from hoptui.model.kernel.batch import Batch
from hoptui.model.kernel.couplings import in_true_units
from hoptui.model.kernel.factored import Factored
from hoptui.model.patterns import Array, Patterns, State, as_patterns, spins
from hoptui.model.progress import slices
from hoptui.model.rules import RULES, hebb, settings_of
from hoptui.model.run import Run
from hoptui.model.seeds import resolve
from hoptui.model.settings import NETWORK, RUN, SETTINGS, UPDATE, Settings
from hoptui.model.settling import settle
from hoptui.model.threads import one_thread

MAX_MATRIX_CELLS = 10_000  # 800 MB of weights
BATCH_CELLS = 2**22


class Network(Frozen):
    """A Hopfield network. States go in as ±1 or 0/1, flat or as pictures."""

    def __init__(
        self,
        memories: Patterns | ArrayLike,
        rule: str = "hebb",
        keep_diagonal: bool = False,
        **more: Any,
    ) -> None:
        settings = Settings.given({"rule": rule, "keep_diagonal": keep_diagonal, **more}, NETWORK)
        self._build(as_patterns(memories), settings)

    @classmethod
    def of(cls, memories: Patterns, settings: Settings) -> "Network":
        """An empty set of memories still gives the shape."""
        network = cls.__new__(cls)
        network._build(memories, settings)
        return network

    @one_thread
    def _build(self, memories: Patterns, settings: Settings) -> None:
        self.memories, self.settings = memories, settings
        self.shape, self.size = memories.shape, memories.size
        self.rule, self.keep_diagonal = settings.rule, settings.keep_diagonal
        train = RULES[settings.rule] if memories else hebb  # with nothing stored, all are alike
        chosen = {name: getattr(settings, name) for name in settings_of(train)}
        self.couplings = train(memories.cells, **chosen)
        self._sealed = True

    def __repr__(self) -> str:
        return f"<Network N={self.size} p={len(self.memories)} {self.rule}>"

    @one_thread
    def recall(self, cue: ArrayLike, seed: int | None = None, **dynamics: Any) -> Run:
        """Run from a cue to its end. Also takes order=, tie=, temperature= and sweeps=."""
        settings = Settings.given(dynamics | {"seed": resolve(seed)}, UPDATE, RUN)
        run = self.start(self._one(cue), settings.bounded())
        run.finish()
        return run

    def start(self, cue: Array, settings: Settings) -> Run:
        return Run(self.memories, self.couplings, cue, settings)

    def settle(self, cues: ArrayLike, seed: int | None = None, **dynamics: Any) -> State:
        """Where each of (k, N) cues ends: row by row, the states that `recall` gives."""
        settings = Settings.given(dynamics, UPDATE)
        return self.ends(self._many(cues), settings, resolve(seed)).astype(np.int64)

    @one_thread
    def ends(self, cues: Array, settings: Settings, seed: int) -> Array:
        finals = np.empty(cues.shape, np.int8)
        for part in slices("Settling", len(cues), self.batch_size):
            finals[part] = settle(self.couplings, cues[part], settings, seed)
        return finals

    @one_thread
    def energy(self, state: ArrayLike) -> float:
        return in_true_units(self.couplings, self._batch(state).energy()[0])

    @one_thread
    def fields(self, state: ArrayLike) -> Array:
        fields = self._batch(state).fields()[:, 0].astype(np.float64)
        fields[abs(fields) < self.couplings.tolerance] = 0
        return fields / self.couplings.scale

    def overlaps(self, state: ArrayLike) -> Array:
        return self.memories.dots(self._one(state)) / self.size

    def is_stable(self, state: ArrayLike, tie: str = "up") -> bool:
        return not self.unstable_cells(self._one(state)[None], tie)[0]

    @one_thread
    def unstable_cells(self, states: ArrayLike, tie: str = "up") -> Array:
        """For each of (k, N) states, how many cells an update would flip."""
        SETTINGS["tie"].check("tie", tie)
        rows = self._many(states)
        counts = np.empty(len(rows), np.int64)
        for part in slices("Checking stability", len(rows), self.batch_size):
            counts[part] = Batch(self.couplings, rows[part], tie).unstable().sum(axis=0)
        return counts

    @cached_property
    @one_thread
    def weights(self) -> Array:
        """The (N, N) matrix. Nothing in hoptui needs it, so it is built on request."""
        if self.size > MAX_MATRIX_CELLS:
            raise HoptuiError(
                f"The weight matrix is built for up to {MAX_MATRIX_CELLS:,} cells, not "
                f"{self.size:,}. Fields, energy and recall work without it."
            )
        weights = self.pairwise().mean_weights(np.arange(self.size))
        weights.flags.writeable = False
        return weights

    def pairwise(self) -> Factored:
        if not isinstance(self.couplings, Factored):
            raise HoptuiError(f"The {self.rule} rule has no weight matrix.")
        return self.couplings

    @property
    def batch_size(self) -> int:
        """How many states to move at once."""
        return min(1024, BATCH_CELLS // max(self.couplings.right.shape))

    def _batch(self, state: ArrayLike) -> Batch:
        return Batch(self.couplings, self._one(state)[None])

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
            if cells == self.memories.cells.size:
                hint = " If the memories were meant as one picture, pass [picture]."
            raise HoptuiError(
                f"The cue has {cells} cells, but the memories have {self.size}.{hint}"
            )
        if shape == self.shape[::-1] != self.shape and 1 not in shape:
            raise HoptuiError(f"The cue is {shape}, but the memories are {self.shape}.")
