"""A blackjack round as it is played, card by card, out of a shoe that remembers."""

from upcard.blackjack.table.hands import Hand
from upcard.blackjack.table.layout import Place, Seat, Table
from upcard.blackjack.table.outcome import Outcome, Result
from upcard.blackjack.table.sitting import Loss, Question, Sitting

__all__ = ["Hand", "Loss", "Outcome", "Place", "Question", "Result", "Seat", "Sitting", "Table"]
