"""What the experiments do alike before they start."""

from numpy.typing import ArrayLike

from hoptui.files.sources import load
from hoptui.model.errors import check_whole
from hoptui.model.network import Network
from hoptui.model.patterns import Patterns


def check_trials(trials: int) -> None:
    check_whole("The number of trials", trials, 1)


def trained(memories: Patterns | ArrayLike | None, rule: str, keep_diagonal: bool) -> Network:
    """With no memories given, the set is `classic`."""
    return Network(load("classic") if memories is None else memories, rule, keep_diagonal)
