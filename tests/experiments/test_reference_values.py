"""The experiments against values from plain one-by-one simulations, and against the report."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

import hoptui
from hoptui import experiments
from hoptui.base.progress import watching
from hoptui.experiments import theory

LOADS = (12, 24, 48, 70, 100, 120)
BIT_ERRORS = {
    False: (0.00050, 0.01147, 0.05579, 0.09456, 0.13647, 0.15866),
    True: (0.00015, 0.00313, 0.01278, 0.01850, 0.02181, 0.02230),
}


@pytest.mark.parametrize(
    ("density", "unstable", "robustness"),
    [
        (0.5, (0, 0, 0.2, 1.7, 10, 21, 34), (45, 38, 32, 29, 27, 25, 23)),
        (1 / 3, (1, 7, 20, 50, 79, 89, 94), (45, 37, 31, 25, 19, 14, 8)),
    ],
)
def test_the_capacity_table(density, unstable, robustness):
    table = pd.DataFrame(experiments.capacity(density=density, trials=400, seed=1)).set_index("p")
    for key, counts, expected in (
        ("unstable", [5, 6, 7, 9, 12, 14, 16], unstable),
        ("robustness", range(1, 8), robustness),
    ):
        rows = table.loc[list(counts)]
        assert (abs(100 * rows[key] - np.array(expected)) <= 150 * rows[f"{key}_ci"] + 0.5).all()
    reported = np.array(theory.REPORT["report_unstable"]) / 100
    gap = 100 * np.sqrt(((table.unstable - reported) ** 2).mean())
    assert gap < 12 if density < 0.5 else gap == pytest.approx(47, abs=1.5)


@pytest.mark.parametrize("diagonal", [False, True])
def test_the_one_step_bit_error(diagonal):
    table = experiments.capacity(
        p=LOADS, shape=(1, 120), density=0.5, keep_diagonal=diagonal, seed=1
    )
    for row, expected in zip(table, BIT_ERRORS[diagonal], strict=True):
        assert row["bit_error_theory"] == pytest.approx(expected, abs=6e-6)
        assert row["bit_error"] == pytest.approx(expected, abs=1.7 * row["bit_error_ci"])


def test_capacity_of_a_set_stops_at_its_size_and_compares_rules():
    table = experiments.capacity(
        hoptui.load("digits"), rule=["hebb", "projection"], trials=2, seed=1
    )
    last = {row["rule"]: row for row in table}
    assert [(row["p"], row["unstable"]) for row in last.values()] == [(10, 1), (10, 0)]


def test_the_census_of_random_memories():
    sets = [
        experiments.census(hoptui.random_patterns(4, seed=n), trials=200, seed=n) for n in range(60)
    ]
    kinds = pd.DataFrame(table.facts["kinds"] for table in sets).mean()
    np.testing.assert_allclose(
        kinds[["memory", "inverse", "mixture"]], [0.36, 0.36, 0.23], atol=0.02
    )
    assert kinds["spin-glass"] + kinds["near"] == pytest.approx(0.055, abs=0.02)


def test_census_rows_are_attractors_and_add_up():
    table, net = experiments.census(trials=2001, tie="keep", seed=1), hoptui.Network(hoptui.load())
    assert sum(row["share"] for row in table) == pytest.approx(1)
    for row in table:
        state = [cell == "#" for cell in "".join(row["picture"])]
        assert net.is_stable(state, tie="keep")
        assert net.energy(state) == row["energy"]
    kinds = table.facts["kinds"]
    margin = table.facts["kinds_ci"]["memory"] + table.facts["kinds_ci"]["inverse"]
    assert abs(kinds["memory"] - kinds["inverse"]) < margin < 0.1


@pytest.mark.parametrize("count", [2, 10])
def test_sync_ends_in_a_cycle_for_1_to_19_percent_of_starts(count):
    tables = [
        experiments.census(hoptui.random_patterns(count, seed=n), order="sync", trials=200, seed=n)
        for n in range(10)
    ]
    assert 0.01 <= np.mean([table.facts["kinds"]["cycle"] for table in tables]) <= 0.19


def test_a_cycle_is_counted_once_for_both_its_states():
    rows = experiments.census([[1, 0]], order="sync", trials=400, seed=1)
    (cycle,) = (row for row in rows if row["kind"] == "cycle")
    assert {*cycle["picture"], *cycle["next_picture"]} == {"..", "##"}


def test_census_memory_does_not_grow_with_trials():
    memories, peaks = hoptui.random_patterns(30, seed=1), []
    for trials in (10_000, 30_000):
        tracemalloc.start()
        experiments.census(memories, trials=trials, seed=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_one_memory_follows_the_mean_field():
    cool, warm = experiments.thermal(
        random=1, shape=(1, 1000), temperature=[0.5, 0.8], trials=4, seed=1
    )
    assert cool["overlap"] == pytest.approx(0.9575, abs=0.005)
    assert warm["overlap"] == pytest.approx(0.710, abs=0.025)
    assert (cool["theory"], warm["theory"]) == pytest.approx((0.9575, 0.7104), abs=1e-4)
    assert [theory.mean_field_overlap(heat, lambda m: m) for heat in (1, 1.2)] == [0, 0]


@pytest.mark.parametrize(
    ("count", "trials", "expected", "margin"), [(7, 100, 0.86, 0.06), (45, 25, 0.14, 0.04)]
)
def test_mean_overlap_at_a_half(count, trials, expected, margin):
    (row,) = experiments.thermal(
        random=count, shape=(1, 200), temperature=0.5, sweeps=1000, trials=trials, seed=1
    )
    assert row["overlap"] == pytest.approx(expected, abs=np.hypot(margin, row["overlap_ci"]))


def test_basins_agree_with_single_runs():
    classic, rows = hoptui.load(), experiments.basins(noise=[0, 0.4, 1], trials=500, seed=1)
    net = hoptui.Network(classic)
    runs = [net.recall(hoptui.distort(classic[0], 0.4, seed), seed) for seed in range(500)]
    rate = np.mean([run.outcome.terms == [1] for run in runs])
    assert [row["recalled"] for row in rows[:3]] == [1, pytest.approx(rate, abs=0.07), 0]


def test_the_examples_end_as_the_reports_did():
    rows = experiments.examples()
    endings = [(row["outcome"]["kind"], row["outcome"]["terms"]) for row in rows]
    del endings[2]  # the report does not say
    assert endings == [
        ("memory", [2]),
        ("inverse", [-2]),
        ("memory", [4]),
        ("mixture", [-1, -2, -3]),
        ("spin-glass", []),
    ]
    odds = [row["odds"] for row in rows]
    np.testing.assert_allclose(odds, [0.97, 0.97, 0.62, 0.62, 0.30, 0.05], atol=0.07)
    assert [frame["update"] for frame in rows[5]["frames"][:2]] == [0, 100]


@pytest.mark.parametrize("name", ["examples", "capacity", "basins", "census", "thermal"])
def test_a_seed_repeats_and_results_fill_in(name):
    experiment, partial = getattr(experiments, name), []
    with watching(lambda progress: progress.so_far and partial.append(len(progress.so_far()))):
        table = experiment(trials=3, seed=5)
    assert table == experiment(trials=3, seed=5) != experiment(trials=3, seed=6)
    assert len(pd.DataFrame(table)) == len(table) >= partial[-1] > partial[0]
    with pytest.raises(hoptui.HoptuiError, match="trials"):
        experiment(trials=0)
