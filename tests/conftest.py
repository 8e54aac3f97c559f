import json
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from hoptui.cli import main
from hoptui.model import compiler

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test works in a folder of its own, with its own state folder."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("COLUMNS", "80")
    return tmp_path


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        words = arguments[0].split() + [str(each) for each in arguments[1:]]
        status = main(words)
        out, err = capsys.readouterr()
        data = json.loads(out) if "--json" in words and not status else None
        return SimpleNamespace(status=status, out=out, err=err, json=data)

    return run


@pytest.fixture(params=["uncompiled", "compiled"])
def either_loop(request, monkeypatch):
    """Runs a test with each form of the loop, and with no way to use the other."""
    if request.param == "uncompiled":
        monkeypatch.setattr(compiler, "compiled_loop", lambda *_: None)
        yield
        return
    pytest.importorskip("numba")
    monkeypatch.delattr(compiler, "count_uncompiled")
    with compiler.with_patience(compiler.Patience(0, waits=True)):
        yield
