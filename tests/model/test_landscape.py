"""The map's places and colours, against single recalls."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hoptui
from hoptui import Network
from hoptui.analysis.landscape import Basin, Slice, survey
from hoptui.base.progress import watching
from hoptui.model import Settings

CLASSIC, LETTERS = hoptui.load(), hoptui.load("letters")


def basin_of(run, pair):
    if run.outcome.kind not in ("memory", "inverse"):
        return Basin.FALSE
    corners = [pair[0] + 1, pair[1] + 1, -pair[0] - 1, -pair[1] - 1]
    term = run.outcome.terms[0]
    return Basin(corners.index(term)) if term in corners else Basin.OTHER


@given(st.integers(0, 999), st.floats(0, 1))
def test_any_state_has_the_place_that_counting_its_cells_gives(seed, noise):
    a, b, state = CLASSIC[0], CLASSIC[2], hoptui.distort(CLASSIC[seed % 4], noise, seed)
    place = Slice(CLASSIC, (0, 2), seed).places(a @ state / 100, b @ state / 100)
    assert place == pytest.approx([(state != a)[a != b].mean(), (state != a)[a == b].mean()])


@pytest.mark.parametrize(
    ("memories", "chosen"),
    [
        (CLASSIC, {}),
        (CLASSIC, {"cut": 0.6, "order": "typewriter"}),
        (LETTERS, {"rule": "projection"}),
    ],
)
def test_a_points_colour_is_where_most_of_its_states_are_recalled(memories, chosen):
    settings, pair = Settings(**chosen, seed=3), (1, 0)
    net = Network.of(memories, settings)
    found = survey(net, settings, pair)
    for row, column in np.random.default_rng(1).integers(33, size=(40, 2)):
        x, y = column / 32, row / 32
        states = [found.slice.states(np.array([x]), np.array([y]), n)[0] for n in range(8)]
        ends = [basin_of(net.recall(state, 3), pair) for state in states]
        assert ends.count(found.basins[row, column]) == max(map(ends.count, ends))
        assert basin_of(net.recall(found.state_near(x, y), 3), pair) == found.basins[row, column]
        assert found.energies[row, column] == pytest.approx(np.mean([*map(net.energy, states)]))
        assert found.slice.places(*net.overlaps(states[0])[[1, 0]]) == pytest.approx(
            (x, y), abs=0.03
        )


def test_the_map_follows_the_rule_and_the_temperature_and_fills_in():
    def corners(memories, **chosen):
        settings = Settings(**chosen)
        return survey(Network.of(memories, settings), settings, (0, 1)).basins[::32, ::32].ravel()

    true = [Basin.A, Basin.B, Basin.INVERSE_B, Basin.INVERSE_A]
    assert set(corners(LETTERS)) == set(corners(CLASSIC, temperature=2)) == {Basin.FALSE}
    assert (
        list(corners(LETTERS, rule="projection")) == list(corners(CLASSIC, temperature=0.3)) == true
    )
    sides = []
    with watching(lambda progress: progress.so_far and sides.append(len(progress.so_far().basins))):
        corners(CLASSIC)
    assert sides == [9, 33]
