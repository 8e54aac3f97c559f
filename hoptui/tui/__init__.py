"""The simulator: the only code that imports Textual."""

import os
import signal
import sys
from threading import Timer

from hoptui.tui.app import Hoptui
from hoptui.workspace import store
from hoptui.workspace.workspace import Workspace

GRACE = 3  # seconds for an orderly exit, before a stalled link is given up on


def launch(workspace: Workspace, resumed: store.Saved | None = None) -> int:
    """Run the simulator, and save the workspace however it ends."""
    app = Hoptui(workspace, resumed)

    # Plain handlers: an asyncio one never runs once a stalled link blocks the loop.
    def hang_up(*_: object) -> None:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        app.keeper.close(hung_up=True)
        os._exit(128 + signal.SIGHUP)

    def terminate(number: int, _: object) -> None:
        app.keeper.close()
        watchdog = Timer(GRACE, os._exit, [128 + number])
        watchdog.daemon = True
        watchdog.start()
        app.quit_soon(128 + number)

    signal.signal(signal.SIGHUP, hang_up)
    signal.signal(signal.SIGTERM, terminate)
    signal.signal(signal.SIGINT, terminate)
    sys.setswitchinterval(0.001)  # keys must not queue behind a busy worker
    try:
        app.run()
    finally:
        problem = app.keeper.close()
    if problem:
        print(f"hoptui: {problem}", file=sys.stderr)
    elif app.engine.view.bench.unsaved:
        print("Your unsaved drawings are kept: hoptui --resume brings them back.", file=sys.stderr)
    elif store.tidy():
        print("Earlier unsaved drawings are kept: start hoptui, and press R.", file=sys.stderr)
    return app.return_code or 0
