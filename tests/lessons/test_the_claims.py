"""What the bundled lessons say that no goal of theirs checks."""

import numpy as np
import pytest

import hoptui
from hoptui.actions.rehearsal import rehearse
from hoptui.actions.table import lesson_key
from hoptui.experiments import theory
from hoptui.lessons.goals import fact
from hoptui.lessons.reader import read_lesson
from hoptui.model import textbook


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


@pytest.mark.parametrize("one_way", [False, True])
def test_a_memory_does_not_need_symmetric_weights(one_way):
    classic = hoptui.load()
    returns = []
    for seed in range(200):
        network = hoptui.Network(classic, cut=0.7, one_way=one_way, seed=seed)
        cue = hoptui.distort(classic["ring"], 0.2, seed=seed)
        returns.append(str(network.recall(cue, seed=seed).outcome) == "memory ring")
    assert network.symmetric != one_way
    assert np.mean(returns) == pytest.approx(0.95, abs=0.045)  # three standard errors
    why = read_lesson("damage").steps[-1].why
    assert "does not need symmetry: with 70% cut, the ring returns in about 95% of runs" in why


def test_the_exponential_pull_is_e_to_the_power_of_n_times_the_overlap():
    letters = hoptui.load("letters")
    network = hoptui.Network(letters, rule="exponential")
    cue = hoptui.distort(letters["E"], 0.1, seed=1)
    pulls = np.exp(letters.size * network.overlaps(cue))
    assert network.energy(cue) == pytest.approx(-np.log(pulls.sum()))
    assert "e to the power of N times its overlap" in read_lesson("dense").steps[-1].text


def test_a_synapse_learns_the_projection_from_its_own_two_cells_but_not_in_one_pass():
    letters = hoptui.load("letters")
    projection = textbook.projection(letters.array)
    weights = np.zeros((letters.size, letters.size))
    errors = []
    for _ in range(1000):
        for memory in letters.array:
            # The change of w_ij needs only the value and field of cell i, and the value of cell j.
            fields = weights @ memory
            weights += np.outer(memory - fields, memory) / letters.size
        errors.append(abs(weights - projection).max())
    assert errors[0] > 0.1
    assert errors[-1] < 1e-4
    why = read_lesson("similar").steps[-1].why
    assert "cannot learn its weight in one pass" in why
    assert "from its own two cells only if the memories are repeated" in why
