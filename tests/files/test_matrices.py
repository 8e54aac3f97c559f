from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import hoptui
from hoptui import HoptuiError
from hoptui.files.matrices import parse_numbers
from hoptui.files.weights_writer import write_weights

WEIGHTS = np.array([[0, 0.5, -2], [1, 0, 0.25], [-2, 1, 0]])
FRAME = pd.DataFrame(WEIGHTS)


@pytest.mark.parametrize(
    "text",
    [
        "0 .5 -2\n1 0 .25\n-2 1 0",
        "\ufeffExam 3\r\n\r\n# row i is into cell i\r\n 0  1/2 −2\r\n+1 0 1/4\r\n–2 1 0 \r\n",
        "0;0,5;-2\n1;0;0,25\n-2;1;0\n",
        "0\t0,5\t-2\n1\t0\t0,25\n-2\t1\t0\n",
        "0,.5,-2;1,0,.25;-2,1,0",
        "0,0.5,-2;\n1,0,0.25;\n-2,1,0;\n",
        "W = [0 0.5 -2; 1 0 0.25\n -2 1 0];",
        '"","V1","V2","V3"\n"1",0,0.5,-2\n"2",1,0,0.25\n"3",-2,1,0\n',
        "   s1 s2 s3\ns1 0 .5 -2\ns2 1 0 .25\ns3 -2 1 0\n",
        str(WEIGHTS),
        repr(WEIGHTS),
        str(WEIGHTS.tolist()),
        FRAME.to_csv(),
        FRAME.to_csv(index=False),
        FRAME.to_string(),
    ],
)
def test_a_matrix_as_people_write_it(text):
    Path("w.txt").write_bytes(text.encode())
    assert np.array_equal(hoptui.load_weights("w.txt").values, WEIGHTS)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0 1\n1 0\n1 1\n2 2", "square"),
        ("0 1 0.5\n1 0 0.5", "not 2 by 3"),
        ("0 1 1\n1 0\n1 1 0", "line 2 has 2"),
        ("0 1\n1 O", "line 2: 'O' is not"),
        ("0 1\nO 1", "line 2 has 1"),
        ("0 nan\n1 0", "nan in row 1, column 2"),
        ("0 1\n1 1/0", "not a number"),
        ("just words", "no numbers"),
        (("0 " * 10_005 + "\n") * 3, "10,000 cells"),
        ("0 1\n1 0\n# thresholds: 1 2 3", "3 thresholds for 2"),
    ],
    ids=range(10),
)
def test_a_bad_matrix_gets_its_cause(text, words):
    Path("w.txt").write_text(text)
    with pytest.raises(HoptuiError, match=f"w.txt: .*{words}"):
        hoptui.load_weights("w.txt")


@given(arrays(float, (3, 4), elements=st.floats(-1e9, 1e9)), st.sampled_from([".txt", ".csv"]))
def test_saved_weights_read_back_exactly(numbers, suffix):
    write_weights(numbers[:, :3], numbers[:, 3], Path(f"w{suffix}"), revising=True)
    net = hoptui.Network.from_weights(hoptui.load_weights(f"w{suffix}"))
    assert np.array_equal(np.c_[net.weights, net.thresholds], numbers)


@given(st.text("01-.,;/ \n[]e#x\t"), st.sampled_from(["weights", "threshold"]))
def test_any_text_gives_numbers_or_our_error(text, what):
    try:
        assert np.isfinite(parse_numbers(text, what).values).all()
    except HoptuiError as error:
        assert str(error)
