"""Rows say what ran, and their statistics are fit to hand in."""

import re
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hoptui
from hoptui import HoptuiError, experiments
from hoptui.base.progress import watching
from hoptui.experiments import theory
from hoptui.results.blocks import Chart

SPREAD = ("se", "sd", "ci", "low", "high")


def test_an_order_that_was_chosen_holds_under_every_rule(cli):
    line = "sweep --vary rule=hebb,sequence --measure overlap --seed 1 --json"
    chosen = cli(f"{line} --order shuffle").json
    assert chosen["settings"]["order"] == "shuffle"
    assert chosen["rows"][1]["overlap"] < 0.3


@pytest.mark.parametrize(
    "line", ["sweep --vary rule=hebb,sequence", "capacity --p 2 --rule hebb,sequence"]
)
def test_an_order_that_each_rule_picks_is_in_the_rows(cli, line):
    found = cli(f"{line} --trials 2 --json").json
    assert "order" not in found["settings"]
    assert [row["order"] for row in found["rows"]] == ["shuffle", "sync"]
    assert "sync" in cli(f"{line} --trials 2").out


def test_one_way_is_recorded_where_the_cut_is_varied(cli):
    line = "sweep --p 20 --one-way --trials 2 --json --vary"
    assert cli(line, "cut=0.6").json["settings"]["one_way"] is True
    assert [row["one_way"] for row in cli(line, "cut=0,0.6").json["rows"]] == [False, True]


def test_no_row_shows_a_value_that_its_rule_ignores(cli):
    assert "cut does not apply" in cli("sweep --vary rule=hebb,exponential --vary cut=0,0.5").err


def test_weights_that_are_not_symmetric_have_no_energy_to_measure(cli):
    done = cli("sweep --weights 0,1,-2;3,0,1;1,-1,0 --vary noise=0,1cells --measure energy")
    assert (done.status, done.out) == (2, "")
    assert "not symmetric" in done.err


def test_two_rules_of_one_name_are_both_measured():
    rules = [lambda rows: rows.T @ rows, lambda rows: -rows.T @ rows]
    for rows in (
        experiments.capacity(rule=rules, p=[1], trials=2),
        experiments.sweep(vary={"rule": rules}, p=1, measure="bit_error", trials=2),
    ):
        found = [(row["rule"], row["bit_error"]) for row in rows]
        assert found == [("<lambda>", 0), ("<lambda> (2)", 1)]


def test_a_load_comes_with_its_p(cli):
    line = "sweep --size 6x6 --vary load=0.01:0.05:0.01 --trials 2"
    assert [row["p"] for row in cli(f"{line} --json").json["rows"]] == [1, 1, 1, 1, 2]
    assert re.search(r"^load +p +recalled", cli(line).out, re.M)


def test_noise_in_cells_is_another_share_at_each_size(cli):
    found = cli("sweep --vary size=50,100 --noise 10cells --trials 2 --json").json
    assert (found["noise"], [row["noise"] for row in found["rows"]]) == (None, [0.2, 0.1])


def test_basins_claims_no_more_than_it_tried(cli):
    def answer(noise):
        return " ".join(cli("basins --seed 1 --trials 20 --noise", noise).out.split())

    assert "With 5% noise, at least 9 in 10 runs recall the memory. More noise was not" in answer(
        "1%,5%"
    )
    assert "With 50% noise, fewer do." in answer("5%,50%")


def test_each_trial_draws_the_random_memories_that_join_a_set(cli):
    line = "sweep classic --random 10 --vary p=4,14 --measure stable --seed 1 --json"
    given_alone, with_random = cli(line).json["rows"]
    assert given_alone["stable"] == 1
    assert given_alone["stable_se"] is None
    classic = hoptui.load().array
    shares = []
    for seed in range(100):
        memories = np.vstack([classic, hoptui.random_patterns(10, seed=seed).array])
        shares.append((hoptui.Network(memories).unstable_cells(memories) == 0).mean())
    assert with_random["stable"] == pytest.approx(np.mean(shares), abs=0.07)
    assert with_random["stable_se"] == pytest.approx(np.std(shares) / 10, rel=0.3)


@pytest.mark.parametrize("how", ["--measure stable", "--measure overlap --order typewriter"])
def test_where_nothing_is_sampled_there_is_no_interval_and_no_count_of_trials(cli, how):
    line = f"sweep letters --vary p=3,5 {how}"
    found = cli(f"{line} --json").json
    key = found["measures"][0]
    assert found["trials"] is None
    assert {row[f"{key}_{part}"] for row in found["rows"] for part in SPREAD} == {None}
    assert not re.search("±|trial", cli(line).out)


@pytest.mark.parametrize(
    ("errors", "meaning"),
    [("se", "one standard error"), ("sd", "one standard deviation"), ("ci", "95% bounds")],
)
def test_tables_and_charts_show_the_errors_that_were_chosen(cli, errors, meaning):
    rows = experiments.sweep(vary={"p": [14]}, trials=10, seed=1, errors=errors)
    (row,) = rows
    mean, size = row["recalled"], row[f"recalled_{errors}"]
    assert row["recalled_sd"] == pytest.approx(row["recalled_se"] * 10**0.5)
    ends, written = (mean - size, mean + size), f"{mean:.3f} ± {size:.3f}"
    if errors == "ci":
        ends = row["recalled_low"], row["recalled_high"]
        written = f"{mean:.3f} ({ends[0]:.3f} to {ends[1]:.3f})"
    (chart,) = (block for block in rows.blocks() if isinstance(block, Chart))
    assert (*chart.series[0].lows, *chart.series[0].highs) == ends
    line = "sweep --vary p=14 --trials 10 --seed 1"
    said = " ".join(cli(f"{line} --errors {errors}").out.split())
    assert written in said
    assert meaning in said
    assert "highest" not in said
    assert (said == " ".join(cli(line).out.split())) == (errors == "se")


@pytest.mark.parametrize("name", ["examples", "capacity", "basins", "census", "thermal"])
def test_every_experiment_obeys_errors(cli, name):
    line = f"{name} --trials 80 --seed 1" + " --p 14" * (name == "capacity")
    tables = [cli(f"{line} --errors {errors}").out.split("\n", 3)[3] for errors in SPREAD[:3]]
    assert len(set(tables)) == 3
    assert "±" in tables[0]
    assert "±" not in tables[2]
    assert any(key.endswith("_se") for key in cli(f"{line} --json").json["rows"][0])


@pytest.mark.parametrize(
    ("load", "temperature", "overlap"),
    [(0.035, 0.5, 0.930), (0.02, 0.6, 0.879), (0.02, 0.7, 0.747), (0.02, 0.8, 0), (0.04, 0.7, 0)],
)
def test_the_theory_takes_the_load_into_account(load, temperature, overlap):
    rows = experiments.sweep(
        vary={"temperature": [temperature]},
        shape=(1, 1000),
        p=round(1000 * load),
        measure="abs_overlap",
        trials=1,
        sweeps=1,
    )
    assert rows[0]["abs_overlap_theory"] == pytest.approx(overlap, abs=6e-4)
    (chart,) = (block for block in rows.blocks() if isinstance(block, Chart))
    assert "large N" in chart.series[-1].label


def test_the_theory_of_the_overlap_ends_at_the_edge_of_recall():
    edge = theory.edge_of_recall()
    for load, temperature in zip(edge.xs[:-2], edge.ys[:-2], strict=True):
        assert theory.finite_load_overlap(0.97 * load, temperature) > 0.3
        assert theory.finite_load_overlap(1.03 * load, temperature) == 0
    assert theory.finite_load_overlap(0.1379, 0) == pytest.approx(0.967, abs=0.005)


def test_a_blank_grid_is_called_blank_and_overlaps_nothing(cli):
    sparse = "--rule covariance --units binary --density 5% --threshold 5 --seed 1 --json"
    run = cli(f"recall --random 5 {sparse}").json
    assert (run["outcome"]["kind"], run["overlaps"]) == ("blank", [0] * 5)
    assert run["frames"][0]["overlaps"][0] == 1
    for more in ("", "--temperature 0.01 --sweeps 5 --burn-in 1"):
        (row,) = cli(f"sweep --vary p=5 --measure overlap,error {sparse} {more}").json["rows"]
        assert (row["overlap"], row["error"]) == pytest.approx((0, 0.05), abs=0.005)
    assert cli(f"census --random 5 --trials 50 {sparse}").json["kinds"]["blank"] == 1


def test_a_blank_memory_or_inverse_keeps_its_name():
    for memory, kind in (([0, 0, 0], "memory"), ([1, 1, 1], "inverse")):
        assert hoptui.Network([memory]).recall([0, 0, 0]).outcome.kind == kind


@given(st.integers(0, 2**32), st.sampled_from([0.1, 0.3]))
def test_the_sparse_overlap_is_hits_less_false_alarms(seed, density):
    memories = hoptui.random_patterns(3, (1, 30), density, seed)
    state = np.random.default_rng(seed).random(30) < density
    expected = [state[each > 0].mean() - state[each < 0].mean() for each in memories]
    assert hoptui.Network(memories, "covariance").overlaps(state) == pytest.approx(expected)


def test_a_blank_random_memory_is_drawn_again(cli):
    counts = (hoptui.random_patterns(4000, (1, 100), 0.01, seed=1).array > 0).sum(axis=1)
    assert counts.min() == 1
    assert counts.mean() == pytest.approx(1 / (1 - 0.99**100), abs=0.05)
    assert (hoptui.random_patterns(5, density=1e-12, seed=1).array > 0).sum() == 5
    line = "sweep --rule covariance --units binary --threshold 5 --measure held --json"
    assert cli(f"{line} --density 1% --vary p=9").json["rows"][0]["held"] == 0
    assert "would be blank" in cli(f"{line} --vary density=0").err


def test_many_points_do_not_share_one_batch():
    peaks = []
    for step in ("2%", "0.5%"):
        tracemalloc.start()
        options = {"shape": (300, 300), "random": 3, "temperature": 0.5, "sweeps": 1, "trials": 1}
        experiments.sweep(vary={"noise": f"0:100%:{step}"}, **options)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.3 * peaks[0]


def test_a_point_past_a_limit_is_refused_before_any_work():
    reports = []
    with watching(reports.append), pytest.raises(HoptuiError, match="up to 10,000 cells"):
        experiments.sweep(vary={"size": [30, 10_001]}, cut=0.1)
    assert not reports
