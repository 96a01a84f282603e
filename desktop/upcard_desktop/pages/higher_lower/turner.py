"""Turns cards in the order they came, each after the move that it follows is known."""

from collections import deque
from dataclasses import replace

from PySide6.QtCore import QObject, Signal, Slot

from upcard.cards import Rank
from upcard.errors import InputError
from upcard.higher_lower.scenario import Game, Scenario
from upcard.notation import Numbering
from upcard_desktop.history import History, card_step
from upcard_desktop.pages.entry import pasted_cards
from upcard_desktop.pages.higher_lower.answers import Answers


class Turner(QObject):
    """Typing may outrun the solver; the same keys must still play the same game."""

    refused = Signal(str)
    held = Signal()  # the waiting cards have changed

    def __init__(self, history: History[Scenario], answers: Answers, parent: QObject) -> None:
        super().__init__(parent)
        self._history = history
        self._answers = answers
        self.waiting: deque[Rank] = deque()
        history.changed.connect(self._forget)
        answers.settled.connect(self._go_on)

    def turn(self, card: Rank) -> None:
        self.waiting.append(card)
        self._go_on()

    def paste(self, text: str) -> None:
        scenario = self._history.scenario
        try:
            cards = pasted_cards(text, "K 3 J", Numbering.HIGHER_LOWER)
            deck = replace(scenario.deck, seen=(*scenario.deck.seen, *self.waiting, *cards))
        except InputError as error:
            self.refused.emit(f"nothing was pasted: {error}")
            return
        if scenario.game is Game.NEXT_CARD:
            self._history.apply(scenario.with_deck(deck), "paste")
        else:
            self.waiting.extend(cards)
            self._go_on()

    def announce(self, scenario: Scenario, step: str) -> None:
        """Apply the choice of a move, which any waiting card then follows."""
        self._apply(scenario, step)
        self._go_on()

    def take_back(self) -> None:
        self.waiting.pop()
        self.held.emit()

    def _apply(self, scenario: Scenario, step: str) -> None:
        waiting = self.waiting
        self._history.apply(scenario, step)
        self.waiting = waiting

    @Slot()
    def _forget(self) -> None:
        self.waiting = deque()

    @Slot()
    def _go_on(self) -> None:
        while self.waiting:
            scenario = self._history.scenario
            if scenario.needs_advice and self._answers.solver.pending:
                self.held.emit()
                return
            card = self.waiting.popleft()
            try:
                self._apply(scenario.turn(card, self._answers.advice), card_step(card))
            except InputError as error:
                self._forget()
                self.refused.emit(str(error))
