"""The bar above a blackjack page: the rules, Undo and Redo, and the page's own buttons."""

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import (
    QAction,
    QUndoStack,
)
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from upcard_desktop.shared_game import SharedGame
from upcard_desktop.widgets.buttons import BUTTON_GAP, ActionButton, UndoButtons
from upcard_desktop.widgets.panel import Panel
from upcard_desktop.widgets.rules_summary import RulesSummary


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

        self.summary = RulesSummary()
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
        self.summary.show_game(self._game.value)
