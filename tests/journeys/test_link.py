"""Over a connection: few bytes, nothing lost when it drops, and terminals of every kind."""

import os
import re
import shlex
import shutil
import signal
from pathlib import Path

import pytest

from hoptui.tui.link.pacer import LEAST_WINDOW
from hoptui.workspace.storage.store import Store
from tests import ssh
from tests.terminal import HOPTUI, Terminal


@pytest.mark.parametrize("source", ["classic", "letters", "pictures"])
@pytest.mark.parametrize(("size", "most"), [((80, 24), 1000), ((120, 35), 1200)], ids=str)
def test_a_flip_costs_few_bytes_and_a_pause_costs_none(source, size, most):
    with Terminal(source, "--seed", 1, size=size) as terminal:
        terminal.expect("paused").until(lambda: not terminal.poll(1.5))
        for flips in range(1, 9):
            before = len(terminal.received)
            terminal.press(">").expect(f"flips {flips} ").settle()
            assert len(terminal.received) - before <= most
        for keys, words in (("", "flips 8 "), ("o", "Cancel")):  # nor does a text cursor blink
            before = len(terminal.press(keys).expect(words).read(0.5).settle().received)
            assert len(terminal.read(1).received) == before


def test_a_terminal_that_stops_answering_is_sent_no_backlog_and_loses_no_step():
    with Terminal("pictures", "--temperature", 2, "--seed", 1) as terminal:
        terminal.expect("paused").settle()
        owed = []
        terminal.screen.write_process_input = owed.append
        before = len(terminal.received)
        terminal.press("right").until(lambda: owed, "a paint")
        for _ in range(29):
            terminal.press("right").read(0.02)
        assert len(terminal.received) - before < 4 * LEAST_WINDOW
        terminal.screen.write_process_input = terminal.type
        terminal.press(*owed).expect("update 30,720")


def draw_and_step(terminal):
    terminal.expect("paused").press("d", "space", "a", "mine", "enter", "d", "nnn", ">>>")
    return terminal.expect("mine", "unsaved", "flips 3 ").settle().lines


@pytest.mark.parametrize("ending", ["quit", "hang-up", "SIGTERM", "SIGKILL"])
def test_resume_brings_back_the_same_screen(ending):
    with Terminal("--seed", 1) as terminal:
        before = draw_and_step(terminal)
        if ending == "quit":
            terminal.press("q")
        elif ending == "hang-up":
            terminal.hang_up()
        elif ending == "SIGTERM":
            terminal.process.terminate()
        else:
            terminal.until(
                lambda: any("Energy" in each.snapshot.note for each in Store().readable())
            )
            terminal.read(0.5).process.kill()
        if ending in ("quit", "SIGTERM"):
            terminal.finish()
            assert terminal.restored
        terminal.process.wait(30)
    (saved,) = Store().readable()
    assert Store().path_for(saved.key).stat().st_mode & 0o777 == 0o600
    with Terminal("--resume") as terminal:
        assert terminal.expect("flips 3 ").settle().lines == before
        terminal.press("q").finish()
    assert len(Store().readable()) == 1


def test_other_copies_and_other_sets_leave_drawings_alone():
    with Terminal() as first, Terminal("digits") as second:
        draw_and_step(first)
        first.press("o", "letters", "enter").expect("Press u for your unsaved").press("q").finish()
        second.expect("paused").press("n", "q").finish()
    with Terminal() as third:
        third.expect("Unsaved work waits in 1 workspace").press("R", "enter").expect(
            "mine", "5 memories"
        )


def test_loading_an_example_does_not_overwrite_an_earlier_sets_drawing():
    with Terminal() as terminal:
        terminal.expect("paused").press("d", "space", "d", "e").expect("1,000 trials")
        terminal.press("e", "o", "classic", "enter").expect("Press u for your unsaved")
        terminal.press("e").expect("1,000 trials").press("enter").expect("Example 1")
        terminal.press("q").finish()
    assert len(Store().tidy()) == 1


def test_a_workspace_can_be_discarded():
    with Terminal() as terminal:
        draw_and_step(terminal)
        terminal.press("q").finish()
    with Terminal() as terminal:
        terminal.expect("New here", "Press R").press("R").expect(": mine").press("\x1b[3~", "y")
        terminal.until(lambda: not Store().readable())


def test_a_glance_at_a_new_start_leaves_resume_on_the_drawings():
    with Terminal() as terminal:
        draw_and_step(terminal)
        terminal.press("q").finish()
    with Terminal() as terminal:
        terminal.expect("Press R").press("q").finish()
    assert "mine" in Store().readable()[0].snapshot.moment.setup.memories


def test_no_process_outlives_its_terminal_even_without_sighup():
    command = ["setsid", "--wait", *HOPTUI]  # no controlling terminal, so no signal
    with Terminal(command=["sh", "-c", 'trap "" HUP; "$@"', "sh", *command]) as terminal:
        terminal.expect("paused").hang_up()
        assert terminal.process.wait(30) == 128 + signal.SIGHUP


@pytest.mark.parametrize(
    ("env", "forbidden"),
    [
        ({"TERM": "xterm"}, rb"[34]8;[25];"),
        ({"TERM": "linux"}, rb"[34]8;[25];"),
        ({"NO_COLOR": "1"}, rb"\x1b\[([\d;]*;)?([349][0-8])[;m]"),
        ({"LC_ALL": "C"}, rb"[\x80-\xff]|\\u2|\?\?"),
        ({"PYTHONIOENCODING": "latin-1"}, rb"\xe2\x96|\\u2|\?\?"),
    ],
)
def test_plain_terminals(env, forbidden):
    with Terminal("--seed", 1, env=env) as terminal:
        terminal.expect("paused").press("end").expect("converged", "memory ring")
        assert re.search("██████|######", terminal.text)
        for keys, words in (
            (["?", "2"], "w_ij"),
            (["?", "w"], "positive"),
            (["w", "e", "5"], "At what temperature"),
        ):
            terminal.press(*keys).expect(words)
        assert not re.search(forbidden, terminal.received)


def test_it_sets_no_colour_that_a_light_background_would_hide():
    with Terminal() as terminal:
        terminal.expect("paused").press("t").expect("settings").settle()
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    assert {cell.fg for cell in cells if cell.bg == "default"} <= {
        "default",
        "cyan",
        "red",
        "brightblue",
    }


def test_a_terminal_that_answers_nothing_and_sends_a_stray_byte():
    with Terminal("--seed", 1, answers=False) as terminal:
        terminal.expect("paused").type(b"\xff")
        terminal.press("space").expect("converged")
        assert terminal.press("ctrl+c").finish() == 0
        assert terminal.restored


def test_with_standard_error_in_a_file_it_points_to_recall():
    with Terminal(command=["sh", "-c", f"{shlex.join(HOPTUI)} 2>log"]) as terminal:
        assert terminal.finish() == 2
    assert "hoptui recall" in Path("log").read_text()


@pytest.mark.parametrize("multiplexer", ["tmux", "screen"])
def test_inside_a_multiplexer(multiplexer, home):
    if not shutil.which(multiplexer):
        pytest.skip(f"{multiplexer} is not installed")
    start = {
        "tmux": ["-u", "-S", home / "socket", "-f", os.devnull, "new"],
        "screen": ["-U", "-c", os.devnull],
    }
    with Terminal("--seed", 1, command=[multiplexer, *start[multiplexer], *HOPTUI]) as terminal:
        try:
            terminal.expect("paused", "██", "q Quit").press("space").expect(
                "converged", "memory ring"
            )
        finally:
            terminal.press("ctrl+c")
        assert terminal.finish() == 0


@pytest.mark.skipif(not ssh.SSHD, reason="there is no sshd: install openssh-server")
def test_a_dropped_ssh_connection_is_resumed(home):
    with ssh.server(home, rate=256_000, round_trip=0.05) as remote:
        with Terminal(command=remote([*HOPTUI, "--seed", 1])) as terminal:
            before = draw_and_step(terminal)
            terminal.process.kill()
            terminal.until(
                lambda: any(each.snapshot.moment.position for each in Store().readable())
            ).read(0.5)
        with Terminal(command=remote([*HOPTUI, "--resume"])) as terminal:
            assert terminal.expect("flips 3 ", "q Quit").read(0.5).lines == before
            assert terminal.press("q").finish() == 0
