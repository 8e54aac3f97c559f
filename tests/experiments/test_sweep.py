"""The sweep, against values from plain one-by-one code and from theory."""

import tracemalloc

import numpy as np
import pytest

import hoptui
from hoptui.base.progress import watching
from hoptui.experiments import _sweep, sweep, theory
from hoptui.model import DEFAULTS

LOADS = [12, 24, 48, 70, 100, 120]


def measured(key, size, trials, vary, **options):
    rows = sweep(vary=vary, measure=key, shape=(1, size), trials=trials, seed=1, **options)
    return [row[key] for row in rows]


@pytest.mark.parametrize(
    ("diagonal", "exact"),
    [
        ("zero", [0.00050, 0.01147, 0.05579, 0.09456, 0.13647, 0.15866]),
        ("keep", [0.00015, 0.00313, 0.01278, 0.01850, 0.02181, 0.02230]),
    ],
)
def test_the_bit_error_and_its_theory(diagonal, exact):
    vary = {"p": LOADS, "diagonal": [diagonal]}
    rows = sweep(vary=vary, measure="bit_error", shape=(1, 120), trials=200, seed=1)
    assert [row["bit_error_theory"] for row in rows] == pytest.approx(exact, abs=1e-5)
    assert [row["bit_error"] for row in rows] == pytest.approx(exact, rel=0.04, abs=1e-4)


def test_recall_collapses_between_loads_of_a_tenth_and_a_fifth():
    low, high = measured("overlap", 1000, 15, {"load": [0.1, 0.2]})
    assert low > 0.99
    assert high < 0.5


def test_the_mean_overlap_when_warm():
    few, many = measured("overlap", 200, 100, {"p": [7, 45]}, temperature=0.5, sweeps=1000)
    assert few == pytest.approx(0.86, abs=0.08)
    assert many == pytest.approx(0.14, abs=0.05)


def test_one_memory_follows_the_mean_field():
    rows = sweep(
        vary={"temperature": [0.5, 0.8]}, measure="overlap", shape=(1, 1000), p=1, trials=16, seed=1
    )
    assert [row["overlap_theory"] for row in rows] == pytest.approx([0.9575, 0.710], abs=5e-4)
    assert [row["overlap"] for row in rows] == pytest.approx([0.9575, 0.710], abs=0.01)


def test_other_rules_hold_more():
    assert measured("stable", 100, 100, {"rule": ["storkey"]}, p=33) == pytest.approx([0.97], 0.02)
    stable = measured("stable", 100, 5, {"p": [200, 400, 800]}, rule="polynomial", degree=3)
    assert stable == pytest.approx([1, 0.99, 0.83], abs=0.05)


def test_the_diagonal_spoils_projection():
    vary = {"diagonal": ["zero", "keep"]}
    zero, keep = measured("recalled", 100, 50, vary, p=60, rule="projection", noise=0.01)
    assert zero > 0.98
    assert keep < 0.1


def test_sparse_memories_need_the_right_threshold():
    options = {"rule": "covariance", "units": "binary", "unscaled": True, "density": 0.1, "p": 20}
    stable = measured("stable", 100, 300, {"threshold": [0, 2, 3, 4, 5, 8]}, **options)
    assert stable == pytest.approx([0, 0.35, 0.66, 0.70, 0.59, 0.13], abs=0.03)


def test_the_final_overlap_from_noise():
    found = measured("overlap", 200, 60, {"p": [20, 25, 30, 40]}, noise=0.1)
    assert found == pytest.approx([0.99, 0.98, 0.93, 0.67], abs=0.04)


@pytest.mark.parametrize(
    ("one_way", "overlaps"), [(False, [1, 0.98, 0.94, 0.76]), (True, [1, 0.98, 0.86, 0.22])]
)
def test_cut_weights_fail_late(one_way, overlaps):
    options = {"p": 10, "noise": 0.1, "sweeps": 50, "one_way": one_way}
    found = measured("overlap", 200, 40, {"cut": [0.5, 0.7, 0.8, 0.9]}, **options)
    assert found == pytest.approx(overlaps, abs=0.06 if one_way else 0.03)


def test_the_edge_of_recall():
    edge = theory.edge_of_recall()
    loads = np.interp([0, 0.2, 0.4, 0.5, 0.6, 0.8], edge.ys, edge.xs)
    assert loads == pytest.approx([0.138, 0.123, 0.081, 0.059, 0.039, 0.010], abs=0.001)


def test_the_measures_of_a_run_are_those_of_the_library():
    """One of these memories is unstable, and a fixed order leaves nothing to chance."""
    memories = hoptui.load("letters").take(range(5))
    net = hoptui.Network(memories)
    runs = [net.recall(memory, order="typewriter") for memory in memories.array]
    overlap = np.mean(
        [np.mean(run.state * each) for run, each in zip(runs, memories.array, strict=True)]
    )
    keys = ["updates", "energy", "overlap", "error"]
    (row,) = sweep(memories, vary={"order": ["typewriter"]}, measure=keys, trials=3)
    assert row["updates"] == pytest.approx(np.mean([run.updates for run in runs]))
    assert row["energy"] == pytest.approx(np.mean([net.energy(run.state) for run in runs]))
    assert (row["overlap"], row["error"]) == pytest.approx((overlap, (1 - overlap) / 2))
    assert overlap < 1


def test_a_rule_of_ones_own_can_be_varied():
    def outer(memories):
        return memories.T @ memories * (1 - np.eye(100))

    rows = sweep(vary={"p": range(10, 12), "rule": ["hebb", outer]}, measure="held", seed=1)
    assert [row["rule"] for row in rows] == ["hebb", "outer"] * 2
    assert rows[0]["held"] == rows[1]["held"] < 10


def test_the_rows_so_far_are_the_first_of_the_whole():
    tables = []
    with watching(lambda progress: progress.so_far and tables.append(list(progress.so_far()))):
        whole = sweep(vary={"p": [5, 10, 15]}, trials=3, seed=1)
    assert any(table[:2] == whole[:2] and len(table) == 2 for table in tables)


def test_memory_does_not_grow_with_the_trials():
    peaks = []
    for trials in (1200, 1200, 12_000):
        tracemalloc.start()
        measured("stable", 10, trials, {"p": [2]})
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] - peaks[1] < 4 * 10_800  # One number for each further trial would take more.


@pytest.mark.parametrize("more", [{}, {"temperature": 0.2, "sweeps": 3}])
def test_recovered_is_the_number_that_come_back(more):
    asked = {"measure": ["recalled", "recovered"], "noise": 0.1, "trials": 10, "seed": 1}
    for row in hoptui.experiments.sweep(vary={"p": [3, 16]}, **asked, **more):
        for end in ("", "_low", "_high"):
            assert row[f"recovered{end}"] == pytest.approx(row["p"] * row[f"recalled{end}"])


@pytest.mark.parametrize("weights", [None, "lattice"])
def test_a_row_opens_with_only_the_random_memories_that_were_measured(weights):
    empty = hoptui.Patterns(np.ones((0, 4, 4)))
    settings = DEFAULTS.changed(weights=weights)
    options = {"vary": {"noise": [0, 0.1]}, "random": 3, "trials": 1}
    rows = _sweep.sweep.run(empty, settings, options)
    loaded = _sweep.load(rows[0], empty, settings, _sweep.sweep.completed(options))
    assert loaded.memories.names == ("1", "2", "3")
