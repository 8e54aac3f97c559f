"""Memories stored under a rule."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from hoptui.model.couplings import Pairwise, in_true_units
from hoptui.model.dynamics import TIES, Batch, Dynamics, settle
from hoptui.model.errors import HoptuiError, check_choice
from hoptui.model.frozen import Frozen
from hoptui.model.patterns import Array, Patterns, State, as_patterns, spins
from hoptui.model.progress import slices
from hoptui.model.rules import RULES, WITHOUT_WEIGHTS, hebb
from hoptui.model.run import Run
from hoptui.model.seeds import resolve
from hoptui.model.threads import one_thread

MAX_MATRIX_CELLS = 10_000  # 800 MB of weights
BATCH_CELLS = 2**22


class Network(Frozen):
    """A Hopfield network. States go in as ±1 or 0/1, flat or as pictures."""

    @one_thread
    def __init__(
        self, memories: Patterns | ArrayLike, rule: str = "hebb", keep_diagonal: bool = False
    ) -> None:
        check_choice("rule", rule, RULES)
        if keep_diagonal and rule in WITHOUT_WEIGHTS:
            raise HoptuiError(f"The {rule} rule has no weights, so it has no diagonal to keep.")
        self.memories = as_patterns(memories)
        self.size = self.memories.size
        self.rule, self.keep_diagonal = rule, bool(keep_diagonal)
        train = RULES[rule] if self.memories else hebb  # with nothing stored, all are alike
        self.couplings = train(self.memories.cells, self.keep_diagonal)
        self._sealed = True

    def __repr__(self) -> str:
        return f"<Network N={self.size} p={len(self.memories)} {self.rule}>"

    @one_thread
    def recall(
        self,
        cue: ArrayLike,
        seed: int | None = None,
        *,
        order: str = "shuffle",
        tie: str = "up",
        temperature: float = 0.0,
        sweeps: int | None = None,
    ) -> Run:
        """Run from a cue to a fixed point or a cycle, or for `sweeps` (100 at T > 0)."""
        dynamics = Dynamics(order, tie, temperature, sweeps).bounded()
        run = Run(self.memories, self.couplings, self._one(cue), dynamics, resolve(seed))
        run.finish()
        return run

    @one_thread
    def settle(
        self, cues: ArrayLike, seed: int | None = None, *, order: str = "shuffle", tie: str = "up"
    ) -> State:
        """Where each of (k, N) cues ends: row by row, the states that `recall` gives."""
        starts = self._many(cues)
        dynamics, seed = Dynamics(order, tie), resolve(seed)
        finals = np.empty(starts.shape, np.int64)
        for part in slices("Settling", len(starts), self.batch_size):
            finals[part] = settle(self.couplings, starts[part], dynamics, seed)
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

    @one_thread
    def is_stable(self, state: ArrayLike, tie: str = "up") -> bool:
        return not self._batch(state, tie).unstable().any()

    @one_thread
    def unstable_cells(self, states: ArrayLike, tie: str = "up") -> Array:
        """For each of (k, N) states, how many cells an update would flip."""
        check_choice("tie rule", tie, TIES)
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

    def pairwise(self) -> Pairwise:
        if not isinstance(self.couplings, Pairwise):
            raise HoptuiError(f"The {self.rule} rule has no weight matrix.")
        return self.couplings

    @property
    def batch_size(self) -> int:
        """How many states to move at once."""
        return min(1024, BATCH_CELLS // max(self.couplings.right.shape))

    def _batch(self, state: ArrayLike, tie: str = "up") -> Batch:
        check_choice("tie rule", tie, TIES)
        return Batch(self.couplings, self._one(state)[None], tie)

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
        if shape == self.memories.shape[::-1] != self.memories.shape and 1 not in shape:
            raise HoptuiError(f"The cue is {shape}, but the memories are {self.memories.shape}.")
