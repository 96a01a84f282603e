"""Shows each grade when it is due: at once, or at the end of its round or shoe."""

from PySide6.QtCore import QObject, Signal, Slot

from upcard.practice.grading import Grade
from upcard_desktop.pages.practice.play import prompts
from upcard_desktop.pages.practice.play.grader import Grader
from upcard_desktop.pages.practice.play.mistakes import Mistakes, dollars_lost
from upcard_desktop.pages.practice.play.options import Timing
from upcard_desktop.pages.practice.play.shoes import Shoes
from upcard_desktop.pages.practice.verdict import Verdict
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.panel import sentence


class Marks(QObject):
    changed = Signal()

    def __init__(self, grader: Grader, verdict: Verdict, mistakes: Mistakes) -> None:
        super().__init__(grader)
        self._grader, self._verdict, self._mistakes = grader, verdict, mistakes
        self._timing: Timing | None = None
        # The last round whose grades may be shown, and the last that was dealt.
        self._due = self._dealt = 0
        grader.graded.connect(self._on_grade)
        grader.failed.connect(self._on_failure)
        grader.rested.connect(self._release)
        mistakes.picked.connect(self._show_grade)

    def follow(self, shoes: Shoes, timing: Timing) -> None:
        dealer = shoes.dealer
        is_over = dealer.offer is None and (timing is Timing.ROUND or dealer.shuffles_next)
        if timing is Timing.AT_ONCE or is_over or not dealer.sitting.table.cards:
            self._due = shoes.rounds
        # An earlier verdict would pass for that of the choices being held back.
        if timing is not self._timing or self._dealt == self._due < shoes.rounds:
            self._verdict.show_message(*prompts.WAITING[timing])
        self._timing, self._dealt = timing, shoes.rounds
        self._release()

    @Slot(object, object)
    def _on_grade(self, grade: Grade, round_number: int) -> None:
        self._mistakes.hold(grade, round_number)

    @Slot()
    def _release(self) -> None:
        """All together once the last is graded, so that a miss is not hidden by the next key."""
        if self._grader.busy:
            return
        due = self._mistakes.release(self._due)
        if missed := [grade for grade in due if not grade.is_right]:
            self._show_grade(max(missed, key=dollars_lost))
        elif len(due) > 1 and self._timing is not Timing.AT_ONCE and all(it.wanted for it in due):
            self._verdict.show_message("All right", f"No mistake in {len(due)} choices.", Tone.GOOD)
        elif due:
            self._show_grade(due[-1])
        self.changed.emit()

    @Slot(object)
    def _show_grade(self, grade: Grade) -> None:
        self._verdict.show_grade(grade, grade.sitting.table.bet)

    @Slot(str)
    def _on_failure(self, error: str) -> None:
        self._verdict.show_message("Not graded", sentence(error), Tone.WARNING)
