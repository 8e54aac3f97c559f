"""The command under an export gives the run that the simulator showed."""

import csv
import shlex
from pathlib import Path

import pytest

import hoptui
from hoptui.export import writers
from hoptui.model import picture
from tests.workspace.desk import Desk


@pytest.fixture
def caption(monkeypatch):
    """Export a figure, and return its caption. Nothing is drawn."""
    seen = []

    def remember(blocks, text):
        seen.append(text)
        raise hoptui.HoptuiError("The caption is all that is needed.")

    def export_from(desk):
        desk.fill("E")
        return seen.pop()

    monkeypatch.setattr(writers, "figure_of", remember)
    return export_from


@pytest.fixture(autouse=True)
def files(home):
    classic = hoptui.load()
    hoptui.save(classic.take([0, 1]), "m.txt")
    hoptui.save(classic.take([2]), "more.txt")
    worn = [hoptui.distort(classic[n], 0.2, seed=n).reshape(10, 10) for n in (0, 1)]
    hoptui.save(hoptui.Patterns(worn, ["cross", "worn"]), "cue.txt")
    Path("w.txt").write_text("0 1 -2\n1 0 1\n-2 1 0\n# thresholds: 0.5 -3 2\n")
    Path("theta.txt").write_text("2 0 -2\n")


def command_in(text):
    (line,) = [line for line in text.split("\n") if line.startswith("hoptui ")]
    return shlex.split(line)[1:]


def assert_same_run(cli, words, ws):
    again = cli("", *words, "--json").json
    assert again["cue"] == picture(ws.run.spins_at(0), ws.network.shape)
    assert again["final"] == picture(ws.state, ws.network.shape)
    assert again["updates"] == ws.position
    assert again["energy"] == pytest.approx(ws.run.energy_at(ws.position))


def nothing(desk):
    pass


@pytest.mark.parametrize(
    ("line", "act"),
    [
        ("--weights '0,1;1,0' --threshold 1.5", lambda desk: desk.edit(0, 1, 1)),
        ("--weights '0,1;1,0' --threshold 1.5", lambda desk: desk.edit(0, 1, threshold=-4)),
        ("--weights w.txt", nothing),
        ("--weights w.txt", lambda desk: desk.edit(0, 1, 1.5)),
        ("--weights w.txt", lambda desk: desk.edit(0, 1, threshold=7)),
        ("--weights w.txt", lambda desk: desk.fill("t", threshold="")),
        ("--weights w.txt --threshold theta.txt", nothing),
        ("--weights w.txt --threshold theta.txt", lambda desk: desk.fill("t", threshold="")),
        ("m.txt --cue cue.txt", nothing),
        ("m.txt --cue cue.txt --from worn --noise 10%", nothing),
        ("m.txt --cue cue.txt", lambda desk: desk.press("2", "n")),
        ("m.txt more.txt", nothing),
        ("m.txt --random 2", nothing),
        ("letters --only A,B --from C --invert --mask left", nothing),
        ("--random 5 --unlike 3", nothing),
        ("", lambda desk: desk.press("right", "n")),
        ("--temperature 0.9", lambda desk: desk.press(".", ".", ".")),
        ("--temperature 0.9 --sweeps 3", nothing),
        ("spiral --rule sequence --order shuffle --sweeps 2", nothing),
    ],
)
def test_the_command_gives_the_same_run(cli, caption, line, act):
    desk = Desk(line)
    act(desk)
    text = caption(desk)
    assert text.startswith("hoptui recall")
    assert "\n" not in text
    assert_same_run(cli, command_in(text), desk.ws)


def test_a_file_of_cues_is_named(caption):
    text = caption(Desk("m.txt --cue cue.txt"))
    assert text == "hoptui recall m.txt --seed 1 --cue cue.txt"


def test_large_weights_are_to_be_saved_and_then_are_named(cli, caption):
    desk = Desk()
    desk.edit(0, 1, 0.5, threshold=0.25)
    text = caption(desk)
    assert "--weights WEIGHTS --threshold THRESHOLDS" in text
    assert "save the weights with s" in text
    assert len(text) < 300
    desk.fill("s", file="mine.txt")
    text = caption(desk)
    assert "--weights mine.txt --seed" in text
    assert_same_run(cli, command_in(text), desk.ws)


def test_following_the_notes_gives_the_same_run(cli, caption):
    desk = Desk(f"pictures --threshold {','.join(['0.25', '0'] * 512)}")
    desk.press("d", "space")
    desk.fill("a", name="mine")
    desk.press("space", "d")
    words = command_in(caption(desk))
    desk.press("home")
    for word, what in {"MEMORIES": "memories", "CUE": "state", "THRESHOLDS": "thresholds"}.items():
        desk.fill("s", file=f"{what}.txt", write=what)
        words[words.index(word)] = f"{what}.txt"
    desk.press("end")
    assert_same_run(cli, words, desk.ws)


@pytest.mark.parametrize("page", ["M", "g"])
def test_the_tables_of_the_map_and_the_gallery_have_the_settings(page):
    desk = Desk("--rule projection --threshold 0.25 --seed 5")
    desk.press(page)
    desk.fill("E", file="rows.csv")
    row = next(csv.DictReader(Path("rows.csv").read_text().splitlines()))
    assert (row["rule"], row["threshold"], row["seed"]) == ("projection", "0.25", "5")


def test_a_table_does_not_repeat_a_large_matrix_in_each_row():
    desk = Desk()
    desk.edit(0, 1, 0.5)
    desk.fill("E", file="rows.csv")
    rows = csv.DictReader(Path("rows.csv").read_text().splitlines())
    assert {row["weights"] for row in rows} == {"by hand"}


@pytest.mark.parametrize("name", ["f.svg", "f.csv"])
def test_thinned_frames_are_said(cli, name):
    line = f"recall pictures --temperature 0.2 --sweeps 4 --seed 1 --out {name}"
    words = "a frame every 200 updates, not every 100"
    assert words in " ".join(cli(f"{line} --frame 100").out.split())
    assert (words in Path(name).read_text("utf-8")) == (name == "f.svg")
    assert "a frame every" not in cli(f"{line} --frame 2000").out
