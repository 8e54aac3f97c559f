"""A workspace as versioned JSON. docs/architecture.md describes the format."""

import json
from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from hoptui.files.hints import Hints
from hoptui.files.matrices import load_weights
from hoptui.files.sources import Source
from hoptui.model import Settings, Start
from hoptui.model.cues import Cells
from hoptui.model.errors import HoptuiError, printable
from hoptui.model.given import Numbers, check_list, check_square, real_array
from hoptui.model.kinds import Choice, Whole
from hoptui.model.patterns import Patterns, check_limits, join, pack, unpack
from hoptui.model.run import Checkpoint
from hoptui.workspace.memory_set import MemorySet, Part
from hoptui.workspace.navigation import TOOLS
from hoptui.workspace.playback import SPEEDS
from hoptui.workspace.setup import MOST_EDITED, Focus, Moment, Setup, Study

VERSION = 2
Json = dict[str, Any]


@dataclass(frozen=True)
class Snapshot:
    moment: Moment
    focus: Focus
    tool: str = "run"
    note: str = ""


class Unread(Numbers):
    """Stands for a large matrix, so that listing workspaces does not read it."""


def with_weights_read(snapshot: Snapshot) -> Snapshot:
    """If the file no longer serves, the rest of the workspace still opens."""
    setup = snapshot.moment.setup
    if not isinstance(unread := setup.settings.weights, Unread):
        return snapshot
    try:
        settings = setup.settings.changed(weights=load_weights(unread.path))
        settings.check_fit(setup.memories.size)
    except HoptuiError as error:
        moment = Moment(replace(setup, settings=setup.settings.changed(weights=None)))
        return replace(snapshot, moment=moment, note=f"The weights are left out. {error}")
    moment = replace(snapshot.moment, setup=replace(setup, settings=settings), bookmarks={})
    return replace(snapshot, moment=moment)


def encode(snapshot: Snapshot) -> bytes:
    moment = snapshot.moment
    memory_set, start = moment.setup.memory_set, moment.setup.start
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
        "settings": {name: _setting(value) for name, value in vars(moment.setup.settings).items()},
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
            return _snapshot(_from_version_1(document) if version == 1 else document)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise HoptuiError("it is damaged") from None
    raise HoptuiError(f"it has format {version}, from a newer hoptui")


def _from_version_1(document: Json) -> Json:
    settings = document["settings"]
    settings |= settings.pop("dynamics")
    for part in document["parts"]:
        part["cues"] = None
        if part["source"]:
            part["source"]["as_cues"] = False
    return document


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
    settings = Settings(**{name: _from_setting(v) for name, v in document["settings"].items()})
    settings.check_fit(memories.size)
    setup = Setup(memory_set, settings, Start(**start), drawing)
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


def _setting(value: Any) -> Any:
    """A large matrix stays in its file, and is read again on resuming."""
    if not isinstance(value, Numbers):
        return value
    whole = not value.path or value.missing or value.values.size <= MOST_EDITED**2
    return {
        "shape": value.values.shape,
        "values": _text(value.values.astype("<f8").tobytes()) if whole else None,
        "thresholds": None if value.thresholds is None else value.thresholds.tolist(),
        "path": value.path,
        "stamp": None if value.missing else value.stamp,
    }


def _from_setting(stored: Any) -> Any:
    if not isinstance(stored, dict):
        return stored
    shape, thresholds, stamp = tuple(stored["shape"]), stored["thresholds"], stored["stamp"]
    check = check_square if len(shape) > 1 else check_list
    check(shape)
    if stored["values"] is None:
        return Unread(np.broadcast_to(0.0, shape), path=str(stored["path"]))
    values = np.frombuffer(b64decode(stored["values"]), "<f8").reshape(shape)
    if thresholds is not None:
        thresholds = real_array("thresholds", thresholds, check_list).reshape(len(values))
    values = real_array("numbers", values, check)
    return Numbers(values, thresholds, str(stored["path"]), stamp or 0, stamp is None)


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
