"""What all dialogs share: labelled fields, a body that is drawn, and a line of hints."""

from collections.abc import Callable, Sequence
from inspect import isawaitable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Label

from hoptui.model.errors import HoptuiError, printable
from hoptui.render import theme
from hoptui.render.lines import Line, pad, spread, text, width_of, wrap
from hoptui.tui.canvas import Canvas, too_small


class Text(Input):
    def __init__(self, label: str, value: str = "", hint: str = "") -> None:
        super().__init__(printable(value), placeholder=hint, compact=True)
        self.label = label
        self.cursor_blink = False  # an idle screen sends nothing

    def validate_value(self, value: str) -> str:
        return printable(value)  # a paste may hold anything


class Choice(Canvas, can_focus=True):
    def __init__(self, label: str, options: Sequence[str], value: str) -> None:
        super().__init__(self._options)
        self.label, self.options, self.value = label, list(options), value

    def step(self, by: int) -> None:
        self.value = self.options[(self.options.index(self.value) + by) % len(self.options)]
        self.update()

    def _options(self, width: int, _: int) -> list[Line]:
        chosen = theme.CHOSEN if self.screen.focused is self else theme.KEY
        shown = self.options if len("  ".join(self.options)) + 2 <= width else [self.value]
        return [
            [
                text(f"[{option}]", chosen)[0]
                if option == self.value
                else text(f" {option} ", theme.FAINT)[0]
                for option in shown
            ]
        ]


class Dialog(ModalScreen[None]):
    """A form. `done` gets the fields' values, and may raise to keep the dialog open.

    It may also return what to do once the dialog has closed.
    """

    DEFAULT_CSS = """
    Dialog { align: center middle; background: transparent; }
    Dialog > Vertical {
        width: 80; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
        border: round ansi_cyan; border-title-style: bold; background: ansi_default;
    }
    Dialog Horizontal { height: 1; }
    Dialog Label { width: 13; text-style: dim; }
    Dialog Horizontal:focus-within Label { color: ansi_cyan; text-style: bold; }
    Dialog Text, Dialog Choice { width: 1fr; height: 1; }
    Dialog Text > .input--cursor, Dialog Text > .input--selection {
        color: ansi_default !important; background: ansi_default !important; text-style: reverse;
    }
    """
    hints = "enter OK  ↑↓ Field  ←→ Change the field's choice"
    body_height = 3

    def __init__(
        self,
        title: str,
        fields: Sequence[Text | Choice] = (),
        done: Callable[..., object] = print,
        about: str = "",
    ) -> None:
        super().__init__(name=title)
        self.heading, self.fields, self.done, self.about = title, list(fields), done, about
        self.problem = ""
        self._body = Canvas(self._draw)

    def compose(self) -> ComposeResult:
        with Vertical() as frame:
            frame.border_title = Content(self.heading)
            for field in self.fields:
                yield Horizontal(Label(field.label, markup=False), field)
            yield self._body

    def on_mount(self) -> None:
        self.on_resize()
        if self.fields:
            self.set_focus(self.fields[0])

    def on_resize(self) -> None:
        room = self.app.size.height - 2 - len(self.fields)
        self._body.styles.height = max(1, min(self.body_height + 1, room))

    def on_input_changed(self) -> None:
        self.problem = ""
        self.update()

    def on_descendant_focus(self) -> None:
        self.update()

    def update(self) -> None:
        for canvas in self.query(Canvas):
            canvas.update()

    def body(self, width: int, height: int) -> list[Line]:
        return [
            [],
            *(wrap(self.problem, width, theme.ALARM) or wrap(self.about, width, theme.FAINT)),
        ][-height:]

    async def press(self, key: str) -> bool:
        """Take a key. False leaves it to the text field."""
        if key in ("escape", "ctrl+g") or (key == "q" and not isinstance(self.focused, Text)):
            await self.dismiss()
        elif key == "enter":
            await self.submit()
        elif not self.steer(key):
            return not isinstance(self.focused, Text)
        if self.is_current:
            self.update()
        return True

    def steer(self, key: str) -> bool:
        if step := {"down": 1, "tab": 1, "up": -1, "shift+tab": -1}.get(key):
            place = next((i for i, field in enumerate(self.fields) if field is self.focused), 0)
            self.set_focus(self.fields[(place + step) % len(self.fields)])
        elif isinstance(self.focused, Choice) and (
            step := {"right": 1, "space": 1, "left": -1}.get(key)
        ):
            self.focused.step(step)
            self.problem = ""
        return bool(step)

    def answer(self) -> Sequence[object]:
        return [field.value.strip() for field in self.fields]

    async def submit(self) -> None:
        try:
            then = self.done(*self.answer())
        except HoptuiError as error:
            self.problem = str(error)
            return
        await self.dismiss()
        if callable(then) and isawaitable(result := then()):
            await result

    def _draw(self, width: int, height: int) -> list[Line]:
        if complaint := too_small(*self.app.size):
            return wrap(complaint, width)
        hints: Line = []
        cancel = text("esc ^G", theme.KEY) + text(" Cancel")
        for key, label in (hint.split(" ", 1) for hint in self.hints.split("  ")):
            hint = text(key, theme.KEY) + text(f" {label}  ")
            hints += hint if width_of(hints + hint + cancel) <= width else []
        return [*pad(self.body(width, height - 1), width, height - 1), spread(hints, cancel, width)]


class Confirm(Dialog):
    """Only a y means yes."""

    hints = "y Yes  n No"
    body_height = 1

    def __init__(self, question: str, yes: Callable[[], object]) -> None:
        super().__init__(question, done=yes)

    async def press(self, key: str) -> bool:
        return await super().press({"y": "enter", "n": "escape", "enter": "escape"}.get(key, key))

    def steer(self, key: str) -> bool:
        return False
