"""The glossary's window: a search box over every term."""

from html import escape

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QLineEdit,
    QPushButton,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from upcard_desktop.help.search import Term, look_up
from upcard_desktop.theme import GAP, font


class GlossaryDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Glossary")
        self.search = QLineEdit(placeholderText="Search, as for S17 or true count")
        self.search.setClearButtonEnabled(True)
        self.search.setAccessibleName("Search the glossary")
        self.search.textChanged.connect(self._show_terms)
        self.terms = QTextBrowser()
        self.terms.setAccessibleName("Terms")
        self.terms.setFrameShape(QFrame.Shape.NoFrame)
        self.terms.setFont(font())
        self.terms.document().setDocumentMargin(GAP)
        # Not the default button, or Enter after a search would close the window.
        close = QPushButton("Close", autoDefault=False)
        close.clicked.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 16)
        layout.setSpacing(GAP)
        layout.addWidget(self.search)
        layout.addWidget(self.terms, 1)
        layout.addWidget(close, 0, Qt.AlignmentFlag.AlignRight)
        self.resize(520, 540)
        self._show_terms("")

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.search.setFocus()
        self.search.selectAll()

    @Slot(str)
    def _show_terms(self, words: str) -> None:
        if found := look_up(words):
            self.terms.setHtml("".join(map(_paragraph, found)))
        else:
            self.terms.setHtml(f"Nothing mentions “{escape(words.strip())}”. Try a shorter word.")


def _paragraph(term: Term) -> str:
    also = f" ({escape(', '.join(term.also))})" if term.also else ""
    meaning = escape(term.meaning).replace("\n", "<br>")
    return f"<p><b>{escape(term.name)}</b>{also}<br>{meaning}</p>"
