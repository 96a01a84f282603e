"""The document's note: shown above every page, and edited in a dialog."""

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QResizeEvent, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.history import History
from upcard_desktop.theme import GAP, Tone
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.panel import Label, Panel

_MOST_LINES = 4
_INTRODUCTION = "Saved with the document, and shown above every page. Empty it to remove it."


class NoteDialog(QDialog):
    def __init__(self, note: History[str], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Document note")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._note = note
        self.text = QPlainTextEdit(note.scenario, tabChangesFocus=True)
        self.text.setAccessibleName("Note")
        self.ok = QPushButton("Apply")
        QShortcut("Ctrl+Return", self).activated.connect(self.accept)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(GAP)
        layout.addWidget(Label(_INTRODUCTION, tone=Tone.MUTED))
        layout.addWidget(self.text)
        layout.addWidget(button_row(self, self.ok, cancel=True))

    def accept(self) -> None:
        self._note.reset(self.text.toPlainText().strip())
        super().accept()


class _Lines(QPlainTextEdit):
    """As tall as its text, up to a few lines; a longer one scrolls."""

    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self.setAccessibleName("Note")
        # A click leaves the keyboard with the page.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setStyleSheet(
            "QPlainTextEdit { background: transparent; padding: 0; }"
            "QPlainTextEdit:!focus { border-color: transparent; }"
        )
        self.document().setDocumentMargin(2)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.textChanged.connect(self.updateGeometry)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        blocks = map(self.document().findBlockByNumber, range(min(self.blockCount(), _MOST_LINES)))
        # Qt wraps a paragraph only when it is measured.
        for block in blocks:
            self.blockBoundingRect(block)
        lines = min(self.document().lineCount(), _MOST_LINES)
        return QSize(0, lines * (self.fontMetrics().lineSpacing() + 1) + 8)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class NoteBar(QWidget):
    def __init__(self, note: History[str]) -> None:
        super().__init__()
        self._note = note
        self.text = _Lines()
        self.edit_button = Button("Edit…", kind="link")
        self.edit_button.setAccessibleName("Edit the note")
        self.edit_button.clicked.connect(self.edit)
        self.hide_button = Button("Hide", kind="link")
        self.hide_button.setAccessibleName("Hide the note")
        self.hide_button.setToolTip("It stays in the document, under Edit > Document note")
        self.hide_button.clicked.connect(self.hide)
        row = QHBoxLayout()
        row.addWidget(self.text, 1)
        for button in (self.edit_button, self.hide_button):
            row.addWidget(button, 0, Qt.AlignmentFlag.AlignTop)
        panel = Panel()
        panel.body.setContentsMargins(12, 4, 12, 4)
        panel.body.setSpacing(0)
        panel.body.addLayout(row)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(GAP, GAP // 2, GAP, 0)
        layout.addWidget(panel)
        note.changed.connect(self._follow)
        self.text.setPlainText(note.scenario)
        # Only ever hidden here: with no parent yet, to show it would open a window.
        if not note.scenario:
            self.hide()

    @Slot()
    def edit(self) -> None:
        NoteDialog(self._note, self.window()).open()

    @Slot()
    def _follow(self) -> None:
        self.text.setPlainText(self._note.scenario)
        self.setVisible(bool(self._note.scenario))
