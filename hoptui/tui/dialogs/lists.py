"""Dialogs that choose from a list. Only the rows on show are drawn, so any length is quick."""

from collections.abc import Callable, Sequence

from hoptui.model.errors import HoptuiError
from hoptui.model.patterns import Patterns
from hoptui.model.start import Start, Term
from hoptui.render import theme
from hoptui.render.grid import best_zoom, card
from hoptui.render.lines import Line, beside, fit, pad, spread, text, wrap
from hoptui.tui.dialogs.dialog import Dialog, Text

MOVES = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


def menu(
    labels: Sequence[str], place: int, width: int, height: int, notes: Sequence[str] = ()
) -> list[Line]:
    """The page of a list that has `place` on it."""
    first = place // max(1, height) * height
    return [
        spread(
            text(f"▸ {labels[index]} ", theme.CHOSEN)
            if index == place
            else text(f"  {labels[index]}"),
            text(f" {notes[index]}" if notes else "", theme.KEY),
            width,
        )
        for index in range(len(labels))[first : first + height]
    ]


class Picker(Dialog):
    """Typing narrows the list. `done` gets the index of the label that was chosen."""

    hints = "enter Choose  ↑↓ Move"

    def __init__(
        self,
        title: str,
        labels: Sequence[str],
        done: Callable[[int], object],
        notes: Sequence[str] = (),
        place: int = 0,
        on_delete: Callable[[int], Dialog] | None = None,
    ) -> None:
        super().__init__(title, [Text("find", hint="type to narrow the list")], done)
        self.body_height = min(len(labels), 14) + 2
        self._labels, self._notes, self._place = labels, notes, place
        self._deleter = on_delete
        self.hints += "  del Discard" if on_delete else ""
        self._matches, self._typed = list(range(len(labels))), ""

    def on_input_changed(self) -> None:
        if (typed := self.fields[0].value.casefold()) != self._typed:
            labels = [label.casefold() for label in self._labels]
            found = [
                i for i, label in enumerate(labels) if all(word in label for word in typed.split())
            ]
            self._matches = sorted(
                found, key=lambda i: (labels[i] != typed, not labels[i].startswith(typed))
            )
            self._place, self._typed = 0, typed

    async def press(self, key: str) -> bool:
        if key == "delete" and self._deleter and self._matches:
            await self.app.switch_screen(self._deleter(self._matches[self._place]))
            return True
        return await super().press(key)

    def steer(self, key: str) -> bool:
        self._place = max(0, min(self._place + MOVES.get(key, 0), len(self._matches) - 1))
        return key in MOVES

    def answer(self) -> Sequence[object]:
        if not self._matches:
            raise HoptuiError("Nothing matches.")
        return [self._matches[self._place]]

    def body(self, width: int, height: int) -> list[Line]:
        labels = [self._labels[index] for index in self._matches]
        notes = [self._notes[index] for index in self._matches] if self._notes else ()
        return [
            [],
            *(menu(labels, self._place, width, height - 2, notes) or [text("Nothing matches.")]),
        ]


class Mixer(Dialog):
    """Give memories signs, and see their superposition."""

    hints = "enter Mix  space,1-9 Sign  ↑↓ Move  + Add  - Subtract"
    body_height = 15

    def __init__(
        self, memories: Patterns, seed: int, done: Callable[[tuple[Term, ...]], object]
    ) -> None:
        super().__init__("superpose", done=done)
        self._memories, self._seed, self._place = memories, seed, 0
        self._signs: dict[int, int] = {}

    @property
    def _terms(self) -> tuple[Term, ...]:
        return tuple(
            (sign, self._memories.names[i]) for i, sign in sorted(self._signs.items()) if sign
        )

    def steer(self, key: str) -> bool:
        self.problem = ""
        if key.isdecimal():
            try:
                self._place, key = self._memories.find(key), "space"
            except HoptuiError as error:
                self.problem = str(error)
        old = self._signs.get(self._place, 0)
        self._signs[self._place] = {"space": (old + 2) % 3 - 1, "+": 1, "-": -1}.get(key, old)
        self._place = max(0, min(self._place + MOVES.get(key, 0), len(self._memories) - 1))
        return True

    def answer(self) -> Sequence[object]:
        if not self._terms:
            raise HoptuiError("Give some memories a sign first, with Space or their numbers.")
        return [self._terms]

    def body(self, width: int, height: int) -> list[Line]:
        memories, start = self._memories, Start(self._terms)
        labels = [
            f"[{' +-'[self._signs.get(i, 0)]}] {name if name.isdecimal() else f'{i + 1} {name}'}"
            for i, name in enumerate(memories.labels)
        ]
        rows, side = height - 2, width // 2
        picture: list[Line] = []
        note = "Space cycles a memory through +, - and out. An odd number leaves no ties."
        if start.terms:
            grid = start.cue(memories, self._seed).reshape(memories.shape)
            picture = card(grid, best_zoom(memories.shape, side - 2, rows - 2, 2), text("mixture"))
            note = f"{start}: {start.ties(memories) or 'no'} ties"
        listing = [
            fit(line, width - side) for line in menu(labels, self._place, width - side - 2, rows)
        ]
        return [
            *pad(beside([listing, picture]), width, rows),
            *wrap(self.problem or note, width, theme.ALARM if self.problem else theme.FAINT)[:2],
        ]
