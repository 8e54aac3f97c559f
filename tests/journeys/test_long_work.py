"""What keys, dialogs and files do while the network trains, or an experiment runs."""

from pathlib import Path

import hoptui
from tests.gated import GATED
from tests.terminal import Terminal


def training(*arguments):
    terminal = Terminal(*arguments, "--seed", 1, command=GATED)
    return terminal.expect("paused").press("l").expect("Training at the gate", "esc Cancel")


def test_pages_open_during_training_and_esc_cancels_it():
    with training() as terminal:
        terminal.press("?").expect("Run or pause").press("?", "esc").expect("Cancelled", "hebb")


def test_esc_cancels_the_training_and_not_the_key_behind_it():
    with training() as terminal:
        terminal.press("d").expect("Toggle").press("esc").expect("drawing", "Toggle", "hebb")


def test_a_dialog_sends_only_what_was_changed_in_it():
    with training() as terminal:
        terminal.press("t").expect("settings")
        Path("go").touch()
        terminal.press("shift+tab", "ctrl+u", "42", "enter").expect("seed 42")
        assert "projection" in terminal.lines[0]


def test_esc_does_not_lose_a_reload():
    hoptui.save(hoptui.load(), "set.txt")
    with training("set.txt") as terminal:
        hoptui.save(hoptui.load(only="1,2"), "set.txt")
        terminal.read(1).press("esc").expect("Reloaded", "2 memories of")


def test_an_experiment_can_be_cancelled_and_run_again():
    with Terminal("--seed", 1, command=GATED) as terminal:
        terminal.expect("paused").press("e", "l").expect("esc Cancel").press("esc")
        terminal.expect("Cancelled, so this is only a part")
        Path("go").touch()
        terminal.press("r").expect("1,000 trials", "projection").press("esc").expect("paused")


def test_results_follow_the_memories():
    Path("set.txt").write_text("old\n####\n#..#\n#...\n")
    with Terminal("set.txt", "--seed", 1) as terminal:
        terminal.expect("paused").press("e", "3").expect("200 trials", "old")
        Path("set.txt").write_text("fresh\n" + "######\n" * 3 + "#.....\n" * 3)
        terminal.expect("fresh").press("4").expect("10,000 random starts", " fresh")
        terminal.press("enter").expect("of 36 cells", "From the census").press("q").finish()
    with Terminal("--resume") as terminal:
        terminal.expect("of 36 cells", "converged")


def test_the_chosen_row_is_always_one_of_the_results():
    with Terminal("--seed", 1) as terminal:
        terminal.expect("paused").press("e", "4").expect("10,000 random starts")
        terminal.press("pagedown", "pagedown").settle().resize(50, 15).expect("Too small")
        terminal.press("llll").read(3).press("enter").resize(80, 24)
        terminal.until(lambda: "exponential" in terminal.text)
        assert terminal.press("q").finish() == 0
