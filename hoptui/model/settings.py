"""Every setting, declared once.

The library's keywords, the flags, the settings form, captions, JSON and saved workspaces all
follow from these declarations.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import PurePath
from typing import Any, NamedTuple

from hoptui.base.errors import HoptuiError, brief, printable
from hoptui.base.kinds import SHARE, Choice, Kind, Number, Order, RuleChoice, Switch, Whole
from hoptui.model.given import GENERATORS, Numbers, Thresholds, Weights, from_one_file
from hoptui.model.rules import RULES, traits_of
from hoptui.model.traits import GIVEN, Traits

# What a setting decides: the couplings, each update, or only a single run.
NETWORK, UPDATE, RUN = "network", "update", "run"
ORDERS = ("shuffle", "random", "typewriter", "sync")
TIES = ("up", "keep")
UNITS = ("bipolar", "binary")
MAX_TEMPERATURE = 1000
MAX_SWEEPS = 10_000  # for a run at T = 0 that is given no limit
THERMAL_SWEEPS = 100  # for a run at T > 0 that is given none
# These apply only under the rules that take them. The units apply under every rule.
_OF_SOME_RULES = {name for rule in RULES.values() for name in rule.settings} - {"units"}


class Setting(NamedTuple):
    default: Any
    kind: Kind
    help: str
    decides: str = ""
    caption: str = ""  # how it reads, where its name and value would not do
    label: str = ""  # on the axis of a chart, where its name would not do
    usual: str = ""  # the values that a sweep tries by default. A number with none is not varied.

    @property
    def about(self) -> str:
        """The help, with the choices and the default."""
        if isinstance(self.kind, Switch):
            return self.help
        choices = f": {', '.join(self.kind.choices)}" if self.kind.choices else ""
        return self.help + choices + (f" ({self.kind.show(self.default)})" if self.default else "")

    def check(self, what: str, value: Any) -> Any:
        return value if value is self.default else self.kind.check(what, value)


def _setting(default: Any, kind: Kind, about: str, decides: str = "", **more: str) -> Any:
    declared = Setting(default, kind, about, decides, **more)
    return field(default=default, metadata={"setting": declared})


@dataclass(frozen=True)
class Settings:
    rule: str | Callable[..., Any] = _setting(
        "hebb",
        RuleChoice(RULES),
        "how the memories are stored",
        NETWORK,
        caption="{}",
        usual="hebb,storkey,projection",
    )
    keep_diagonal: bool = _setting(
        False,
        Switch(),
        "let each cell have a weight to itself",
        NETWORK,
        caption="diagonal kept",
        label="diagonal",
    )
    unscaled: bool = _setting(
        False,
        Switch(),
        "leave the weights as plain sums, not divided by N",
        NETWORK,
        caption="unscaled",
    )
    degree: int = _setting(
        3, Whole(2, 40), "the power in the polynomial rule's energy", NETWORK, usual="2-5"
    )
    weights: Numbers | str | None = _setting(
        None,
        Weights(),
        "in place of a rule: a file, rows such as 0,1;1,0, or gaussian, symmetric or lattice",
        NETWORK,
    )
    threshold: Numbers | float | None = _setting(
        None,
        Thresholds(),
        "taken off each field: one number, a list of N, or a file",
        NETWORK,
        label="threshold, θ",
        usual="0:1:0.1",
    )
    units: str = _setting(
        "bipolar", Choice(UNITS), "cells of ±1, or of 0 and 1", NETWORK, caption="{}"
    )
    cut: float = _setting(
        0.0,
        SHARE,
        "the share of the weights to delete",
        NETWORK,
        label="share of the weights cut",
        usual="0:90%:10%",
    )
    one_way: bool = _setting(
        False, Switch(), "cut each direction on its own, not in pairs", NETWORK, caption="one way"
    )
    order: str | tuple[int, ...] = _setting(
        "shuffle",
        Order(ORDERS),
        "which cell is next, as a list such as 2,3,1 or",
        UPDATE,
        caption="{} order",
        usual="shuffle,sync",
    )
    tie: str = _setting("up", Choice(TIES), "at zero field, turn on or keep the value", UPDATE)
    temperature: float = _setting(
        0.0,
        Number(0, MAX_TEMPERATURE),
        "how often a cell goes against its field",
        RUN,
        caption="T={}",
        label="temperature, T",
        usual="0.1:1.4:0.1",
    )
    sweeps: int | None = _setting(
        None, Whole(0), "the longest run, in sweeps of N updates", RUN, usual="1,2,5,20"
    )
    frame: int | None = _setting(
        None,
        Whole(1),
        "updates a frame. If not given, N; in the simulator, a sixth of the run",
        RUN,
    )
    seed: int = _setting(0, Whole(0), "decides every random choice, so that a run repeats")

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not SETTINGS[name].default:
                object.__setattr__(self, name, SETTINGS[name].kind.check(name, value))
        self._take_thresholds(chosen=self.threshold is not None)

    def _take_thresholds(self, chosen: bool) -> None:
        """Thresholds that come with the weights become the setting, unless it was chosen too."""
        weights = self.weights
        if not isinstance(weights, Numbers) or weights.thresholds is None:
            return
        object.__setattr__(self, "weights", replace(weights, thresholds=None))
        if not chosen:
            thresholds = Numbers(weights.thresholds, path=weights.path, stamp=weights.stamp)
            object.__setattr__(self, "threshold", thresholds)

    def given(self, values: Mapping[str, Any], *deciding: str) -> "Settings":
        """With keywords or flags. One that is unknown here, or cannot apply, is refused."""
        changes = {}
        for name, value in values.items():
            if name != "seed" and not (name in SETTINGS and SETTINGS[name].decides in deciding):
                known = ", ".join(names_of(*deciding))
                raise HoptuiError(f"There is no setting '{name}' here. Choose from {known}.")
            if value is not getattr(self, name) or name == "order":
                changes[name] = value
        settings = self.changed(**changes) if changes else self
        if changes.keys() - {"seed"}:
            refuse_unused(list(changes), [settings])
        return settings

    def changed(self, **changes: Any) -> "Settings":
        """A sequence plays under `sync`, so an order that was not chosen follows the rule."""
        changes = {name: SETTINGS[name].check(name, value) for name, value in changes.items()}
        if "rule" in changes and self.order == traits_of(self.rule).usual_order:
            changes.setdefault("order", traits_of(changes["rule"]).usual_order)
        new = object.__new__(Settings)  # `replace` would take a tenth of a small recall's time
        vars(new).update(vars(self), **changes)
        if "weights" in changes:
            new._take_thresholds(chosen=changes.get("threshold") is not None)
        return new

    @property
    def traits(self) -> Traits:
        """Those of whatever makes the weights: the rule, or else what was given in its place."""
        if self.weights is None:
            return traits_of(self.rule)
        if isinstance(self.weights, str):
            return GENERATORS[self.weights]
        return GIVEN

    def applies(self, name: str) -> bool:
        """Whether a setting has any effect, with the other settings as they are."""
        if name in _OF_SOME_RULES:
            return name in self.traits.settings
        if name == "rule":
            return self.weights is None
        if name == "cut":
            return self.traits.has_weights
        if name == "one_way":
            return self.cut > 0 and self.traits.has_weights
        return True

    def in_force(self, *deciding: str) -> dict[str, Any]:
        """By name. One that does not apply for now is given as its default."""
        return {
            name: getattr(self, name) if self.applies(name) else SETTINGS[name].default
            for name in names_of(*deciding)
        }

    @property
    def is_seeded(self) -> bool:
        """Whether the seed decides the weights."""
        return self.traits.is_random or (self.cut > 0 and self.applies("cut"))

    @property
    def network(self) -> dict[str, Any]:
        """All that decides the network."""
        return self.in_force(NETWORK) | ({"seed": self.seed} if self.is_seeded else {})

    def misfits(self, size: int) -> dict[str, int]:
        """The settings that are for another number of cells, each with that number."""
        given = {"weights": self.weights, "threshold": self.threshold}
        sizes = {n: len(v.values) for n, v in given.items() if isinstance(v, Numbers)}
        if not isinstance(self.order, str):
            sizes["order"] = len(self.order)
        return {name: count for name, count in sizes.items() if count != size}

    def fitted(self, size: int) -> "Settings":
        return self.changed(**{name: SETTINGS[name].default for name in self.misfits(size)})

    def check_fit(self, size: int) -> None:
        for name, count in self.misfits(size).items():
            raise HoptuiError(
                f"The {name} given would suit {count:,} cells, but there are {size:,}."
            )

    def check_order(self, size: int) -> None:
        """Refuse an order that lists another number of cells."""
        if not isinstance(self.order, str):
            self.check_fit(size)

    @property
    def has_random_order(self) -> bool:
        """Whether chance decides which cell is next."""
        return self.order in ("shuffle", "random")

    def bounded(self) -> "Settings":
        """The same, but sure to end: outside the simulator, nobody stops a thermal run."""
        endless = self.temperature and self.sweeps is None
        return replace(self, sweeps=THERMAL_SWEEPS) if endless else self


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}
DEFAULTS = Settings()


def names_of(*deciding: str) -> list[str]:
    """All of them, if no kind is named."""
    return [name for name, each in SETTINGS.items() if not deciding or each.decides in deciding]


def refuse_unused(names: Sequence[str], cases: Sequence[Settings]) -> None:
    """Each of these settings that is not at its default must apply in some case."""
    for name in names:
        changed = [case for case in cases if getattr(case, name) != SETTINGS[name].default]
        if changed and not any(case.applies(name) for case in changed):
            first = changed[0]
            why = f"under {SETTINGS['rule'].kind.show(first.rule)}"
            if name == "one_way" and not first.cut:
                why = "without a cut"
            elif first.weights is not None:
                why = "to given weights, which are used as they are"
            raise HoptuiError(f"{name} does not apply {why}.")


def as_data(values: Mapping[str, Any]) -> dict[str, Any]:
    """For JSON and CSV. Weights, lists and functions are given as they would be typed."""
    simple = (int, float, str, list, type(None))
    return {n: v if isinstance(v, simple) else SETTINGS[n].kind.show(v) for n, v in values.items()}


def captions(values: Mapping[str, Any]) -> list[str]:
    """The rule or the weights, the seed, and whatever else is not as usual."""
    always = ("seed",) if values.get("weights") is not None else ("seed", "rule")
    words = []
    for name, value in values.items():
        if name == "threshold" and from_one_file(values.get("weights"), value):
            continue
        setting = SETTINGS[name]
        if name in always or value != setting.default:
            shown = ", ".join(
                _label(setting.kind, each)
                for each in (value if isinstance(value, list) else [value])
            )
            words.append((setting.caption or f"{name} {{}}").format(shown))
    return words


def _label(kind: Kind, value: Any) -> str:
    if isinstance(value, Numbers) and (
        value.path or value.values.size > 8 or value.values.ndim > 1
    ):
        return brief(printable(PurePath(value.path).name)) or "by hand"
    return brief(printable(value if isinstance(value, str) else kind.show(value)))
