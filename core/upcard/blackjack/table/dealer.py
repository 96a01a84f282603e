"""The dealer's hand: what a peek rules out, and how it may still end."""

from collections.abc import Sequence

from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Action, Ending, Hand
from upcard.blackjack.table.layout import Box, Table
from upcard.cards import Card


def dealer_hand(cards: Sequence[Card]) -> Hand:
    return Hand(tuple(card.points for card in cards))


def dealer_is_done(rules: Rules, cards: Sequence[Card]) -> bool:
    return not rulebook.dealer_draws(rules, dealer_hand(cards))


def blackjack_is_possible(rules: Rules, up: Card, boxes: Sequence[Box]) -> bool:
    """Whether a hole card not yet shown could give the dealer blackjack."""
    if rulebook.blackjack_hole(up.points) is None:
        return False
    return not (rulebook.dealer_peeks(rules, up.points) and _played_on(rules, up, boxes))


def possible_draws(rules: Rules, table: Table) -> int:
    """How many of the draws, from the hole card on, the dealer could really have taken."""
    up, draws = table.up, table.draws
    if up is None or not draws:
        return len(draws)
    blackjack = draws[0].points is rulebook.blackjack_hole(up.points)
    if blackjack and not blackjack_is_possible(rules, up, table.hands):
        return 0
    for taken in range(len(draws)):
        if dealer_is_done(rules, (up, *draws[:taken])):
            return taken
    return len(draws)


def possible_endings(rules: Rules, table: Table) -> list[Ending]:
    if table.up is not None and dealer_is_done(rules, table.dealer):
        return [rulebook.dealer_ending(dealer_hand(table.dealer))]
    blackjack = table.up is None or (
        not table.draws and blackjack_is_possible(rules, table.up, table.hands)
    )
    return [ending for ending in Ending if blackjack or ending is not Ending.BLACKJACK]


def _played_on(rules: Rules, up: Card, boxes: Sequence[Box]) -> bool:
    """Whether the player has done something that comes only after the peek."""
    first = boxes[0]
    if first.choice is Action.SURRENDER:
        return not rulebook.surrenders_early(rules, up.points)
    return len(boxes) > 1 or len(first.cards) > 2 or first.choice is not None
