"""The Count tab: three drills, all in the Counting page's count."""

import secrets
from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from upcard.practice.count_drills import CountQuestions
from upcard_desktop.pages.entry import add_action
from upcard_desktop.pages.practice.context import Context
from upcard_desktop.pages.practice.count.bets import BetsDrill
from upcard_desktop.pages.practice.count.cards import CardsDrill
from upcard_desktop.pages.practice.count.drill import Drill
from upcard_desktop.pages.practice.count.tray import TrayDrill
from upcard_desktop.pages.practice.tab import Tab
from upcard_desktop.theme import GAP, Tone
from upcard_desktop.widgets.buttons import ActionButton
from upcard_desktop.widgets.panel import Label
from upcard_desktop.widgets.switch import Switch

_TITLES = ("Running count", "Decks left", "True count and bet")


class CountTab(Tab):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.cards, self.tray, self.bets = CardsDrill(), TrayDrill(), BetsDrill()
        self._drills: tuple[Drill, ...] = (self.cards, self.tray, self.bets)
        self.drill: Drill = self.cards
        self._asked: object = None
        self.corner = self.count_name = Label(tone=Tone.MUTED)
        self.notice = Label(tone=Tone.WARNING, wrap=True)
        goes = [
            add_action(self, title, f"Alt+{place + 5}", partial(self.show_drill, place))
            for place, title in enumerate(_TITLES)
        ]
        self.switch = Switch("Count drill", map(ActionButton, goes))
        row = QHBoxLayout()
        row.addWidget(self.switch)
        row.addStretch()
        row.addWidget(self.cards.options)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(GAP)
        column.addLayout(row)
        for drill in self._drills:
            column.addWidget(drill, 1)
            drill.answered.connect(self._record)
        column.addWidget(self.notice)
        self.notice.hide()
        context.game.changed.connect(self._follow)
        context.plan.changed.connect(self._follow)
        self._follow()
        self.show_drill(0)

    def typing_keys(self) -> list[tuple[str, str]]:
        return [
            ("Space", "Start, pause, or turn the next card"),
            ("Enter", "Check the answer, and go on"),
            ("Esc", "Start the cards again"),
        ]

    def show_drill(self, place: int) -> None:
        self.drill = self._drills[place]
        for drill in sorted(self._drills, key=lambda each: each is self.drill):
            drill.setVisible(drill is self.drill)
        self.cards.options.setVisible(self.drill is self.cards)
        self.switch.group.button(place).setChecked(True)
        self.drill.take_keys()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.drill.take_keys()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    @Slot()
    def _follow(self) -> None:
        """A question stands unless what it was made from has changed."""
        game, plan = self.context.game.value, self.context.plan.scenario
        self.count_name.setText(f"{plan.title}, from the Counting page")
        asked = (game.pack, plan.count, plan.ramp, plan.penetration)
        if asked != self._asked and (self.isVisible() or self._asked is None):
            self._asked = asked
            questions = CountQuestions(game, plan, secrets.randbits(32))
            for drill in self._drills:
                drill.use(questions)

    @Slot(str, bool, float)
    def _record(self, kind: str, right: bool, seconds: float) -> None:
        store = self.context.store
        store.record_count(kind, right, seconds)
        self.notice.setText(store.notice)
        self.notice.setVisible(bool(store.notice))
