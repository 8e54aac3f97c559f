"""Notices when a loaded file is saved."""

import time
from functools import partial
from threading import Thread

from hoptui.files.sources import Source
from hoptui.workspace import editing
from hoptui.workspace.engine import Engine

PERIOD = 0.25


def watch_files(engine: Engine) -> None:
    Thread(target=_watch, args=[engine], daemon=True).start()


def _watch(engine: Engine) -> None:
    """Reload a file once it has changed and then held still, so never in mid-write."""
    seen: dict[Source, int] = {}
    while True:
        began, before = time.monotonic(), seen
        read = {part.source: part.stamp for part in engine.view.bench.shelf.parts if part.source}
        seen = {source: source.stamp() for source in read}
        for source, stamp in seen.items():
            if engine.idle and stamp == before.get(source) and stamp != read[source]:
                engine.do(partial(editing.reload, source=source))
        time.sleep(max(PERIOD, min(5 * (time.monotonic() - began), 0.4)))  # a large folder is slow
