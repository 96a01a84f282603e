"""A game as a counter meets it."""

from dataclasses import dataclass

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.checks import real_number
from upcard.counting.count import Count
from upcard.shoe import Shoe

DEFAULT_PENETRATION = 0.75


@dataclass(frozen=True, slots=True)
class CountedGame:
    decks: int
    rules: Rules
    count: Count
    # The share of the shoe ahead of the cut card; 0 shuffles after every round.
    penetration: float = DEFAULT_PENETRATION

    def __post_init__(self) -> None:
        Game(self.decks, self.rules)
        dealt = real_number(self.penetration, "penetration", 0, 1, "0.75 is 75%")
        object.__setattr__(self, "decks", int(self.decks))
        object.__setattr__(self, "penetration", dealt)
        object.__setattr__(self, "count", self.count.starting_in(self.shoe))

    @property
    def shoe(self) -> Shoe:
        return Game(self.decks, self.rules).shoe

    @property
    def deck(self) -> Shoe:
        """One of the game's decks."""
        return Game(1, self.rules).shoe

    @property
    def start(self) -> float:
        """The running count off the top."""
        return self.count.running(self.shoe)

    @property
    def cut(self) -> int:
        """No round starts once this many cards have been dealt."""
        return round(self.penetration * self.shoe.size)
