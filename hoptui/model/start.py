"""The recipe for a cue. All three interfaces cook it here, so one seed gives one run."""

from dataclasses import dataclass

import numpy as np

from hoptui.model.cues import SIDES, distort, mask, random_state, superpose
from hoptui.model.errors import HoptuiError, brief
from hoptui.model.kinds import SHARE, Choice
from hoptui.model.outcomes import signed_names
from hoptui.model.patterns import Array, Patterns, State, clean_name, unpack
from hoptui.model.settings import Setting

Term = tuple[int, str]  # a sign, and a memory's name
NOISE = Setting(0.0, SHARE, "the share of the cue's cells to flip. 100% is the inverse")


@dataclass(frozen=True)
class Start:
    """Signed memories, or given cells, or else a random state; then what is done to it."""

    terms: tuple[Term, ...] = ()
    bits: bytes = b""
    origin: str = ""  # what the given cells are, in a word or two
    invert: bool = False
    side: str | None = None
    noise: float = 0.0
    restarts: int = 0  # each gets new noise: the old cells would undo the damage that is left

    def __post_init__(self) -> None:
        SHARE.check("Noise", self.noise)
        if self.side is not None:
            Choice(SIDES).check("side", self.side)

    @property
    def is_random(self) -> bool:
        return not self.terms and not self.bits

    def cue(self, memories: Patterns, seed: int) -> State:
        if self.terms:
            state = superpose(self._signed(memories), seed)
        elif self.bits:
            state = unpack(self.bits, memories.size).astype(np.int64)
        else:
            state = random_state(memories.size, seed)
        if self.invert:
            state = -state
        if self.side:
            state = mask(state, memories.shape, self.side, seed + self.restarts)
        return distort(state, self.noise, seed + self.restarts) if self.noise else state

    def ties(self, memories: Patterns) -> int:
        """How many cells of a superposition the seed has to decide."""
        return int((self._signed(memories).sum(axis=0) == 0).sum()) if self.terms else 0

    def __str__(self) -> str:
        signs, names = [sign for sign, _ in self.terms], [name for _, name in self.terms]
        base = brief(names[0]) if signs == [1] else signed_names(signs, names)
        parts = [
            "inverse of " * self.invert + (base or self.origin or "random state"),
            f"{self.side} hidden" if self.side else "",
            f"{self.noise * 100:g}% noise" if self.noise else "",
            "by hand" if self.terms and self.restarts and (self.side or self.noise) else "",
        ]
        return ", ".join(filter(None, parts))

    def _signed(self, memories: Patterns) -> Array:
        return np.array([sign * memories[name] for sign, name in self.terms])


def parse_terms(text: str, memories: Patterns) -> tuple[Term, ...]:
    """'2', 'ring', '1,2,-3' or 'random'. An exact name always wins."""
    if clean_name(text) in memories:
        return ((1, clean_name(text)),)
    if text.strip() == "random":
        return ()
    words = [clean_name(word) for word in text.split(",")]
    if set(words) <= {"1", "+1", "-1", "0"} and len(words) >= min(3, memories.size):
        raise HoptuiError(
            "That list looks like a state, but --from takes memories. "
            "Put a state in a file, and give it with --cue."
        )
    terms = []
    for word in words:
        signed = word not in memories and word[:1] in ("-", "+")
        sign = -1 if signed and word[0] == "-" else 1
        terms.append((sign, memories.names[memories.find(word[signed:])]))
    return tuple(terms)
