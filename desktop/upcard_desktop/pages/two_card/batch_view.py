"""Many cases: typed, pasted or opened on the left, and answered on the right."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Slot
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QWidget

from upcard.control import Control
from upcard.documents.atomic import WriteError, write_atomically
from upcard.exports.case_answers import Batch, answer_batch
from upcard.readers.cases import BatchError
from upcard.text import plain_newlines, read_text
from upcard_desktop.asking import Answer
from upcard_desktop.dialogs.file_names import write_with_suffix
from upcard_desktop.history import History
from upcard_desktop.pages.entry import add_action
from upcard_desktop.pages.two_card.text_box import TextBox
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.buttons import ActionButton
from upcard_desktop.widgets.panel import Label, Panel, sentence
from upcard_desktop.widgets.progress import ProgressStrip

EXAMPLE = "1\nT A J\n4\n2 3 4\n0\n"

_FORMAT = (
    "Each case is a deck count, then three cards on one line: the dealer’s up card and your two. "
    "A deck count of 0 ends the list."
)
_MEANING = "Each answer is the chance that your two cards total more than the dealer’s two."


class BatchView(QWidget):
    def __init__(self, saved: History[str]) -> None:
        super().__init__()
        # Only for saving: the box has its own undo.
        self._saved = saved
        self._syncing = False
        # The answers on show, while they are current.
        self.batch: Batch | None = None
        add = partial(add_action, self)
        self.example_action = add(
            "E&xample", "", partial(self.show_cases, EXAMPLE), "Fill in two cases"
        )
        self.clear_action = add("C&lear", "", partial(self.show_cases, ""), "Remove every case")
        self.copy_action = add("&Copy answers", "Ctrl+Shift+C", self._copy, "Copy every answer")
        self.save_action = add("&Save answers…", "", self._choose_target, "Save as a text file")
        self.again_action = add("Start &again", "", self._answer, "Answer these cases")
        self.cases = TextBox("Cases", "Type or paste cases, or drop a file here", editable=True)
        self.answers = TextBox("Answers", "Answers appear as you type", editable=False)
        self.problem = Label(tone=Tone.BAD, wrap=True)
        self.status = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.progress = ProgressStrip("Answering")
        self.again_button = ActionButton(self.again_action)
        self.reading: Answer[Path, str] = Answer(lambda path, _: read_text(path), self)
        self.outcome: Answer[str, Batch | BatchError] = Answer(_outcome, self)
        self._lay_out()
        self.setFocusProxy(self.cases)

        self._show_saved()
        saved.changed.connect(self._show_saved)
        self.cases.textChanged.connect(self._save)
        self.cases.textChanged.connect(self._answer)
        self.cases.overflowed.connect(self.show_cases)
        self.reading.draw_with(self.show_cases, self._show_unread)
        self.outcome.draw_with(self._show_outcome, self._show_problem)
        self.outcome.progressed.connect(self.progress.show_progress)
        self.progress.stopped.connect(self._stop)
        self._answer()

    @Slot(object)
    def show_cases(self, text: str) -> None:
        self.cases.show_text(plain_newlines(text))

    def open(self, path: Path) -> None:
        self._drop_answers("Reading the file…")
        # The same file may have changed.
        self.reading.ask(None)
        self.reading.ask(path)

    @Slot()
    def _save(self) -> None:
        # A batch too long to edit came from somewhere else, and would slow every autosave.
        text = "" if self.cases.is_cut else self.cases.text
        if text != self._saved.scenario and not self._syncing:
            self._syncing = True
            self._saved.reset(text)
            self._syncing = False

    @Slot()
    def _show_saved(self) -> None:
        if not self._syncing:
            self.reading.ask(None)
            self._syncing = True
            self.cases.show_text(self._saved.scenario)
            self.cases.document().clearUndoRedoStacks()
            self._syncing = False

    def _lay_out(self) -> None:
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(GAP)
        cases, answers = Panel("Cases"), Panel("Answers")
        for panel, share, actions, help_, box in (
            (cases, 55, (self.example_action, self.clear_action), _FORMAT, self.cases),
            (answers, 45, (self.copy_action, self.save_action), _MEANING, self.answers),
        ):
            for action in actions:
                panel.header.addWidget(ActionButton(action, kind="link"))
            label = Label(help_, tone=Tone.MUTED, size=Size.NOTE, wrap=True)
            label.setMinimumHeight(2 * label.fontMetrics().lineSpacing())
            panel.body.addWidget(label)
            panel.body.addWidget(box, 1)
            layout.addWidget(panel, share)
        cases.body.addWidget(self.problem)
        for widget in (self.progress, self.again_button, self.status):
            answers.body.addWidget(widget)

    def _drop_answers(self, status: str = "") -> None:
        self.outcome.ask(None)
        self.batch = None
        self.answers.show_text("")
        self.cases.mark_line(0)
        for action in (self.copy_action, self.save_action, self.again_action):
            action.setEnabled(False)
        for widget in (self.problem, self.progress, self.again_button):
            widget.hide()
        self._say(status)

    def _say(self, status: str, tone: Tone = Tone.MUTED) -> None:
        self.status.setText(status)
        self.status.set_tone(tone)
        self.status.setVisible(bool(status))

    @Slot()
    def _answer(self) -> None:
        self.reading.ask(None)
        self._drop_answers()
        if (text := self.cases.text).strip():
            self.outcome.ask(text)

    def _show_outcome(self, outcome: Batch | BatchError) -> None:
        if isinstance(outcome, BatchError):
            self._show_problem(str(outcome))
            self.cases.mark_line(outcome.line)
            return
        self.batch = outcome
        self.progress.hide()
        self.answers.show_text(outcome.output)
        self.copy_action.setEnabled(bool(outcome.cases))
        self.save_action.setEnabled(bool(outcome.cases))
        said = ["1 answer" if outcome.cases == 1 else f"{outcome.cases:,} answers", *outcome.notes]
        if self.cases.is_cut or self.answers.is_cut:
            said.append("only the start of a long list is shown; Copy and Save take every answer")
        self._say(" ".join(map(sentence, said)), Tone.WARNING if outcome.notes else Tone.MUTED)

    def _show_problem(self, reason: str) -> None:
        self._drop_answers("No answers until every case can be read.")
        self.problem.setText(sentence(reason))
        self.problem.show()

    def _show_unread(self, reason: str) -> None:
        self._show_problem(reason)
        self._offer_again("The file was not opened.")

    @Slot()
    def _stop(self) -> None:
        self._drop_answers()
        self._offer_again("Stopped.")

    def _offer_again(self, status: str) -> None:
        self._say(status)
        self.again_action.setEnabled(bool(self.cases.text))
        self.again_button.setVisible(self.again_action.isEnabled())

    def _copy(self) -> None:
        if self.batch is not None:
            QGuiApplication.clipboard().setText(self.batch.output)
            self._say("The answers are copied.")

    def _choose_target(self) -> None:
        name, _ = QFileDialog.getSaveFileName(self, "Save answers", "answers.txt", "Text (*.txt)")
        if name and self.batch is not None:
            write_with_suffix(self, name, ".txt", partial(self._write, self.batch.output))

    def _write(self, answers: str, path: Path) -> None:
        try:
            write_atomically(path, answers.encode("ascii"))
        except WriteError as error:
            self._say(f"Could not save {path.name}: {error.cause}.", Tone.BAD)
        else:
            self._say(f"Saved as {path.name}.")


def _outcome(text: str, control: Control) -> Batch | BatchError:
    """An Answer's error is only words, and the page wants the line too."""
    try:
        return answer_batch(text, control)
    except BatchError as error:
        return error.with_traceback(None)
