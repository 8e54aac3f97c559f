"""Only one copy of hoptui has a workspace, even in a folder where flock does not work."""

import errno
import os

import pytest

from hoptui import HoptuiError
from hoptui.workspace.storage.store import Store
from tests.workspace.test_workspace import snapshot, workspace

fcntl = pytest.importorskip("fcntl")


@pytest.fixture(params=[errno.ENOLCK, errno.ENOSYS], ids=["ENOLCK", "ENOSYS"])
def no_flock(request, monkeypatch):
    def refuse(*_):
        raise OSError(request.param, os.strerror(request.param))

    monkeypatch.setattr(fcntl, "flock", refuse)


@pytest.mark.filterwarnings("error")  # a warning would be written over the screen
def test_a_second_copy_waits_for_the_first_to_let_go(no_flock):
    ws = workspace()
    first = Store()
    second = Store()
    first.write(snapshot(ws))
    assert second.resume().moment.setup.key != ws.setup.key
    with pytest.raises(HoptuiError, match="Another copy"):
        second.write(snapshot(ws))
    with pytest.raises(HoptuiError, match=r"If no other copy is running, delete .*\.claim"):
        second.discard(second.readable()[0])

    first.release()
    assert second.resume().moment.setup.key == ws.setup.key
    second.discard(second.readable()[0])
    assert not [*second.folder.glob("workspace-*")]
