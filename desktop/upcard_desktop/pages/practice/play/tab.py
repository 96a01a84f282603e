"""Turns keys into bets and plays, and shows each grade when it is due."""

import random
import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QAction, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table.offers import Chosen
from upcard.checks import whole_number
from upcard.counting.limits import LARGEST_SEED
from upcard.counting.wording import colourless_title, count_text
from upcard.errors import InputError
from upcard.numbers import number
from upcard.practice.grading import Standard
from upcard_desktop.pages.entry import add_action
from upcard_desktop.pages.practice.board import Board
from upcard_desktop.pages.practice.context import Context
from upcard_desktop.pages.practice.play import prompts
from upcard_desktop.pages.practice.play.grader import Grader, Terms
from upcard_desktop.pages.practice.play.marks import Marks
from upcard_desktop.pages.practice.play.mistakes import Mistakes
from upcard_desktop.pages.practice.play.options import Options, Timing
from upcard_desktop.pages.practice.play.question import CountQuestion
from upcard_desktop.pages.practice.play.shoes import Conditions, Shoes
from upcard_desktop.pages.practice.tab import Tab
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.buttons import BUTTON_GAP, ActionButton
from upcard_desktop.widgets.fields import Digits
from upcard_desktop.widgets.figures import MINUS
from upcard_desktop.widgets.panel import Label, sentence

# Nobody reads a new hand so fast: a key within this time was meant for the one that just ended.
SECONDS_TO_SEE = 0.25
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class PlayTab(Tab):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        add = partial(add_action, self)
        self.deal_action = add("De&al", "", self._deal)
        add("Change the &bet", "B", self._edit_bet)
        self.new_action = add("Ne&w shoe", "Ctrl+Shift+N", self._start, "Shuffle, with a new seed")
        self.review_action = add(
            "Re&view this shoe", "V", self._review, "Step through its rounds on the Table page"
        )
        self.board = Board(context, self.deal_action)
        self.felt, self.verdict = self.board.felt, self.board.verdict
        self.options = Options(context.settings)
        self.mistakes = Mistakes()
        self.question = CountQuestion()
        self.seed = Digits()
        self.warning = Label(tone=Tone.WARNING, size=Size.NOTE, wrap=True)
        self.shoes = Shoes(self._conditions)
        self.grader = Grader(context, self)
        self.marks = Marks(self.grader, self.verdict, self.mistakes)
        self._seen_at = 0.0
        self._lay_out()
        self._connect()
        self._show()

    def menu_actions(self) -> list[QAction]:
        return [*self.board.menu_actions(), *self.actions()]

    def typing_keys(self) -> list[tuple[str, str]]:
        return [
            ("Space or Enter", "Deal"),
            ("1 to 9", "Bet that many units"),
            ("Up, Down", "Bet a unit more, or less"),
        ]

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Not shortcuts, so that a button, a list or a box in focus keeps these keys."""
        key, bet, unit = event.key(), self.options.bet, self.options.unit.value()
        if key in (*_ENTER, Qt.Key.Key_Space, Qt.Key.Key_Escape):
            if not event.isAutoRepeat():
                self._go_on(escaped=key == Qt.Key.Key_Escape)
        elif Qt.Key.Key_1 <= key <= Qt.Key.Key_9 and event.text().isdigit():
            bet.setValue(unit * (key - Qt.Key.Key_0))
        elif key == Qt.Key.Key_Up and self.hasFocus():
            bet.setValue(bet.value() + unit)
        elif key == Qt.Key.Key_Down and self.hasFocus():
            bet.setValue(max(bet.value() - unit, min(unit, bet.value())))
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        self.seed.setAccessibleName("Seed")
        self.seed.setToolTip("The same seed deals the same shoe: type one, and press Enter")
        self.seed.setFixedWidth(88)
        self.corner = QWidget()
        row = QHBoxLayout(self.corner)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(BUTTON_GAP)
        row.addStretch()
        row.addWidget(Label("Seed", tone=Tone.MUTED))
        for widget in (self.seed, *map(ActionButton, (self.new_action, self.review_action))):
            row.addWidget(widget)
        self.board.column.setStretchFactor(self.verdict, 5)
        self.board.column.addWidget(self.question)
        self.board.column.addWidget(self.mistakes, 4)
        self.options.body.addWidget(self.warning)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(GAP)
        layout.addWidget(self.board, 1)
        layout.addWidget(self.options)

    def _connect(self) -> None:
        self.felt.chosen.connect(self._choose)
        self.felt.setFocusProxy(self)
        self.seed.returnPressed.connect(self._start_from_seed)
        self.question.answered.connect(self.grader.record_count)
        self.marks.changed.connect(self._show_line)
        self.options.finished.connect(self.setFocus)
        for box in (self.options.bet, self.options.unit):
            box.refused.connect(self._refuse)
        for source in (self.options, self.context.game, self.context.plan, self.context.chart):
            source.changed.connect(self._follow)

    @property
    def _conditions(self) -> Conditions:
        game, plan = self.context.game.value, self.context.plan.scenario
        return Conditions(game, self.options.chosen("others"), plan.penetration)

    @property
    def _terms(self) -> Terms:
        game, plan, own = (
            self.shoes.conditions.game,
            self.context.plan.scenario,
            self.context.chart.scenario,
        )
        standard = self.options.chosen("standard")
        if standard is Standard.OWN_CHART and own is None:
            standard = Standard.BEST_CHART
        return Terms(standard, plan.game(game.decks, game.rules), plan, own)

    @Slot()
    def _follow(self) -> None:
        if not self.isVisible():
            return
        if self._conditions != self.shoes.conditions:
            self._start(news=prompts.why_new(self.shoes.conditions, self._conditions))
        else:
            self._show()

    def _start(self, seed: int | None = None, news: str = "A new shoe.") -> None:
        self.shoes.start(self._conditions, seed)
        self._close_question()
        self._show(news)

    @Slot()
    def _start_from_seed(self) -> None:
        try:
            self._start(whole_number(number(self.seed.text()), "the seed", 0, LARGEST_SEED))
        except InputError as error:
            self._refuse(str(error))
        else:
            self.setFocus()

    def _go_on(self, *, escaped: bool) -> None:
        if self.question.is_open and (escaped or self.question.box.hasFocus()):
            try:
                news = self.question.answer(skipped=escaped)
            except InputError as error:
                self._refuse(str(error))
                return
            self._close_question()
            self._show(news)
        elif self.question.is_open:
            self.question.box.setFocus()
        else:
            self.setFocus()
            if not escaped:
                self.deal_action.trigger()

    def _close_question(self) -> None:
        if self.question.is_open:
            self.setFocus()
            self.question.hide()

    def _edit_bet(self) -> None:
        self.options.bet.setFocus()
        self.options.bet.selectAll()

    def _deal(self) -> None:
        self.setFocus()
        news = "Shuffled." if self.shoes.dealer.shuffles_next else ""
        self._move(partial(self.shoes.deal, self.options.bet.value()), news)

    @Slot(object)
    def _choose(self, chosen: Chosen) -> None:
        dealer = self.shoes.dealer
        if dealer.offer is None:
            return
        if time.monotonic() < self._seen_at:
            self._show("That hand had ended, so your last key was not played.")
            return
        before = dealer.sitting
        if self.options.chosen("timing") is Timing.AT_ONCE:
            self.verdict.grey()
        self.grader.grade(
            self._terms, before, dealer.offer, chosen, dealer.choices, self.shoes.rounds
        )
        self._move(partial(self.shoes.choose, chosen))
        if chosen is Action.HIT and dealer.offer and dealer.sitting.active != before.active:
            self._seen_at = time.monotonic() + SECONDS_TO_SEE

    def _move(self, move: Callable[[], None], news: str = "") -> None:
        try:
            move()
        except InputError as error:
            self._start(news=f"{sentence(str(error))} A new shoe.")
            return
        if not self.shoes.dealer.offer:
            self.grader.count_round()
            if (every := self.options.chosen("asking")) and random.randrange(every) == 0:
                plan, unseen = self.context.plan.scenario, self.shoes.dealer.sitting.table.next_shoe
                game = self.shoes.dealer.sitting.game
                counted = plan.game(game.decks, game.rules)
                name = colourless_title(plan.title, counted.count)
                start = f", from {count_text(counted.start, minus=MINUS)}" * bool(counted.start)
                self.question.ask(name + start, counted.count.running(unseen))
        self._show(news)

    def _review(self) -> None:
        self.context.open_on_table(self.shoes.dealer.sitting)

    def _show(self, news: str = "") -> None:
        dealer, asking = self.shoes.dealer, self.question.is_open
        self.deal_action.setEnabled(not (dealer.offer or asking))
        self.review_action.setEnabled(self.shoes.result is not None and not asking)
        self.felt.show_table(dealer.sitting, dealer.choices, dealer.seats)
        is_fresh = dealer.sitting.table.start == dealer.sitting.game.pack
        if is_fresh and self.options.chosen("asking") and (start := self._terms.game.start):
            news += f" The count starts at {count_text(start, minus=MINUS)}."
        self.felt.notice.say(f"{news} {prompts.prompt(self.shoes, asking=asking)}".strip())
        self.seed.show_value(self.shoes.seed)
        self.marks.follow(self.shoes, self.options.chosen("timing"))
        self._show_line()

    @Slot()
    def _show_line(self) -> None:
        lacks_chart = self._terms.standard is not self.options.chosen("standard")
        trouble = self.context.store.notice if self.shoes.rounds else ""
        self.warning.setText(trouble or (prompts.NO_CHART if lacks_chart else ""))
        self.warning.setVisible(bool(self.warning.text()))
        bankroll = self.context.plan.scenario.bankroll
        self.options.line.setText(prompts.running_line(self.shoes, bankroll, self.mistakes.cost))

    @Slot(str)
    def _refuse(self, reason: str) -> None:
        self.felt.notice.say(sentence(reason), error=True)
