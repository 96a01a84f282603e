"""The Progress tab: what errors cost, what is known, and what to learn next."""

from functools import partial
from itertools import count

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from upcard.exports.tables import ExportTable
from upcard_desktop.asking import Answer
from upcard_desktop.dialogs.messages import ask
from upcard_desktop.exports.menu import ExportMenu
from upcard_desktop.pages.entry import add_action
from upcard_desktop.pages.practice.context import Context
from upcard_desktop.pages.practice.progress import panels
from upcard_desktop.pages.practice.progress.chart_map import ChartMap
from upcard_desktop.pages.practice.progress.report import Asked, Report, report
from upcard_desktop.pages.practice.stakes import remembered_sum
from upcard_desktop.pages.practice.tab import Tab
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.buttons import ActionButton, Button
from upcard_desktop.widgets.panel import Label, Panel, sentence

_EXPORTS = {"Each hand": "hands", "Each day": "days", "The count drills": "count-drills"}
_STARTS = {"play": "Play a shoe", "drill": "Drill the chart", "count": "Drill the count"}


class ProgressTab(Tab):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.cost, self.map, self.trend = panels.CostPanel(), ChartMap(), panels.TrendPanel()
        self.next_up = panels.ListPanel("Learn next")
        self.counts = panels.ListPanel("Count drills: accuracy and speed")
        self.notice = Label(wrap=True)
        self.export_menu = ExportMenu(self)
        for place, (title, name) in enumerate(_EXPORTS.items()):
            self.export_menu.add_table(title, f"practice-{name}", partial(self._table, place))
        self.export_menu.reported.connect(self._tell)
        self.export_action = add_action(self, "&Export…", "Ctrl+E", self._export)
        self.reset_action = add_action(self, "Rese&t progress…", "", self._ask_to_reset)
        self.export_button = ActionButton(self.export_action)
        self.reset_button = ActionButton(self.reset_action)
        self._lay_out()
        self._looks = count()
        self.answer: Answer[Asked, Report] = Answer(report, self, view=self)
        self.answer.draw_with(self._show, self._fail, self._grey)
        context.plan.changed.connect(self._redraw)
        context.game.changed.connect(self.refresh)
        context.chart.changed.connect(self.refresh)

    @Slot()
    def refresh(self) -> None:
        context = self.context
        game, own = context.game.value, context.chart.scenario
        self.answer.ask(Asked(context.store, game, own, next(self._looks)))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _lay_out(self) -> None:
        self.corner = QWidget()
        tools = QHBoxLayout(self.corner)
        tools.setContentsMargins(0, 0, 0, 0)
        tools.addWidget(self.export_button)
        tools.addWidget(self.reset_button)
        self.figures = QWidget()
        row = QHBoxLayout(self.figures)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(GAP)
        for share, column in (
            (60, (self.cost, self.map)),
            (40, (self.trend, self.next_up, self.counts)),
        ):
            stack = QVBoxLayout()
            for panel in column:
                stack.addWidget(panel, int(panel in (self.map, self.trend)))
            row.addLayout(stack, share)
        self.empty = self._invitation()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.figures, 1)
        layout.addWidget(self.empty, 1)
        layout.addWidget(self.notice)
        self.empty.hide()
        self.notice.hide()

    def _invitation(self) -> Panel:
        panel, centre = Panel(), Qt.AlignmentFlag.AlignCenter
        detail = "Answer a few hands to see what your errors cost and what to learn next."
        starts = QHBoxLayout()
        starts.setAlignment(centre)
        for name, text in _STARTS.items():
            button = Button(text)
            button.clicked.connect(lambda _=False, tab=name: self.context.tab_requested.emit(tab))
            starts.addWidget(button)
        panel.body.addStretch()
        panel.body.addWidget(Label("Nothing practised yet", size=Size.TITLE, bold=True), 0, centre)
        panel.body.addWidget(Label(detail, tone=Tone.MUTED), 0, centre)
        panel.body.addSpacing(GAP)
        panel.body.addLayout(starts)
        panel.body.addStretch()
        return panel

    def _show(self, found: Report) -> None:
        self.figures.setVisible(not found.is_empty)
        self.empty.setVisible(found.is_empty)
        self.figures.setEnabled(True)
        for action in (self.export_action, self.reset_action):
            action.setEnabled(not found.is_empty)
        pace, chart = self.context.plan.scenario.rounds_per_hour, found.chart
        bet = remembered_sum(self.context.settings)
        staked = pace * bet
        if chart is None:
            self.cost.say("No chart for this game", sentence(found.trouble))
        else:
            whose = "the best chart"
            if self.context.chart.scenario:
                whose = "your chart, whichever you were held to"
            self.cost.show_cost(chart, pace, bet, whose)
        self.map.show_cells(chart.cells if chart else {})
        self.trend.show_trend(chart, staked)
        self.next_up.show_lines(panels.next_lines(chart, staked))
        self.counts.show_lines(panels.count_lines(found.counts))
        if self.context.store.notice:
            self._tell(self.context.store.notice, Tone.WARNING)

    def _grey(self) -> None:
        self.figures.setEnabled(False)
        self.cost.cost.set_tone(Tone.STALE)
        self.trend.plot.mark_stale()
        self._tell("", Tone.MUTED)

    def _fail(self, error: str) -> None:
        self._grey()
        self.reset_action.setEnabled(True)
        self._tell(sentence(error), Tone.BAD)

    @Slot()
    def _redraw(self) -> None:
        if self.answer.value is not None and self.isVisible():
            self._show(self.answer.value)

    @Slot(str, object)
    def _tell(self, text: str, tone: Tone) -> None:
        self.notice.setText(text)
        self.notice.set_tone(tone)
        self.notice.setVisible(bool(text))

    def _table(self, place: int) -> ExportTable | None:
        return self.answer.value.tables[place] if self.answer.value else None

    def _export(self) -> None:
        self.export_menu.open_under(self.export_button)

    def _ask_to_reset(self) -> None:
        detail = (
            "Every answer in Play and in the drills will be forgotten. This cannot be undone, "
            "so export first if you want a record."
        )
        # Enter takes the first, which must lose nothing.
        answers = {"Export first…": self._export, "Reset": self._reset}
        ask(self, "Reset all your progress?", detail, answers)

    def _reset(self) -> None:
        self.context.store.reset()
        failure = self.context.store.notice
        self.refresh()
        self._tell(failure, Tone.WARNING)
