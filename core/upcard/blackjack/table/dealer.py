"""The dealer's hand: when it stands, and what a peek rules out."""

from collections.abc import Sequence

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.rulebook import dealer_peeks, surrenders_early
from upcard.blackjack.table.hands import Hands, is_natural
from upcard.cards import Rank, Value, total_of


def dealer_is_done(rules: Rules, cards: Sequence[Rank]) -> bool:
    total = total_of(cards)
    return total.points >= (18 if total.soft and rules.hit_soft_17 else 17)


def peek_has_passed(rules: Rules, up: Rank, hands: Hands) -> bool:
    """Whether the player has done something that comes only after a peek finds no blackjack."""
    if not dealer_peeks(rules, up.points):
        return False
    first = hands[0]
    if first.choice is Action.SURRENDER:
        return not surrenders_early(rules, up.points)
    return len(hands) > 1 or len(first.cards) > 2 or first.choice is not None


def blackjack_is_possible(rules: Rules, up: Rank, hands: Hands) -> bool:
    """Whether a hole card not yet shown could give the dealer blackjack."""
    return up.points in (Value.ACE, Value.TEN) and not peek_has_passed(rules, up, hands)


def possible_draws(rules: Rules, up: Rank, draws: Sequence[Rank], hands: Hands) -> int:
    """How many of `draws`, from the hole card on, the dealer could really have taken."""
    if draws and is_natural((up, draws[0])) and peek_has_passed(rules, up, hands):
        return 0
    for taken in range(len(draws)):
        if dealer_is_done(rules, (up, *draws[:taken])):
            return taken
    return len(draws)
