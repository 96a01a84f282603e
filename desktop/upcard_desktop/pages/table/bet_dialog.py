"""Noting the round's bet."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QPushButton, QVBoxLayout, QWidget

from upcard.blackjack.table.sitting import checked_bet
from upcard.errors import InputError
from upcard.numbers import money
from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.pages.table.round_list import bet_text
from upcard_desktop.theme import GAP, Tone
from upcard_desktop.widgets.fields import Digits
from upcard_desktop.widgets.panel import Label, sentence


class BetDialog(QDialog):
    chosen = Signal(float)

    def __init__(self, bet: float, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Bet")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.box = Digits()
        self.box.setAccessibleName("Bet")
        self.box.setText(bet_text(bet))
        self.box.selectAll()
        self.status = Label(tone=Tone.BAD, wrap=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(GAP)
        layout.addWidget(Label("This round’s first bet. New rounds keep the latest one."))
        layout.addWidget(self.box)
        layout.addWidget(self.status)
        layout.addWidget(button_row(self, QPushButton("Apply"), cancel=True))

    def accept(self) -> None:
        try:
            bet = checked_bet(money(self.box.text()))
        except InputError as error:
            self.status.setText(sentence(str(error)))
        else:
            super().accept()
            self.chosen.emit(bet)
