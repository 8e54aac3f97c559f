"""What an experiment declares about itself."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from hoptui.base.errors import HoptuiError
from hoptui.base.kinds import Whole
from hoptui.base.threads import one_thread
from hoptui.files.sources import load
from hoptui.model import DEFAULTS, NETWORK, SETTINGS, UPDATE, Setting, Settings, Start
from hoptui.model.patterns import Patterns, as_patterns
from hoptui.model.seeds import resolve
from hoptui.model.wiring import no_memories
from hoptui.results.error_bars import ERRORS
from hoptui.results.table import Row, Table

DRAWING = ("random", "shape", "density")  # the options of one that can draw its own memories
# An experiment that compares rules must know whether the order was chosen or left to each rule.
ORDER = SETTINGS["order"]._replace(default=None)
REPORT = '"The report" is Mahiar Hamedi\'s, from Chalmers: "Memories based on the Hopfield model".'


class Loaded(NamedTuple):
    """A row as a run to step through."""

    memories: Patterns
    settings: Settings
    start: Start
    note: str


@dataclass(frozen=True, eq=False)
class Experiment:
    name: str
    summary: str
    measure: Callable[..., Table]  # of the memories, settings and errors, then options by name
    options: dict[str, Setting]
    usage: tuple[str, ...] = ()  # examples for --help
    always_draws: bool = False  # unless it is given memories; the others then take `classic`
    seed: int | None = None  # in place of a fresh one
    needs: int = 1  # memories
    load: Callable[..., Loaded] | None = None  # given a row, memories, settings and options
    is_general: bool = False  # it varies any setting, of whatever network is in use
    most_shown: int = 48  # of its rows, which can then be loaded

    def __post_init__(self) -> None:
        self.options["errors"] = ERRORS

    def __call__(self, memories: Patterns | ArrayLike | None = None, **keywords: Any) -> Table:
        options = {name: keywords.pop(name) for name in self.options if name in keywords}
        seed = resolve(keywords.pop("seed", self.seed))
        settings = self.settings(keywords | {"seed": seed}, options)
        return self.run(None if memories is None else as_patterns(memories), settings, options)

    def settings(self, values: dict[str, Any], options: dict[str, Any]) -> Settings:
        """A setting that goes with a rule or a cut may apply at only some of the points."""
        if self.is_general:  # which checks that itself
            for name in values:
                DEFAULTS.given(
                    {name: SETTINGS[name].default if name in SETTINGS else None}, NETWORK, UPDATE
                )
            return DEFAULTS.changed(**values)
        rules = self.options["rule"].check("rule", options["rule"]) if options.get("rule") else []
        for rule in rules[:-1]:
            with suppress(HoptuiError):
                return DEFAULTS.given(values | {"rule": rule}, NETWORK, UPDATE)
        last = {"rule": rules[-1]} if rules else {}
        return DEFAULTS.given(values | last, NETWORK, UPDATE)

    @one_thread
    def run(self, memories: Patterns | None, settings: Settings, options: dict[str, Any]) -> Table:
        given = {name: value for name, value in options.items() if value is not None}
        draws = "random" in given or (
            self.always_draws and not (settings.weights and self.is_general)
        )
        if memories is None and not draws:
            memories = (
                no_memories(settings, given.pop("shape", None)) if settings.weights else load()
            )
        if memories is not None:
            self._check_memories(memories, given)
        completed = self.completed(given)
        errors = completed.pop("errors")
        return self.measure(memories, settings, errors, **completed)

    def completed(self, options: dict[str, Any]) -> dict[str, Any]:
        """Checked, and with the defaults."""
        return {n: each.check(n, options.get(n, each.default)) for n, each in self.options.items()}

    def _check_memories(self, memories: Patterns, given: dict[str, Any]) -> None:
        if len(memories) < self.needs:
            raise HoptuiError(
                f"{self.name} needs {self.needs} or more memories, not {len(memories)}."
            )
        unused = given.keys() & DRAWING
        if "random" in given:  # Each trial adds new random memories, of the size of those given.
            unused &= {"shape"}
        for name in unused:
            raise HoptuiError(f"{name} is for random memories, and these are not. Leave it out.")


def recorded(settings: Settings) -> Row:
    """The settings that an experiment's output records: those that are in force."""
    return settings.in_force(NETWORK, UPDATE)


def trials(default: int, what: str) -> Setting:
    return Setting(default, Whole(1), f"how many {what}")


def is_reports_job(memories: Patterns | None, settings: Settings) -> bool:
    """The report has a say only on `classic`, or on random memories, with nothing else changed."""
    usual = settings.in_force(NETWORK, UPDATE) == DEFAULTS.in_force(NETWORK, UPDATE)
    return usual and (memories is None or memories == load())
