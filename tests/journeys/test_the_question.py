"""A file that can be read in several ways."""

from pathlib import Path

from tests.files.test_reader import both
from tests.terminal import Terminal

STACK = both("1", "0", " ", between="\n") * 2


def test_the_choice_lasts_through_a_reload_and_a_resume_and_can_be_changed():
    Path("set.txt").write_text(STACK)
    with Terminal("set.txt", "--from", "3", "--seed", "1") as terminal:
        terminal.expect("Which of these is set.txt?")
        terminal.click("4 patterns")
        terminal.expect("4 memories of 20 cells", "from 3")
        Path("set.txt").write_text(STACK + STACK[: len(STACK) // 4])
        terminal.expect("5 memories of 20 cells")
        terminal.press("q")
        terminal.finish()
    with Terminal("--resume") as terminal:
        Path("set.txt").write_text(STACK)
        terminal.expect("4 memories of 20 cells")
        terminal.press("F")
        terminal.expect("In a command: --size 5x4")
        terminal.click("5x8")
        terminal.expect("2 memories of 40 cells")


def test_the_open_dialog_asks_and_one_key_picks():
    Path("set.txt").write_text(both("X", "O"))
    with Terminal() as terminal:
        terminal.expect("Space recalls")
        terminal.press("o", *"set", "enter")
        terminal.expect("ink O", "ink X")
        terminal.press("2")
        terminal.expect("Read 2 patterns, 5x4, ink 'X'")


def test_escape_at_the_opening_question_quits():
    Path("set.txt").write_text(STACK)
    with Terminal("set.txt") as terminal:
        terminal.expect("Which of these")
        terminal.press("esc")
        assert terminal.finish() == 0
