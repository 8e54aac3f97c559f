"""A list of patterns is seldom taken for one picture."""

import numpy as np
import pytest

from hoptui.files.likeness import looks_like_a_picture


@pytest.mark.parametrize("side", [5, 8, 12])
@pytest.mark.parametrize(("density", "noise"), [(0, 0.5), (0, 0.2), (0.5, 0.1)])
def test_under_one_list_in_a_hundred_passes(side, density, noise):
    generator = np.random.default_rng(1)
    passed = 0
    for _ in range(500):
        shared = generator.random(side) < density
        flips = generator.random((side, side)) < noise
        passed += looks_like_a_picture(shared ^ flips)
    assert passed <= 5


@pytest.mark.parametrize("rows", ["#.... #.... #.... #.... #####", "#...# .#.#. ..#.. .#.#. #...#"])
def test_a_small_letter_passes(rows):
    cells = np.array([list(row) for row in rows.split()]) == "#"
    assert looks_like_a_picture(cells)
