"""Where random starts end."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from hoptui.experiments.common import check_trials, trained
from hoptui.experiments.table import Mean, Row, Table
from hoptui.model.cues import coins
from hoptui.model.dynamics import Batch
from hoptui.model.network import Network
from hoptui.model.outcomes import KINDS, Outcome, classify
from hoptui.model.patterns import Array, Patterns, pack, picture, unpack
from hoptui.model.progress import report
from hoptui.model.seeds import Stream, child, resolve, stream

MAX_LISTED = 1000  # false attractors; beyond these, they count towards their kind alone


@dataclass
class _Tally:
    """Starts in one batch share a visiting order, so intervals are taken over batches."""

    starts: int = 0
    shares: Mean = field(default_factory=Mean)

    def add(self, starts: int, batch: int) -> None:
        self.starts += starts
        self.shares.add(starts / batch)


def census(
    memories: Patterns | ArrayLike | None = None,
    *,
    rule: str = "hebb",
    keep_diagonal: bool = False,
    order: str = "shuffle",
    tie: str = "up",
    trials: int = 10_000,
    seed: int | None = None,
) -> Table:
    """A row for each attractor, commonest first. `facts["kinds"]` has the share of each kind."""
    check_trials(trials)
    net = trained(memories, rule, keep_diagonal)
    seed = resolve(seed)
    rng = stream(seed, Stream.TRIALS)
    room = min(MAX_LISTED, 2**23 // net.size) + 2 * len(net.memories)
    batches = -(-trials // max(1, min(250, net.batch_size, trials // 40)))
    kinds = {kind: _Tally() for kind in KINDS}
    attractors: dict[bytes, tuple[Row, _Tally]] = {}
    gap, started = Mean(), 0

    def table() -> Table:
        def ci(tally: _Tally) -> float | None:
            return tally.shares.padded(gap.count).ci

        rows: list[Row] = [
            row | {"share": tally.starts / started, "share_ci": ci(tally)}
            for row, tally in attractors.values()
        ]
        return Table(
            sorted(rows, key=lambda row: (-row["share"], row["energy"])),
            seed=seed,
            trials=started,
            tie=tie,
            kinds={kind: tally.starts / max(1, started) for kind, tally in kinds.items()},
            kinds_ci={kind: ci(tally) for kind, tally in kinds.items()},
            inverse_gap_ci=gap.ci,
        )

    for batch in range(batches):
        report("Census", batch / batches, table)
        count = trials * (batch + 1) // batches - started
        finals = net.settle(coins(rng, (count, net.size)), child(rng), order=order, tie=tie)
        by_kind: Counter[str] = Counter()
        for key, starts in Counter(_keys(net, finals, tie)).items():
            if key in attractors:
                kind = attractors[key][0]["kind"]
            else:
                kind = (outcome := _outcome(net, key, order)).kind
                if len(attractors) < room or kind in ("memory", "inverse"):
                    attractors[key] = _row(net, key, outcome), _Tally()
            if key in attractors:
                attractors[key][1].add(starts, count)
            by_kind[kind] += starts
        for kind, starts in by_kind.items():
            kinds[kind].add(starts, count)
        gap.add((by_kind["memory"] - by_kind["inverse"]) / count)
        started += count
    return table()


def _keys(net: Network, finals: Array, tie: str) -> list[bytes]:
    """A fixed point's bits, or those of both states of a cycle, whichever it stopped on."""
    followers = np.where(Batch(net.couplings, finals, tie).unstable().T, -finals, finals)
    pairs = zip(map(pack, finals), map(pack, followers), strict=True)
    return [b"".join(sorted({*pair})) for pair in pairs]


def _states(net: Network, key: bytes) -> list[Array]:
    length = -(-net.size // 8)
    return [unpack(key[start:], net.size) for start in range(0, len(key), length)]


def _outcome(net: Network, key: bytes, order: str) -> Outcome:
    state, *others = _states(net, key)
    if others:
        return Outcome("cycle" if order == "sync" else "unsettled")
    return classify(net.memories, state)


def _row(net: Network, key: bytes, outcome: Outcome) -> Row:
    state, *others = _states(net, key)
    return {
        "kind": outcome.kind,
        "terms": outcome.terms,
        "names": outcome.names,
        "label": str(outcome),
        "energy": net.energy(state),
        "picture": picture(state, net.memories.shape),
        "next_picture": picture(others[0], net.memories.shape) if others else None,
    }
