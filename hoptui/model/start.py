"""The recipe for a cue, and how users type one.

The library, the command line and the simulator all make their cues here, so a seed gives the same
run in each.

A cue is the state that a run starts from. A "term" is a sign and a memory's name, and a mixture is
the sign of the sum of its terms.
"""

import re
from dataclasses import dataclass

import numpy as np

from hoptui.base.errors import HoptuiError, brief, counted
from hoptui.base.kinds import Choice
from hoptui.model.cues import SIDES, Cells, Noise, distort, mask, random_state, superpose
from hoptui.model.outcomes import signed_names
from hoptui.model.patterns import Array, Patterns, State, clean_name, pack, picture, unpack
from hoptui.model.settings import Setting

Term = tuple[int, str]  # a sign, and a memory's name
_MINUS_SIGNS = str.maketrans("−–", "--")  # A word processor writes these for a minus.
# What may stand between the cells of a typed state, such as the brackets and commas of "[1, -1]".
_SEPARATOR = re.compile(r"[\s,;/()\[\]]")
# One cell of a typed state: "1", "+1", "-1", or any single character such as "#".
_CELL = re.compile(r"[+-]?1|.")
# A typed state takes all its cells from one of these sets.
_NOTATIONS = ({"1", "+1", "-1"}, {"1", "0"}, {"#", "."}, {"+", "-"})
NOISE = Setting(
    0.0,
    Noise(),
    "how many cells of the cue to flip, such as 30% or 12cells. 100% gives the inverse",
)


@dataclass(frozen=True)
class Start:
    """How to make a cue.

    The cue begins as the mixture of the memories in `terms`, or else as the cells in `bits`, or
    else as a random state. It may then be inverted, have one side hidden, and get noise, in that
    order.
    """

    terms: tuple[Term, ...] = ()
    bits: bytes = b""
    origin: str = ""  # what the given cells are, in a word or two
    invert: bool = False
    side: str | None = None
    noise: float | Cells = 0.0
    # Each restart gets new noise. Flipping the same cells again would undo the damage that is left.
    restarts: int = 0

    def __post_init__(self) -> None:
        """Refuse noise that is not a valid amount, and an unknown side."""
        NOISE.kind.check("Noise", self.noise)
        if self.side is not None:
            Choice(SIDES).check("side", self.side)

    @property
    def is_random(self) -> bool:
        """Whether the cue begins as a random state."""
        return not self.terms and not self.bits

    def cue(self, memories: Patterns, seed: int) -> State:
        """Make the cue, as a flat state of ±1."""
        if self.terms:
            state = superpose(self._signed(memories), seed)
        elif self.bits:
            state = unpack(self.bits, memories.size).astype(np.int64)
        else:
            state = random_state(memories.size, seed + self.restarts)
        if self.invert:
            state = -state
        if self.side:
            state = mask(state, memories.shape, self.side, seed + self.restarts)
        if self.noise:
            state = distort(state, self.noise, seed + self.restarts)
        return state

    def ties(self, memories: Patterns) -> int:
        """Count the cells of a mixture at which the terms cancel, so that the seed decides."""
        if not self.terms:
            return 0
        total = self._signed(memories).sum(axis=0)
        return int(np.count_nonzero(total == 0))

    def __str__(self) -> str:
        """Describe the cue, as in "inverse of A, top hidden, 30% noise"."""
        beginning = self._beginning()
        if self.invert:
            beginning = f"inverse of {beginning}"
        parts = [beginning]
        if self.side:
            parts.append(f"{self.side} hidden")
        if self.noise:
            parts.append(noise_text(self.noise))
        if self.restarts and self._is_drawn_by_seed():
            parts.append("by hand")  # After a restart, the seed alone does not give this cue.
        return ", ".join(parts)

    def _beginning(self) -> str:
        """Name the state that the cue begins as."""
        signs = [sign for sign, _ in self.terms]
        names = [name for _, name in self.terms]
        if signs == [1]:
            return brief(names[0])
        if signs:
            return signed_names(signs, names)
        if self.origin:
            return self.origin
        return "random state"

    def _is_drawn_by_seed(self) -> bool:
        """Whether the cue is a random state, or is memories with random damage."""
        if self.terms:
            return bool(self.side or self.noise)
        return self.is_random

    def _signed(self, memories: Patterns) -> Array:
        """Return the memories of the terms as rows, each multiplied by its sign."""
        return np.array([sign * memories[name] for sign, name in self.terms])


def noise_text(noise: float | Cells) -> str:
    """Describe some noise, as in "30% noise" or "12 cells flipped"."""
    if isinstance(noise, Cells):
        return f"{counted(noise.count, 'cell')} flipped"
    return f"{noise * 100:g}% noise"


def parse_state(text: str, size: int) -> Start:
    """Read a state of `size` cells that was typed as '1,-1,1', '1,0,1', '#.#' or '+-+'."""
    bare = _SEPARATOR.sub("", text.translate(_MINUS_SIGNS))
    cells = _CELL.findall(bare)
    if not any(set(cells) <= notation for notation in _NOTATIONS):
        raise HoptuiError(f"A state is written as 1,-1,1 or 1,0,1 or #.#, not '{brief(text)}'.")
    if len(cells) != size:
        raise HoptuiError(f"That state has {len(cells):,} cells, but the network has {size:,}.")
    return given_state(np.isin(cells, ["1", "+1", "#", "+"]))


def given_state(state: Array) -> Start:
    """Return the start for exactly these cells. A short state is named by its own picture."""
    label = "typed state"
    if len(state) <= 16:
        label = picture(state, (1, len(state)))[0]
    return Start(bits=pack(state), origin=label)


def parse_terms(text: str, memories: Patterns) -> tuple[Term, ...]:
    """Read which memories a cue is made from: '2', 'ring' or '1,2,-3'.

    The word 'random' gives no terms. But text that is exactly a memory's name always means that
    memory.
    """
    if clean_name(text) in memories:
        return ((1, clean_name(text)),)
    if text.strip() == "random":
        return ()
    words = [clean_name(word) for word in text.split(",")]
    if set(words) <= {"1", "+1", "-1", "0"} and len(words) >= min(3, memories.size):
        raise HoptuiError(
            "That list looks like a state, but --from takes memories. Give it with --state."
        )
    return tuple(_parse_term(word, memories) for word in words)


def _parse_term(word: str, memories: Patterns) -> Term:
    """Read one memory's name or number, which may have a sign before it."""
    sign = 1
    if word not in memories and word.startswith(("-", "+")):
        if word[0] == "-":
            sign = -1
        word = word[1:]
    return sign, memories.names[memories.find(word)]
