"""Notices when a loaded file is saved."""

import time
from collections.abc import Callable

from hoptui.files.sources import Source
from hoptui.workspace import memories, weights
from hoptui.workspace.engine import Engine
from hoptui.workspace.originals import GIVEN

PERIOD = 0.25


def watch_files(engine: Engine) -> None:
    """Reload a file once it has changed and then held still, so never in mid-write."""
    seen: dict[Source, int] = {}
    while True:
        began, before, setup = time.monotonic(), seen, engine.view.setup
        read: dict[Source, tuple[int, Callable[..., None], object]] = {}
        for part in setup.memory_set.parts:
            if part.source:
                read[part.source] = part.stamp, memories.reload, part.source
        for name in GIVEN:  # the thresholds come last, since resuming may leave them behind
            original = setup.originals.get(name)
            if original and original.path:
                read[Source((original.path,))] = original.stamp, weights.reload, original.path
        seen = {source: source.stamp() for source in read}
        for source, (stamp, reload, what) in read.items():
            if engine.idle and stamp != seen[source] == before.get(source):
                engine.do(reload, what)
        time.sleep(max(PERIOD, min(5 * (time.monotonic() - began), 0.4)))  # a large folder is slow
