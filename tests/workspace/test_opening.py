"""A seed's first screen is the same on any machine, and what it promises is true."""

import itertools
import shlex
import time

import pytest

from hoptui.cli.commands import simulate
from hoptui.cli.parser import parse
from hoptui.workspace import playback
from hoptui.workspace.workspace import Workspace


def first_screen(line):
    return simulate._new(parse(shlex.split(line))[1])


@pytest.mark.parametrize("line", ["letters", "--random 200 --size 20x20", "--random 120"])
def test_the_opening_cue_does_not_depend_on_the_clock(monkeypatch, line):
    usual = first_screen(f"{line} --seed 1")
    seconds = itertools.count()
    monkeypatch.setattr(time, "monotonic", lambda: float(next(seconds)))
    assert first_screen(f"{line} --seed 1") == usual


def test_the_letters_open_with_the_noise_that_they_always_had():
    assert str(first_screen("letters --seed 1").moment.setup.start) == "B, 10% noise"


@pytest.mark.parametrize(
    ("line", "recalls"),
    [
        ("classic", True),
        ("pictures", True),
        ("letters --rule projection", True),
        ("letters", False),
        ("classic --from ring --noise 90%", False),
        ("classic --from ring --noise 10% --invert", False),
        ("classic --sweeps 0", False),
    ],
)
def test_a_recall_is_promised_only_if_space_gives_it(line, recalls):
    screen = first_screen(f"{line} --seed 1")
    ws = Workspace(screen.moment)
    playback.to_end(ws)
    name = ws.setup.start.terms[0][1]
    assert (str(ws.run.outcome) == f"memory {name}") == recalls
    assert ("Space recalls" in screen.note) == recalls
