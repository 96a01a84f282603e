"""What an analysis returns. Values are expected net wins, in units of the first bet."""

from dataclasses import dataclass, field

from upcard.blackjack.rules import SplitStrategy
from upcard.blackjack.rules.hands import Action


@dataclass(frozen=True, slots=True, kw_only=True)
class HandAnalysis:
    # The value of each allowed action that has one.
    ev: dict[Action, float]
    # None while any allowed action is unavailable.
    best: Action | None
    # The chance of each Ending; "22" is there only where it is not just a bust. None if the
    # dealer could run out of cards.
    dealer: dict[str, float] | None
    # Why an allowed action has no value.
    unavailable: dict[Action, str]
    # Whether the figures assume no dealer blackjack: after a peek, and for a split hand where a
    # blackjack takes one bet in all.
    peeked: bool
    # With early surrender ahead of a peek: the values of "surrender" and "play_on".
    # "play_on" is missing when `best` is None.
    before_peek: dict[str, float] | None
    # The half-stake side bet under an ace, before the peek; None under other cards.
    insurance: float | None
    # "win", "push" and "lose" for each of stand, hit and double that has a value.
    chances: dict[Action, dict[str, float]]
    # For each value that a hit could bring (A, 2 to 9, T): its "chance", and the "ev" after it.
    next_card: dict[str, dict[str, float]]
    # The way that was really used: `perfect` too where the cards could otherwise run out.
    split_strategy: SplitStrategy
    seconds: float = field(compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class RoundAnalysis:
    # The player's edge before the deal, without insurance.
    ev: float
    # The one that was asked for, and whether so few cards are left that some splits are valued
    # as `perfect` in its place.
    split_strategy: SplitStrategy
    split_fallback: bool
    seconds: float = field(compare=False)
