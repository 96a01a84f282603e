"""Asks for an edge, and offers the pays on one line that come nearest to it."""

from functools import partial

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from upcard.errors import InputError
from upcard.numbers import number
from upcard.side_bets.odds import SideBetAnalysis
from upcard.side_bets.pays import Offer, offers
from upcard.side_bets.wording import pay_text
from upcard_desktop.theme import Size, Tone, font
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.fields import Amount
from upcard_desktop.widgets.figures import signed_percent
from upcard_desktop.widgets.panel import ElidedLabel, Label, sentence, tooltip

_USUAL_EDGE = 2
_MOST_OFFERS = 3


class Target(QWidget):
    # A pay for the line.
    taken = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self._odds: SideBetAnalysis | None = None
        self._line = 0
        self._offers: list[Offer] = []
        self.edge = Amount(-100, 100, places=3, step=0.5, read=lambda it: number(it.strip("% ")))
        self.edge.setAccessibleName("The house’s edge")
        self.edge.setToolTip(tooltip("0 is a fair bet. Below 0, the edge is yours."))
        self.edge.show_value(_USUAL_EDGE)
        self.edge.setFixedWidth(84)
        self.edge.edited.connect(self._offer)
        self.ask = ElidedLabel(size=Size.NOTE)
        self.buttons = [Button() for _ in range(_MOST_OFFERS)]
        self.refusal = ElidedLabel(tone=Tone.WARNING, size=Size.NOTE)
        question, answer = QHBoxLayout(), QHBoxLayout()
        question.addWidget(Label("For a house edge of", size=Size.NOTE))
        question.addWidget(self.edge)
        question.addWidget(self.ask, 1)
        for place, button in enumerate(self.buttons):
            button.setFont(font(Size.NOTE))
            button.clicked.connect(partial(self._take, place))
            answer.addWidget(button)
        answer.addWidget(self.refusal, 1)
        self.refusal.setMinimumHeight(self.buttons[0].sizeHint().height())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addLayout(question)
        layout.addLayout(answer)

    def show_line(self, odds: SideBetAnalysis | None, line: int, name: str) -> None:
        self._odds, self._line = odds, line
        self.ask.setText(f"%, “{name}” would pay:")
        self._offer()

    @Slot()
    def _offer(self) -> None:
        self._offers, refusal = [], ""
        try:
            if self._odds is not None:
                self._offers = offers(self._odds, self._line, -self.edge.typed() / 100)
        except InputError as error:
            refusal = sentence(str(error))
        self.refusal.setText(refusal)
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(self._offers))
        for button, offer in zip(self.buttons, self._offers, strict=False):
            pays, edge = pay_text(offer.pays), signed_percent(offer.ev)
            button.setText(f"{pays} ({edge})")
            button.setToolTip(tooltip(f"Use this pay. Your edge is then {edge}."))

    def _take(self, place: int) -> None:
        self.taken.emit(self._offers[place].pays)
