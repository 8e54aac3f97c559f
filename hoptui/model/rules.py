"""The learning rules. Each takes (p, N) memories to couplings, with no N×N matrix.

A rule's other parameters are the settings that apply to it. `textbook.py` has the plain forms.
`RULES`, at the end, declares each rule's formula and its other traits.
"""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import signature
from typing import Any

import numpy as np

from hoptui.base.progress import report_progress, slices
from hoptui.model.couplings.base import ROUNDING, Couplings
from hoptui.model.couplings.dense_memory import Exponential, Polynomial
from hoptui.model.couplings.factored import Factored
from hoptui.model.patterns import Array
from hoptui.model.traits import OWN_RULE, Traits

MAX_EPOCHS = 1000


def hebb(memories: Array, keep_diagonal: bool, unscaled: bool) -> Couplings:
    """Hebb's rule. Both factors are the memories themselves."""
    factor = _exact_columns(memories)
    return _scaled(Factored(factor, factor, keep_diagonal, exact=True), unscaled)


def covariance(memories: Array, keep_diagonal: bool, unscaled: bool, units: str) -> Couplings:
    """Hebb's rule, on the memories less their mean value."""
    factor = _columns(in_units(memories, units), np.float64)
    factor -= factor.mean()
    return _scaled(Factored(factor, factor, keep_diagonal, exact=False), unscaled)


def sequence(memories: Array, keep_diagonal: bool, unscaled: bool) -> Couplings:
    """Each memory leads to the next, and the last leads to the first."""
    now = _exact_columns(memories)
    couplings = Factored(np.roll(now, -1, axis=1), now, keep_diagonal, exact=True)
    # Two memories, or a film that runs there and back, give W = Wᵀ. One product tells.
    probe = np.random.default_rng(0).integers(1, 1000, len(now)).astype(np.float64)
    left, right = couplings.left, couplings.right
    couplings.symmetric = np.array_equal(left @ (probe @ right), right @ (probe @ left))
    return _scaled(couplings, unscaled)


def projection(memories: Array, keep_diagonal: bool) -> Couplings:
    """The weights are kept as B Bᵀ, where B is an orthonormal basis of the memories' span."""
    count, size = memories.shape
    basis = np.empty((size, min(count, size)))
    rank = 0
    for part in slices("Training projection", count, _chunk(size)):
        rest = _columns(memories[part], np.float64)
        while rest.size and rank < size:
            new, rest = _new_directions(rest, basis[:, :rank])
            basis[:, rank : rank + new.shape[1]] = new
            rank += new.shape[1]
    basis = np.eye(size) if rank == size else np.ascontiguousarray(basis[:, :rank])
    couplings = Factored(basis, basis, keep_diagonal, exact=False)
    if not keep_diagonal and rank < size:
        couplings.scale = 1 - rank / size
    return couplings


def _new_directions(vectors: Array, known: Array) -> tuple[Array, Array]:
    """Orthonormal directions that the vectors add to `known`, and what is left to look at again.

    Squared lengths blur short directions beside long ones, so those wait for the next look.
    """
    for _ in range(2 if known.size else 0):  # the second pass removes the first one's rounding
        vectors = vectors - known @ (known.T @ vectors)
    squares, axes = np.linalg.eigh(vectors.T @ vectors)
    if squares[-1] < 1e-18 * len(vectors):  # only rounding is left: these are dependent
        return vectors[:, :0], vectors[:, :0]
    clear = squares > 1e-4 * squares[-1]
    return vectors @ (axes[:, clear] / np.sqrt(squares[clear])), vectors @ axes[:, ~clear]


def perceptron(memories: Array, keep_diagonal: bool) -> Couplings:
    """The weights start from zero, and grow until no cell of any memory is weakly held."""
    size, patterns = memories.shape[1], _exact_columns(memories)
    gram = patterns.T @ patterns if len(memories) <= size else None
    added, support = np.zeros(patterns.shape, np.int16), np.zeros(patterns.shape)
    for epoch in range(MAX_EPOCHS + 1):
        report_progress(f"Training perceptron, epoch {epoch + 1}")
        weak = support <= 10 * size
        if epoch == MAX_EPOCHS or not weak.any():
            break
        # W gains C Xᵀ + X Cᵀ, where C is the weak part of X. Only some rows and columns count.
        rows, cols = np.flatnonzero(weak.any(axis=1)), np.flatnonzero(weak.any(axis=0))
        change = (patterns[rows] * weak[rows]).take(cols, axis=1)
        added[np.ix_(rows, cols)] += change.astype(np.int16)
        fields = np.linalg.multi_dot([patterns.take(cols, axis=1), change.T, patterns[rows]])
        report_progress(f"Training perceptron, epoch {epoch + 1}")
        own = (
            change @ patterns.take(cols, axis=1).T @ patterns
            if gram is None
            else change @ gram[cols]
        )
        if not keep_diagonal:
            own -= 2 * abs(change).sum(axis=1, keepdims=True) * patterns[rows]
        fields[rows] += own
        support += fields * patterns
    left, right = (
        np.hstack(pair, dtype=np.float64) for pair in ([added, patterns], [patterns, added])
    )
    couplings = Factored(left, right, keep_diagonal, exact=True)
    if weak.any():
        couplings.remark = f"The perceptron did not converge in {MAX_EPOCHS:,} epochs."
    couplings.scale = float(abs(support).mean()) or 1.0
    return couplings


def storkey(memories: Array, keep_diagonal: bool) -> Couplings:
    """Storkey's rule, which adds one memory at a time.

    Off the diagonal, that is W ← (1 + 2/N) W + (ξgᵀ + gξᵀ)/N, where g = ξ/2 - Wξ.
    So each memory adds two rows to the factors. The growth of W is kept apart, in `unit`.
    """
    count, size = memories.shape
    left, right = np.empty((2, min(2 * count, 2 * size + 2), size))
    own, kept = np.zeros((2, size))  # the factors' diagonal, and the rule's
    rank, unit, growth = 0, 1.0, 1 + 2 / size
    for index, memory in enumerate(memories):
        report_progress("Training storkey", index / count)
        if rank + 2 > len(left):  # multiply out, and rescale: far past capacity W would overflow
            weights = left[:rank].T @ right[:rank]
            weights = (weights + weights.T) / 2  # or rounding grows in its lopsided part
            np.fill_diagonal(weights, 0)
            peak = max(abs(weights).max(), unit)
            left[:size], right[:size], rank = weights / peak, np.eye(size), size
            own, kept, unit = own * 0, kept / peak, unit / peak
        fields = (right[:rank] @ memory) @ left[:rank] - own * memory
        change = (unit * memory / 2 - fields) / (size + 2)
        left[rank : rank + 2], right[rank : rank + 2] = (memory, change), (change, memory)
        own += 2 * memory * change
        kept = kept / growth + 2 * memory * change
        rank, unit = rank + 2, unit / growth
    couplings = Factored(left[:rank].T.copy(), right[:rank].T.copy(), False, exact=False)
    if keep_diagonal:
        couplings.set_diagonal(kept.clip(0)[:, None])  # below zero, a cell could flip for ever
    support = _support(couplings, _columns(memories[-256:], np.float64), "Training storkey")
    typical = float(abs(support).mean())
    couplings.scale = typical if typical > ROUNDING else 1.0
    return couplings


def exponential(memories: Array) -> Couplings:
    """A dense memory, in which the nearest memory outweighs all the rest."""
    return Exponential(_columns(memories, np.float64))


def polynomial(memories: Array, degree: int) -> Couplings:
    """A dense memory. It is scaled so that a memory's fields are about 1."""
    return Polynomial(_columns(memories, np.float64), degree)


@dataclass(frozen=True, kw_only=True)
class Rule(Traits):
    """A way to store memories."""

    train: Callable[..., Couplings]


def _rule(train: Callable[..., Couplings], formula: str, **traits: Any) -> Rule:
    """The settings that a rule takes are the parameters of its function, after the memories."""
    settings = tuple(signature(train).parameters)[1:]
    return Rule(train=train, formula=formula, settings=settings, **traits)


def _as_the_overlap(overlap: float) -> float:
    return overlap


RULES = {
    "hebb": _rule(
        hebb,
        "w_ij = (1/N) Σ ξ_i ξ_j",
        is_hebbian=True,
        lone_field=_as_the_overlap,
    ),
    "projection": _rule(
        projection, "W = the projector onto the span of the memories", lone_field=_as_the_overlap
    ),
    "perceptron": _rule(
        perceptron,
        "Each epoch adds ξ_i ξ_j to w_ij and w_ji wherever ξ_i h_i ≤ 10N",
        lone_field=_as_the_overlap,
    ),
    "storkey": _rule(
        storkey,
        "For each memory in turn, w_ij += (ξ_i ξ_j - ξ_i h_ji - h_ij ξ_j)/N, "
        "where h_ij = Σ w_ik ξ_k over k ≠ i, j",
        lone_field=_as_the_overlap,
    ),
    "exponential": _rule(
        exponential, "E = -log Σ exp(ξ·s)", has_weights=False, lone_field=lambda _: 1.0
    ),
    "covariance": _rule(
        covariance,
        "w_ij = (1/N) Σ (v_i - ρ)(v_j - ρ), where ρ is the memories' mean value",
        is_sparse=True,
    ),
    "polynomial": _rule(polynomial, "E = -Σ max(0, ξ·s)^n / (n N^(n-1))", has_weights=False),
    "sequence": _rule(
        sequence,
        "w_ij = (1/N) Σ ξ'_i ξ_j, where ξ' is the memory after ξ",
        usual_order="sync",
        holds_still=False,
    ),
}


def traits_of(rule: object) -> Traits:
    """The traits of one of our rules, by its name, or of a user's own function."""
    return RULES[rule] if isinstance(rule, str) else OWN_RULE


def rules_after(rule: object) -> list[str]:
    """The other rules that hold memories still, in the order in which they come round."""
    names = list(RULES)
    if rule in names:
        place = names.index(str(rule))
        names = names[place + 1 :] + names[:place]
    return [name for name in names if RULES[name].holds_still]


def in_units(states: Array, units: str) -> Array:
    """From ±1."""
    return (states + 1) // 2 if units == "binary" else states


def _scaled(couplings: Factored, unscaled: bool) -> Couplings:
    couplings.scale = 1 if unscaled else len(couplings.left)
    return couplings


def _exact_columns(memories: Array) -> Array:
    # Fields are whole numbers of size up to pN, and float32 holds those exactly to 2²⁴.
    return _columns(memories, np.float32 if memories.size < 2**23 else np.float64)


def _chunk(size: int) -> int:
    """How many memories to handle between two chances to cancel."""
    return min(256, 2**23 // size)


def _columns(memories: Array, dtype: type[np.floating]) -> Array:
    count, size = memories.shape
    if memories.size < 2**14:
        return memories.T.astype(dtype, order="C")
    # Rows a power of two apart fight for the same cache lines, and transpose four times slower.
    spaced = np.empty((count, size + 64), np.int8)[:, :size]
    spaced[:] = memories
    return np.ascontiguousarray(spaced.T).astype(dtype)


def _support(couplings: Factored, patterns: Array, task: str) -> Array:
    """ξ_i h_i for each cell of each memory."""
    support = np.empty_like(patterns)
    for part in slices(task, patterns.shape[1], _chunk(len(patterns))):
        states = patterns[:, part]
        support[:, part] = states * couplings.fields(states, couplings.summary(states))
    return support
