"""The command palette."""

from collections.abc import Awaitable, Callable
from functools import partial

from hoptui.tui.commands import COMMANDS, Command
from hoptui.tui.dialogs.lists import Picker
from hoptui.tui.legend import key_names, titles_of


def palette(mode: str, perform: Callable[[Command, int], Awaitable[None]]) -> Picker:
    """It also offers the commands of running and drawing, which take the user to their tool."""
    entries: dict[str, tuple[Command, int]] = {}
    for command in COMMANDS:
        modes = command.modes.split()
        elsewhere = {"run", "draw"} & set(modes) and command.footer not in ("Done", "Toggle")
        for index, title in enumerate(titles_of(command)):
            if mode in modes or (elsewhere and title not in entries):
                entries[title] = command, index
    chosen = list(entries.values())
    keys = [key_names(command)[index] for command, index in chosen]
    return Picker("commands", list(entries), lambda row: partial(perform, *chosen[row]), keys)
