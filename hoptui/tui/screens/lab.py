"""The experiments page."""

from hoptui.model.errors import HoptuiError
from hoptui.render import theme
from hoptui.render.lines import Line, text, wrap
from hoptui.render.reports import REPORTS
from hoptui.render.reports.common import Room, byline
from hoptui.render.simulator import progress_line
from hoptui.tui.screens.page import Tabbed
from hoptui.workspace import cueing
from hoptui.workspace.lab import NAMES


class Lab(Tabbed):
    mode = "lab"
    tabs = NAMES

    def cancel(self) -> bool:
        return self.engine.ws.lab.job.cancel()

    def enter(self) -> None:
        self.engine.ws.lab.leave()  # so that a part of a result is run again

    def on_screen_suspend(self) -> None:
        self.engine.ws.lab.leave()

    def turn_to(self, tab: int) -> None:
        super().turn_to(tab)
        self.engine.ws.lab.turn_to(NAMES[self.tab])

    def move(self, down: int, right: int) -> None:
        if down and self.engine.ws.lab.choices:
            self.engine.ws.lab.move(down)
        else:
            super().move(down, right)

    def compare(self) -> None:
        self.turn_to(NAMES.index("capacity"))
        self.engine.ws.lab.compare()

    async def load(self) -> None:
        lab = self.engine.ws.lab
        if choices := lab.choices:
            self.hoptui.acting(cueing.load_result)(lab.plan, choices[lab.chosen])
            self.engine.ws.tool = "run"
            await self.hoptui.pop_screen()

    def subtitle(self, width: int) -> Line:
        lab = self.engine.ws.lab
        if progress := lab.job.progress:
            return progress_line(progress, width)
        if lab.job.cancelled:
            return text("Cancelled, so this is only a part. Press r to run it again.", theme.ALARM)
        try:
            table = lab.job.result()
        except HoptuiError:
            return []
        return text(byline(lab.plan.title, table), theme.FAINT) if table else []

    def draw(self, width: int, height: int) -> list[Line]:
        return super().draw(width, height) if self.is_active else []

    def body(self, width: int, height: int) -> list[Line]:
        lab = self.engine.ws.lab
        try:
            table = lab.job.result()
        except HoptuiError as error:
            return wrap(f"{error} Press m for other memories.", width, theme.ALARM)
        if not table:
            return []
        room = Room(width, min(max(height - 6, 9), 25), lab.chosen)
        lines, spans = REPORTS[lab.name](table, room)
        for span in spans[lab.chosen :][:1]:
            self.top = max(min(self.top, span.start), span.stop - height)
        return lines
