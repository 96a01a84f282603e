"""A blackjack round as it is played, card by card, out of a shoe that remembers."""

from upcard.blackjack.table.layout import Box, Place, Seat, Table
from upcard.blackjack.table.question import Question
from upcard.blackjack.table.sitting import Loss, Sitting

__all__ = ["Box", "Loss", "Place", "Question", "Seat", "Sitting", "Table"]
