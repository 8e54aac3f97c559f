"""The one table of commands. Keys, footer, help, palette and the docs' key list follow from it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from hoptui.workspace import cueing, editing, playback
from hoptui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from hoptui.tui.app import Hoptui

Action = Callable[["Hoptui", int], Any]  # the number says which of the command's keys it was


class Command(NamedTuple):
    keys: str  # separated by spaces
    title: str  # '{a|b}' gives each key a word of its own
    action: Action
    modes: str = "run draw explain"
    footer: str = ""


def do(action: Callable[..., object], *arguments: tuple[object, ...]) -> Action:
    """A workspace action, with each key's arguments."""
    return lambda app, key: app.engine.do(
        lambda ws: action(ws, *(arguments[key] if arguments else ()))
    )


def ask(flow: str, **arguments: object) -> Action:
    """A dialog from `dialogs.flows`, which is not imported until it is needed."""

    def start(app: "Hoptui", _: int) -> Any:
        from hoptui.tui.dialogs import flows

        return app.when_idle(partial(getattr(flows, flow), app, **arguments))

    return start


def page(method: str, *arguments: tuple[object, ...]) -> Action:
    """A method of the page on show."""
    return lambda app, key: getattr(app.screen, method)(*(arguments[key] if arguments else ()))


def tool(name: str) -> Action:
    return lambda app, _: app.simulator.pick_tool(name)


def visit(name: str) -> Action:
    return lambda app, _: app.visit(name)


BOTH = (1,), (-1,)
ARROWS = (-1, 0), (1, 0), (0, -1), (0, 1)
LEAPS = tuple((10 * down, 10 * right) for down, right in ARROWS)
DIGITS = tuple((digit,) for digit in "1234567890")
STEP, PAGES = "run explain", "weights lab help"
EVERY = f"run draw explain {PAGES}"

GROUPS: dict[str, tuple[Command, ...]] = {
    "Run": (
        Command("space", "Run or pause", do(playback.run_or_pause), STEP, "Run"),
        Command(
            "right left", "One frame {on|back}", do(playback.step_frame, *BOTH), "run", "Frame"
        ),
        Command(". ,", "One update {on|back}", do(playback.step_update, *BOTH), STEP),
        Command("> <", "{Next|Previous} flip", do(playback.step_flip, *BOTH), STEP),
        Command("home", "Go to the cue", do(playback.to_cue), "run"),
        Command("end", "Go to the end", do(playback.to_end), "run"),
        Command("+ -", "{Faster|Slower}", do(playback.change_speed, *BOTH), STEP),
    ),
    "Cue": (
        Command("down up", "{Next|Previous} memory", do(cueing.choose_next, *BOTH), "run"),
        Command("1 2 3 4 5 6 7 8 9 0", "That memory, clean", do(cueing.choose, *DIGITS)),
        Command("n", "Add 10% noise", do(cueing.add_noise), footer="Noise"),
        Command("i", "Invert", do(cueing.invert), footer="Invert"),
        Command("m", "Mix: superpose memories", ask("mix"), footer="Mix"),
        Command("h", "Hide a half", do(cueing.hide_half)),
        Command("r", "Random state", do(cueing.randomise)),
    ),
    "Files": (
        Command("o", "Open patterns", ask("open_patterns"), footer="Open"),
        Command("O", "Add patterns from a file", ask("open_patterns", add=True)),
        Command("s", "Save memories or state", ask("save")),
        Command("E", "Export text, PNG or GIF", ask("save", what="PNG filmstrip")),
        Command("R", "Resume a workspace", ask("resume")),
    ),
    "Network": (
        Command("d", "Draw", tool("draw"), STEP, "Draw"),
        Command("x", "Explain a cell", tool("explain"), "run draw", "Explain"),
        Command("l", "Next learning rule", do(cueing.next_rule), footer="Rule"),
        Command("e", "Experiments", visit("lab"), footer="Experiments"),
        Command("w", "Weights", visit("weights"), footer="Weights"),
        Command("t", "Settings", ask("settings"), footer="Settings"),
        Command("] [", "{Warmer|Cooler} by 0.1", do(cueing.warm, (0.1,), (-0.1,))),
        Command("S", "New seed", do(cueing.reseed)),
        Command("v", "Mark unstable cells", do(editing.mark_unstable), "run draw"),
    ),
    "General": (
        Command(
            "u U",
            "{Undo|Redo}",
            do(lambda ws, step: step(ws), (Workspace.undo,), (Workspace.redo,)),
            footer="Undo",
        ),
        Command(":", "Command palette", ask("palette"), footer="Commands"),
        Command("escape backspace", "Back, or cancel", lambda app, _: app.back(), EVERY, "Back"),
        Command("?", "Help", visit("help"), EVERY, "Help"),
        Command("q ctrl+c", "Quit", lambda app, _: app.leave(), EVERY, "Quit"),
        Command("ctrl+l", "Redraw the screen", lambda app, _: app.redraw(), EVERY),
    ),
    "Draw (d)": (
        Command("space", "Toggle the cell", do(editing.toggle), "draw", "Toggle"),
        Command("a", "Add as a new memory", ask("add_memory"), "draw", "Add"),
        Command("c", "Clear", do(editing.clear), "draw", "Clear"),
        Command("d", "Stop drawing", tool("run"), "draw", "Done"),
        Command("p", "Put in place of a memory", ask("replace_memory"), "draw", "Replace"),
        Command("f", "Forget a memory", ask("forget_memory"), "draw", "Forget"),
        Command("N", "Rename a memory", ask("rename_memory"), "draw", "Rename"),
        Command("b", "Blank set of any size", ask("blank_set"), "draw", "Blank"),
        Command(
            "K J H L", "Shift {up|down|left|right}", do(editing.shift, *ARROWS), "draw", "Shift"
        ),
    ),
    "Draw (d) and explain (x)": (
        Command(
            "up down left right",
            "Move the cursor",
            do(editing.move_cursor, *ARROWS),
            "draw explain",
            "Move",
        ),
        Command(
            "pageup pagedown",
            "Ten cells {up|down}",
            do(editing.move_cursor, *LEAPS[:2]),
            "draw explain",
        ),
        Command(
            "home end",
            "Ten cells {left|right}",
            do(editing.move_cursor, *LEAPS[2:]),
            "draw explain",
        ),
        Command("v", "Mark unstable cells", do(editing.mark_unstable), "explain", "Mark unstable"),
        Command("x", "Stop explaining", tool("run"), "explain", "Done"),
    ),
    "Experiments (e), weights (w), help": (
        Command("tab", "Next page", page("turn", (1,)), PAGES, "Page"),
        Command("1 2 3 4 5", "That page", page("turn_to", *((n,) for n in range(5))), PAGES),
        Command("up down left right", "Move or scroll", page("move", *ARROWS), PAGES, "Move"),
        Command("pageup pagedown", "Scroll further", page("move", *LEAPS[:2]), PAGES),
        Command("e w", "Back to the simulator", lambda app, _: app.back(), "weights lab"),
        Command("enter", "Load the chosen run", page("load"), "lab", "Load"),
        Command("m", "Your memories or random", page("switch_memories"), "lab", "Memories"),
        Command("l", "Next rule", page("next_rule"), "lab", "Rule"),
        Command("c", "Compare rules' capacity", page("compare"), "lab", "Compare"),
        Command("r", "Repeat with a new seed", page("repeat"), "lab", "Repeat"),
    ),
}
COMMANDS = [command for group in GROUPS.values() for command in group]
BINDINGS = {
    (mode, key): (command, index)
    for command in COMMANDS
    for mode in command.modes.split()
    for index, key in enumerate(command.keys.split())
}
