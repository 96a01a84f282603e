"""A blackjack round as it is played, card by card, out of a shoe that remembers."""

from upcard.blackjack.table.hands import Hand
from upcard.blackjack.table.outcome import Outcome, Result
from upcard.blackjack.table.scenario import Place, Question, Seat, Table

__all__ = ["Hand", "Outcome", "Place", "Question", "Result", "Seat", "Table"]
