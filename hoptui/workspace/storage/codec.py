"""A workspace as versioned JSON. docs/architecture.md describes the format."""

import json
from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from hoptui.base.errors import HoptuiError, printable
from hoptui.base.kinds import Choice, Whole
from hoptui.files.hints import Hints
from hoptui.files.sources import Source
from hoptui.model import Start
from hoptui.model.cues import Cells
from hoptui.model.patterns import Patterns, check_limits, join, pack, unpack
from hoptui.model.run import Checkpoint
from hoptui.workspace.memory_set import MemorySet, Part
from hoptui.workspace.navigation import TOOLS
from hoptui.workspace.originals import read_again
from hoptui.workspace.playback import SPEEDS
from hoptui.workspace.setup import Focus, Moment, Setup, Study
from hoptui.workspace.storage.migrations import up_to_date
from hoptui.workspace.storage.stored_numbers import Unread, decode_settings, encode_settings

VERSION = 3
Json = dict[str, Any]


@dataclass(frozen=True)
class Snapshot:
    moment: Moment
    focus: Focus
    tool: str = "run"
    note: str = ""


def with_weights_read(snapshot: Snapshot) -> Snapshot:
    """Read a large matrix from its file. If that fails, the rest of the workspace still opens."""
    setup = snapshot.moment.setup
    if not isinstance(setup.settings.weights, Unread):
        return snapshot
    try:
        original = read_again(setup.originals["weights"])["weights"]
        settings = setup.settings.changed(weights=original.numbers)
        settings.check_fit(setup.memories.size)
    except HoptuiError as error:
        moment = Moment(replace(setup, settings=setup.settings.changed(weights=None)))
        return replace(snapshot, moment=moment, note=f"The weights are left out. {error}")
    setup = replace(setup, settings=settings, originals=setup.originals | {"weights": original})
    return replace(snapshot, moment=replace(snapshot.moment, setup=setup, bookmarks={}))


def encode(snapshot: Snapshot) -> bytes:
    moment = snapshot.moment
    memory_set, start = moment.setup.memory_set, moment.setup.start
    settings, originals = encode_settings(moment.setup)
    document = {
        "format": "hoptui workspace",
        "version": VERSION,
        "title": memory_set.title,
        "parts": [
            {
                "patterns": _patterns(part.patterns),
                "source": part.source and _where_from(part.source),
                "cues": part.cues and _patterns(part.cues),
                "stamp": None if part.missing else part.stamp,
            }
            for part in memory_set.parts
        ],
        "memories": None
        if memory_set.memories == memory_set.on_file
        else _patterns(memory_set.memories),
        "settings": settings,
        "originals": originals,
        "start": asdict(start) | {"bits": _text(start.bits)},
        "sketch": _text(moment.setup.drawing),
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
            return _snapshot(up_to_date(document))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise HoptuiError("it is damaged") from None
    raise HoptuiError(f"it has format {version}, from a newer hoptui")


def _snapshot(document: Json) -> Snapshot:
    parts = tuple(map(_part, document["parts"]))
    memories = join([part.patterns for part in parts])
    if document["memories"]:
        memories = _from_patterns(document["memories"])
    state = partial(_bits, count=memories.size)
    start, tool = document["start"], document["focus"].pop("tool")
    start["terms"] = tuple((int(sign), name) for sign, name in start["terms"])
    start["bits"] = state(start["bits"]) if start["bits"] else b""
    if isinstance(start["noise"], dict):
        start["noise"] = Cells(Whole(0).check("Noise", start["noise"]["count"]))
    start["origin"] = printable(start["origin"])
    drawing = state(document["sketch"]) if document["sketch"] else b""
    memory_set = MemorySet(printable(document["title"]), memories, parts)
    settings, originals = decode_settings(document["settings"], document["originals"])
    settings.check_fit(memories.size)
    setup = Setup(memory_set, settings, Start(**start), drawing, originals).in_step()
    pair = tuple(map(str, document["focus"].pop("pair", ())))
    if study := document["focus"].pop("study", None):
        place, step = str(study["lesson"]), Whole(0).check("A step", study["step"])
        study = Study(place, step, 0, printable(study["guess"]), study["met"], study["wrong"])
    focus, position = Focus(**document["focus"], pair=pair, study=study), document["position"]
    # What is going to fail must fail here.
    setup.start.cue(setup.named, setup.settings.seed)
    Choice(TOOLS).check("tool", tool)
    for number in (position, start["invert"], start["restarts"], focus.cursor):
        Whole(0).check("A count", number)
    SPEEDS.index(focus.speed)
    bookmarks = {
        int(n): Checkpoint(state(bits), int(flips)) for n, bits, flips in document["bookmarks"]
    }
    return Snapshot(Moment(setup, position, bookmarks), focus, tool, printable(document["note"]))


def _part(stored: Json) -> Part:
    source, stamp = stored["source"] and _source(stored["source"]), stored["stamp"]
    cues = _from_patterns(stored["cues"]) if stored["cues"] else None
    return Part(_from_patterns(stored["patterns"]), source, stamp or 0, stamp is None, cues)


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


def _where_from(source: Source) -> Json:
    return {name: value for name, value in asdict(source).items() if name != "text"}


def _source(stored: Json) -> Source:
    shape, ink = stored["hints"]["shape"], stored["hints"]["ink"]
    layout = stored["hints"].get("layout")
    places, only = (tuple(map(str, stored[key])) for key in ("places", "only"))
    hints = Hints(tuple(shape) if shape else None, None if ink is None else str(ink), layout)
    return Source(places, hints, only, bool(stored["as_cues"]))
