"""Finishes the work that a game's report needs, and then asks where to save it."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from upcard_desktop.asking import Answer
from upcard_desktop.exports.menu import ExportMenu
from upcard_desktop.exports.report import REPORT_PDF
from upcard_desktop.pages.counting.cut_view import CutCardView
from upcard_desktop.pages.counting.report_facts import ReportAsked, ReportFacts, find_facts
from upcard_desktop.pages.counting.report_parts import game_report
from upcard_desktop.theme import GAP, Tone
from upcard_desktop.widgets.panel import Label, sentence
from upcard_desktop.widgets.progress import ProgressStrip


class ReportDialog(QDialog):
    """While it is open the page's settings cannot change, so every figure is for one game."""

    def __init__(self, cut_card: CutCardView, menu: ExportMenu, page: QWidget) -> None:
        super().__init__(page)
        self.setWindowTitle("Report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._answers, self._cut_run, self._menu = cut_card.answers, cut_card.run, menu
        self._was_stopped = self._answers.simulation.stopped
        self._closed = False
        self.facts: Answer[ReportAsked, ReportFacts] = Answer(find_facts, self, background=True)
        self.progress = ProgressStrip()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(GAP)
        layout.addWidget(Label("The report has only finished figures, so it waits for these."))
        layout.addWidget(self.progress)
        self.setMinimumWidth(480)
        self.progress.stopped.connect(self.reject)
        self.facts.progressed.connect(self.progress.show_progress)
        self.facts.changed.connect(self._finish)
        self._answers.changed.connect(self._follow)

    def open(self) -> None:
        super().open()
        # Its signal comes to `_follow`.
        self._answers.simulation.resume()

    def reject(self) -> None:
        self._give_up("No report was saved.", Tone.MUTED)

    def done(self, result: int) -> None:
        self._closed = True
        self.facts.close()
        if self._was_stopped:
            self._answers.simulation.stop()
        super().done(result)

    @Slot()
    def _follow(self) -> None:
        answers, run, by_cut = self._answers, self._answers.simulation, self._cut_run
        if self._closed or self.facts.question:
            return
        if run.error:
            self._give_up(f"No report was saved. {sentence(run.error)}", Tone.BAD)
        elif run.pending or run.value is None:
            self.progress.name_work("1 of 2: the simulation")
            self.progress.show_progress(run.progress)
        else:
            self.progress.name_work("2 of 2: the trip and the cut card")
            self.progress.show_progress(0)
            game = answers.game, answers.plan, answers.played, answers.split_note
            whole = by_cut.value if by_cut.done == answers.plan.rounds else None
            self.facts.ask(ReportAsked(*game, run.value, whole))

    @Slot()
    def _finish(self) -> None:
        if self.facts.error:
            self._give_up(f"No report was saved. {sentence(self.facts.error)}", Tone.BAD)
        elif self.facts.value:
            report = game_report(self.facts.value)
            self.accept()
            self._menu.save("counting-report", lambda: report, REPORT_PDF)

    def _give_up(self, why: str, tone: Tone) -> None:
        super().reject()
        self._menu.reported.emit(why, tone)
