"""The recipe for a cue. All three interfaces cook it here, so one seed gives one run."""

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
NOISE = Setting(0.0, Noise(), "how many cells to flip, as 30% or 12cells. 100% is the inverse")


@dataclass(frozen=True)
class Start:
    """Signed memories, or given cells, or else a random state; then what is done to it."""

    terms: tuple[Term, ...] = ()
    bits: bytes = b""
    origin: str = ""  # what the given cells are, in a word or two
    invert: bool = False
    side: str | None = None
    noise: float | Cells = 0.0
    restarts: int = 0  # each gets new noise: the old cells would undo the damage that is left

    def __post_init__(self) -> None:
        NOISE.kind.check("Noise", self.noise)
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
            state = random_state(memories.size, seed + self.restarts)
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
        drawn_by_seed = self.is_random or (self.terms and (self.side or self.noise))
        parts = [
            "inverse of " * self.invert + (base or self.origin or "random state"),
            f"{self.side} hidden" if self.side else "",
            noise_text(self.noise) if self.noise else "",
            "by hand" if self.restarts and drawn_by_seed else "",
        ]
        return ", ".join(filter(None, parts))

    def _signed(self, memories: Patterns) -> Array:
        return np.array([sign * memories[name] for sign, name in self.terms])


def noise_text(noise: float | Cells) -> str:
    if isinstance(noise, Cells):
        return f"{counted(noise.count, 'cell')} flipped"
    return f"{noise * 100:g}% noise"


def parse_state(text: str, size: int) -> Start:
    """'1,-1,1', '1,0,1' or '#.#'."""
    bare = re.sub(r"[\s,;/()\[\]]", "", text.translate(_MINUS_SIGNS))
    cells = re.findall(r"[+-]?1|.", bare)
    if not any(set(cells) <= pair for pair in ({"1", "+1", "-1"}, {*"10"}, {*"#."}, {*"+-"})):
        raise HoptuiError(f"A state is written as 1,-1,1 or 1,0,1 or #.#, not '{brief(text)}'.")
    if len(cells) != size:
        raise HoptuiError(f"That state has {len(cells):,} cells, but the network has {size:,}.")
    return given_state(np.isin(cells, ["1", "+1", "#", "+"]))


def given_state(state: Array) -> Start:
    label = picture(state, (1, len(state)))[0] if len(state) <= 16 else "typed state"
    return Start(bits=pack(state), origin=label)


def parse_terms(text: str, memories: Patterns) -> tuple[Term, ...]:
    """'2', 'ring', '1,2,-3' or 'random'. An exact name always wins."""
    if clean_name(text) in memories:
        return ((1, clean_name(text)),)
    if text.strip() == "random":
        return ()
    words = [clean_name(word) for word in text.split(",")]
    if set(words) <= {"1", "+1", "-1", "0"} and len(words) >= min(3, memories.size):
        raise HoptuiError(
            "That list looks like a state, but --from takes memories. Give it with --state."
        )
    terms = []
    for word in words:
        signed = word not in memories and word[:1] in ("-", "+")
        sign = -1 if signed and word[0] == "-" else 1
        terms.append((sign, memories.names[memories.find(word[signed:])]))
    return tuple(terms)
