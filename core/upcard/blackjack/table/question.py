"""The hand being played, as a question for `analyze_hand`."""

from dataclasses import dataclass, field

from upcard.blackjack.held import held_hand
from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Action, Hand
from upcard.cards import Card
from upcard.shoe import Origin, Shoe


@dataclass(frozen=True, slots=True)
class Question:
    # It still holds the up card and the hand.
    shoe: Shoe
    rules: Rules
    up: Card
    hand: tuple[Card, ...]
    split_hands: int = 1
    doubles: int = 0
    # Whether the hand's first bet is the house's.
    free: bool = False
    # Shoes compare by their counts alone, but a suit that has left can change the answer.
    origin: Origin = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "origin", self.shoe.origin)

    @property
    def played(self) -> Hand:
        """The hand as the rulebook sees it."""
        return held_hand(self.rules, self.hand, self.split_hands, self.doubles, self.free)

    @property
    def moves(self) -> tuple[Action, ...]:
        return rulebook.moves_against(self.rules, self.played, self.up.points, self.split_hands)
