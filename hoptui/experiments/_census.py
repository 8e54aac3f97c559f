"""Where random starts end."""

from collections import Counter
from copy import deepcopy
from math import sqrt

import numpy as np

from hoptui.base import progress
from hoptui.base.errors import counted
from hoptui.experiments.experiment import (
    REPORT,
    Experiment,
    Loaded,
    is_reports_job,
    recorded,
    trials,
)
from hoptui.experiments.intervals import Mean, columns
from hoptui.model import Network, Settings, Start
from hoptui.model.cues import coins
from hoptui.model.draws import of_a_trial
from hoptui.model.many import Runs, run_many
from hoptui.model.outcomes import KINDS, Outcome, end_of
from hoptui.model.patterns import Patterns, from_picture, pack, picture, unpack
from hoptui.model.seeds import Stream, child, stream
from hoptui.results.blocks import Block, Entry, Headline, TextTable, left_out
from hoptui.results.error_bars import ends, percent
from hoptui.results.of_a_run import energy_text, outcome_row
from hoptui.results.table import Row, Table

MAX_LISTED = 1000  # false attractors; beyond these, they count towards their kind alone
MOST_COUNTED = 5000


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
        shares = deepcopy(self._shares).add(np.zeros(batches - self._shares.count))
        spread = shares.spread()
        share = self.starts / max(1, started)
        if spread:  # A trial is one start, which either comes here or does not.
            spread = spread._replace(deviation=sqrt(share * (1 - share) * started / (started - 1)))
        return columns(name, share, spread)


def measure(memories: Patterns, settings: Settings, errors: str, trials: int) -> Table:
    """A row for each attractor, commonest first. `facts["kinds"]` has the share of each kind."""
    net, rng = Network.of(memories, settings), stream(settings.seed, Stream.TRIALS)
    room = min(MAX_LISTED, 2**23 // net.size) + 2 * len(net.memories)
    batches = -(-trials // max(1, min(250, trials // 40)))
    kinds = {kind: _Tally(trials // batches) for kind in KINDS}
    attractors: dict[bytes, tuple[Row, _Tally]] = {}
    done = started = 0
    seen: set[int] = set()  # the attractors, counted past those that are listed
    reports_job = is_reports_job(memories, settings)

    def table() -> Table:
        rows = [row | tally.columns("share", done, started) for row, tally in attractors.values()]
        rows.sort(key=lambda row: -row["share"])  # equals stay in the order in which they came
        shares = {kind: tally.columns("kinds", done, started) for kind, tally in kinds.items()}
        facts = {key: {kind: shares[kind][key] for kind in KINDS} for key in shares["memory"]}
        return Table(
            rows,
            recorded(settings),
            describe,
            seed=settings.seed,
            errors=errors,
            trials=started,
            memories=len(memories),
            attractors=len(seen),
            reports_job=reports_job,
            **facts,
        )

    for batch in range(batches):
        progress.report_progress("Census", batch / batches, table)
        count = trials * (batch + 1) // batches - started
        by_kind: Counter[str] = Counter()
        ends = _ends(net, settings.changed(seed=child(settings.seed, batch)), count, rng)
        by_kind["unsettled"] = count - ends.total()
        for (key, period), starts in ends.items():
            if len(seen) < MOST_COUNTED:
                seen.add(hash(key))
            if key not in attractors:
                outcome = end_of(memories, unpack(key, net.size), period, settings)
                if len(attractors) >= room and outcome.kind not in ("memory", "inverse"):
                    by_kind[outcome.kind] += starts
                    continue
                attractors[key] = _row(net, settings, key, outcome), _Tally(count)
            row, tally = attractors[key]
            tally.add(starts, count)
            by_kind[row["kind"]] += starts
        for kind, starts in by_kind.items():
            kinds[kind].add(starts, count)
        done += 1
        started += count
    return table()


def _ends(
    net: Network, settings: Settings, count: int, rng: np.random.Generator
) -> Counter[tuple[bytes, int]]:
    """How many of some random starts end at each attractor, which is a state and a period."""
    ends: Counter[tuple[bytes, int]] = Counter()
    for part in progress.slices("Running", count, net.batch_size):
        starts = coins(rng, (part.stop - part.start, net.size))
        runs = run_many(net, starts, settings, draw=of_a_trial)
        for key, period in zip(_lowest_states(runs, settings), runs.periods.tolist(), strict=True):
            if period:
                ends[key, period] += 1
    return ends


def _lowest_states(runs: Runs, settings: Settings) -> list[bytes]:
    """Each run's last state, packed. A cycle goes by its lowest state, wherever the run stopped."""
    keys = [bits.tobytes() for bits in np.packbits(runs.states > 0, axis=1)]
    cycling = np.flatnonzero(runs.periods > 1)
    states = runs.states[cycling]
    for _ in range(runs.periods.max() - 1):
        states = run_many(runs.network, states, settings.changed(sweeps=1)).states
        for index, state in zip(cycling, states, strict=True):
            keys[index] = min(keys[index], pack(state))
    return keys


def _row(net: Network, settings: Settings, key: bytes, outcome: Outcome) -> Row:
    state, after = unpack(key, net.size), None
    if outcome.period:
        after = picture(net.start(state, settings).spins_at(net.size), net.shape)
    row: Row = {"energy": net.energy(state), "picture": picture(state, net.shape)}
    return outcome_row(outcome) | row | {"next_picture": after}


def describe(rows: Table) -> list[Block]:
    found, kinds = rows.facts["attractors"], rows.facts["kinds"]
    answer = f"They found {'at least ' * (found == MOST_COUNTED)}{counted(found, 'attractor')}"
    if rows.facts["memories"]:
        answer += f", and {kinds['memory'] + kinds['inverse']:.0%} ended at a memory or its inverse"
    blocks: list[Block] = [Headline("Where do random starts end?", f"{answer}.")]
    blocks.append(_kinds(rows))
    if rows.facts["reports_job"]:
        blocks.append(_claims(rows))
    for row in rows[: census.most_shown]:
        words = f"{percent(row, 'share', rows.errors)}%", energy_text(row["energy"])
        pictures = [row[key] for key in ("picture", "next_picture") if row[key]]
        blocks.append(Entry(row["label"], words, pictures))
    return blocks + left_out(len(rows) - census.most_shown, "attractors")


def _kinds(rows: Table) -> TextTable:
    """The share of starts that end in each kind of state, as a table with bars."""
    body = []
    shares = []
    downs = []
    ups = []
    for kind, share in rows.facts["kinds"].items():
        if share:
            row = {key: rows.facts[key][kind] for key in rows.facts if key.startswith("kinds")}
            low, high = ends(row, "kinds", rows.errors) or (share, share)
            body.append([kind, percent(row, "kinds", rows.errors)])
            shares.append(share)
            downs.append(share - low)
            ups.append(high - share)
    title = f"Of {rows.facts['trials']:,} random starts"
    return TextTable(title, ["kind", "%"], body, shares, [downs, ups])


def _claims(rows: Table) -> str:
    kinds, margins = rows.facts["kinds"], rows.facts["kinds_ci"]
    gap = abs(kinds["memory"] - kinds["inverse"])
    margin = (margins["memory"] or 1) + (margins["inverse"] or 1)
    claims = {
        "A memory and its inverse are equally likely": gap <= margin,
        "Mixtures are less likely": kinds["mixture"] < kinds["memory"] + kinds["inverse"],
        "Spin glasses are rare, under 10%": kinds["spin-glass"] < 0.1,
    }
    verdicts = [f"- {claim}: {'yes' if holds else 'no'}." for claim, holds in claims.items()]
    tilt = "The first is exact with ties kept. Ties going up can tilt it by a few points."
    return "\n".join([f"{REPORT} It makes three claims about this:", *verdicts, tilt])


def load(row: Row, memories: Patterns, settings: Settings, _: Row) -> Loaded:
    cue = Start(bits=pack(from_picture(row["picture"])), origin="census state")
    note = f"From the census: {row['label']}. Press n to see how firm it is."
    return Loaded(memories, settings, cue, note)


census = Experiment(
    "census",
    "where random starts end up",
    measure,
    options={"trials": trials(10_000, "random starts")},
    usage=("--order sync --trials 2000",),
    needs=0,
    load=load,
)
