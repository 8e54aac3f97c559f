"""A workspace as versioned JSON. docs/architecture.md describes the format."""

import json
from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass
from typing import Any

from hoptui.files.hints import Hints
from hoptui.files.sources import Source
from hoptui.model.dynamics import Dynamics
from hoptui.model.errors import HoptuiError, check_choice, check_whole, printable
from hoptui.model.patterns import Patterns, check_limits, join, pack, unpack
from hoptui.model.run import Mark
from hoptui.model.start import Start
from hoptui.workspace.bench import Bench, Focus, Moment, Settings
from hoptui.workspace.editing import HINTS
from hoptui.workspace.playback import SPEEDS
from hoptui.workspace.shelf import Part, Shelf

VERSION = 1
Json = dict[str, Any]


@dataclass(frozen=True)
class Snapshot:
    moment: Moment
    focus: Focus
    tool: str = "run"
    note: str = ""


def encode(snapshot: Snapshot) -> bytes:
    moment = snapshot.moment
    shelf, start = moment.bench.shelf, moment.bench.start
    document = {
        "format": "hoptui workspace",
        "version": VERSION,
        "title": shelf.title,
        "parts": [
            {
                "patterns": _patterns(part.patterns),
                "source": part.source and asdict(part.source),
                "stamp": None if part.missing else part.stamp,
            }
            for part in shelf.parts
        ],
        "memories": None if shelf.memories == shelf.on_file else _patterns(shelf.memories),
        "settings": asdict(moment.bench.settings),
        "start": asdict(start) | {"bits": _text(start.bits)},
        "sketch": _text(moment.bench.sketch),
        "position": moment.position,
        "bookmarks": [[n, _text(mark.bits), mark.flips] for n, mark in moment.bookmarks.items()],
        "focus": {"tool": snapshot.tool} | asdict(snapshot.focus),
        "note": snapshot.note,
    }
    return json.dumps(document).encode()


def decode(data: bytes) -> Snapshot:
    try:
        document = json.loads(data)
        if (version := document["version"]) <= VERSION:
            return _snapshot(document)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise HoptuiError("it is damaged") from None
    raise HoptuiError(f"it has format {version}, from a newer hoptui")


def _snapshot(document: Json) -> Snapshot:
    parts = tuple(
        Part(
            _from_patterns(part["patterns"]),
            part["source"] and _source(part["source"]),
            part["stamp"] or 0,
            missing=part["stamp"] is None,
        )
        for part in document["parts"]
    )
    on_file = join([part.patterns for part in parts])
    memories = _from_patterns(document["memories"]) if document["memories"] else on_file
    tool = document["focus"].pop("tool")
    settings, start, focus = document["settings"], document["start"], Focus(**document["focus"])
    bench = Bench(
        Shelf(printable(document["title"]), memories, parts),
        Settings(**settings | {"dynamics": Dynamics(**settings["dynamics"])}),
        Start(
            **start
            | {
                "terms": tuple((int(sign), name) for sign, name in start["terms"]),
                "bits": _bits(start["bits"], memories.size) if start["bits"] else b"",
                "origin": printable(start["origin"]),
            }
        ),
        _bits(document["sketch"], memories.size) if document["sketch"] else b"",
    )
    if not {type(start["invert"]), type(settings["keep_diagonal"])} == {bool}:
        raise TypeError("not a switch")
    bench.start.cue(memories, bench.settings.seed)  # fails here, if it is going to
    check_choice("tool", tool, HINTS)
    for number in (
        document["position"],
        start["restarts"],
        focus.cursor,
        SPEEDS.index(focus.speed),
    ):
        check_whole("A count", number, 0)
    bookmarks = {
        int(number): Mark(_bits(bits, memories.size), int(flips))
        for number, bits, flips in document["bookmarks"]
    }
    moment = Moment(bench, document["position"], bookmarks)
    return Snapshot(moment, focus, tool, printable(document["note"]))


def _text(bits: bytes) -> str:
    return b64encode(bits).decode()


def _bits(text: str, count: int) -> bytes:
    if len(bits := b64decode(text, validate=True)) != -(-count // 8):
        raise ValueError("wrong length")
    return bits


def _patterns(patterns: Patterns) -> Json:
    return {"shape": patterns.shape, "names": patterns.names, "bits": _text(pack(patterns.cells))}


def _from_patterns(stored: Json) -> Patterns:
    (rows, cols), names = stored["shape"], stored["names"]
    check_limits(len(names), (rows, cols))
    count = len(names) * rows * cols
    return Patterns(unpack(_bits(stored["bits"], count), count).reshape(-1, rows, cols), names)


def _source(stored: Json) -> Source:
    shape, ink = stored["hints"]["shape"], stored["hints"]["ink"]
    places, only = (tuple(map(str, stored[key])) for key in ("places", "only"))
    return Source(
        places, Hints(tuple(shape) if shape else None, None if ink is None else str(ink)), only
    )
