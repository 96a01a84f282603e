"""The green table: the board, a line that says what to do, and the moves."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout

from upcard.higher_lower.deck import Call
from upcard_desktop.pages.higher_lower.board import Board
from upcard_desktop.widgets.felt import Cloth, Notice, PlayButton
from upcard_desktop.widgets.figures import money
from upcard_desktop.widgets.panel import tooltip


class Felt(Cloth):
    bet_chosen = Signal(int)

    def __init__(self, moves: Mapping[Call, QAction]) -> None:
        super().__init__()
        self.board = Board()
        self.notice = Notice(self)
        self.notice.setFixedHeight(38)
        self.notice.setMinimumWidth(1)
        self.bet = QComboBox()
        self.bet.setAccessibleName("Bet")
        self.bet.setToolTip(tooltip("Your bet on the next card (+ and − change it)"))
        self.bet.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.bet.setFixedWidth(124)
        self.bet.activated.connect(self._on_bet)
        self._bets: Sequence[int] = ()
        self.buttons = {call: PlayButton(action, self) for call, action in moves.items()}
        controls = QHBoxLayout()
        controls.addStretch()
        for button in self.buttons.values():
            button.setFixedSize(104, 32)
            controls.addWidget(button)
        controls.addWidget(self.bet)
        controls.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 8, 10, 10)
        layout.setSpacing(0)
        controls.setSpacing(6)
        layout.addWidget(self.board, 1)
        layout.addWidget(self.notice)
        layout.addLayout(controls)

    def show_controls(self, *, calls: bool, bet: bool) -> None:
        for button in self.buttons.values():
            button.setVisible(calls)
        self.bet.setVisible(bet)

    def show_bets(self, bets: Sequence[int], current: int | None) -> None:
        if bets != self._bets:
            self._bets = bets
            self.bet.clear()
            self.bet.addItems([f"Bet {money(bet)}" for bet in bets])
        self.bet.setPlaceholderText("Bet")
        self.bet.setCurrentIndex(bets.index(current) if current in bets else -1)
        self.bet.setEnabled(bool(bets))

    def step_bet(self, steps: int) -> None:
        if 0 <= (index := self.bet.currentIndex() + steps) < len(self._bets):
            self._on_bet(index)

    @Slot(int)
    def _on_bet(self, index: int) -> None:
        self.bet_chosen.emit(self._bets[index])
