"""Whose suits are worth asking for: those that change the answer or the pay."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.table.dealer import possible_endings
from upcard.blackjack.table.layout import Place, Seat
from upcard.blackjack.table.sitting import Sitting
from upcard.cards import Suit, Value


def suits_wanted(sitting: Sitting) -> list[Place]:
    """The cards with no suit noted whose suits matter now, a hand's own first."""
    if not rulebook.named_hands(sitting.rules):
        return []
    return [place for index in range(len(sitting.hands)) for place in _wanted_for(sitting, index)]


def _wanted_for(sitting: Sitting, index: int) -> list[Place]:
    table, hand = sitting.table, sitting.hands[index]
    if len({card.suit for card in table.hands[index].cards} - {None}) > 1:
        return []
    paid = [end for end in _finishes(sitting, index) if _suits_change_pay(sitting, end)]
    if not paid:
        return []
    unknown = {place: card for place, card in table.places.items() if card.suit is None}
    if hand.suit is None:
        return [place for place in unknown if (place.seat, place.hand) == (Seat.PLAYER, index)]
    # A suited hand cares which copies of the card that it needs have gone.
    needed = {card for end in paid for card in end.cards[len(hand.cards) :]}
    return [place for place, card in unknown.items() if card.points in needed]


def _finishes(sitting: Sitting, index: int) -> Iterator[Hand]:
    """The hand as it is, and each named hand that one hit could make of it."""
    hand = sitting.hands[index]
    yield hand
    if index == sitting.active and Action.HIT in sitting.actions:
        left = sitting.table.next_shoe.counts
        for named in rulebook.named_hands(sitting.rules):
            missing: list[Value] = [*(Counter(named) - Counter(hand.cards)).elements()]
            if len(missing) == 1 and left[missing[0] - 1]:
                yield hand.with_card(missing[0])


def _suits_change_pay(sitting: Sitting, hand: Hand) -> bool:
    rules = sitting.rules
    return any(
        len({rulebook.outcome(rules, replace(hand, suit=it), ending) for it in (None, *Suit)}) > 1
        for ending in possible_endings(rules, sitting.table)
    )
