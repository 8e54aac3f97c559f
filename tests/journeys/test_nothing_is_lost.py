"""Saving, quitting and resuming, in a real terminal."""

import os
from pathlib import Path

import pytest
from PIL import Image

import hoptui
from tests.gated import GATED
from tests.terminal import Terminal

MINE = "# my three\n\nA\n####\n#..#\n#..#\n\nB\n#...\n#...\n####\n\nC\n.##.\n.##.\n.#.#\n"


@pytest.fixture
def mine():
    Path("mine.txt").write_text(MINE)
    return Path("mine.txt")


def test_a_state_is_never_saved_over_a_loaded_file(mine):
    with Terminal(mine, "--seed", 1) as terminal:
        terminal.expect("paused").press("d", "space", "s", "ctrl+u", "mine.txt", "enter")
        terminal.expect("files that were loaded").press("ctrl+c").finish()
    assert mine.read_text() == MINE


def test_a_figure_is_never_saved_over_a_loaded_image():
    Image.fromarray(hoptui.load().grids[0] < 0).save("pic.png")
    before = Path("pic.png").read_bytes()
    with Terminal("pic.png", "--seed", 1) as terminal:
        terminal.expect("paused").press("s", "ctrl+u", "pic.png", "enter")
        terminal.expect("files that were loaded").press("ctrl+c").finish()
    assert Path("pic.png").read_bytes() == before


def test_saving_part_of_a_file_keeps_the_rest_and_backs_up_its_comment(mine):
    with Terminal(mine, "--only", "B", "--seed", 1) as terminal:
        terminal.expect("paused").press("d", "c", "a", "D", "enter")
        terminal.press("s", "ctrl+u", "mine.txt", "enter", "y").expect(
            "mine.txt.bak", "2 memories of"
        )
    assert hoptui.load(mine).names == ("A", "B", "C", "D")
    assert Path("mine.txt.bak").read_text() == MINE


def test_undo_cannot_hide_that_a_memory_is_in_no_file(mine):
    with Terminal(mine, "--seed", 1) as terminal:
        terminal.expect("paused").press("d", "f", "B", "enter")
        terminal.press("s", "ctrl+u", "mine.txt", "enter", "y").expect("Saved 2")
        terminal.press("u").expect("3 memories of", "unsaved").press("q").finish()
    with Terminal("--resume") as terminal:
        terminal.expect("3 memories of", "unsaved")
        mine.write_text(mine.read_text() + "\nname: D\n....\n####\n....\n")
        terminal.expect("Reloaded", "4 memories of", "unsaved")


def test_a_second_copy_can_neither_take_nor_discard_a_live_workspace(home):
    with Terminal() as first:
        first.expect("paused").press("d", "c", "space", "a", "dot", "enter").expect("5 memories of")
        first.until(lambda: any('"dot"' in each.read_text() for each in home.rglob("*.json")))
        with Terminal() as other:
            other.expect("paused").press("R").expect(": dot").press("\x1b[3~", "y")
            other.expect("Another copy")
        with Terminal("--resume") as second:
            second.expect("5 memories of").press("f", "dot", "enter").expect("4 memories of").press(
                "q"
            ).finish()
        first.hang_up()
        first.process.wait(30)
    assert any('"dot"' in each.read_text() for each in home.rglob("*.json"))


def test_a_save_behind_long_work_happens_though_the_user_quits():
    with Terminal("--seed", 1, command=GATED) as terminal:
        terminal.expect("paused").press("l", "s", "ctrl+u", "out.txt", "enter", "q")
        assert terminal.finish() == 0
        assert "Saved 4 memories" in terminal.text
    assert hoptui.load("out.txt") == hoptui.load()


@pytest.mark.parametrize("saved_elsewhere", [True, False])
def test_a_workspace_that_cannot_be_saved_says_so_and_offers_another_place(saved_elsewhere):
    Path("file").touch()
    with Terminal(env={"XDG_STATE_HOME": os.path.realpath("file")}) as terminal:
        terminal.expect("paused").press("d", "space", "d").expect("not being saved")
        terminal.press("end").expect("converged", "not being saved").press("q").expect("folder")
        terminal.press("enter" if saved_elsewhere else "ctrl+c")
        assert terminal.finish() == (0 if saved_elsewhere else 1)
        assert ("hoptui --resume" in terminal.text) == saved_elsewhere
    if saved_elsewhere:
        with Terminal("--resume", "hoptui-workspace") as terminal:
            terminal.expect("unsaved", "converged")
