"""Any view, in any window."""

from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

import hoptui
from hoptui.render import weights
from hoptui.render.lines import width_of
from tests.workspace.test_workspace import screen, shapes, stories


@settings(max_examples=150)
@given(stories, st.integers(56, 220), st.integers(17, 70))
def test_any_view_fits_any_window(ws, width, height):
    lines = screen(ws, width, height)
    assert len(lines) == height
    assert max(map(width_of, lines)) <= width
    text = "".join(part.text for line in lines for part in line)
    if width >= 80 and height >= 22 and not ws.alarm:
        assert all(word in text for word in ("energy", "overlap", "update", "would flip", "seed"))
    edges = ["".join(part.text for part in line) for line in lines[1:-2]]
    assert all(
        cell_len(line) == width and line[0] in "╭│├╰" and line[-1] in "╮│┤╯" for line in edges
    )


@given(shapes, st.integers(54, 200), st.integers(15, 60), st.booleans())
def test_the_weights_fit_any_window(shape, width, height, colour):
    net = hoptui.Network(hoptui.random_patterns(30, shape, seed=1))
    for lines in (
        weights.matrix(net, (1, 1), width, height, colour),
        weights.couplings(net, net.size - 1, width, height, colour),
        weights.overlaps(net, (3, 28), width, height, colour),
    ):
        assert len(lines) <= height
        assert max(map(width_of, lines)) <= width
