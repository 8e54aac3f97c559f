"""The readings of a file, side by side as pictures. One key or click picks."""

from collections.abc import Callable
from dataclasses import replace

from hoptui.actions.form import Form
from hoptui.actions.simulator import Simulator
from hoptui.base.errors import HoptuiError, counted, printable
from hoptui.files.evidence import Question
from hoptui.files.hints import Hints
from hoptui.files.readings import Reading, every_reading
from hoptui.files.sources import Source
from hoptui.model import size_text
from hoptui.render import theme
from hoptui.render.grid import best_zoom, draw
from hoptui.render.lines import Line, beside, box, flow, linked, pad, text
from hoptui.workspace import memories

ACROSS = 4
_MOVES = {"right": 1, "down": 1, "tab": 1, "left": -1, "up": -1, "pagedown": 4, "pageup": -4}


class Chooser(Form):
    keys = ((f"1-{ACROSS}", "Pick"), ("←→", "Move"), ("enter", "OK"))
    list_height, list_width = 17, 1

    def __init__(self, title: str, readings: list[Reading], done: Callable[[Hints], object]):
        super().__init__(f"Which of these is {title}?", (), done)
        self._readings = readings
        self._go_to(0)

    def _go_to(self, place: int) -> None:
        count = len(self._readings)
        self._at = max(0, min(place, count - 1))
        more = f" These are {self._page[0] + 1} to {self._page[-1] + 1} of {count}."
        options = printable(str(self.answers()[0])) or "no option"
        self.about = (
            f"F changes the choice later.{more * (count > ACROSS)}\nIn a command: {options}"
        )

    @property
    def _page(self) -> range:
        first = self._at // ACROSS * ACROSS
        return range(len(self._readings))[first : first + ACROSS]

    def translate(self, key: str) -> str:
        if key in _MOVES:
            self._go_to(self._at + _MOVES[key])
            return ""
        if key in [str(number) for number, _ in enumerate(self._page, 1)]:
            self._go_to(self._page[int(key) - 1])
            return "enter"
        return key

    def answers(self) -> list[Hints]:
        return [self._readings[self._at].hints]

    def preview(self, width: int, height: int) -> list[Line]:
        page, count = self._page, len(self._readings)
        inner = width // min(max(count, 2), ACROSS) - 2
        return beside([self._card(n, place, inner, height - 2) for n, place in enumerate(page, 1)])

    def _card(self, key: int, place: int, width: int, height: int) -> list[Line]:
        reading = self._readings[place]
        ink = printable(f"ink {reading.hints.ink}") if reading.hints.ink else ""
        words = [counted(reading.total, "pattern"), reading.how or "as it stands", ink]
        lines = [text(each, theme.FAINT) for each in words if each]
        shown = min(reading.total, 4)
        room = (height - len(lines)) // (1 + (shown > 1)) - 1
        zoom = best_zoom(reading.shape, width // (1 + (shown > 2)) - 1, room, 2)
        zoom = max(zoom, best_zoom(reading.shape, width, height - len(lines), 1))
        lines += flow([draw(grid, zoom) for grid in reading.grids(12)], width, 1, 1)
        title = text(f"{key} ", theme.KEY) + text(size_text(reading.shape), theme.STRONG)
        card = box(pad(lines, width, height), width, title, lit=place == self._at)
        return [linked(line, str(key)) for line in card]


def ask_which(sim: Simulator, source: Source, readings: list[Reading], add: bool = False) -> Form:
    def done(hints: Hints) -> None:
        sim.do(memories.open_source, replace(source, hints=hints), add)

    return Chooser(source.title, readings, done)


def read_again(sim: Simulator) -> Form:
    if not (source := sim.view.setup.memory_set.parts[0].source):
        raise HoptuiError("These memories are not from a file.")

    def done(hints: Hints) -> None:
        sim.do(memories.read_again, replace(source, hints=hints))

    return Chooser(source.title, _readings(source), done)


def _readings(source: Source) -> list[Reading]:
    """The file as it is read now, then in its other shapes, and last turned round."""
    try:
        now = source.readings()[0][0]
    except Question as question:
        return question.readings
    except HoptuiError:
        if not source.hints.shape:
            raise
        return _readings(replace(source, hints=Hints(ink=source.hints.ink)))  # it fits no longer
    ink, ground = now.sheet.symbols
    others = [] if ground in ("dark", "light") else every_reading(now.sheet)
    readings = [now._replace(hints=source.hints)] + [
        each.with_ink(source.hints.ink)
        for each in others
        if (each.shape, each.layout) != (now.shape, now.layout)
    ]
    turned = readings[0].with_ink(ink if now.hints.ink == ground else ground)
    return readings + [turned] * (ground != " ")
