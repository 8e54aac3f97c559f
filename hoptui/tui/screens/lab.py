"""The experiments page."""

from dataclasses import replace
from functools import partial

from hoptui.model.errors import HoptuiError
from hoptui.model.rules import rules_after
from hoptui.model.seeds import short_seed
from hoptui.render import theme
from hoptui.render.lines import Line, text, wrap
from hoptui.render.reports import REPORTS
from hoptui.render.reports.common import Room, byline
from hoptui.render.simulator import progress_line
from hoptui.tui.screens.page import Tabbed
from hoptui.workspace import lab


class Lab(Tabbed):
    mode = "lab"
    tabs = tuple(REPORTS)
    _chosen = 0
    _entered_with: object = None

    @property
    def _plan(self) -> lab.Plan:
        return self._trials[self.tab].plan

    def enter(self) -> None:
        """Results stand until the set, its memories or the rule change."""
        bench = self.engine.view.bench
        settings = bench.settings
        basis = (
            bench.shelf.key,
            bench.shelf.memories,
            settings.rule,
            settings.keep_diagonal,
            settings.dynamics.order,
            settings.dynamics.tie,
        )
        if basis != self._entered_with:
            self._entered_with = basis
            self._trials = [
                lab.Trial(lab.Plan.usual(name, bench), self.hoptui.tell) for name in self.tabs
            ]
        self._trials[self.tab].start()
        self.update()

    def cancel(self) -> bool:
        return self._trials[self.tab].cancel()

    def turn_to(self, tab: int) -> None:
        self.cancel()
        super().turn_to(tab)
        self._chosen = 0
        self._trials[self.tab].start()

    def move(self, down: int, right: int) -> None:
        if down and self._trials[self.tab].choices:
            self._chosen = min(max(self._chosen + down, 0), self._trials[self.tab].choices - 1)
        else:
            super().move(down, right)

    def switch_memories(self) -> None:
        self._replan(replace(self._plan, random=not self._plan.random))

    def next_rule(self) -> None:
        settings = replace(self._plan.settings, rule=rules_after(self._plan.settings.rule)[0])
        self._replan(replace(self._plan, settings=settings, compare=False))

    def compare(self) -> None:
        self.turn_to(self.tabs.index("capacity"))
        self._replan(replace(self._plan, compare=not self._plan.compare))

    def repeat(self) -> None:
        self._replan(replace(self._plan, settings=replace(self._plan.settings, seed=short_seed())))

    async def load(self) -> None:
        trial = self._trials[self.tab]
        if trial.table and trial.choices:
            trial.cancel()
            self.engine.do(partial(lab.load, plan=trial.plan, row=trial.table[self._chosen]))
            self.hoptui.simulator.mode = "run"
            await self.hoptui.back()

    def subtitle(self, width: int) -> Line:
        trial = self._trials[self.tab]
        if trial.progress:
            return progress_line(trial.progress, width)
        if trial.cancelled:
            return text("Cancelled, so this is only a part. Press r to run it again.", theme.ALARM)
        return (
            text(byline(trial.plan.title, trial.plan.rules, trial.table), theme.FAINT)
            if trial.table
            else []
        )

    def draw(self, width: int, height: int) -> list[Line]:
        return super().draw(width, height) if self._entered_with else []

    def body(self, width: int, height: int) -> list[Line]:
        trial = self._trials[self.tab]
        if isinstance(trial.error, HoptuiError):
            return wrap(f"{trial.error} Press m for other memories.", width, theme.ALARM)
        if trial.error:
            raise trial.error
        if not trial.table:
            return []
        self._chosen = min(self._chosen, max(0, trial.choices - 1))
        room = Room(width, min(max(height - 6, 9), 25), self._chosen)
        lines, spans = REPORTS[trial.plan.name](trial.table, room)
        if spans:
            span = spans[self._chosen]
            self.top = max(min(self.top, span.start), span.stop - height)
        return lines

    def _replan(self, plan: lab.Plan) -> None:
        self.cancel()
        self._trials[self.tab] = lab.Trial(plan, self.hoptui.tell)
        self._trials[self.tab].start()
