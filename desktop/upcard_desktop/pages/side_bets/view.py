"""What the tabs share."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from upcard.exports.tables import ExportTable
from upcard_desktop.pages.side_bets.answers import Answers


class View(QWidget):
    def __init__(self, answers: Answers, title: str, hint: str) -> None:
        super().__init__()
        self.answers = answers
        self.title = title
        # For the line at the foot of the page.
        self.hint = hint
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(4, 6, 4, 0)
        self.body.setSpacing(6)

    def redraw(self) -> None:
        """Called while it is the tab in view, whenever the question or an answer changes."""
        raise NotImplementedError

    def export(self) -> ExportTable | None:
        """None while its figures are out of date."""
        raise NotImplementedError
