"""The dealer's play as a table of steps, and as the kernel's polynomial."""

from functools import lru_cache
from typing import NamedTuple

from upcard.blackjack._kernel.terms import Dealer
from upcard.blackjack.compiled.patterns import patterns
from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Ending, Hand
from upcard.cards import Value

# Enough to tell a blackjack from any other 21.
_CARDS_COUNTED = 3
# From the strongest down, so that those which beat a total are one run of terms.
STRONGEST_FIRST = (
    Ending.BLACKJACK,
    Ending.TWENTY_ONE,
    Ending.TWENTY,
    Ending.NINETEEN,
    Ending.EIGHTEEN,
    Ending.SEVENTEEN,
    Ending.TWENTY_TWO,
)


class DealerSteps(NamedTuple):
    """For each state of the dealer's hand, the empty hand first."""

    # The state after each card.
    after: tuple[tuple[int, ...], ...]
    # None while the dealer draws.
    endings: tuple[Ending | None, ...]
    # The hard total at which the dealer last draws.
    highest_drawn: int


def dealer_steps(rules: Rules) -> DealerSteps:
    states = patterns(_CARDS_COUNTED, ())
    hands = [Hand(example) for example in states.examples]
    draws = [rulebook.dealer_draws(rules, hand) for hand in hands]
    return DealerSteps(
        tuple(after or (number,) * len(Value) for number, after in enumerate(states.after)),
        tuple(
            None if drawing else rulebook.dealer_ending(hand)
            for hand, drawing in zip(hands, draws, strict=True)
        ),
        max(sum(hand.cards) for hand, drawing in zip(hands, draws, strict=True) if drawing),
    )


@lru_cache(maxsize=8)
def polynomial(steps: DealerSteps, endings: tuple[Ending, ...]) -> Dealer:
    """It has a part for each of `endings`, after the whole; any other ending is a bust."""
    parts = {None: None} | {ending: part for part, ending in enumerate(endings, 1)}
    return Dealer(steps.after, [parts.get(ending, 0) for ending in steps.endings])
