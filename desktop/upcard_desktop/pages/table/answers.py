"""Keeps the hand's values, the edge and the effects of removal in step with the table."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QTimer, Signal, Slot

from upcard.blackjack.hand import analyze_hand
from upcard.blackjack.removal import RemovalAnalysis, value_removal
from upcard.blackjack.results import HandAnalysis, RoundAnalysis
from upcard.blackjack.round import value_round
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.rulebook import may_insure
from upcard.blackjack.table import Question, Sitting
from upcard.shoe import Shoe
from upcard_desktop.jobs import Job
from upcard_desktop.pages.table import wording
from upcard_desktop.pages.table.shoe_panel import ShoePanel
from upcard_desktop.widgets.answer import AnswerColumn, Context

_PAUSE_MS = 100


class Answers(QObject):
    """The hand and its redraw go first: the edge would take every core from them."""

    # The exact work is done and drawn. It carries the hand's analysis, or None.
    settled = Signal(object)

    def __init__(self, column: AnswerColumn, shoe: ShoePanel, parent: QObject) -> None:
        super().__init__(parent)
        self._column = column
        self._shoe = shoe
        self._question: Question | None = None
        self._context = Context()
        self._game: tuple[Shoe, Rules] | None = None
        self._edge_is_due = False
        self._hand_job = Job(self)
        self._hand_job.finished.connect(self._show_hand)
        self._hand_job.failed.connect(self._show_no_hand)
        # Not a background job: an idle thread starved while it holds the GIL stalls the window.
        self._edge_job = Job(self)
        self._edge_job.finished.connect(self._show_edge)
        self._edge_job.failed.connect(self._show_no_edge)
        self._removal_is_due = False
        self._removal_job = Job(self)
        self._removal_job.finished.connect(self._show_removal)
        self._removal_job.failed.connect(self._show_no_removal)
        shoe.installEventFilter(self)
        self._after_redraw = QTimer(self, singleShot=True, interval=0)
        self._after_redraw.timeout.connect(self._ask_for_edge)
        # A card that comes straight after the last would share its cores with the effects.
        self._after_pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._after_pause.timeout.connect(self._ask_for_removal)
        self._after_pause.timeout.connect(self._announce)
        self._after_redraw.timeout.connect(self._after_pause.start)

    @property
    def busy(self) -> bool:
        """With the hand or the edge; the effects of removal come later."""
        return self._hand_job.busy or self._edge_is_due or self._edge_job.busy

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._after_redraw.start()
        return False

    def follow(self, sitting: Sitting) -> None:
        game = (sitting.table.next_shoe, sitting.rules)
        if game != self._game:
            self._game = game
            self._edge_is_due = True
            self._edge_job.cancel()
            self._removal_is_due = False
            self._removal_job.cancel()
            self._shoe.mark_edge_stale()
        question, context = sitting.question, wording.context(sitting)
        if question is None:
            self._hand_job.cancel()
            self._column.show_message(*wording.message(sitting))
        elif (question, context) != (self._question, self._context):
            self._column.mark_stale()
            self._hand_job.request(lambda _: _answer(question))
        self._question, self._context = question, context
        self._after_redraw.start()

    @Slot()
    def _ask_for_edge(self) -> None:
        if self._edge_is_due and self._game and not self._hand_job.busy and self._shoe.isVisible():
            self._edge_is_due = False
            shoe, rules = self._game
            self._edge_job.request(lambda control: value_round(shoe, rules, control))

    @Slot()
    def _ask_for_removal(self) -> None:
        """Last, on one core, and only while they can be seen."""
        if self._removal_is_due and self._game and not self.busy and self._shoe.isVisible():
            self._removal_is_due = False
            shoe, rules = self._game
            self._removal_job.request(lambda control: value_removal(shoe, rules, control, 1))

    @Slot()
    def _announce(self) -> None:
        if not self.busy and self._shoe.isVisible():
            self.settled.emit(self._column.analysis)

    @Slot(object)
    def _show_hand(self, analysis: HandAnalysis) -> None:
        self._column.show_analysis(analysis, self._context)
        self._after_redraw.start()

    @Slot(str)
    def _show_no_hand(self, reason: str) -> None:
        self._column.show_error(reason)
        self._after_redraw.start()

    @Slot(object)
    def _show_edge(self, game: RoundAnalysis) -> None:
        self._shoe.show_edge(game)
        self._removal_is_due = True
        self._after_redraw.start()

    @Slot(str)
    def _show_no_edge(self, reason: str) -> None:
        self._shoe.show_no_edge(reason)
        self._after_redraw.start()

    @Slot(object)
    def _show_removal(self, analysis: RemovalAnalysis) -> None:
        self._shoe.show_removal(analysis)

    @Slot()
    def _show_no_removal(self) -> None:
        self._shoe.show_removal(None)


def _answer(question: Question) -> HandAnalysis:
    analysis = analyze_hand(
        question.shoe,
        question.rules,
        question.up,
        question.hand,
        split_hands=question.split_hands,
        doubles=question.doubles,
        free=question.free,
    )
    return analysis if may_insure(question.played) else replace(analysis, insurance=None)
