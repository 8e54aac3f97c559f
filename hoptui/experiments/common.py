"""What the experiments do alike before they start."""

from numpy.typing import ArrayLike

from hoptui.experiments.table import Row
from hoptui.files.sources import load
from hoptui.model.errors import HoptuiError, check_whole
from hoptui.model.network import Network
from hoptui.model.patterns import Patterns


def check_trials(trials: int) -> None:
    check_whole("The number of trials", trials, 1)


def trained(memories: Patterns | ArrayLike | None, rule: str, keep_diagonal: bool) -> Network:
    """With no memories given, the set is `classic`."""
    return Network(load("classic") if memories is None else memories, rule, keep_diagonal)


def in_force(rule: object, keep_diagonal: bool, order: str, tie: str, **more: object) -> Row:
    """The settings that decided a result."""
    return {"rule": rule, "keep_diagonal": keep_diagonal, "order": order, "tie": tie, **more}


def refuse_unused(**given: object) -> None:
    """For the keywords that shape random memories, when there are none."""
    for name, value in given.items():
        if value is not None:
            raise HoptuiError(f"`{name}` is for random memories, and these are not. Leave it out.")
