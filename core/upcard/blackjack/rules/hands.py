"""The terms in which the rulebook speaks: a hand, what can be done with it, and how it ends."""

from dataclasses import dataclass, field
from enum import auto
from typing import NamedTuple

from upcard.cards import Suit, Value
from upcard.checks import Choice


class Action(Choice):
    """In the order that breaks ties."""

    STAND = "stand"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    RESCUE = "rescue"


class Ending(Choice):
    """How the dealer's hand finishes."""

    SEVENTEEN = "17"
    EIGHTEEN = "18"
    NINETEEN = "19"
    TWENTY = "20"
    TWENTY_ONE = "21"
    BLACKJACK = "blackjack"
    TWENTY_TWO = "22"
    BUST = "bust"


class Result(Choice):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"
    RESCUE = "rescue"


class Outcome(NamedTuple):
    result: Result
    # The net win, in units of the first bet.
    net: float


class Stake(NamedTuple):
    """In units of the first bet. A win pays on both kinds of money, and a loss costs the real."""

    real: int = 1
    free: int = 0
    doubles: int = 0

    @property
    def whole(self) -> int:
        return self.real + self.free


OWN_BET = Stake()
FREE_BET = Stake(real=0, free=1)


class Source(Choice):
    """Where a hand came from."""

    DEAL = auto()
    SPLIT = auto()
    SPLIT_ACES = auto()


class State(Choice):
    OPEN = auto()
    OWED_A_CARD = auto()  # it has doubled
    SURRENDERED_EARLY = auto()
    SURRENDERED_LATE = auto()
    RESCUED = auto()


@dataclass(frozen=True, slots=True)
class Hand:
    """A player's hand, or with only its cards the dealer's."""

    cards: tuple[Value, ...] = ()
    source: Source = Source.DEAL
    stake: Stake = OWN_BET
    state: State = State.OPEN
    # The suit that all its cards are known to share.
    suit: Suit | None = None
    total: int = field(init=False, compare=False)
    # Whether an ace counts 11.
    soft: bool = field(init=False, compare=False)

    def __post_init__(self) -> None:
        hard = sum(self.cards)
        soft = hard <= 11 and Value.ACE in self.cards
        object.__setattr__(self, "total", hard + 10 if soft else hard)
        object.__setattr__(self, "soft", soft)

    @property
    def is_split(self) -> bool:
        return self.source is not Source.DEAL

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0] is self.cards[1]

    @property
    def needs_a_card(self) -> bool:
        """Whether a card must come before anything else can happen to it."""
        return len(self.cards) < 2 or self.state is State.OWED_A_CARD

    def with_card(self, card: Value) -> "Hand":
        """Its suits are then mixed, unless the caller says otherwise."""
        return Hand((*self.cards, card), self.source, self.stake)
