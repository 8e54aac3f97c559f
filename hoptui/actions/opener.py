"""The form that opens patterns: path completion, the bundled sets, and a preview of the reading."""

import os
import re
from contextlib import suppress
from functools import partial

from hoptui.actions.chooser import ask_which
from hoptui.actions.form import Field, Form
from hoptui.actions.simulator import Simulator
from hoptui.base.errors import HoptuiError, printable
from hoptui.files.evidence import Question
from hoptui.files.hints import Hints, parse_size
from hoptui.files.matrices import load_weights
from hoptui.files.places import BUNDLED, expand, listing
from hoptui.files.sources import Source
from hoptui.model import Patterns
from hoptui.options import INK, ONLY, SIZE
from hoptui.render import theme
from hoptui.render.grid import best_zoom, card, card_size
from hoptui.render.lines import Line, flow, text, wrap
from hoptui.workspace import cues, memories
from hoptui.workspace.jobs import Job, Slot

USES = ("memories", "more memories", "cues", "weights")
# The line of a message that converts a file: "  python3 -P -c 'import sys...' set.mat".
_CONVERSION_LINE = re.compile(r"  .* -P -c .*")


class Opener(Form):
    keys = (("enter", "Open"), ("tab", "Complete, then next field"), ("↑↓", "Choose"))
    click, list_height, list_width = "", 13, 24

    def __init__(self, sim: Simulator, how: str = USES[0]) -> None:
        self._path = Field("path", help="a file, a folder or a bundled set")
        fields = (
            self._path,
            Field("size", help=SIZE.help),
            Field("ink", help=INK.help),
            Field("only", help=ONLY.help),
            Field("as", how, "what the file is to be", USES),
        )
        super().__init__("open", fields, self._open)
        self._sim = sim
        self._readings = Slot[tuple[Patterns | None, str]](sim.ws.tell)
        self._listed: dict[str, list[str]] = {}

    @property
    def _entries(self) -> list[str]:
        if (typed := self._path.value) not in self._listed:
            self._listed = {typed: _entries(typed)}
        return self._listed[typed]

    def rows(self) -> list[str]:
        return [printable(_label(entry)) for entry in self._entries]

    def translate(self, key: str) -> str:
        if key != "tab" or not self._entries:
            return key
        whole = self._entries[self.row]
        if not self.row and len(common := os.path.commonprefix(self._entries)) > len(
            self._path.value
        ):
            whole = common
        if whole == self._path.value or not whole.isprintable():
            return key
        self._path.value = whole
        return ""

    def answers(self) -> tuple[Source, str]:
        place, size, ink, only, how = super().answers()
        place = self._entries[self.row] if self._entries else place
        path = expand(place)
        if place == "-" or (os.path.exists(path) and not (path.is_file() or path.is_dir())):
            raise HoptuiError(f"{place} is not a file or a folder.")
        hints = Hints(parse_size(size) if size else None, ink or None)
        if how == "cues":
            shape = hints.shape or self._sim.view.network.shape
            return Source((place,), Hints(shape, hints.ink), as_cues=True), how
        return Source((place,), hints, tuple(only.split(",")) if only else ()), how

    def submit(self) -> object:
        """A quick refusal keeps the form open. A long read goes on behind a progress bar."""
        reading = self._reading()
        reading.done.wait(0.5)
        try:
            reading.result()
        except Question as question:
            source, how = self.answers()
            return ask_which(self._sim, source, question.readings, how != USES[0])
        except HoptuiError:
            raise HoptuiError("That cannot be opened as it is.") from None
        return super().submit()

    def preview(self, width: int, height: int) -> list[Line]:
        try:
            read = self._reading().result()
        except Question as question:
            return wrap(f"{question.summary} Enter shows the choices as pictures.", width)
        except HoptuiError as error:
            words = re.sub("--(size|ink)", r"the \1 field", str(error))
            words = words.replace("Give it with --weights", "Open it as weights, in the last field")
            # That line is too long to show here, or to copy from here.
            words = _CONVERSION_LINE.sub("the line that 'hoptui show FILE' prints.", words)
            return wrap(words, width, theme.ALARM)
        if not read:
            return [text("Reading…", theme.FAINT)]
        heading = wrap(read[1], width, theme.STRONG)
        return heading + (_thumbnails(read[0], width, height - len(heading)) if read[0] else [])

    def close(self) -> None:
        self._readings.clear()

    def _reading(self) -> Job[tuple[Patterns | None, str]]:
        wanted = self.answers()
        return self._readings.job(wanted, partial(_read, *wanted))

    def _open(self, source: Source, how: str) -> None:
        if how == "weights":
            self._sim.do(lambda ws: cues.configure(ws, {"weights": load_weights(source.places[0])}))
        else:
            self._sim.do(memories.open_source, source, how != USES[0])


def _read(source: Source, how: str) -> tuple[Patterns | None, str]:
    if how == "weights":
        return None, f"weights for {len(load_weights(source.places[0]).values):,} cells"
    stored, others, said = source.read()
    return stored or others, said


def _entries(typed: str) -> list[str]:
    """What the text may be the start of. What it names exactly comes first."""
    head, slash, start = typed.rpartition("/")
    entries = [name for name in BUNDLED if name.startswith(typed)]
    with suppress(OSError, ValueError):
        for path in listing(expand(head + slash)):
            if path.name.startswith(start):
                prefix = head + slash or ("./" if path.name in BUNDLED else "")
                entries.append(prefix + path.name + "/" * path.is_dir())
        if typed and typed not in entries and f"{typed}/" not in entries and expand(typed).exists():
            entries.insert(0, typed)
    return sorted(
        entries,
        key=lambda entry: typed not in (entry, entry[:-1]) or (entry[-1] != "/" and entry != typed),
    )


def _label(entry: str) -> str:
    if entry in BUNDLED:
        return f"{entry} (bundled)"
    return entry.rstrip("/").rpartition("/")[2] + "/" * entry.endswith("/")


def _thumbnails(patterns: Patterns, width: int, height: int) -> list[Line]:
    zoom = best_zoom(
        patterns.shape,
        width // min(len(patterns), 2) - 2,
        height - 2,
        1 if len(patterns) > 2 else 2,
    )
    wide, tall = card_size(patterns.shape, zoom)
    shown = range(len(patterns))[: max(1, width // wide * (height // tall))]
    return flow([card(patterns.grids[i], zoom, text(patterns.labels[i])) for i in shown], width)
