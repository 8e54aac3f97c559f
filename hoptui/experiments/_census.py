"""Where random starts end."""

from collections import Counter
from copy import copy

import numpy as np
from numpy.typing import ArrayLike

from hoptui.experiments.common import check_trials, in_force, trained
from hoptui.experiments.intervals import Mean, columns
from hoptui.experiments.table import Row, Table
from hoptui.model.cues import coins
from hoptui.model.dynamics import Batch
from hoptui.model.network import Network
from hoptui.model.outcomes import KINDS, Outcome, classify
from hoptui.model.patterns import Array, Patterns, pack, picture, unpack
from hoptui.model.progress import report
from hoptui.model.seeds import Stream, child, resolve, stream
from hoptui.model.threads import one_thread

MAX_LISTED = 1000  # false attractors; beyond these, they count towards their kind alone


class _Tally:
    """Starts in one batch share a visiting order, so intervals are taken over batches."""

    def __init__(self, batch: int) -> None:
        self.starts = 0
        self._shares = Mean(reach=2 / batch)

    def add(self, starts: int, batch: int) -> None:
        self.starts += starts
        self._shares.add(starts / batch)

    def columns(self, name: str, batches: int, started: int) -> Row:
        """No start came here in the batches that were not added."""
        shares = copy(self._shares)
        shares.add(0, times=batches - shares.count)
        return columns(name, self.starts / max(1, started), shares.interval())


@one_thread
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
    kinds = {kind: _Tally(trials // batches) for kind in KINDS}
    attractors: dict[bytes, tuple[Row, _Tally]] = {}
    done = started = 0

    def table() -> Table:
        rows = [row | tally.columns("share", done, started) for row, tally in attractors.values()]
        rows.sort(key=lambda row: -row["share"])  # equals stay in the order in which they came
        shares = {kind: tally.columns("kinds", done, started) for kind, tally in kinds.items()}
        facts = {key: {kind: shares[kind][key] for kind in KINDS} for key in shares["memory"]}
        settings = in_force(rule, keep_diagonal, order, tie)
        return Table(rows, seed=seed, trials=started, settings=settings, **facts)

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
                    attractors[key] = _row(net, key, outcome), _Tally(count)
            if key in attractors:
                attractors[key][1].add(starts, count)
            by_kind[kind] += starts
        for kind, starts in by_kind.items():
            kinds[kind].add(starts, count)
        done += 1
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
