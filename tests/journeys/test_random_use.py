"""Seeded random keys, clicks and resizes, from every screen.

MONKEY=50 pytest tests/journeys/test_random_use.py makes that many walks from each, for a release.
"""

import os
import random
from pathlib import Path

import pytest

from hoptui.actions.table import BINDINGS
from tests.terminal import KEYS, Terminal

SCREENS = {
    "run": ((), ""),
    "draw": (("letters",), "d"),
    "explain": (("pictures",), "x"),
    "map": (("digits",), "M"),
    "gallery": (("letters", "--only", "1-3"), "g"),
    "weights": (("--weights", "0,1,-2;1,0,1;-2,1,0"), "W"),
    "lab": (("--random", "2", "--size", "4x3"), "e"),
    "help": (("spiral", "--rule", "sequence"), "?"),
    "question": (("stack.txt",), "\rF"),
    "lesson": (("learn",), "\r"),
    "tiny lesson": (("learn", "by-hand"), ""),
}
LEAVING = {"q", "ctrl+c", "ctrl+z", "escape"}  # Ctrl+G and Backspace stand in for Esc, which waits
PRESSED = sorted({key for _, key in BINDINGS if len(key) == 1 or key in KEYS} - LEAVING)
SIZES = [(80, 24), (80, 24), (120, 35), (56, 18), (200, 55), (61, 45), (150, 19), (30, 10)]


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY", 1))))
@pytest.mark.parametrize("screen", SCREENS)
def test_nothing_ends_the_simulator(screen, seed):
    Path("stack.txt").write_text("1 0 1\n0 1 1\n" * 6)
    (arguments, opening), rng = SCREENS[screen], random.Random(f"{screen} {seed}")
    with Terminal(*arguments) as terminal:
        terminal.until(lambda: "enter" in terminal.text or "Quit" in terminal.text).press(opening)
        for _ in range(120):
            lines, roll = terminal.lines, rng.random()
            x, y = rng.randrange(terminal.screen.columns), rng.randrange(len(lines))
            if roll < 0.05:
                terminal.resize(*rng.choice(SIZES))
            elif roll < 0.3 and y < len(lines) - 1 and "Quit" not in lines[y]:
                terminal.mouse(x, y)
                terminal.mouse(x, y, "up")
            else:
                terminal.press(rng.choice(PRESSED + ["enter", "ctrl+g", "backspace"] * 4))
            terminal.read(0.02)
            if terminal.process.poll() is not None:  # a click can land on Quit as the screen moves
                break
        else:
            terminal.resize(80, 24)
            terminal.press("ctrl+c")
        assert terminal.finish() == 0, terminal.received[-3000:].decode(errors="replace")
