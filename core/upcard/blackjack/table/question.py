"""The hand being played, as a question for `analyze_hand`."""

from dataclasses import dataclass, field, replace

from upcard.blackjack.held import held_hand
from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules import Rules, SplitStrategy, rulebook
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action, Ending, Hand, Result
from upcard.blackjack.rules.quick import quick_rules
from upcard.cards import Card, Value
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
    # Later hands that hold one card. Only perfect splits count them.
    waiting: int = 0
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

    @property
    def needs_perfect(self) -> bool:
        """Whether the rules ask for perfect splits, and that can change this answer."""
        is_perfect = self.rules.split_strategy is SplitStrategy.PERFECT
        return is_perfect and (self.waiting > 0 or Action.SPLIT in self.moves)

    @property
    def quick(self) -> "Question":
        """For this hand alone, with `cdp1` in place of `perfect`."""
        return replace(self, rules=quick_rules(self.rules), waiting=0)


def busts(rules: Rules, hand: Hand, analysis: HandAnalysis) -> dict[str, float]:
    """The chance of each card on which a hit would bust."""
    return {
        card.symbol: analysis.next_card[card.symbol]["chance"]
        for card in Value
        if card.symbol in analysis.next_card
        and rulebook.outcome(rules, hand.with_card(card), Ending.BUST).result is Result.BUST
    }


@dataclass(frozen=True, slots=True)
class ShoeGame:
    """A question about the next round: what is left of `decks` decks, and the rules."""

    shoe: Shoe
    rules: Rules
    decks: int
    # As in Question.
    origin: Origin = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "origin", self.shoe.origin)

    @classmethod
    def full(cls, game: Game) -> "ShoeGame":
        return cls(game.shoe, game.rules, game.decks)

    @property
    def quick(self) -> "ShoeGame":
        return replace(self, rules=quick_rules(self.rules))
