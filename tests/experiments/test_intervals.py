"""Each interval's coverage, against rates that are known."""

from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, sem

import hoptui
from hoptui import experiments
from hoptui.experiments import theory
from hoptui.experiments.intervals import Mean, share_columns

REPEATS = 300
# A true 95% falls below this in one check of 30,000. There are about 40 checks, and one of them
# must not fail by chance whenever the draws change. An interval that covers 85% fails.
ENOUGH = 0.89


def coverage(rows, key, truth):
    """Of the rows that claim an interval."""
    claims = [row for row in rows if row[f"{key}_low"] is not None]
    assert len(claims) > REPEATS / 2
    return np.mean([row[f"{key}_low"] <= truth <= row[f"{key}_high"] for row in claims])


def test_the_check_of_coverage_seldom_errs_either_way():
    passing = int(ENOUGH * REPEATS)
    assert binom.cdf(passing - 1, REPEATS, 0.95) < 1 / 30_000
    assert binom.cdf(passing - 1, REPEATS, 0.85) > 0.97


@given(st.lists(st.floats(0, 1), min_size=2, max_size=30), st.integers(0, 30))
def test_the_standard_error_is_scipys_however_the_trials_are_grouped(values, split):
    row = Mean().add(values).columns("x")
    assert row["x"] == pytest.approx(np.mean(values))
    assert row["x_se"] == pytest.approx(sem(values), abs=1e-8)
    assert row["x_sd"] == pytest.approx(np.std(values, ddof=1), abs=1e-8)
    assert row == Mean().add(values[:split]).add(values[split:]).columns("x")


def test_a_measure_with_no_bounds_and_no_spread_has_no_interval():
    (row,) = experiments.sweep(vary={"p": [3]}, measure="updates", seed=1)
    assert row["updates"] == 0
    assert [row[f"updates_{part}"] for part in ("se", "ci", "low", "high")] == [None] * 4


@pytest.mark.parametrize("tries", [2, 5, 20, 200])
def test_a_share_is_covered_at_every_rate(tries):
    rows = [share_columns("x", hits, tries) for hits in range(tries + 1)]
    for rate in (0, 1e-4, 0.003, 0.02, 0.1, 0.16, 0.3, 0.5, 0.84, 0.98, 0.999, 1):
        covered = [k for k, row in enumerate(rows) if row["x_low"] <= rate <= row["x_high"]]
        assert sum(comb(tries, k) * rate**k * (1 - rate) ** (tries - k) for k in covered) >= 0.95


def test_the_ends_are_those_of_the_tables():
    assert share_columns("x", 20, 20)["x_low"] == pytest.approx(0.025 ** (1 / 20), abs=1e-4)
    row, mean = share_columns("x", 5, 100), Mean()
    assert (row["x_low"], row["x_high"]) == pytest.approx((0.0164, 0.1128), abs=1e-4)
    assert row["x_ci"] == row["x_high"] - 0.05
    mean.add([1] * 5).add([0] * 95)
    assert mean.columns("x") == pytest.approx(row, abs=1e-5)


@pytest.mark.parametrize("count", [3, 20, 200])
@pytest.mark.parametrize(
    ("draw", "truth", "reach"),
    [
        (lambda rng, n: rng.uniform(0.4, 0.6, n), 0.5, 0.01),
        (lambda rng, n: rng.binomial(250, 0.002, n) / 250, 0.002, 2 / 250),
        (lambda rng, n: np.where(rng.random(n) < 0.05, 0.1, 0.95), 0.9075, None),
    ],
    ids=["smooth", "rare counts", "rare collapses"],
)
def test_a_mean_is_covered(count, draw, truth, reach):
    rng, rows = np.random.default_rng(1), []
    for _ in range(REPEATS):
        rows.append(Mean(reach=reach).add(draw(rng, count)).columns("x"))
    assert coverage(rows, "x", truth) >= ENOUGH


def test_many_smooth_trials_get_about_students_interval():
    values, mean = np.random.default_rng(1).normal(0.5, 0.05, 1000), Mean(reach=0.01)
    for value in values:
        mean.add(value)
    assert mean.columns("x")["x_ci"] == pytest.approx(1.96 * values.std() / 1000**0.5, rel=0.1)


def test_capacity_covers_the_exact_bit_error_however_rare():
    options = {"p": [2, 3, 4, 8], "shape": (1, 24), "density": 0.5, "trials": 4}
    tables = [experiments.capacity(**options, seed=seed) for seed in range(REPEATS)]
    for rows in zip(*tables, strict=True):
        assert coverage(rows, "bit_error", theory.bit_error(24, rows[0]["p"])) >= ENOUGH
    for key in ("unstable", "robustness"):  # the mean of all the repeats stands for the truth
        for rows in zip(*tables, strict=True):
            assert coverage(rows, key, np.mean([row[key] for row in rows])) >= ENOUGH


def test_the_census_covers_a_share_known_by_symmetry():
    memory = hoptui.random_patterns(1, (1, 9), seed=1)
    tables = [experiments.census(memory, tie="keep", trials=120, seed=n) for n in range(REPEATS)]
    rows = [row for table in tables for row in table if row["kind"] == "memory"]
    assert coverage(rows, "share", 0.5) >= ENOUGH
    assert all(table.facts["kinds_high"]["mixture"] > 0 for table in tables)


def test_thermal_covers_an_overlap_known_exactly():
    options = {"random": 1, "shape": (1, 10), "rule": "exponential", "sweeps": 2, "trials": 5}
    tables = [
        experiments.thermal(**options, temperature=[0.3, 1.2], seed=n) for n in range(REPEATS)
    ]
    for rows in zip(*tables, strict=True):
        assert coverage(rows, "overlap", np.tanh(1 / rows[0]["temperature"])) >= ENOUGH


@pytest.mark.parametrize("noise", [0.3, 0.45])
def test_a_sweep_covers_each_measure_of_a_run(noise):
    """The mean of all the repeats stands for the truth."""
    measures = ["recalled", "overlap", "updates", "energy"]
    options = {"vary": {"p": [3]}, "shape": (1, 20), "noise": noise, "measure": measures}
    rows = [experiments.sweep(**options, trials=8, seed=n)[0] for n in range(REPEATS)]
    for key in measures:
        assert coverage(rows, key, np.mean([row[key] for row in rows])) >= ENOUGH, key
