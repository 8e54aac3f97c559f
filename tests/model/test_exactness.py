"""Results that rounding, assignment or BLAS's threads must not change."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from threading import Event, Thread

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import hoptui
from hoptui import Network, experiments, random_patterns
from hoptui.base.progress import watching
from hoptui.base.threads import one_thread


@pytest.mark.parametrize("name", ["weights", "memories", "rule", "keep_diagonal", "threshold"])
def test_a_network_refuses_assignment(name):
    net = Network(hoptui.load())
    with pytest.raises(AttributeError, match="new Network"):
        setattr(net, name, net.weights * 0)
    with pytest.raises(AttributeError, match="new Patterns"):
        net.memories.names = ()


@pytest.mark.parametrize(("side", "tie", "held"), [(16, "up", 0), (8, "keep", 64)])
def test_projection_of_a_set_of_full_rank_has_no_weights(side, tie, held):
    memories = random_patterns(side * side, (side, side), seed=43)
    assert np.linalg.matrix_rank(memories.array) == side * side
    net = Network(memories, "projection")
    assert sum(net.is_stable(memory, tie) for memory in memories) == held


def test_projection_finds_the_rank_of_nearly_dependent_sets():
    for seed in range(200):
        memories = random_patterns(16, (4, 4), density=0.3, seed=seed).array
        net = Network(memories, "projection", keep_diagonal=True)
        assert net.weights.trace() == pytest.approx(np.linalg.matrix_rank(memories))


@pytest.mark.parametrize("size", [3, 4, 5])
def test_storkey_far_past_capacity_equals_exact_arithmetic(size):
    memories = random_patterns(200, (1, size), seed=1).array
    weights = np.full((size, size), Fraction(0))
    for memory in memories.astype(object):
        local = (weights @ memory)[:, None] - weights * memory
        weights += (np.outer(memory, memory) - memory[:, None] * local.T - local * memory) / size
        np.fill_diagonal(weights, Fraction(0))
    exact = weights / abs(memories @ weights).mean()
    np.testing.assert_allclose(Network(memories, "storkey").weights, exact.astype(float), atol=1e-9)


def test_a_census_is_the_same_on_every_blas_kernel():
    line = "-m hoptui census letters --rule projection --trials 300 --seed 7 --csv"
    outputs = {
        subprocess.check_output(
            [sys.executable, *line.split()], env=os.environ | {"OPENBLAS_CORETYPE": kernel}
        )
        for kernel in ("Prescott", "Nehalem", "Haswell")
    }
    assert len(outputs) == 1


def blas_threads():
    """Those of NumPy's BLAS. Numba may load SciPy's too, which hoptui never calls."""
    libraries = [each for each in threadpool_info() if each["user_api"] == "blas"]
    return {each["num_threads"] for each in libraries if "scipy.libs" not in each["filepath"]}


@pytest.mark.skipif(not blas_threads(), reason="this BLAS has no setting for its threads")
@pytest.mark.parametrize(
    "work",
    [
        lambda: Network(hoptui.load("letters"), "projection"),
        lambda: Network(hoptui.load("letters")).recall(np.ones(100)),
        lambda: Network(hoptui.load()).settle(np.ones((2, 100))),
        lambda: experiments.thermal(temperature=1, sweeps=2, trials=1),
    ],
)
def test_work_uses_one_thread_and_leaves_the_hosts_setting_alone(work):
    seen = set()

    def look(progress):
        if progress.task != "Reading":
            seen.update(blas_threads())

    with threadpool_limits(2):
        with watching(look):
            work()
        assert (seen, blas_threads()) == ({1}, {2})


@pytest.mark.skipif(not blas_threads(), reason="this BLAS has no setting for its threads")
def test_calls_that_overlap_in_two_threads_leave_no_lasting_change():
    before, entered, may_leave = blas_threads(), Event(), Event()
    second = Thread(target=one_thread(lambda: (entered.set(), may_leave.wait(30))))
    one_thread(lambda: (second.start(), entered.wait(30)))()
    may_leave.set()
    second.join()
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(one_thread(blas_threads)).result() == {1}
    assert blas_threads() == before
