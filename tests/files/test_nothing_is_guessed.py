"""What stands beside patterns is applied or refused, and what is in doubt is a question."""

import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest
import scipy.io

import hoptui
from hoptui import HoptuiError
from hoptui.base.progress import Cancelled, watching
from hoptui.files.evidence import Question
from tests.files.test_reader import BITS, SIGNS, L, T, pictures, read

A, B = np.array(SIGNS)
FOUR_VECTORS = [[1, 1, -1, -1], [1, -1, 1, 1], [-1, -1, -1, 1], [1, -1, 1, -1]]


def as_lines(table, gap=" ", end="\n"):
    return end.join(gap.join(map(str, row)) for row in np.asarray(table).tolist())


def as_matlab(table):
    return f"[{as_lines(table, end='; ')}]"


def question_about(text, **options):
    with pytest.raises(Question) as caught:
        read(text, **options)
    return caught.value


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        (f"A = np.array({SIGNS[0]})\nB = np.array({SIGNS[1]}) * -1", [A, -B]),
        (f"A = np.array({SIGNS[0]})\nB = -np.array({SIGNS[1]})", [A, -B]),
        (f"A = np.array({SIGNS[0]})\nB = np.array({SIGNS[1]})\nB *= -1", [A, -B]),
        (f"both = -np.array({SIGNS})", [-A, -B]),
        (f"A = np.array({SIGNS[0]}).T\nB = np.array({SIGNS[1]}).T", [A.T, B.T]),
        (f"A = {as_matlab(A)}';\nB = -1 * {as_matlab(B)}';", [A.T, -B.T]),
        (f"A =\n{as_lines(A)}\n\nB = -\n{as_lines(B)}", [A, -B]),
        (f"A = np.array({A.ravel().tolist()}).reshape(4, 5)\n" * 2, [A, A]),
    ],
)
def test_a_sign_or_a_transpose_applies(text, truth):
    assert np.array_equal(read(text).grids, truth)


@pytest.mark.parametrize(
    "text",
    [
        f"A = 2 * np.array({BITS[0]}) - 1\nB = np.array({BITS[1]}) * 2 - 1",
        f"A = np.array({BITS[0]})\nB = np.array({BITS[1]})\nA[A == 0] = -1\nB = B.flatten()",
        f"A = {as_matlab(A)};\nB = {as_matlab(B)};\nA = reshape(A', 1, 20);",
        f"A = parse_pattern({SIGNS[0]})\nB = toBipolar({SIGNS[1]})",
        f"A = {SIGNS[0]}\nB = {SIGNS[1]}\ndef show(A):\n    A = A.reshape(4, 5)",
        f"Letter 1 - {SIGNS[0]}\nLetter 2 - {SIGNS[1]}",
    ],
)
def test_code_that_leaves_the_pictures_as_they_are(text):
    assert pictures(read(text)) == [T, L]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"A = 1 - np.array({BITS[0]})", "'1 - np.array("),
        (f"A = np.fliplr({BITS[0]})", "'np.fliplr("),
        (f"A = {BITS[0]}[::-1]", "[::-1]'"),
        (f"A = np.array({BITS[0]})\nA[0, 1] = 0", "'A[0, 1] = 0'"),
        (f"both = np.array({SIGNS}).T", "cannot transpose a set"),
        ("A = [[1, -1, 1], -[1, 1, -1]]", "different signs"),
        ("A = [blank, [0, 1, 1, 0], [0, 1, 0, 0], blank]", "the row 'blank'"),
        ("A = [zeros(1,5)\n0 1 1 1 0\n0 1 0 1 0\nzeros(1,5)];\n" * 2, "line 1: 'zeros(1,5)'"),
        ("A = [zeros(1,5); 0 1 1 1 0; ones(1,5)];", "'zeros(1,5)'"),
        ("T: |\n  XXX\n   X\nL: |\n  X\n  XXX\n", "YAML"),
        ("T:\n- XXX\n- -X-\nL:\n- X--\n- XXX\n", "YAML"),
        ("- - 1\n  - 0\n- - 0\n  - 1\n", "YAML"),
        ("%%MatrixMarket matrix array integer general\n2 2\n1\n1\n-1\n1\n", "Matrix Market"),
    ],
)
def test_the_rest_is_refused_with_its_cause(text, words):
    with pytest.raises(HoptuiError) as refusal:
        read(text)
    assert words in str(refusal.value)


def test_strings_of_signs_that_are_added_up():
    rows = ['"' + row.replace("#", "+").replace(".", "-") + '"' for row in T]
    assert pictures(read("String t =\n" + " +\n".join(rows) + ";")) == [T]


def test_four_vectors_of_four_numbers_are_a_question():
    first = question_about(f"memories = np.array({FOUR_VECTORS})").readings[0]
    assert np.array_equal(first.grids()[:, 0], np.array(FOUR_VECTORS) > 0)


def test_memories_as_the_columns_of_a_small_table_are_a_question():
    text = f"M = {as_matlab(np.transpose(FOUR_VECTORS[:3]))};"
    assert "--size 4x1" in str(question_about(text))
    assert read(text, size="4x1", layout="columns").cells.tolist() == FOUR_VECTORS[:3]


def test_small_blocks_in_several_files_are_pictures():
    Path("a.txt").write_text(as_lines(A[:, :4]))
    Path("b.txt").write_text(as_lines(B[:, :4]))
    assert np.array_equal(hoptui.load("a.txt", "b.txt").grids, [A[:, :4], B[:, :4]])


def test_ten_patterns_of_ten_cells_are_not_taken_for_a_picture():
    patterns = hoptui.random_patterns(10, (1, 10), seed=1)
    assert "--size 10x1 " in str(question_about(as_lines(patterns.cells)))


def test_twenty_five_flat_letters_are_not_taken_for_a_picture():
    bars = np.random.default_rng(1).choice([-1, 1], (25, 1, 5)).repeat(5, axis=1)
    assert "--size 5x5 " in str(question_about(as_lines(bars.reshape(25, 25))))


def test_a_lone_picture_of_numbers_needs_no_question():
    picture = hoptui.load("classic").grids[0]
    assert np.array_equal(read(as_lines(picture)).grids, [picture])


def test_a_swapped_size_does_not_rewrap_long_lines():
    grids = hoptui.random_patterns(2, (24, 18), seed=1).grids
    text = "".join("p = [" + as_lines(grid, ", ", ",\n") + "]\n" for grid in grids)
    first, second = question_about(text, size="24x18").readings
    assert np.array_equal(first.grids(), grids > 0)
    assert str(second.hints) == "--size 24x18 --layout rows"
    assert read(text, size="24x18", layout="rows").shape == (18, 24)


def test_a_first_cell_that_is_always_off_is_no_label():
    cells = hoptui.random_patterns(10, (4, 3), seed=2).cells.copy()
    cells[:, 0] = -1
    text = "10\t12\t1\n" + as_lines(np.c_[cells, range(10)], "\t")
    first = question_about(text).readings[0]
    assert np.array_equal(first.grids().reshape(10, -1), cells > 0)
    assert np.array_equal(read(text, size="3x4").cells, cells)


def test_a_blank_last_cell_of_the_only_row():
    assert pictures(read("4 (cells)\n1 (patterns)\n\nOOO \n", size="4x1")) == [["###."]]


def test_separate_lists_are_first_offered_as_one_pattern_each():
    cells = np.ones((6, 6), int)
    cells[2:4, 1:5] = -1
    text = "\n".join(f"x{number} = {row}" for number, row in enumerate(cells.tolist()))
    assert question_about(text).readings[0].total == 6


def converted(stack):
    scipy.io.savemat("set.mat", {"digits": stack})
    with pytest.raises(HoptuiError) as refusal:
        hoptui.load("set.mat")
    subprocess.run(shlex.split(str(refusal.value).split("\n")[1]), check=True)
    return "set.mat.npz"


def test_matlab_stacks_pictures_on_the_last_axis():
    grids = hoptui.random_patterns(5, (16, 10), seed=1).grids
    name = converted(np.moveaxis(grids, 0, -1))
    assert np.array_equal(hoptui.load(name).grids, grids)
    assert np.array_equal(hoptui.load(name, size="10x16").grids, grids)


def test_a_mat_file_that_python_may_have_stacked_is_a_question():
    grids = hoptui.random_patterns(5, (16, 10), seed=1).grids
    name = converted(grids)
    with pytest.raises(Question, match=r"--size 10x16 +5 patterns"):
        hoptui.load(name)
    assert np.array_equal(hoptui.load(name, size="10x16").grids, grids)


def test_reading_weights_can_be_cancelled():
    def cancel(progress):
        raise Cancelled

    Path("w.txt").write_text("0 1\n1 0")
    with pytest.raises(Cancelled), watching(cancel):
        hoptui.load_weights("w.txt")
