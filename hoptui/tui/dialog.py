"""A form on screen, in stock widgets."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Select

from hoptui.actions.form import Field, Form
from hoptui.base.errors import HoptuiError, printable
from hoptui.render import theme
from hoptui.render.lines import Line, pad, spread, text, wrap
from hoptui.tui.canvas import WHEEL, Canvas, too_small

FIELD_MOVES = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1}
CHOICE_MOVES = {"right": 1, "space": 1, "left": -1}


class Text(Input):
    def __init__(self, field: Field) -> None:
        super().__init__(printable(field.value), compact=True)
        self.cursor_blink = False  # an idle screen sends nothing

    def validate_value(self, value: str) -> str:
        return printable(value)  # a paste may hold anything


def _widget(field: Field) -> Text | Select[str]:
    if field.open or not field.choices:
        return Text(field)
    return Select.from_values(field.choices, value=field.value, allow_blank=False, compact=True)


class Dialog(ModalScreen[None]):
    """The app hands it keys in turn. Those that it leaves go to the widget in focus."""

    AUTO_FOCUS = ""

    def __init__(self, form: Form) -> None:
        super().__init__(classes="low" * form.is_low)
        self.form, self._problem = form, ""
        self._inputs = [_widget(field) for field in form.fields]
        self._rows: list[str] = []
        self._list = OptionList(markup=False, compact=True)
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        form = self.form
        with Vertical(id="frame") as frame:
            frame.border_title = Content(form.title)
            with VerticalScroll(id="fields", can_focus=False):
                if self._inputs:  # one widget for all the labels, since each takes 2 ms to mount
                    labels = Canvas(self._labels, id="labels")
                    labels.styles.height = len(self._inputs)
                    yield labels
                yield from self._inputs
            if form.list_height:
                with Horizontal(id="list"):
                    self._list.styles.width = form.list_width or "1fr"
                    yield self._list
                    if form.list_width:
                        yield Canvas(form.preview)
            yield Canvas(self._foot, id="foot")

    def on_mount(self) -> None:
        self.set_focus(self._inputs[self.form.first_field] if self._inputs else None)
        self.on_resize()
        self._show_form()

    def on_resize(self) -> None:
        room = self.app.size.height - len(self._inputs) - 6
        for row in self.query("#list"):
            row.styles.height = max(1, min(self.form.list_height, room))

    def on_unmount(self) -> None:
        self.form.close()

    def update(self) -> None:
        """Bring the form up to date with the widgets, and then the list with the form."""
        for index, (field, widget) in enumerate(zip(self.form.fields, self._inputs, strict=True)):
            if field.value != widget.value:
                field.value, self._problem = str(widget.value), ""
                self.form.row *= bool(index)  # the first field is the one that narrows the list
        self._show_form()

    def press(self, key: str) -> object:
        """True if the key was taken, and False if not. Anything else closes the dialog."""
        self.update()
        focused = self.focused
        if isinstance(focused, OptionList):  # a choice has been dropped down
            return False
        on_list = not self._inputs or focused is self._inputs[0]
        try:
            meaning = self.form.translate(key) if on_list else key
            if isinstance(meaning, Form):
                return meaning
            if meaning == "enter":
                return self.form.submit()
            if meaning in ("escape", "ctrl+g") or (
                meaning == "q" and not isinstance(focused, Text)
            ):
                return self.form.cancelled
        except HoptuiError as error:
            meaning, self._problem = "", str(error)
        taken = not meaning or self._steer(meaning, on_list) or not isinstance(focused, Text)
        self._show_form()
        return taken

    def key_for(self, event: events.MouseEvent) -> str | None:
        """The key that the mouse stands for. None leaves it to the widgets."""
        if isinstance(self.focused, OptionList):
            return None
        meta = self.get_style_at(event.screen_x, event.screen_y).meta
        if isinstance(event, events.MouseDown) and "option" in meta:
            self.form.row = meta["option"]
            return self.form.click
        if isinstance(event, events.MouseDown) and "action" in meta:
            return str(meta["action"][0])
        return WHEEL.get(type(event))

    def _steer(self, key: str, on_list: bool) -> bool:
        form = self.form
        if on_list and form.move(key):
            return True
        if self._inputs and key in FIELD_MOVES:
            self.set_focus(self._inputs[(self._place + FIELD_MOVES[key]) % len(self._inputs)])
        elif (
            self._inputs
            and (field := form.fields[self._place]).value in field.choices
            and key in CHOICE_MOVES
        ):
            place = field.choices.index(field.value) + CHOICE_MOVES[key]
            field.value = field.choices[place % len(field.choices)]
        else:
            return False
        return True

    @property
    def _place(self) -> int:
        path = self.focused.ancestors_with_self if self.focused else []
        return next((index for index, each in enumerate(self._inputs) if each in path), 0)

    def _show_form(self) -> None:
        for field, widget in zip(self.form.fields, self._inputs, strict=True):
            if widget.value != field.value and widget.is_mounted:
                widget.value = field.value
                if isinstance(widget, Text):
                    widget.action_end()
                    if field.choices:  # typing then takes the choice's place
                        widget.select_all()
        if (rows := self.form.rows()) != self._rows:
            self._rows = rows
            self._list.set_options(rows)
        self._list.display = bool(rows)
        self._list.highlighted = self.form.row
        for canvas in self.query(Canvas):
            canvas.update()

    def _labels(self, *_: int) -> list[Line]:
        return [
            text(field.label, theme.KEY if index == self._place else theme.FAINT)
            for index, field in enumerate(self.form.fields)
        ]

    def _foot(self, width: int, height: int) -> list[Line]:
        if complaint := too_small(*self.app.size):
            return wrap(complaint, width)
        helps = [field.help for field in self.form.fields[self._place :][:1]]
        words = wrap(self._problem, width, theme.ALARM) or [
            *wrap("".join(helps), width, theme.ACCENT),
            *wrap(self.form.about, width, None if self.form.is_low else theme.FAINT),
        ]
        hints = [part for key, label in self.form.keys for part in _hint(key, key, label)]
        last = spread(hints, _hint("escape", "esc ^G", "Cancel"), width)
        return [*pad(words, width, height - 1), last]


def _hint(key: str, shown: str, label: str) -> Line:
    key = {"↑↓": "down", "←→": "right"}.get(key, key)
    return text(shown, theme.clickable(key, style=theme.KEY)) + text(
        f" {label}  ", theme.clickable(key)
    )
