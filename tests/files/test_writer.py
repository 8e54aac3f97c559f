import os
from pathlib import Path

import pytest

import hoptui
from hoptui import HoptuiError

CLASSIC = hoptui.load()


def test_a_failed_save_leaves_the_old_file_and_no_litter(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    Path("set.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(HoptuiError, match="No space left"):
        hoptui.save(CLASSIC, "set.txt")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("set.txt", "old")]


def test_saving_keeps_links_and_permissions():
    Path("real.txt").touch(0o640)
    Path("link.txt").symlink_to("real.txt")
    Path("hard.txt").hardlink_to("real.txt")
    hoptui.save(CLASSIC, "link.txt")
    assert hoptui.load("real.txt") == hoptui.load("hard.txt") == CLASSIC
    assert Path("real.txt").stat().st_mode & 0o777 == 0o640
    assert len(list(Path().iterdir())) == 3


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_saving_a_teammates_file_keeps_its_owner_and_group():
    hoptui.save(CLASSIC, "team.txt")
    os.chown("team.txt", 1234, 5678)
    hoptui.save(CLASSIC, "team.txt")
    status = Path("team.txt").stat()
    assert (status.st_uid, status.st_gid) == (1234, 5678)


def test_what_a_save_would_lose_is_backed_up_and_nothing_else():
    Path("set.txt").write_text(dialect := "# mine\n1 0\n0 1\n")
    Path("set.txt").chmod(0o600)
    assert hoptui.save(CLASSIC, "set.txt") == Path("set.txt.bak")
    assert hoptui.save(CLASSIC, "set.txt") is None
    assert hoptui.save(CLASSIC.take([0]), "set.txt") == Path("set.txt.2.bak")
    assert hoptui.save(CLASSIC.take([0, 1]), "set.txt") is None
    assert Path("set.txt.bak").read_text() == dialect
    assert Path("set.txt.bak").stat().st_mode & 0o777 == 0o600
    assert hoptui.load("set.txt.2.bak") == CLASSIC
