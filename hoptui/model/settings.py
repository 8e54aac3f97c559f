"""Every setting, declared once.

The library's keywords, the flags, the settings form, captions, JSON and saved workspaces all
follow from these declarations.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from hoptui.model.errors import HoptuiError
from hoptui.model.kinds import Choice, Kind, Number, Switch, Whole
from hoptui.model.rules import RULES, settings_of

# What a setting decides: the couplings, each update, or only a single run.
NETWORK, UPDATE, RUN = "network", "update", "run"
ORDERS = ("shuffle", "random", "typewriter", "sync")
TIES = ("up", "keep")
MAX_TEMPERATURE = 1000
MAX_SWEEPS = 10_000  # for a run at T = 0 that is given no limit
THERMAL_SWEEPS = 100  # for a run at T > 0 that is given no limit


class Setting(NamedTuple):
    default: Any
    kind: Kind
    help: str
    decides: str = ""
    caption: str = ""  # how it reads, where its name and value would not do

    @property
    def about(self) -> str:
        """The help, with the choices and the default."""
        if isinstance(self.kind, Switch):
            return self.help
        choices = f": {', '.join(self.kind.choices)}" if self.kind.choices else ""
        return self.help + choices + (f" ({self.kind.show(self.default)})" if self.default else "")

    def check(self, what: str, value: Any) -> Any:
        return value if value is self.default else self.kind.check(what, value)


def _setting(default: Any, kind: Kind, about: str, decides: str = "", caption: str = "") -> Any:
    declared = Setting(default, kind, about, decides, caption)
    return field(default=default, metadata={"setting": declared})


@dataclass(frozen=True)
class Settings:
    rule: str = _setting("hebb", Choice(RULES), "how the memories are stored", NETWORK, "{}")
    keep_diagonal: bool = _setting(
        False, Switch(), "let each cell have a weight to itself", NETWORK, "diagonal kept"
    )
    order: str = _setting("shuffle", Choice(ORDERS), "which cell is next", UPDATE, "{} order")
    tie: str = _setting("up", Choice(TIES), "at zero field, go up to +1 or keep the value", UPDATE)
    temperature: float = _setting(
        0.0, Number(0, MAX_TEMPERATURE), "how often a cell goes against its field", RUN, "T={}"
    )
    sweeps: int | None = _setting(None, Whole(0), "the longest run, in sweeps of N updates", RUN)
    frame: int | None = _setting(None, Whole(1), "updates a frame, if not N", RUN)
    seed: int = _setting(0, Whole(0), "decides every random choice, so that a run repeats")

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not SETTINGS[name].default:
                object.__setattr__(self, name, SETTINGS[name].check(name, value))

    @classmethod
    def given(cls, values: Mapping[str, Any], *deciding: str) -> "Settings":
        """From keywords or flags. One that is unknown here, or cannot apply, is refused."""
        for name in values:
            if name != "seed" and not (name in SETTINGS and SETTINGS[name].decides in deciding):
                known = ", ".join(names_of(*deciding))
                raise HoptuiError(f"There is no setting '{name}' here. Choose from {known}.")
        settings = cls(**values)
        if "rule" in values:
            settings.refuse_unused([settings.rule])
        return settings

    def refuse_unused(self, rules: list[str]) -> None:
        for name, value in vars(self).items():
            if value != SETTINGS[name].default and not any(applies(name, each) for each in rules):
                raise HoptuiError(f"{name} does not apply under {', '.join(rules)}.")

    def in_force(self, *deciding: str) -> dict[str, Any]:
        """By name. One that waits for another rule is given as its default."""
        return {
            name: getattr(self, name) if applies(name, self.rule) else SETTINGS[name].default
            for name in names_of(*deciding)
        }

    def bounded(self) -> "Settings":
        """The same, but sure to end: outside the simulator, nobody stops a thermal run."""
        endless = self.temperature and self.sweeps is None
        return replace(self, sweeps=THERMAL_SWEEPS) if endless else self


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}


def applies(name: str, rule: str) -> bool:
    """A setting that some rule takes applies only under the rules that take it."""
    takers = [each for each in RULES if name in settings_of(RULES[each])]
    return rule in takers or not takers


def names_of(*deciding: str) -> list[str]:
    """All of them, if no kind is named."""
    return [name for name, each in SETTINGS.items() if not deciding or each.decides in deciding]


def captions(values: Mapping[str, Any]) -> list[str]:
    """The rule, the seed, and whatever else is not as usual."""
    words = []
    for name, value in values.items():
        default, kind, _, _, caption = SETTINGS[name]
        if name in ("rule", "seed") or value != default:
            shown = ", ".join(map(kind.show, value if isinstance(value, list) else [value]))
            words.append((caption or f"{name} {{}}").format(shown))
    return words
