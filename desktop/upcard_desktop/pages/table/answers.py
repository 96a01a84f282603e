"""Keeps the hand's values and the next round's edge in step with the table."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Slot

from upcard.blackjack.actions import may_insure
from upcard.blackjack.hand import analyze_hand
from upcard.blackjack.results import HandAnalysis, RoundAnalysis
from upcard.blackjack.round import value_round
from upcard.blackjack.rules import Rules
from upcard.blackjack.table import Question, Table
from upcard.shoe import Shoe
from upcard_desktop.jobs import Job
from upcard_desktop.pages.table import wording
from upcard_desktop.pages.table.shoe_panel import ShoePanel
from upcard_desktop.widgets.answer import AnswerColumn


class Answers(QObject):
    """The hand and its redraw go first: the edge would take every core from them."""

    def __init__(self, column: AnswerColumn, shoe: ShoePanel, parent: QObject) -> None:
        super().__init__(parent)
        self._column = column
        self._shoe = shoe
        self._question: Question | None = None
        self._game: tuple[Shoe, Rules] | None = None
        self._edge_is_due = False
        self._hand_job = Job(self)
        self._hand_job.finished.connect(self._show_hand)
        self._hand_job.failed.connect(self._show_no_hand)
        # Not a background job: an idle thread starved while it holds the GIL stalls the window.
        self._edge_job = Job(self)
        self._edge_job.finished.connect(self._show_edge)
        self._edge_job.failed.connect(shoe.show_no_edge)
        self._after_redraw = QTimer(self, singleShot=True, interval=0)
        self._after_redraw.timeout.connect(self._ask_for_edge)

    @property
    def busy(self) -> bool:
        return self._hand_job.busy or self._edge_is_due or self._edge_job.busy

    def follow(self, table: Table) -> None:
        game = (table.next_shoe, table.rules)
        if game != self._game:
            self._game = game
            self._edge_is_due = True
            self._edge_job.cancel()
            self._shoe.mark_edge_stale()
        question = table.question
        if question is None:
            self._hand_job.cancel()
            self._column.show_message(*wording.message(table))
        elif question != self._question:
            self._column.mark_stale()
            self._hand_job.request(lambda _: _answer(question))
        self._question = question
        self._after_redraw.start()

    @Slot()
    def _ask_for_edge(self) -> None:
        if self._edge_is_due and self._game is not None and not self._hand_job.busy:
            self._edge_is_due = False
            shoe, rules = self._game
            self._edge_job.request(lambda control: value_round(shoe, rules, control))

    @Slot(object)
    def _show_hand(self, analysis: HandAnalysis) -> None:
        self._column.show_analysis(analysis)
        self._after_redraw.start()

    @Slot(str)
    def _show_no_hand(self, reason: str) -> None:
        self._column.show_error(reason)
        self._after_redraw.start()

    @Slot(object)
    def _show_edge(self, game: RoundAnalysis) -> None:
        self._shoe.show_edge(game)


def _answer(question: Question) -> HandAnalysis:
    shoe, rules, up, hand, split_hands = question
    analysis = analyze_hand(shoe, rules, up, hand, split_hands=split_hands)
    return analysis if may_insure(hand, split_hands) else replace(analysis, insurance=None)
