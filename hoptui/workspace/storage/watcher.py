"""Notices when a loaded file is saved."""

import time

from hoptui.files.sources import Source
from hoptui.workspace import memories
from hoptui.workspace.engine import Engine

PERIOD = 0.25


def watch_files(engine: Engine) -> None:
    """Reload a file once it has changed and then held still, so never in mid-write."""
    seen: dict[Source, int] = {}
    while True:
        began, before = time.monotonic(), seen
        read = {
            part.source: part.stamp for part in engine.view.setup.memory_set.parts if part.source
        }
        seen = {source: source.stamp() for source in read}
        for source, stamp in seen.items():
            if engine.idle and stamp == before.get(source) and stamp != read[source]:
                engine.do(memories.reload, source)
        time.sleep(max(PERIOD, min(5 * (time.monotonic() - began), 0.4)))  # a large folder is slow
