"""The table of commands in words: for the footer, the help and the palette."""

import re

from hoptui.render import theme
from hoptui.render.lines import Line, fit, spread, text, width_of
from hoptui.tui.commands import COMMANDS, GROUPS, PAGES, Command

_CHOICE = re.compile(r"\{(.*)\}")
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


def key_names(command: Command) -> list[str]:
    return [_NAMES.get(key, key) for key in command.keys.split()]


def keys_of(command: Command) -> str:
    names = key_names(command)
    return f"1-{max(names)}" if names[0] == "1" else " ".join(names)


def title_of(command: Command) -> str:
    def either(match: re.Match[str]) -> str:
        first, *rest = match[1].split("|")
        return f"{first} or {rest[0].lower()}" if len(rest) == 1 else ", ".join([first, *rest])

    return _CHOICE.sub(either, command.title)


def titles_of(command: Command) -> list[str]:
    """One for each key that the palette can stand in for."""
    if choice := _CHOICE.search(command.title):
        return [_CHOICE.sub(word, command.title) for word in choice[1].split("|")]
    return [command.title] if len(command.keys.split()) <= 2 else []


def key_line(command: Command, width: int = 10) -> Line:
    return fit(text(keys_of(command), theme.KEY), width) + text(title_of(command))


def key_groups() -> list[list[Line]]:
    return [[text(name, theme.STRONG), *map(key_line, group)] for name, group in GROUPS.items()]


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
    for command in _in_mode(mode):
        label = "Pause" if running and command.footer == "Run" else command.footer
        if label in fixed:
            ends += _entry(command, label)
        elif label and label != "Back":
            entries.append(_entry(command, label))
    lines: tuple[Line, Line] = [], []
    for line, room in zip(lines, (width - width_of(ends), width), strict=True):
        while entries and width_of(line + entries[0]) <= room:
            line += entries.pop(0)
    return spread(lines[0], ends, width), lines[1]


def _entry(command: Command, label: str) -> Line:
    names, key = key_names(command), command.keys.split()[0]
    keys = "←→" if names == ["→", "←"] else "".join(names) if len(names) > 2 else names[0]
    return text(f" {keys}", theme.clickable(key, theme.KEY)) + text(
        f" {label} ", theme.clickable(key)
    )


def _in_mode(mode: str) -> list[Command]:
    """A tool's own commands first."""
    commands = [command for command in COMMANDS if mode in command.modes.split()]
    return sorted(commands, key=lambda command: "run" in command.modes)
