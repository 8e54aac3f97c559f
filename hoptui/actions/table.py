"""The one table of actions. Keys, clicks, the footer, help and the palette follow from it."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from hoptui.actions import exporting, file_forms, learning, memory_forms, moving, sweep_form
from hoptui.actions.chooser import read_again
from hoptui.actions.form import Form, Menu, Request
from hoptui.actions.opener import Opener
from hoptui.actions.simulator import Simulator
from hoptui.base.errors import HoptuiError
from hoptui.workspace import cues, drawing, playback, weights
from hoptui.workspace.navigation import TABS, TOOLS
from hoptui.workspace.workspace import Workspace

Run = Callable[..., object]  # of the simulator, and then the arguments
Arguments = Sequence[tuple[object, ...]]

TOOL, STEP, CURSOR = "run draw explain", "run explain", "draw explain"
WATCH = f"{STEP} map"  # wherever the run can be watched
PAGES, TABBED = " ".join(TABS), "lab weights help"
EVERY = f"{TOOL} {PAGES}"
EACH = re.compile(r"\{(.*)\}")


class Action(NamedTuple):
    name: str
    keys: str  # separated by spaces
    title: str  # '{a|b}' gives each key a word of its own
    run: Run
    arguments: Arguments = ()  # for each key
    modes: str = TOOL
    footer: str = ""

    def call(self, key: int = 0) -> tuple[object, ...]:
        """The name, and the arguments that one of its keys gives it."""
        return self.name, *(self.arguments[key] if self.arguments else ())


def do(change: Run) -> Run:
    """A change to the workspace, which the engine makes in its turn."""
    return lambda sim, *arguments: sim.do(change, *arguments)


def ask(form: Run) -> Run:
    """A form, once the keys before have taken effect."""

    def run(sim: Simulator, *arguments: object) -> object:
        sim.engine.catch_up()
        return form(sim, *arguments)

    return run


def perform(sim: Simulator, name: object, *arguments: object) -> object:
    """Do a named action. It may return a Form or a Request."""
    action = ACTIONS[str(name)]
    if sim.nav.mode not in (modes := action.modes.split()):
        if modes[0] not in TOOLS:
            return None
        sim.nav.pages.clear()
        moving.pick_tool(sim, modes[0])
    try:
        reply = action.run(sim, *arguments)
        if sim.lesson:  # the goal may be a page, which the engine does not open
            sim.do(lambda _: None)
        return reply
    except HoptuiError as error:
        sim.do(Workspace.say, str(error), True)
        return None


def lesson_key(sim: Simulator, key: str) -> object:
    """A key of a lesson's solution. It may touch no file, and not leave the simulator."""
    if not (call := BINDINGS.get((sim.nav.mode, key))):
        raise HoptuiError(f"'{key}' in the solution is not a key here, such as n or space.")
    barred = (*GROUPS["Files"], *GROUPS["General"], *GROUPS["Lessons (L)"])
    if ACTIONS[str(call[0])] in barred and call[0] not in ("undo", "back", "help"):
        raise HoptuiError(f"a solution may not use '{key}', which is for {call[0]}.")
    return perform(sim, *call)


def teach(run: Run) -> Run:
    """An action that may have to play a lesson's solutions, to find where a step begins."""
    return ask(partial(run, lesson_key))


def _from_help(sim: Simulator, *call: object) -> object:
    sim.nav.pages.pop()
    return perform(sim, *call)


def palette(sim: Simulator) -> Form:
    """It also offers the actions of running and drawing, which take the user to their tool."""
    calls: dict[str, tuple[object, ...]] = {}
    for action in ACTIONS.values():
        modes, keys, each = action.modes.split(), action.keys.split(), EACH.search(action.title)
        elsewhere = {"run", "draw"} & set(modes) and action.footer not in ("Done", "Toggle")
        idle = action in GROUPS["Lessons (L)"][1:] and not sim.lesson
        if not idle and (sim.nav.mode in modes or elsewhere) and (each or 0 < len(keys) <= 2):
            for index, word in enumerate(each[1].split("|") if each else [""]):
                calls[f"{EACH.sub(word, action.title):<60}{keys[index]}"] = action.call(index)
    labels = list(calls)
    return Menu("commands", labels, lambda row: perform(sim, *calls[labels[row]]))


BOTH = (1,), (-1,)
ARROWS = (-1, 0), (1, 0), (0, -1), (0, 1)
LEAPS = tuple((10 * down, 10 * right) for down, right in ARROWS)
DIGITS = tuple((digit,) for digit in "1234567890")
TAB_KEYS = range(max(map(len, TABS.values())))

# fmt: off
GROUPS: dict[str, tuple[Action, ...]] = {
    "Run": (
        Action("run", "space", "Run or pause", do(playback.run_or_pause), (), WATCH, "Run"),
        Action("frame", "right left", "One frame {on|back}", do(playback.step_frame), BOTH, "run map", "Frame"),
        Action("flip", "> <", "{Next|Previous} flip", do(playback.step_flip), BOTH, WATCH, "Flip"),
        Action("update", ". ,", "One update {on|back}", do(playback.step_update), BOTH, WATCH),
        Action("cue", "home", "Go to the cue", do(playback.to_cue), (), "run map"),
        Action("end", "end", "Go to the end", do(playback.to_end), (), "run map"),
        Action("speed", "+ -", "{Faster|Slower}", do(playback.change_speed), BOTH, WATCH),
    ),
    "Cue": (
        Action("memory", "1 2 3 4 5 6 7 8 9 0", "That memory, clean", do(cues.choose), DIGITS, WATCH, "Memory"),
        Action("next memory", "down up", "{Next|Previous} memory, cue", do(cues.choose_next), BOTH, "run map"),
        Action("noise", "n", "Add 10% noise", do(cues.add_noise), (), WATCH, "Noise"),
        Action("invert", "i", "Invert", do(cues.invert), (), f"{TOOL} map"),
        Action("mix", "m", "Mix: superpose memories", ask(memory_forms.Mixer), (), WATCH),
        Action("hide", "h", "Hide a half", do(cues.hide_half), (), WATCH),
        Action("random", "r", "Random state", do(cues.randomise), (), WATCH),
        Action("state", "=", "Type a state", ask(memory_forms.type_state)),
        Action("last drawing", "D", "Your last drawing", do(cues.recall_drawing)),
    ),
    "Look": (
        Action("explain", "x", "Why a cell flips", moving.pick_tool, [("explain",)], "run draw", "Why"),
        Action("map", "M", "The map, full page", partial(moving.open_page, page="map"), (), WATCH, "Map"),
        Action("gallery", "g", "Gallery of memories, cues", moving.open_gallery, (), f"{TOOL} gallery", "Gallery"),
        Action("weights", "w", "Weights", partial(moving.open_page, page="weights")),
        Action("states", "W", "Every state, if tiny", moving.open_states),
        Action("mark", "v", "Mark cells that would flip", do(drawing.mark_unstable)),
        Action("chart", "V", "Chart energy or overlaps", do(drawing.swap_chart)),
    ),
    "Files": (
        Action("open", "o", "Open patterns", ask(Opener), footer="Open"),
        Action("add file", "O", "Add patterns from a file", ask(Opener), [("more memories",)]),
        Action("read again", "F", "Read the file another way", ask(read_again)),
        Action("save", "s", "Save memories, state, weights", ask(file_forms.save), (), f"{TOOL} weights", "Save"),
        Action("resume", "R", "Resume a workspace", ask(file_forms.resume)),
    ),
    "Network": (
        Action("draw", "d", "Draw", moving.pick_tool, [("draw",)], STEP, "Draw"),
        Action("rule", "l", "Next learning rule", do(cues.next_rule), (), WATCH, "Rule"),
        Action("experiments", "e", "Experiments", partial(moving.open_page, page="lab"), (), STEP, "Experiments"),
        Action("settings", "t", "Settings", ask(memory_forms.settings), (), f"{TOOL} weights map lab", "Settings"),
        Action("cut", "c", "Cut 10% of the weights", do(weights.cut_more), (), f"{WATCH} weights", "Cut"),
        Action("warm", "] [", "{Warmer|Cooler} by 0.1", do(cues.warm), [(0.1,), (-0.1,)], WATCH),
        Action("seed", "S", "New seed", do(cues.reseed), (), WATCH),
        Action("add random", "A", "Add random memories", ask(memory_forms.add_random), (), f"{STEP} gallery"),
        Action("unlike", "k", "Keep those that overlap least", ask(memory_forms.keep_unlike), (), f"{STEP} gallery"),
    ),
    "General": (
        Action("export", "E", "Export what is on show", ask(exporting.ask_for_file), (), f"{TOOL} lab weights map gallery", "Export"),
        Action("undo", "u U", "{Undo|Redo}", do(Workspace.travel), [(-1,), (1,)], f"{TOOL} weights map gallery", "Undo"),
        Action("palette", ":", "Command palette", palette, footer="More"),
        Action("back", "escape backspace", "Back, or cancel", moving.back, (), EVERY, "Back"),
        Action("help", "?", "Help", partial(moving.open_page, page="help"), (), EVERY, "Help"),
        Action("quit", "q ctrl+c", "Quit", file_forms.quit_or_save_elsewhere, (), EVERY, "Quit"),
        Action("suspend", "ctrl+z", "Suspend to the shell", lambda _: Request.SUSPEND, (), EVERY),
        Action("redraw", "ctrl+l", "Redraw the screen", lambda _: Request.REDRAW, (), EVERY),
    ),
    "Lessons (L)": (
        Action("lessons", "L", "Choose a lesson", teach(learning.choose), (), WATCH, "Learn"),
        Action("lesson on", "enter", "Answer, or go on", teach(learning.go_on), (), f"{TOOL} map help"),
        Action("lesson on, page", "y", "The same, on any page", teach(learning.go_on), (), EVERY),
        Action("hint", "H", "Hint, and then the solution", ask(learning.hint), (), f"{STEP} {PAGES}"),
        Action("lesson step", "{ } Z", "Step: {back|skip|reset}", teach(learning.move), [(-1,), (1,), (0,)], EVERY),
        Action("leave lesson", "X", "Leave the lesson", ask(learning.leave), (), EVERY),
    ),
    "Draw (d)": (
        Action("toggle", "space", "Toggle the cell", do(drawing.toggle), (), "draw", "Toggle"),
        Action("add", "a", "Add as a new memory", ask(memory_forms.add_memory), (), "draw", "Add"),
        Action("clear", "c", "Clear", do(drawing.clear), (), "draw", "Clear"),
        Action("stop drawing", "d", "Stop drawing", moving.pick_tool, [("run",)], "draw", "Done"),
        Action("replace", "p", "Put in place of a memory", ask(memory_forms.replace_memory), (), "draw", "Replace"),
        Action("forget", "f", "Forget a memory", ask(memory_forms.forget_memory), (), "draw", "Forget"),
        Action("rename", "N", "Rename a memory", ask(memory_forms.rename_memory), (), "draw", "Rename"),
        Action("blank", "b", "Blank set of any size", ask(memory_forms.blank_set), (), "draw", "Blank"),
        Action("shift", "K J H L", "Shift {up|down|left|right}", do(drawing.shift), ARROWS, "draw", "Shift"),
    ),
    "Draw (d) and explain (x)": (
        Action("cursor", "up down left right", "Move the cursor", do(drawing.move_cursor), ARROWS, CURSOR, "Move"),
        Action("leap down", "pageup pagedown", "Ten cells {up|down}", do(drawing.move_cursor), LEAPS[:2], CURSOR),
        Action("leap right", "home end", "Ten cells {left|right}", do(drawing.move_cursor), LEAPS[2:], CURSOR),
        Action("next unstable", "tab", "Next cell that would flip", do(drawing.next_unstable), (), "explain", "Next"),
        Action("stop explaining", "x", "Stop explaining", moving.pick_tool, [("run",)], "explain", "Done"),
    ),
    "Map (M) and gallery (g)": (
        Action("map memory", "a b", "The map's {first|second} memory", ask(moving.pick_for_map), [(0,), (1,)], "map", "Memories"),
        Action("gallery start", "enter", "Start from it", moving.start_at, (), "gallery", "Start"),
        Action("gallery store", "space", "Store it, or drop it", moving.store_or_drop, (), "gallery", "Store or drop"),
    ),
    "Experiments (e), weights (w), help": (
        Action("next tab", "tab", "Next page", moving.turn, [(1,)], TABBED, "Page"),
        Action("tab", " ".join(str(n + 1) for n in TAB_KEYS), "That page", moving.turn_to, [(n,) for n in TAB_KEYS], TABBED),
        Action("move", "up down left right", "Move or scroll", moving.move, ARROWS, f"{TABBED} gallery", "Move"),
        Action("scroll", "pageup pagedown", "Scroll further", moving.move, LEAPS, f"{TABBED} gallery"),
        Action("leave", "e w", "Back to the simulator", moving.back, (), "weights lab"),
        Action("enter", "enter", "Edit a weight, load a state", moving.enter, (), "weights", "Edit or load"),
        Action("load", "enter", "Load the chosen run", moving.load_chosen, (), "lab", "Load"),
        Action("sweep", "v", "Vary: choose a sweep", ask(sweep_form.choose_sweep), (), "lab", "Sweep"),
        Action("lab memories", "m", "Your memories or random", moving.switch_memories, (), "lab", "Memories"),
        Action("lab rule", "l", "Next rule", moving.next_rule, (), "lab", "Rule"),
        Action("compare", "c", "Compare rules' capacity", moving.compare_rules, (), "lab", "Compare"),
        Action("repeat", "r", "Repeat with a new seed", moving.repeat, (), "lab", "Repeat"),
    ),
}
MOUSE = (
    Action("point", "", "Put the cursor on a cell", do(drawing.point), (), "explain draw weights"),
    Action("weight", "", "Put the cursor on a weight", moving.point_at_weight, (), "weights"),
    Action("load state", "", "Start from a state", moving.load_state, (), "weights"),
    Action("seek", "", "Go to a place in the run", do(playback.go_to), (), f"{TOOL} map"),
    Action("start at", "", "Start from a pattern", moving.start_at, (), "weights"),
    Action("map start", "", "Start from a point on the map", moving.start_on_map, (), WATCH),
    Action("from help", "", "Do what a line of help says", _from_help, (), "help"),
    Action("lesson answer", "", "Choose an answer", ask(learning.answer), (), EVERY),
    Action("drag", "", "Carry on a stroke", do(drawing.drag), (), "draw"),
)
# fmt: on
ACTIONS = {action.name: action for group in (*GROUPS.values(), MOUSE) for action in group}
BINDINGS = {
    (mode, key): action.call(index)
    for action in ACTIONS.values()
    for mode in action.modes.split()
    for index, key in enumerate(action.keys.split())
}
