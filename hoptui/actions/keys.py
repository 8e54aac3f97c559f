"""The table of actions in words: for the footer and the help."""

import re

from hoptui.actions.table import ACTIONS, EACH, GROUPS, PAGES, Action
from hoptui.render import theme
from hoptui.render.lines import Line, beside, fit, spread, text, width_of

COLUMN = 38
_NAMES = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "escape": "esc",
    "backspace": "bksp",
    "pageup": "pgup",
    "pagedown": "pgdn",
}


def key_names(action: Action) -> list[str]:
    return [_NAMES.get(key, key) for key in action.keys.split()]


def keys_of(action: Action) -> str:
    names = key_names(action)
    return f"1-{max(names)}" if names[0] == "1" else " ".join(names)


def title_of(action: Action) -> str:
    def either(match: re.Match[str]) -> str:
        first, *rest = match[1].split("|")
        return f"{first} or {rest[0].lower()}" if len(rest) == 1 else ", ".join([first, *rest])

    return EACH.sub(either, action.title)


def key_line(action: Action, width: int = 10) -> Line:
    return fit(text(keys_of(action), theme.KEY), width) + text(title_of(action))


def key_columns(width: int) -> list[Line]:
    columns: list[list[Line]] = [[] for _ in range(min(4, (width + 2) // (COLUMN + 2)))]
    for name, group in GROUPS.items():
        lines = [text(name, theme.STRONG), *map(key_line, group), []]
        min(columns, key=len).extend(fit(line, COLUMN) for line in lines)
    return beside(columns, 2)


def spare_keys(mode: str) -> list[Line]:
    """Those that the footer leaves out."""
    return [
        key_line(each, 6) for each in _in_mode(mode) if not each.footer and len(keys_of(each)) < 6
    ]


def footer(mode: str, width: int, running: bool = False) -> tuple[Line, Line]:
    """A line that always has the ways to help and out, and another for what spills over."""
    fixed = ("Help", "Quit", "Back") if mode in PAGES.split() else ("Help", "Quit")
    ends: Line = []
    entries = []
    for action in _in_mode(mode):
        label = "Pause" if running and action.footer == "Run" else action.footer
        if label in fixed:
            ends += _entry(action, label)
        elif label and label != "Back":
            entries.append(_entry(action, label))
    lines: tuple[Line, Line] = [], []
    for line, room in zip(lines, (width - width_of(ends), width), strict=True):
        while entries and width_of(line + entries[0]) <= room:
            line += entries.pop(0)
    return spread(lines[0], ends, width), lines[1]


def _entry(action: Action, label: str) -> Line:
    names = key_names(action)
    keys = "".join(names) if len(names) > 2 else names[0].replace("→", "←→")
    key = text(f" {keys}", theme.clickable(*action.call(), style=theme.KEY))
    return key + text(f" {label} ", theme.clickable(*action.call()))


def _in_mode(mode: str) -> list[Action]:
    """A tool's own actions first."""
    actions = [
        action for action in ACTIONS.values() if action.keys and mode in action.modes.split()
    ]
    return sorted(actions, key=lambda action: "run" in action.modes)
