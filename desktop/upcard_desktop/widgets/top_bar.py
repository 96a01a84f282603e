"""The bar above a blackjack page: the rules, Undo and Redo, and the page's own buttons."""

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QAction, QFont, QFontMetrics, QPainter, QPaintEvent, QUndoStack
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from upcard.blackjack.rules.wording import summary
from upcard_desktop.shared_game import SharedGame
from upcard_desktop.theme import Size, font
from upcard_desktop.widgets.buttons import BUTTON_GAP, ActionButton, UndoButtons
from upcard_desktop.widgets.panel import ElidedLabel, Panel, tooltip

_DOT = " · "
_SHORTHAND = {
    "H17": "the dealer hits soft 17",
    "S17": "the dealer stands on soft 17",
    "DAS": "doubling after a split",
    "RSA": "aces may be split again",
    "HSA": "split aces may be hit",
    "ES10": "early surrender, but late against an ace",
    "peek": "the dealer checks for blackjack before you play",
}


class _Summary(ElidedLabel):
    """Every rule bears on the numbers, so a narrow bar takes two lines before it hides one."""

    def fitted(self) -> tuple[QFont, list[str]]:
        """The type and the lines that are drawn."""
        if self.fontMetrics().horizontalAdvance(self.text()) <= self.width():
            return self.font(), [self.text()]
        small = font(Size.SMALL)
        metrics = QFontMetrics(small)
        rules = self.text().split(_DOT)
        cut = len(rules)
        while cut > 1 and metrics.horizontalAdvance(_DOT.join(rules[:cut])) > self.width():
            cut -= 1
        rest = metrics.elidedText(_DOT.join(rules[cut:]), Qt.TextElideMode.ElideRight, self.width())
        return small, [line for line in (_DOT.join(rules[:cut]), rest) if line]

    def paintEvent(self, event: QPaintEvent) -> None:
        face, lines = self.fitted()
        with QPainter(self) as painter:
            painter.setFont(face)
            painter.setPen(self.tone.color)
            painter.drawText(self.rect(), self.alignment(), "\n".join(lines))


class TopBar(QWidget):
    # The window answers with the rules dialog, whichever page the bar is on.
    rules_requested = Signal()

    def __init__(self, game: SharedGame, stack: QUndoStack) -> None:
        """It shows the rules of `game`, and its buttons undo the steps of `stack`."""
        super().__init__()
        self._game = game
        self.rules_action = QAction("&Rules…", self)
        self.rules_action.setShortcut("Ctrl+R")
        self.rules_action.setToolTip("Change the decks and the rules")
        self.rules_action.triggered.connect(self.rules_requested)
        self.addAction(self.rules_action)

        self.summary = _Summary()
        self.rules_button = ActionButton(self.rules_action, kind="link")
        self.undo_buttons = UndoButtons(stack)
        panel = Panel()
        panel.setAccessibleName("Rules")
        panel.body.setContentsMargins(14, 2, 4, 2)
        panel.header.addWidget(self.summary, 1)
        panel.header.addWidget(self.rules_button)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(BUTTON_GAP)
        self._row.addWidget(panel, 1)
        self._row.addWidget(self.undo_buttons)
        self._game.changed.connect(self._show_rules)
        self._show_rules()

    def add_button(self, action: QAction) -> QPushButton:
        button = ActionButton(action)
        self._row.addWidget(button)
        return button

    @Slot()
    def _show_rules(self) -> None:
        game = self._game.value
        text = summary(game.rules, game.decks)
        if text != self.summary.text():
            self.summary.setText(text)
            meanings = [f"{term}: {said}" for term, said in _SHORTHAND.items() if term in text]
            self.summary.setToolTip(tooltip("\n".join([text, "", *meanings])))
