"""Code that may change a table is applied, refused or asked about."""

import numpy as np
import pytest

from hoptui import HoptuiError
from hoptui.files.matrices import parse_numbers
from tests.files.test_nothing_is_guessed import A, B, question_about
from tests.files.test_reader import SIGNS, read

BOTH = f"a = np.array({SIGNS[0]})\nb = np.array({SIGNS[1]})\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"a = negate({SIGNS[0]})", "'negate("),
        (f"a = flipRows({SIGNS[0]})", "'flipRows("),
        (f"a = invert(cells={SIGNS[0]})", "'invert("),
        (f"a = {SIGNS[0]} |> negate", "|> negate"),
        (f"a = np.reshape({SIGNS[0]}, (5, 4), order='F')", "'np.reshape("),
        (BOTH + "b = b.mirror()", "'b = b.mirror()'"),
        (BOTH + "negate(b)", "'negate(b)'"),
        (BOTH + "np.negative(b, out=b)", "out=b"),
        (BOTH + "a, b = -a, -b", "'a, b = -a, -b'"),
        (BOTH + "if __name__ == '__main__':\n    b *= -1", "how often 'b *= -1' runs"),
        (BOTH + "if dark: b = -b", "how often 'b = -b' runs"),
        (f"def f():\n    a = {SIGNS[0]}\ndef g(a):\n    a = -a", "how often 'a = -a' runs"),
    ],
)
def test_code_that_changes_patterns_is_refused(text, words):
    with pytest.raises(HoptuiError) as refusal:
        read(text, size="5x4")
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"a = {SIGNS[0]}\nb = prepare({SIGNS[1]})", "'prepare("),
        (f"a = {SIGNS[0]}\nb = [row[::-1] for row in {SIGNS[1]}]", "for row in"),
        (BOTH + "for cell in noisy:\n    b[cell] *= -1", "'b[cell] *= -1'"),
    ],
)
def test_unknown_code_is_a_question(text, words):
    question = question_about(text)
    assert words in str(question)
    assert "--size 5x4" in str(question)
    assert np.array_equal(read(text, size="5x4").grids, [A, B])


def test_a_sign_applies_in_the_function_that_holds_the_pattern():
    body = (BOTH + "b *= -1").replace("\n", "\n    ")
    assert np.array_equal(read(f"def main():\n    {body}").grids, [A, -B])


def test_a_printed_message_is_no_row_of_the_pattern_above_it():
    text = 'a = [1, 1, -1, -1]\nb = [1, -1, -1, 1]\nprint("\\nThe result is")'
    assert len(read(text, size="4x1")) == 2


def test_the_limits_of_linspace_are_no_pattern():
    text = "T = [1 1; -1 -1; 1 -1];\nx = linspace(-1, 1, 11);\ny = linspace(-1, 1, 11);"
    assert len(read(text, size="2x1")) == 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("T = [1 1 -1; -1 1 1; 1 1 1]';", "looks like patterns"),
        ("W = normalise(table=[[0, 1], [2, 0]])", "'normalise("),
        ("W = {{0, 1}, {2, 0}} // Transpose", "// Transpose"),
        ("W = np.array([[0, 1], [2, 0]])\nW, n = W / 2, 2", "'W, n = W / 2, 2'"),
        ("int top[] = {0, 2};\nint bottom[] = {2, 0};", "all the rows in one list"),
    ],
)
def test_weights_in_doubt_are_refused(text, words):
    with pytest.raises(HoptuiError) as refusal:
        parse_numbers(text, "weights")
    assert words in str(refusal.value)


IN_DICT = f'p = {{"a": np.array({SIGNS[0]}),\n     "b": np.array({SIGNS[1]})}}\n'
WEIGHTS = "W = np.array([[0, 1], [2, 0]])\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (BOTH + "for p in (a, b): p *= -1", "'p *= -1'"),
        (BOTH + "both = [a, b]\nfor i, p in enumerate(both):\n    p[0] = 1", "'p[0] = 1'"),
        (BOTH + "c = b\nc *= -1", "'c *= -1'"),
        (BOTH + "def dark(x):\n    x *= -1\ndark(b)", "'x *= -1'"),
        (IN_DICT + 'p["b"] = -p["b"]', 'p["b"] = -p["b"]'),
        (IN_DICT + "for x in p.values():\n    x *= -1", "'x *= -1'"),
        (IN_DICT + "p = {k: -v for k, v in p.items()}", "-v for"),
        (f'p["a"] = {SIGNS[0]}\np["b"] = {SIGNS[1]}\np["b"] *= -1', 'p["b"] *= -1'),
    ],
)
def test_a_change_through_another_name_is_a_question(text, words):
    assert words in str(question_about(text))
    assert np.array_equal(read(text, size="5x4").grids, [A, B])


@pytest.mark.parametrize(
    ("text", "words"),
    [(BOTH + "b.T[0] = 1", "'b.T[0] = 1'"), (f"p = -dict(a={SIGNS[0]}, b={SIGNS[1]})", "'-dict(")],
)
def test_a_change_to_a_part_or_to_the_whole_set_is_refused(text, words):
    with pytest.raises(HoptuiError) as refusal:
        read(text, size="5x4")
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        BOTH + "for p in (a, b):\n    W += np.outer(p, p)\n    plt.imshow(p)",
        BOTH + "for p in (a, b):\n    cue = p.copy()\n    cue[0] *= -1",
        BOTH + "for p in (a, b):\n    p = p.flatten()\n    p[0] *= -1",
        BOTH + "for p in (a, b):\n    print(p)\np = make()\np[0] = 1",
        BOTH + "for p in (a, b):\n    p[p == 0] = -1",
        BOTH + "cue = a;\ncue(3) = -cue(3);",
        BOTH + "a.noisy <- a\ncue <- a\ncue[3] <- 1",
        IN_DICT + 'p["title"] = "Letters"\nfor name, x in p.items():\n    print(name, x)',
    ],
)
def test_a_program_that_only_uses_its_patterns_is_read(text):
    assert np.array_equal(read(text).grids, [A, B])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (WEIGHTS + "W.T[0] = 3", "'W.T[0] = 3'"),
        (WEIGHTS + "V = W.T\nV /= 3", "'V /= 3'"),
        (WEIGHTS + "for row in W:\n    row[0] = 3", "'row[0] = 3'"),
        ('net = {"W": [[0, 1], [2, 0]]}\nnet["W"][0][1] = 3', "[0][1] = 3"),
        ("net.W = [0 1; 2 0];\nnet.W = net.W / 3;", "net.W / 3"),
        ("net = -dict(W=[[0, 1], [2, 0]])", "'-dict("),
        ("W <- rbind(c(0, 1), c(2, 0))\nW <<- W / 3", "'W <<- W / 3'"),
        ("W <- rbind(c(0, 1), c(2, 0))\nf <- function() { W[1, 2] <<- 3 }", "<<- 3"),
    ],
)
def test_weights_that_are_changed_in_another_way_are_refused(text, words):
    with pytest.raises(HoptuiError) as refusal:
        parse_numbers(text, "weights")
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        WEIGHTS + "h = W @ s\nh[0] = 3\nplt.imshow(W.T)",
        WEIGHTS + "V = W.copy()\nV[0] = 3\nn = W.shape[0]\nn -= 1",
        WEIGHTS + "for row in W:\n    total += sum(row)",
        'net = {"W": [[0, 1], [2, 0]]}\nnet["steps"] = 30',
        "W <<- -rbind(c(0, -2), c(-4, 0))\nW <- W / 2",
    ],
)
def test_a_program_that_only_uses_its_weights_is_read(text):
    assert parse_numbers(text, "weights").values.tolist() == [[0, 1], [2, 0]]


@pytest.mark.parametrize("text", ["W = [[0;1] [2;0]]", "W = [[0; 1], [2; 0]];", "[[0;1] -[2;0]]"])
def test_columns_side_by_side_are_not_taken_for_rows(text):
    with pytest.raises(HoptuiError, match="columns side by side"):
        parse_numbers(text, "weights")


def test_a_picture_in_columns_is_refused_but_a_cell_array_of_vectors_is_read():
    columns = "[1;1;1;-1], [1;-1;-1;-1]"
    with pytest.raises(HoptuiError, match="columns side by side"):
        read(f"P = [{columns}];", size="4x1")
    patterns = read(f"P = {{{columns}}};", size="4x1")
    assert patterns.grids.tolist() == [[[1, 1, 1, -1]], [[1, -1, -1, -1]]]


def test_a_c_program_with_an_array_for_each_row():
    rows = [f"int row{n}[] = {{{str(row)[1:-1]}}};" for n, row in enumerate(SIGNS[0])]
    assert np.array_equal(read("\n".join(rows), size="5x4").grids, [A])
