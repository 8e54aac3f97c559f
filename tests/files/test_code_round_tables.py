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
