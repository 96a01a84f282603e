"""A hand to answer on the left, and its verdict on the right."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from upcard_desktop.pages.practice.context import Context
from upcard_desktop.pages.practice.felt import PracticeFelt
from upcard_desktop.pages.practice.verdict import Verdict
from upcard_desktop.theme import GAP


class Board(QWidget):
    """Call `felt.show_table`, await `felt.chosen`, and then call `verdict.show_grade`.

    More panels may join the verdict in `column`.
    """

    def __init__(self, context: Context, between: QAction | None = None) -> None:
        super().__init__()
        self.felt = PracticeFelt(between)
        self.verdict = Verdict()
        self.verdict.open_requested.connect(context.open_on_table)
        self.column = QVBoxLayout()
        self.column.setSpacing(GAP)
        self.column.addWidget(self.verdict, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(GAP)
        row.addWidget(self.felt, 63)
        row.addLayout(self.column, 37)

    def menu_actions(self) -> list[QAction]:
        return [*self.felt.actions(), self.verdict.open_action]
