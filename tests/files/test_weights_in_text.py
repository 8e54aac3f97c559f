"""Weights as textbooks, programs and spreadsheets give them: all of it is used, or refused."""

import json
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest
import scipy.io

import hoptui
from hoptui import HoptuiError
from hoptui.files.matrices import parse_numbers, read_numbers

W = np.array([[0, 1, -2], [3, 0, 1], [-2, 4, 0]])
BARE = "0 1 -2\n3 0 1\n-2 4 0\n"
MATLAB = "[0 1 -2; 3 0 1; -2 4 0]"
PYTHON = str(W.tolist())
BRACES = PYTHON.replace("[", "{").replace("]", "}")
THRESHOLDS = [0.5, -1, 2]


def read(text):
    Path("w.txt").write_text(text)
    return hoptui.load_weights("w.txt")


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        (f"W = -1/3 * {MATLAB}", -W / 3),
        (f"W = {MATLAB}/3;", W / 3),
        (f"J = 1/4 * numpy.array({PYTHON})", W / 4),
        (f"w = -np.array({PYTHON}, dtype=float)", -W),
        (f"w = (1/3) {BRACES};", W / 3),
        (f"W = 0.5×{MATLAB}", W / 2),
        (f"W = 1/3 * ...\n  {MATLAB};", W / 3),
        (f"W = (np.array({PYTHON})\n     / 3)", W / 3),
        (f"W = np.array({PYTHON}).T", W.T),
        (f"W = {MATLAB}';", W.T),
        ("W <- cbind(c(0,1,-2), c(3,0,1), c(-2,4,0)) / 3", W.T / 3),
        (f"W = np.array({PYTHON})\nW /= 3\ns = W @ np.array([1, -1, 1])", W / 3),
        (f"W = {MATLAB}; W = -W';", -W.T),
        (f"A = {MATLAB};\nW = A/4;", W / 4),
        (f"W =\n\n   1.0e-03 *\n\n{BARE}", W / 1000),
        (f"W = 1/3\n{BARE}", W / 3),
        (f"W = -\n{BARE}", -W),
        (f"{BARE}/ 3", W / 3),
        (f"W =\n{BARE}W /= 3", W / 3),
    ],
)
def test_a_sign_a_factor_or_a_transpose_applies(text, truth):
    assert read(text).values == pytest.approx(truth, rel=1e-15)


@pytest.mark.parametrize(
    "text",
    [
        f"3\n{BARE}",
        f"3 3\n{BARE}",
        f"Lab 4, exercise 2\nThe weights [see notes] are:\n\n{BARE}\nFind the 2 fixed points.",
        f"Stored patterns:\n1 -1 1\n-1 -1 1\n1 1 1\n\nWeight matrix:\n{BARE}",
        f"x1 = [1, -1, 1]\nx2 = [1, 1, -1]\nW:\n{BARE}",
        BRACES,
        ",n1,n2,n3\nn1,0,1,-2\n,,,\nn2,3,0,1\nn3,-2,4,0",
        "\t0,1,-2\n\t3,0,1\n\t-2,4,0\n",
        "    0 1 -2\nW = 3 0 1\n   -2 4 0",
        "     [,1] [,2] [,3]\n[1,] 0 1 -2\n[2,] 3 0 1\n[3,] -2 4 0\n",
        "i\\j 1 2 3\n1 0 1 -2\n2 3 0 1\n3 -2 4 0",
        BARE.replace("\n", "\n\n"),
        "0 1 -2 # into cell 1\n# the others\n3 0 1\n-2 4 0",
    ],
)
def test_ordinary_files_are_read(text):
    numbers = read(text)
    assert numbers.values.tolist() == W.tolist()
    assert numbers.thresholds is None


@pytest.mark.parametrize(
    "text",
    [
        f"{BARE}thresholds: 0.5 -1 2",
        f"{BARE}# Thresholds: 0.5 -1 2",
        f"{BARE}#thresholds: 0.5 -1 2",
        f"{BARE}# threshold: 0.5 -1 2",
        f"{BARE}\nThresholds\n0.5\n-1\n2",
        json.dumps({"weights": W.tolist(), "thresholds": THRESHOLDS}),
        f"W = {MATLAB};\ntheta = [1; -2; 4];\ntheta = theta / 2;",
        "w;N1;N2;N3\nN1;0;1,0;-2\nN2;3;0;1\nN3;-2;4;0\n;;;\nThreshold;0,5;-1;2\n",
    ],
)
def test_thresholds_come_with_the_weights(text):
    numbers = read(text)
    assert numbers.values.tolist() == W.tolist()
    assert numbers.thresholds.tolist() == THRESHOLDS


@pytest.mark.parametrize("size", [12, 18, 27, 30])
def test_rows_that_numpy_wraps_into_several_lines(size):
    weights = np.random.default_rng(1).normal(size=(size, size)).round(2)
    assert np.array_equal(read(repr(weights)).values, weights)
    assert np.array_equal(read(str(weights)).values, weights)


def test_thresholds_do_not_take_the_place_of_a_row():
    numbers = read("0 1\n1 0\nthresholds: 0.5 0.5")
    assert numbers.values.tolist() == [[0, 1], [1, 0]]
    assert numbers.thresholds.tolist() == [0.5, 0.5]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"threshold": 0.5, "weights": W.tolist()}),
        f"W = {MATLAB}\ntheta = 0.25\ntheta *= 2",
    ],
)
def test_one_threshold_is_for_every_cell(text):
    assert read(text).thresholds.tolist() == [0.5, 0.5, 0.5]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"W = np.array({PYTHON}) / N", "/ N'"),
        (f"W = np.array({PYTHON}) - np.eye(3)", "- np.eye(3)'"),
        (f"W = np.array({PYTHON}) // 2", "// 2'"),
        (f"W = {MATLAB}^2", "^2'"),
        (f"W = 1 - {MATLAB}", "'1 - […]'"),
        (f"W = eta * {MATLAB}", "'eta * […]'"),
        (f"3W = {MATLAB}", "'3W = […]'"),
        (f"W = np.triu({PYTHON})", "'np.triu("),
        (f"W = np.array({PYTHON})\nnp.fill_diagonal(W, 0)", "fill_diagonal(W, 0)"),
        (f"W = np.array({PYTHON})\nW = (W + W.T) / 2", "'W = (W + W.T) / 2'"),
        (f"W = {MATLAB};\nW(1,2) = 5;", "'W(1,2) = 5'"),
        (f"W = np.array({PYTHON})\nif scaled:\n    W /= 3", "'W /= 3'"),
        ("X = [1 -1; 1 1];\nW = X' * X;", "'W = X' * X'"),
        (f"Weights (divided by 3)\n{BARE}", "divided by 3"),
        (json.dumps({"weights": W.tolist(), "scale": 0.25}), '"scale": 0.25'),
        ("W = np.array([[0, 0.5], [0.5, 0]], dtype=int)", "would cut off the fractions"),
        ("W <- matrix(c(0,3,\n1,0), nrow=2)", "byrow = TRUE"),
        (",n1,n2\nn1,0,NA\nn2,1,0", "line 2: 'NA' is not a number"),
        (",1,2\n1,,3\n2,3,", "line 2 has an empty field"),
        (f"W = {MATLAB};\nb = [0.5; -1; 2];", "line 2 holds biases"),
        (f"W = {PYTHON}\ntheta = [0.5] * 3", "theta = [0.5] * 3"),
        (f"{BARE}\n0.5 -1 2", "line 5 has 3 numbers"),
        (f"{BARE}# thresholds: a b c", "has no numbers"),
        ("W = [0 1; 1 0]\nweights = [0 2; 2 0]", "line 1 and line 2 could both be the weights"),
        ("a b theta\n0 1 .5\n1 0 .5", "not 2 by 3"),
        ("from,to,weight\n1,2,0.5\n1,3,-1\n2,3,2", "a list of connections"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 5\n2 1 5", "Matrix Market"),
        ("weights:\n- - 0\n  - 1\n- - 1\n  - 0", "YAML"),
        ("# My weights\n\n0 1 1\n1 0\n1 1 0", "line 4 has 2 numbers, but line 3 has 3"),
        ("w12 is 5 and w21 is 6", "The first line with a digit is 'w12 is 5 and w21 is 6'"),
    ],
)
def test_what_cannot_be_used_is_refused_by_name(text, words):
    with pytest.raises(HoptuiError) as refusal:
        read(text)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "truth"),
    [("theta = 0.1*[1 2 3]", [0.1, 0.2, 0.3]), ("- 4", [-4]), ("1, - 2", [1, -2])],
)
def test_typed_thresholds_keep_their_sign_and_factor(text, truth):
    assert parse_numbers(text, "threshold").values == pytest.approx(truth)


@pytest.mark.parametrize(
    ("typed", "weight"), [("-[0 1;1 0]", -1), ("1/4*[0 2;2 0]'", 0.5), ("{{0,2},{2,0}}", 2)]
)
def test_typed_weights_keep_their_sign_and_factor(cli, typed, weight):
    assert cli("weights", f"--weights={typed}", "--out", "w.npy").status == 0
    assert np.load("w.npy").tolist() == [[0, weight], [weight, 0]]


def test_a_space_after_the_minus_of_a_typed_threshold(cli):
    cli("weights", "--weights", "0,1;1,0", "--threshold", "- 1", "--out", "w.txt")
    assert hoptui.load_weights("w.txt").thresholds.tolist() == [-1, -1]


def test_an_en_dash_in_a_typed_state(cli):
    with_dash = cli("recall --weights 0,1;1,0 --seed 1 --json --state", "1,–1")
    with_minus = cli("recall --weights 0,1;1,0 --seed 1 --json --state", "1,-1")
    assert with_dash.status == 0
    assert with_dash.json["cue"] == with_minus.json["cue"]


@pytest.mark.parametrize("what", ["weights", "threshold", "patterns"])
def test_an_array_whose_header_lacks_its_brace(what):
    np.save("w.npy", W)
    Path("w.npy").write_bytes(Path("w.npy").read_bytes().replace(b"}", b" "))
    with pytest.raises(HoptuiError, match=r"w\.npy: the file is damaged"):
        if what == "patterns":
            hoptui.load("w.npy")
        else:
            read_numbers("w.npy", what)


def test_the_line_that_converts_weights_ignores_the_modules_beside_them():
    scipy.io.savemat("W.mat", {"W": W, "theta": THRESHOLDS, "N": 3})
    Path("random.py").write_text("raise SystemExit('This must not be imported.')")
    with pytest.raises(HoptuiError, match=r"converts it to W\.mat\.npz") as refusal:
        hoptui.load_weights("W.mat")
    subprocess.run(shlex.split(str(refusal.value).split("\n")[1]), check=True)
    numbers = hoptui.load_weights("W.mat.npz")
    assert numbers.values.tolist() == W.tolist()
    assert numbers.thresholds.tolist() == THRESHOLDS


@pytest.mark.parametrize(
    "text",
    [
        f"{BARE}# all divided by 3",
        f"{BARE}\n# A note\n# / 3",
        f"{BARE}Every entry is divided by 3.",
        f"{BARE.strip()}  % times 1/4",
        f"W = {MATLAB}; % times 1/4",
        f"% times 1/4\nW = {MATLAB};",
        f"W = np.array(\n    {PYTHON}\n)  # all divided by 3\nprint(W)",
    ],
)
def test_a_factor_in_a_remark_is_refused(text):
    with pytest.raises(HoptuiError, match="already include the factor"):
        read(text)


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        (f"W = {MATLAB} / 4; % times 1/4", W / 4),
        (f"{BARE}# 3 x 3, updated 10 times", W),
        (f"W = {MATLAB};\n\n% The field is divided by 3.\nh = W * s / 3;", W),
    ],
)
def test_a_remark_that_adds_no_factor_is_passed_over(text, truth):
    assert read(text).values.tolist() == truth.tolist()
