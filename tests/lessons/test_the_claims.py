"""What the bundled lessons say that no goal of theirs checks."""

import numpy as np
import pytest

import hoptui
from hoptui.actions.rehearsal import rehearse
from hoptui.actions.table import lesson_key
from hoptui.experiments import theory
from hoptui.lessons.goals import fact
from hoptui.lessons.reader import read_lesson


@pytest.mark.parametrize(
    ("name", "step", "what", "value"),
    [
        ("recall", 2, "overlap with ring", 0.4),
        ("recall", 3, "overlap with ring", 0.46),
        ("energy", 2, "energy", -48.8),
        ("spurious", 5, "memories", 16),
        ("capacity", 1, "lost", 0),
        ("similar", 1, "lost", 3),
        ("similar", 4, "held", 1),
        ("damage", 3, "lost", 0),
        ("dense", 1, "overlap with 1", 0.6),
        ("dense", 3, "lost", 453),
    ],
)
def test_what_a_step_says_of_its_start(name, step, what, value):
    lesson = read_lesson(name)
    found = [fact(ws, what) for ws in rehearse(lesson, range(step), lesson_key)]
    assert found[-1] == pytest.approx(value)


def test_the_sums_by_hand():
    weights = np.array([[0, 1, -2], [1, 0, 1], [-2, 1, 0]])
    first, second, _, count, _ = read_lesson("by-hand").steps
    assert float(first.answer) == weights[1] @ [1, 0, 1] - 0.5
    assert float(second.answer) == weights[2] @ [1, 1, 1] - 0.5
    states = np.array(list(np.ndindex(2, 2, 2)))
    assert int(count.answer) == ((states @ weights > 0.5) == states).all(axis=1).sum()


def test_the_reports_figure():
    assert read_lesson("capacity").steps[-1].answer == f"{theory.REPORT['report_unstable'][9]}%"


def test_the_first_memory_goes_at_a_cut_of_80_per_cent():
    classic = hoptui.load()
    held = [
        sum(map(hoptui.Network(classic, cut=cut, seed=1).is_stable, classic)) for cut in (0.7, 0.8)
    ]
    assert held == [4, 3]
