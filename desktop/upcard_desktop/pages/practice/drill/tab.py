"""One hand at a time: a right answer moves on, and a miss waits with its cost and reason."""

from functools import partial

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QAction, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from upcard.blackjack.table import Sitting
from upcard.blackjack.table.offers import Chosen
from upcard.counting.plan import Plan
from upcard.counting.wording import count_kind, count_text
from upcard.practice.grading import Standard
from upcard.practice.topics import Filter
from upcard_desktop.pages.entry import add_action
from upcard_desktop.pages.practice.board import Board
from upcard_desktop.pages.practice.context import Context
from upcard_desktop.pages.practice.drill.hands import Course, Hands
from upcard_desktop.pages.practice.tab import Tab
from upcard_desktop.pages.practice.wording import STANDARDS
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.buttons import BUTTON_GAP, ActionButton
from upcard_desktop.widgets.figures import MINUS
from upcard_desktop.widgets.panel import Label, Panel, sentence
from upcard_desktop.widgets.switch import Switch

_FILTERS = {each: each.capitalize() for each in Filter} | {Filter.ALL: "Whole chart"}
_CHARTS = (Standard.BEST_CHART, Standard.OWN_CHART)
_ONWARD = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
# The first bet that costs are given for, as the reasons give them.
_BET = 100
_WELCOME = "A right answer moves on at once. A miss waits, with what it costs and why."


class DrillTab(Tab):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.only = context.settings.option("drill/filter", Filter, Filter.ALL)
        self._waits = False
        self._course: Course | None = None
        self.next_action = add_action(self, "Ne&xt hand", "", self._move_on)
        filters = [
            add_action(self, name, str(place), partial(self._filter, each))
            for place, (each, name) in enumerate(_FILTERS.items(), 1)
        ]
        self.switch = Switch("Hands to drill", map(ActionButton, filters))
        self.chart = QComboBox()
        self.board = Board(context, self.next_action)
        self.felt, self.verdict = self.board.felt, self.board.verdict
        self.count_panel, self.count = Panel("Count"), Label(size=Size.ANSWER, bold=True)
        self.tally = Label(wrap=True)
        self.left = Label(tone=Tone.MUTED, wrap=True)
        self.warning = Label(tone=Tone.WARNING, size=Size.NOTE, wrap=True)
        self.hands = Hands(context.store, self)
        self._lay_out()
        self.felt.chosen.connect(self._answer)
        self.felt.setFocusProxy(self)
        self.hands.changed.connect(self._show)
        self.chart.currentIndexChanged.connect(self._follow)
        self.chart.activated.connect(self._keep_chart)
        for source in (context.game, context.plan, context.chart):
            source.changed.connect(self._follow)

    def menu_actions(self) -> list[QAction]:
        return [*self.board.menu_actions(), *self.actions()]

    def typing_keys(self) -> list[tuple[str, str]]:
        return [("Space or Enter", "Next hand, after a miss")]

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Not shortcuts, so that a button or a menu in focus keeps these keys."""
        if event.key() in _ONWARD:
            self.next_action.trigger()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        self.chart.setAccessibleName("Held to")
        self.chart.addItems([STANDARDS[each] for each in _CHARTS])
        saved = self.context.settings.option("drill/chart", Standard, _CHARTS[0])
        self.chart.setCurrentIndex(int(saved is Standard.OWN_CHART))
        self.corner = QWidget()
        corner = QHBoxLayout(self.corner)
        corner.setContentsMargins(0, 0, 0, 0)
        corner.setSpacing(BUTTON_GAP)
        self.held_to = Label(tone=Tone.MUTED)
        corner.addWidget(self.held_to)
        corner.addWidget(self.chart)
        self.count_panel.body.addWidget(self.count)
        self.board.column.insertWidget(0, self.count_panel)
        score = Panel("This drill")
        for label in (self.tally, self.left, self.warning):
            score.body.addWidget(label)
        self.board.column.addWidget(score)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(GAP)
        layout.addWidget(self.board, 1)
        layout.addWidget(self.switch)

    def _filter(self, only: Filter) -> None:
        self.only = only
        self.context.settings.save_option("drill/filter", only.value)
        self.setFocus()
        self._follow()

    @Slot()
    def _keep_chart(self) -> None:
        self.context.settings.save_option("drill/chart", _CHARTS[self.chart.currentIndex()].value)
        self.setFocus()

    @Slot()
    def _follow(self) -> None:
        if not self.isVisible():
            return
        counts, game = self.only is Filter.INDICES, self.context.game.value
        standard = Standard.INDICES if counts else _CHARTS[self.chart.currentIndex()]
        plan = self.context.plan.scenario if counts else Plan()
        own = None if standard is Standard.BEST_CHART else self.context.chart.scenario
        course = Course(self.only, standard, plan.game(game.decks, game.rules), plan, own)
        self.switch.group.button(list(_FILTERS).index(self.only)).setChecked(True)
        self.chart.setVisible(not counts)
        self.held_to.setText("Held to your indices on the Counting page" if counts else "Held to")
        self.count_panel.heading.setText(f"{plan.title}: {count_kind(plan.count)}")
        if course != self._course:
            self._course, self._waits = course, False
            self.verdict.grade = None
        self.hands.follow(course)
        self._show()

    @Slot(object)
    def _answer(self, chosen: Chosen) -> None:
        if self._waits or not self.hands.shown:
            return
        grade = self.hands.shown.grades[chosen]
        self.hands.note(grade)
        self.verdict.show_grade(grade, _BET)
        self._waits = not grade.is_right
        if self._waits:
            self._show()
        else:
            self.hands.move_on()

    def _move_on(self) -> None:
        self._waits = False
        self.setFocus()
        self.hands.move_on()

    @Slot()
    def _show(self) -> None:
        shown, error = self.hands.shown, self.hands.error
        self.next_action.setEnabled(self._waits)
        choices = list(shown.grades) if shown and not self._waits else []
        sitting = shown.sitting if shown else Sitting.fresh(self.context.game.value)
        self.felt.show_table(sitting, choices)
        count = "" if not shown or shown.count is None else count_text(shown.count, minus=MINUS)
        self.count.setText(count or "…")
        self.count_panel.setVisible(self.only is Filter.INDICES and not error)
        self.felt.notice.say(self._prompt(count))
        if error:
            self.verdict.show_message("Nothing to drill", sentence(error))
        elif self.verdict.grade is None:
            self.verdict.show_message("What is the play?", _WELCOME)
        self._show_score()

    def _prompt(self, count: str) -> str:
        if self.hands.error:
            return ""
        if self._waits:
            return "Press Space for the next hand. This one will come back."
        if self.hands.shown is None:
            is_finding = self.only is Filter.INDICES and self.hands.drill is None
            return "Finding your indices…" if is_finding else "Dealing…"
        return f"The {count_kind(self.context.plan.scenario.count)} is {count}." if count else ""

    def _show_score(self) -> None:
        drill, store = self.hands.drill, self.hands.store
        tally, left = "No answers yet", ""
        if drill:
            left = f"{drill.due(store.clock())} due · {drill.unseen} of {len(drill.topics)} unseen"
            if drill.answers:
                tally = f"{drill.answers - drill.misses:,} of {drill.answers:,} right"
        self.tally.setText(tally)
        for label, text in ((self.left, left), (self.warning, store.notice)):
            label.setText(text)
            label.setVisible(bool(text))
