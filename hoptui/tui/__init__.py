"""The simulator: the only code that imports Textual."""

import os
import shlex
import signal
import sys
from threading import Timer
from typing import NoReturn

from hoptui.model.errors import printable
from hoptui.tui.app import Hoptui
from hoptui.workspace.store import Store
from hoptui.workspace.workspace import Workspace

GRACE = 3  # seconds for an orderly exit, before a stalled link is given up on


def launch(workspace: Workspace, store: Store) -> NoReturn:
    """Run the simulator, save the workspace however it ends, and end the process."""
    app = Hoptui(workspace, store)
    _handle_signals(app)
    sys.setswitchinterval(0.001)  # keys must not queue behind a busy worker
    try:
        app.run()
    finally:
        waiting = app.autosave.close()
    for line in [*app.engine.last_words, *_farewell(app, waiting)]:
        print(line, file=sys.stderr, flush=True)
    # An orderly exit would unload BLAS under a thread that is still in it, and hang or crash.
    os._exit(app.return_code or int(bool(app.autosave.problem)))


def _handle_signals(app: Hoptui) -> None:
    """Plain handlers: an asyncio one never runs once a stalled link blocks the loop."""

    def save_and_exit(number: int, _: object = None) -> None:
        signal.signal(number, signal.SIG_IGN)
        app.engine.finish()
        app.autosave.close(hung_up=True)
        os._exit(128 + number)

    def terminate(number: int, _: object) -> None:
        if app.is_suspended:
            save_and_exit(number)
        watchdog = Timer(GRACE, _give_up, [app, number])
        watchdog.daemon = True
        watchdog.start()
        app.soon(lambda: app.leave(128 + number))

    signal.signal(signal.SIGTERM, terminate)
    signal.signal(signal.SIGINT, terminate)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, save_and_exit)


def _give_up(app: Hoptui, number: int) -> None:
    app.engine.finish()
    app.autosave.close()
    os._exit(128 + number)


def _farewell(app: Hoptui, waiting: list[str]) -> list[str]:
    folder = app.autosave.store.folder
    if app.autosave.problem:
        return [f"hoptui: The workspace was not saved. {app.autosave.problem}"]
    if folder != Store().folder:
        return [f"To carry on: hoptui --resume {printable(shlex.quote(str(folder)))}"]
    if app.engine.view.bench.unsaved:
        return ["Your unsaved drawings are kept: hoptui --resume brings them back."]
    return ["Earlier unsaved drawings are kept: start hoptui, and press R."] if waiting else []
