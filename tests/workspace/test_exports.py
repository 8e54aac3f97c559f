"""An export loses no old file, and one that fails ends nothing."""

from pathlib import Path

import pytest
from matplotlib.figure import Figure
from PIL import Image

from hoptui.base.progress import Cancelled
from tests.workspace.desk import Desk

DRAWING = b"name: mine\n#.\n.#\n"
TABLE = b"1,0,0,1\n0,1,1,0\n"


def backups():
    return [path.read_bytes() for path in sorted(Path().glob("*.bak"))]


@pytest.mark.parametrize(
    ("line", "old"),
    [
        ("recall --out one.txt", DRAWING),
        ("recall --out p.csv", TABLE),
        ("recall --out photo.png", b"a photo"),
        ("recall --out film.gif", b"a film"),
        ("weights --out w.txt", b"0 1\n1 0\n"),
        ("weights --out w.npy", b"an array"),
        ("states --random 1 --size 2x2 --out p.csv", TABLE),
        ("capacity --p 1-2 --trials 2 --out p.csv", TABLE),
    ],
)
def test_a_users_file_is_backed_up_once(cli, line, old):
    Path(line.split()[-1]).write_bytes(old)
    result = cli(f"{line} --seed 1")
    assert ".bak" in result.out + result.err
    assert cli(f"{line} --seed 1").status == 0
    assert backups() == [old]


def test_hoptuis_own_table_is_replaced_unless_it_was_changed(cli):
    cli("recall --seed 1 --out rows.csv")
    cli("recall --seed 2 --out rows.csv")
    assert backups() == []
    changed = Path("rows.csv").read_bytes() + b"my notes\n"
    Path("rows.csv").write_bytes(changed)
    cli("recall --seed 3 --out rows.csv")
    assert backups() == [changed]


def test_a_table_that_no_command_makes_again_is_backed_up():
    desk = Desk()
    desk.edit(0, 1, 0.5)
    desk.fill("E", file="rows.csv")
    first = Path("rows.csv").read_bytes()
    desk.press("n")
    desk.fill("E", file="rows.csv")
    assert backups() == [first]


def test_an_export_needs_no_state_folder(cli, monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(Path("file").absolute()))
    assert cli("recall --out rows.csv").status == 0


def break_drawing(monkeypatch, error):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(Figure, "savefig", fail)
    monkeypatch.setattr(Image.Image, "save", fail)


@pytest.mark.parametrize("name", ["f.png", "f.gif"])
@pytest.mark.parametrize("error", [RuntimeError("no latex"), KeyError("P"), OSError("broken")])
def test_a_failed_export_is_a_message(cli, monkeypatch, name, error):
    break_drawing(monkeypatch, error)
    Path(name).write_text("old")
    result = cli(f"recall --out {name}")
    assert result.status == 2
    assert result.err.startswith(f"hoptui: Cannot make {name}")

    desk = Desk()
    desk.fill("E", file=name)
    assert desk.ws.alarm
    assert type(error).__name__ in desk.ws.note
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(name, "old")]


@pytest.mark.parametrize(("error", "note"), [(Cancelled, "Cancelled."), (MemoryError, "memory")])
def test_cancelling_and_lack_of_memory_keep_their_own_words(monkeypatch, error, note):
    break_drawing(monkeypatch, error)
    desk = Desk()
    desk.fill("E", file="f.gif")
    assert note in desk.ws.note
    assert "Cannot make" not in desk.ws.note
