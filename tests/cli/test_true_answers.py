"""Output says what decided it, and nothing that is not so."""

import shlex
import subprocess
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import hoptui
from tests.terminal import HOPTUI


def test_a_perfect_score_has_an_honest_interval(cli):
    row = cli("basins --noise 10% --trials 20 --seed 1 --json").json["rows"][0]
    assert (row["recalled"], row["recalled_ci"]) == pytest.approx((1, 0.168), abs=0.001)
    row = cli("capacity --p 6 --density 0.5 --seed 1 --json").json["rows"][0]
    assert row["bit_error"] == 0 < row["bit_error_theory"] < row["bit_error_ci"] < 0.001


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--rule exponential --random 1", np.tanh(1 / 1.2)),
        ("--random 1", 0),
        ("--random 30", 0),
        ("classic", None),
        ("--random 3 --density 20%", None),
        ("letters --only A,B,C", None),
        ("--rule projection", None),
        ("--keep-diagonal", None),
    ],
)
def test_thermal_theory_is_given_only_where_it_applies(cli, options, expected):
    line = f"thermal {options} --temperature 1.2 --trials 2"
    assert cli(f"{line} --json").json["rows"][0]["theory"] == pytest.approx(expected)
    assert ("limit of large N" in cli(line).out) == (expected is not None)


def test_the_bit_errors_theory_follows_the_tie_rule(cli):
    line = "capacity --size 5x1 --p 2 --density 0.5 --trials 2000 --seed 1 --json --tie"
    assert cli(line, "up").json["rows"][0]["bit_error_theory"] == pytest.approx(1 / 32)
    row = cli(line, "keep").json["rows"][0]
    assert row["bit_error"] == row["bit_error_theory"] == 0


def test_the_censuss_verdict_agrees_with_its_figures(cli):
    assert "equally likely: yes" in cli("census --seed 1").out


@pytest.mark.parametrize("name", ["recall", "examples", "capacity", "basins", "census", "thermal"])
def test_output_records_the_settings(cli, name):
    line = f"{name} --keep-diagonal --order sync --tie keep" + " --trials 2" * (name != "recall")
    wanted = {"keep_diagonal": True, "order": "sync", "tie": "keep"}
    assert cli(f"{line} --json").json["settings"].items() >= wanted.items()
    assert wanted.keys() <= set(cli(f"{line} --csv").out.split("\n")[0].split(","))
    caption = " ".join(cli(line).out.split()[:50])
    assert all(word in caption for word in ("diagonal", "sync", "tie"))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("recall --random 2 --size 8x1 --from 1,1,-1,-1,-1,1,-1,-1", "looks like a state"),
        ("capacity --random 5 --p 9", "Give one of them"),
        ("show --random 2 --ink X", "--ink"),
        ("thermal --random 2 --ink X", "--ink"),
        ("show pic.png --ink X", "--ink"),
        ("recall mine.txt --cue cue.txt --ink X", "--ink"),
        ("show --rule exponential --keep-diagonal", "does not apply"),
        ("capacity --rule exponential --keep-diagonal", "does not apply"),
        ("recall mine.txt --out mine.txt", "were loaded"),
        ("recall mine.txt --cue cue.txt --out link.txt", "were loaded"),
        ("recall pic.png --out ./pic.png", "were loaded"),
    ],
)
def test_what_cannot_apply_or_would_destroy_is_refused(cli, line, words):
    Image.fromarray(np.eye(4) > 0).save("pic.png")
    Path("mine.txt").write_text("#.\n.#\n\n##\n..\n")
    Path("cue.txt").write_text("#.\n##\n")
    Path("link.txt").symlink_to("cue.txt")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = cli(line)
    assert (result.status, words in result.err) == (2, True)
    assert before == {path: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("words", "status"), [("show >&-", 2), ("show 2>&-", 0), ("show - <&-", 2)]
)
def test_closed_streams(words, status):
    done = subprocess.run(["sh", "-c", f'"$@" {words}', "sh", *HOPTUI], capture_output=True)
    assert (done.returncode, b"Traceback" in done.stderr) == (status, False)


def test_a_very_long_row_is_wrapped_in_a_gif(cli):
    assert cli("recall --random 2 --size 70000x1 --out w.gif").status == 0
    assert max(Image.open("w.gif").size) < 500


def test_a_very_long_name_is_cut_where_it_is_shown(cli):
    hoptui.save(hoptui.Patterns([[1, 0, 1, 1]], ["n" * 10**6]), "long.txt")
    assert len(cli("recall long.txt --out long.png").out) < 2000
    assert cli("show long.txt --json").json["patterns"][0]["name"] == "n" * 10**6


def test_accents_and_cyrillic_are_drawn(cli):
    pictures = set()
    for name in "ÅÉЖ":  # a font without them draws the same box for each
        hoptui.save(hoptui.Patterns([[1, 0, 1, 1]], [name]), "one.txt")
        cli("recall one.txt --out one.png")
        pictures.add(Image.open("one.png").tobytes())
    assert len(pictures) == 3


def test_a_large_set_is_not_trained_again_under_rules_nobody_asked_for(cli):
    cells = hoptui.random_patterns(20, (400, 400), seed=1).grids.copy()
    cells[1] = cells[0]
    cells[1, 0, 0] *= -1
    np.save("set.npy", cells)
    tracemalloc.start()
    said = cli("show set.npy").out
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "Hebb keeps 19" in said or "Hebb keeps 18" in said
    assert peak < 25 * cells.size  # the perceptron alone takes over 50 bytes a cell


@pytest.mark.parametrize(
    "line",
    [
        "show --random 3 --size 4x2 --density 1/3 --only 1,3 --tie keep",
        "recall letters --from -A,B,C --invert --mask top --noise 0.07 --temperature 0.25",
        "capacity --p 2-4,7 --rule hebb,storkey --trials 3",
        "thermal --random 2 --temperature 0.5,1 --trials 2",
        "examples --trials 2",
    ],
)
def test_the_command_in_json_gives_the_same_output_again(cli, line):
    first = cli(f"{line} --json").json
    assert cli("", *shlex.split(first["command"])[1:]).json == first
