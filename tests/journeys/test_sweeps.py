"""Sweeps and figures, in the simulator."""

import re
import shlex
from html import unescape
from pathlib import Path

import pandas as pd
import pytest
from PIL import Image

from tests.journeys import at_both_sizes
from tests.terminal import Terminal


@at_both_sizes
def test_a_sweep_is_chosen_saved_and_stepped_into(cli, size):
    with Terminal("--seed", 1, size=size) as terminal:
        terminal.expect("paused").press("e", "v").expect("The phase diagram")
        terminal.press("down", "down", "enter").expect("0%:90%:10%").press("enter")
        terminal.expect("depend on cut?", "90%").settle()
        terminal.press("E", "cut.csv", "enter").expect("Wrote cut.csv")
        terminal.press("E", "cut.svg", "enter").expect("Wrote cut.svg")
        terminal.press("down", "enter").expect("A run of the parameter sweep, at cut 10%")
        terminal.press("end").expect("converged")
    texts = map(unescape, re.findall(r"<text[^>]*>([^<]*)", Path("cut.svg").read_text()))
    command = " ".join(texts).partition("hoptui ")[2].removesuffix(" --out cut.svg")
    again = pd.DataFrame(cli("", *shlex.split(command), "--json").json["rows"])
    assert [*again.recalled] == pytest.approx([*pd.read_csv("cut.csv").recalled])


def test_every_page_exports():
    pages = {"": "run", "M": "map", "w": "weights", "g": "memories"}
    with Terminal("--seed", 1) as terminal:
        terminal.expect("paused")
        for key, name in pages.items():
            terminal.press(*key, "E").expect(f"export the {name}")
            terminal.press("enter").expect(f"Wrote {name}.png").press("backspace")
    assert all(Image.open(f"{name}.png").width > 800 for name in pages.values())


def test_a_sweep_with_nothing_stored_says_so():
    with Terminal("--seed", 1) as terminal:
        terminal.expect("paused").press("d", "b", "3x3", "enter", "d", "e", "6")
        terminal.expect("no memories to measure").press("enter", "m").expect("depend on noise?")


def test_a_cancelled_experiment_can_be_exported():
    with Terminal("pictures", "--seed", 1) as terminal:
        terminal.expect("paused").press("e", "5").expect("At what temperature").press("esc")
        terminal.expect("Cancelled").press("E", "enter").expect("thermal.png")
        terminal.until(Path("thermal.png").exists)
        assert terminal.press("q").finish() == 0
