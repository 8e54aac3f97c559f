"""The table of actions in words: for the footer and the help."""

import re

from hoptui.actions.table import ACTIONS, EACH, GROUPS, PAGES, Action
from hoptui.render import theme
from hoptui.render.lines import Line, beside, fit, linked, spread, text, width_of
from hoptui.workspace.navigation import TABS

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
_SHORT = {"frame": "←→", "flip": "<>", "memory": "1-9", "map memory": "a b"}
_SHORT |= {"cursor": "↑↓←→", "move": "↑↓←→", "shift": "HJKL"}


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


def key_line(action: Action) -> Line:
    line = fit(text(keys_of(action), theme.KEY), 10) + text(title_of(action))
    return linked(line, "from help", *action.call())


def key_columns(width: int) -> list[Line]:
    columns: list[list[Line]] = [[] for _ in range(min(4, (width + 2) // (COLUMN + 2)))]
    for name, group in GROUPS.items():
        lines = [text(name, theme.STRONG), *map(key_line, group), []]
        min(columns, key=len).extend(fit(line, COLUMN) for line in lines)
    return beside(columns, 2)


def footer(mode: str, width: int, height: int, running: bool = False) -> list[Line]:
    """Its rows depend on the window alone, and no entry moves when a run starts."""
    fixed = ("Back", "Help", "Quit") if mode in PAGES.split() else ("More", "Help", "Quit")
    own = [each for each in ACTIONS.values() if each.footer and mode in each.modes.split()]
    own.sort(key=lambda action: "run" in action.modes)  # a tool's or a page's own come first
    ends = [part for each in own if each.footer in fixed for part in _entry(each, running)]
    entries = [
        _entry(each, running)
        for each in own
        if each.footer not in (*fixed, "Back") and each.name not in TABS.keys() & {mode}
    ]
    lines: list[Line] = [[] for _ in range(2 if width < 200 and height >= 22 else 1)]
    for line in lines:
        room = width - (width_of(ends) if line is lines[-1] else 0)
        while entries and width_of(line + entries[0]) <= room:
            line += entries.pop(0)
    return [*lines[:-1], spread(lines[-1], ends, width)]


def _entry(action: Action, running: bool) -> Line:
    label = action.footer
    if action.name == "run":
        label = "Pause" if running else "Run  "
    keys = _SHORT.get(action.name) or key_names(action)[0]
    return linked(text(f" {keys}", theme.KEY) + text(f" {label} "), *action.call())
