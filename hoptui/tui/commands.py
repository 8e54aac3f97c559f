"""The one table of commands. Keys, footer, help, palette and the docs' key list follow from it."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from hoptui.tui.dialogs import flows
from hoptui.workspace import cueing, editing, playback
from hoptui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from hoptui.tui.app import Hoptui

Action = Callable[["Hoptui", int], object]  # the number says which of the command's keys it was

BENCH, STEP, CURSOR = "run draw explain", "run explain", "draw explain"
PAGES = "weights lab help"
EVERY = f"{BENCH} {PAGES}"


class Command(NamedTuple):
    keys: str  # separated by spaces
    title: str  # '{a|b}' gives each key a word of its own
    action: Action
    modes: str = BENCH
    footer: str = ""


def do(action: Callable[..., object], *arguments: tuple[object, ...]) -> Action:
    """A workspace action, with each key's arguments."""
    return lambda app, key: app.acting(action)(*(arguments[key] if arguments else ()))


def ask(flow: Callable[..., Awaitable[object]], **arguments: object) -> Action:
    """A dialog."""
    return lambda app, _: app.when_idle(partial(flow, app, **arguments))


def tool(name: str) -> Action:
    return lambda app, _: app.simulator.pick_tool(name)


BOTH = (1,), (-1,)
ARROWS = (-1, 0), (1, 0), (0, -1), (0, 1)
LEAPS = tuple((10 * down, 10 * right) for down, right in ARROWS)
DIGITS = tuple((digit,) for digit in "1234567890")
HISTORY = (Workspace.undo,), (Workspace.redo,)

# fmt: off
GROUPS: dict[str, tuple[Command, ...]] = {
    "Run": (
        Command("space", "Run or pause", do(playback.run_or_pause), STEP, "Run"),
        Command("right left", "One frame {on|back}", do(playback.step_frame, *BOTH), "run", "Frame"),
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
        Command("m", "Mix: superpose memories", ask(flows.mix), footer="Mix"),
        Command("h", "Hide a half", do(cueing.hide_half)),
        Command("r", "Random state", do(cueing.randomise)),
        Command("D", "Your last drawing", do(cueing.recall_drawing)),
    ),
    "Files": (
        Command("o", "Open patterns", ask(flows.open_patterns), footer="Open"),
        Command("O", "Add patterns from a file", ask(flows.open_patterns, add=True)),
        Command("s", "Save memories or state", ask(flows.save), footer="Save"),
        Command("E", "Export text, PNG or GIF", ask(flows.save, what="PNG filmstrip")),
        Command("R", "Resume a workspace", ask(flows.resume)),
    ),
    "Network": (
        Command("d", "Draw", tool("draw"), STEP, "Draw"),
        Command("x", "Explain a cell", tool("explain"), "run draw", "Explain"),
        Command("l", "Next learning rule", do(cueing.next_rule), footer="Rule"),
        Command("e", "Experiments", lambda app, _: app.visit(app.lab), footer="Experiments"),
        Command("w", "Weights", lambda app, _: app.visit(app.weights), footer="Weights"),
        Command("t", "Settings", ask(flows.settings), footer="Settings"),
        Command("] [", "{Warmer|Cooler} by 0.1", do(cueing.warm, (0.1,), (-0.1,))),
        Command("S", "New seed", do(cueing.reseed)),
        Command("v", "Mark unstable cells", do(editing.mark_unstable), "run draw"),
    ),
    "General": (
        Command("u U", "{Undo|Redo}", do(lambda ws, step: step(ws), *HISTORY), footer="Undo"),
        Command(":", "Command palette", lambda app, _: app.open_palette()),
        Command("escape backspace", "Back, or cancel", lambda app, _: app.back(), EVERY, "Back"),
        Command("?", "Help", lambda app, _: app.visit(app.manual), EVERY, "Help"),
        Command("q ctrl+c", "Quit", lambda app, _: app.quit(), EVERY, "Quit"),
        Command("ctrl+z", "Suspend to the shell", lambda app, _: app.suspend_to_shell(), EVERY),
        Command("ctrl+l", "Redraw the screen", lambda app, _: app.redraw(), EVERY),
    ),
    "Draw (d)": (
        Command("space", "Toggle the cell", do(editing.toggle), "draw", "Toggle"),
        Command("a", "Add as a new memory", ask(flows.add_memory), "draw", "Add"),
        Command("c", "Clear", do(editing.clear), "draw", "Clear"),
        Command("d", "Stop drawing", tool("run"), "draw", "Done"),
        Command("p", "Put in place of a memory", ask(flows.replace_memory), "draw", "Replace"),
        Command("f", "Forget a memory", ask(flows.forget_memory), "draw", "Forget"),
        Command("N", "Rename a memory", ask(flows.rename_memory), "draw", "Rename"),
        Command("b", "Blank set of any size", ask(flows.blank_set), "draw", "Blank"),
        Command("K J H L", "Shift {up|down|left|right}", do(editing.shift, *ARROWS), "draw", "Shift"),
    ),
    "Draw (d) and explain (x)": (
        Command("up down left right", "Move the cursor", do(editing.move_cursor, *ARROWS), CURSOR, "Move"),
        Command("pageup pagedown", "Ten cells {up|down}", do(editing.move_cursor, *LEAPS[:2]), CURSOR),
        Command("home end", "Ten cells {left|right}", do(editing.move_cursor, *LEAPS[2:]), CURSOR),
        Command("v", "Mark unstable cells", do(editing.mark_unstable), "explain", "Mark unstable"),
        Command("x", "Stop explaining", tool("run"), "explain", "Done"),
    ),
    "Experiments (e), weights (w), help": (
        Command("tab", "Next page", lambda app, _: app.tabbed.turn(1), PAGES, "Page"),
        Command("1 2 3 4 5", "That page", lambda app, key: app.tabbed.turn_to(key), PAGES),
        Command("up down left right", "Move or scroll", lambda app, key: app.tabbed.move(*ARROWS[key]), PAGES, "Move"),
        Command("pageup pagedown", "Scroll further", lambda app, key: app.tabbed.move(*LEAPS[key]), PAGES),
        Command("e w", "Back to the simulator", lambda app, _: app.back(), "weights lab"),
        Command("enter", "Load the chosen run", lambda app, _: app.lab.load(), "lab", "Load"),
        Command("m", "Your memories or random", lambda app, _: app.engine.ws.lab.switch_memories(), "lab", "Memories"),
        Command("l", "Next rule", lambda app, _: app.engine.ws.lab.next_rule(), "lab", "Rule"),
        Command("c", "Compare rules' capacity", lambda app, _: app.lab.compare(), "lab", "Compare"),
        Command("r", "Repeat with a new seed", lambda app, _: app.engine.ws.lab.repeat(), "lab", "Repeat"),
    ),
}
# fmt: on
COMMANDS = [command for group in GROUPS.values() for command in group]
BINDINGS = {
    (mode, key): (command, index)
    for command in COMMANDS
    for mode in command.modes.split()
    for index, key in enumerate(command.keys.split())
}
