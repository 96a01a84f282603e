"""Keeps the count, and the mark on its play, in step with the table and the plan."""

from functools import partial

from PySide6.QtCore import QObject, Slot

from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.table import Question, Sitting
from upcard.control import Control
from upcard.counting.game import CountedGame
from upcard.counting.plan import Plan
from upcard_desktop.jobs import Job
from upcard_desktop.pages.table.count_line import CountLine


class Counter(QObject):
    def __init__(self, line: CountLine, parent: QObject) -> None:
        super().__init__(parent)
        self._line = line
        # The game, the number of indices in use, and the hand.
        self._asked: tuple[CountedGame, int, Question] | None = None
        self._is_due = False
        self._job = Job(self, background=True)
        self._job.finished.connect(line.show_differences)
        self._job.failed.connect(line.show_failure)

    @property
    def busy(self) -> bool:
        return self._is_due or self._job.busy

    def follow(self, sitting: Sitting, plan: Plan) -> None:
        question = sitting.question
        game = plan.game(sitting.game.decks, sitting.rules)
        self._line.show_count(plan.title, game, sitting.table.next_shoe)
        asked = (game, plan.indices, question) if question else None
        if asked != self._asked:
            self._asked, self._is_due = asked, asked is not None
            self._job.cancel()
            self._line.clear_mark()

    @Slot(object)
    def compare_with(self, exact: HandAnalysis | None) -> None:
        """`exact` is the answer for the hand last followed, if it has one."""
        due, self._is_due = self._is_due, False
        if due and self._asked and exact and _has_a_choice(exact):
            self._job.request(partial(_compare, *self._asked, exact))


def _has_a_choice(exact: HandAnalysis) -> bool:
    # With an action unavailable there is no best play to differ from.
    return (exact.best is not None and len(exact.ev) > 1) or exact.insurance is not None


def _compare(
    game: CountedGame, indices: int, question: Question, exact: HandAnalysis, control: Control
) -> object:
    from upcard_desktop.pages.table.count_check import differences

    return differences(game, indices, question, exact, control)
