"""A hand as a caller describes it, checked against the rulebook."""

from collections.abc import Sequence
from dataclasses import replace

from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import FREE_BET, Action, Hand, Source
from upcard.cards import Card, shared_suit
from upcard.errors import InputError


def held_hand(
    rules: Rules, cards: Sequence[Card], split_hands: int = 1, doubles: int = 0, free: bool = False
) -> Hand:
    """The card that was split comes first, and those that doubles brought come last."""
    values = tuple(card.points for card in cards)
    if len(values) < 2:
        raise InputError(f"a hand needs at least two cards, not {len(values)}")
    if len(values) - doubles < 2:
        raise InputError(
            f"each double brings a card, so this hand needs {doubles + 2}, not {len(values)}"
        )
    if (total := Hand(values).total) > 21:
        raise InputError(f"the hand is bust: it totals {total}")
    hand = Hand()
    if split_hands > 1:
        if split_hands > (limit := rulebook.hand_limit(rules, values[0])):
            raise InputError(f"split aces make at most {limit} hands without resplit_aces")
        hand = rulebook.split(rules, values[0])[free]
    if free and hand.stake != FREE_BET:
        raise InputError(
            "only a split hand can be free, with free_splits, and not one of split tens"
        )
    hand = replace(hand, cards=values[: len(values) - doubles])
    _check_hits(rules, hand)
    for card in values[len(hand.cards) :]:
        if Action.DOUBLE not in rulebook.moves(rules, hand, split_hands):
            held = ",".join(value.symbol for value in hand.cards)
            again = " again" if hand.stake.doubles else ""
            raise InputError(f"the rules do not let {held} double{again}")
        hand = rulebook.doubled(rules, hand).with_card(card)
    return replace(hand, suit=shared_suit(cards))


def _check_hits(rules: Rules, hand: Hand) -> None:
    """The cards may be in any order, so any of them may have been the last."""
    cards = hand.cards
    before = (replace(hand, cards=cards[:last] + cards[last + 1 :]) for last in range(len(cards)))
    if len(cards) == 2 or any(Action.HIT in rulebook.moves(rules, each) for each in before):
        return
    pair = replace(hand, cards=cards[:1] * 2)
    if hand.source is Source.SPLIT_ACES and Action.HIT not in rulebook.moves(rules, pair):
        raise InputError("a split ace takes one card only without hit_split_aces")
    raise InputError(f"under these rules the hand ends before it has {len(cards)} cards")
