"""The open dialog: path completion, the bundled sets, and a preview of the reading."""

import asyncio
import os
import time
from collections.abc import Callable
from contextlib import suppress

from hoptui.files.hints import Hints, parse_size
from hoptui.files.sources import BUNDLED, Source, expand, listing
from hoptui.model.errors import HoptuiError, printable
from hoptui.model.patterns import Patterns
from hoptui.render import theme
from hoptui.render.grid import best_zoom, card, card_size
from hoptui.render.lines import Line, beside, flow, pad, text, wrap
from hoptui.tui.dialogs.dialog import Choice, Dialog, Text
from hoptui.tui.dialogs.lists import MOVES, menu
from hoptui.workspace.jobs import Slot

LIST_WIDTH = 24


class Opener(Dialog):
    hints = "enter Open  tab Complete, then next field  ↑↓ Choose"
    body_height = 17

    def __init__(
        self, add: bool, done: Callable[[Source, bool], object], tell: Callable[[], object]
    ) -> None:
        self._path = Text("path", hint="a file, a folder or a bundled set")
        fields = (
            self._path,
            Text("size", hint="columns x rows, as 10x16: to scale images, or split a file"),
            Text("ink", hint="the symbol for +1, if the file leaves it open"),
            Text("only", hint="names or numbers, as A,B,C: the rest are left out"),
            Choice("memories", ("replace", "add"), "add" if add else "replace"),
        )
        super().__init__("open", fields, done)
        self._readings = Slot[tuple[Patterns, str]](tell)
        self._typed: str | None = None
        self._entries: list[str] = []
        self._place = 0

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_unmount(self) -> None:
        self._readings.clear()

    def on_input_changed(self) -> None:
        if self._path.value != self._typed:
            self._typed, self._entries, self._place = (
                self._path.value,
                _entries(self._path.value),
                0,
            )

    def steer(self, key: str) -> bool:
        if self.focused is self._path and key in MOVES:
            self._place = max(0, min(self._place + MOVES[key], len(self._entries) - 1))
            return True
        if self.focused is self._path and key == "tab" and self._entries:
            common = (
                self._entries[self._place] if self._place else os.path.commonprefix(self._entries)
            )
            whole = common if len(common) > len(self._path.value) else self._entries[self._place]
            if printable(whole) == whole != self._path.value:
                self._path.value, self._path.cursor_position = whole, len(whole)
                self.on_input_changed()
                return True
        return super().steer(key)

    async def submit(self) -> None:
        """A quick refusal keeps the dialog open. A long read goes on behind a progress bar."""
        deadline = time.monotonic() + 0.5
        while not self._read and time.monotonic() < deadline:
            await asyncio.sleep(0.002)
        if not (isinstance(self._read, str) and self._read):
            await super().submit()

    def answer(self) -> tuple[Source, bool]:
        _, size, ink, only, how = (field.value.strip() for field in self.fields)
        place = self._entries[self._place] if self._entries else self._path.value.strip()
        path = expand(place)
        with suppress(OSError):
            if place == "-" or (path.exists() and not (path.is_file() or path.is_dir())):
                raise HoptuiError(f"{place} is not a file or a folder.")
        hints = Hints(parse_size(size) if size else None, ink or None)
        return Source((place,), hints, tuple(only.split(",")) if only else ()), how == "add"

    def body(self, width: int, height: int) -> list[Line]:
        labels = [printable(_label(entry)) for entry in self._entries]
        names = pad(menu(labels, self._place, LIST_WIDTH, height - 2), LIST_WIDTH, height - 2)
        room = width - LIST_WIDTH - 2 if labels else width
        if isinstance(read := self._read, str):
            words = read.replace("--size", "the size field").replace("--ink", "the ink field")
            preview = wrap(words, room, theme.ALARM) or [text("Reading…", theme.FAINT)]
        else:
            patterns, said = read
            preview = wrap(said, room, theme.STRONG)
            preview += _thumbnails(patterns, room, height - 2 - len(preview))
        return [[], *(beside([names, preview], 2) if labels else preview)]

    @property
    def _read(self) -> tuple[Patterns, str] | str:
        """A reading, or why there is none. Empty while the file is being read."""
        try:
            source, _ = self.answer()
            return self._readings.job(source, source.read).result() or ""
        except HoptuiError as error:
            return str(error)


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
