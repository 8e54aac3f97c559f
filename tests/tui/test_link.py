"""The painter and the pacer."""

import re
from pathlib import Path

import pyte
from hypothesis import given
from hypothesis import strategies as st

import hoptui
from hoptui.tui.link.pacer import LEAST_WINDOW, PATIENCE, QUERY, Pacer
from hoptui.tui.link.painter import Painter

runs = st.lists(
    st.tuples(st.text("ab █猫", max_size=3), st.sampled_from(["", "31", "1;44"])), max_size=3
)


@given(st.lists(st.tuples(st.integers(0, 5), runs, st.sampled_from([1, 30, 10**6])), max_size=20))
def test_skipping_paints_never_changes_the_picture(changes):
    painter, whole, pictures = Painter(20, 6), Painter(20, 6), []
    output = ""
    for y, row, budget in changes:
        for each in (painter, whole):
            each.put(0, y, [*row, (" " * 20, "")])
        output += painter.paint(budget)
    for data in (output + painter.paint(10**6), whole.paint(10**6)):
        pyte.Stream(screen := pyte.Screen(20, 6)).feed(data)
        pictures.append([[screen.buffer[y][x] for x in range(20)] for y in range(6)])
    assert pictures[0] == pictures[1]
    assert painter.paint(10**6) == ""


def test_the_pacer_waits_for_replies_but_not_for_ever():
    pacer = Pacer()
    assert pacer.query(100, now=0) == QUERY
    pacer.acknowledge(now=0.05)
    pacer.query(2 * LEAST_WINDOW, now=1)
    assert pacer.room(now=1.5) < 0 < pacer.room(now=1.1 + PATIENCE)
    mute = Pacer()
    mute.query(10**6, now=0)
    assert mute.room(now=0.1) > 10**6
    assert mute.query(100, now=0.1 + PATIENCE) == ""


def test_textuals_private_names_are_in_one_folder():
    package = Path(hoptui.__file__).parent
    private = re.compile(
        r"textual[\w.]*\._|(?<!self)(?<!os)\._[a-z]|self\._(driver|display|compositor)\b"
    )
    users = [
        path.parent.name
        for path in (package / "tui").rglob("*.py")
        if private.search(path.read_text())
    ]
    assert set(users) == {"link"}
