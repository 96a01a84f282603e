"""Exact answers to the product's questions about a hand or a round, from a literal play-out.

A card is its value, 1 to 10, and a shoe is ten counts. Slow: for shoes of up to about 25 cards.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from tests.core.playout import (
    ACE,
    OUTCOMES,
    OutOfCardsError,
    Player,
    Table,
    draws,
    first_best,
    is_blackjack,
    plus,
    split_value,
    total,
    weighted_sum,
    without,
)

SYMBOLS = dict(enumerate("A23456789T", start=1))
HALF = Fraction(1, 2)


class ForcedBlackjackError(Exception):
    """The dealer peeks, and every possible hole card makes blackjack."""


@dataclass
class Hand:
    """The fields mean what those of `analyze_hand`'s result do."""

    peeked: bool
    ev: dict = field(default_factory=dict)
    unavailable: set = field(default_factory=set)
    best: str | None = None
    dealer: dict | None = None
    before_peek: dict | None = None
    insurance: Fraction | None = None
    chances: dict = field(default_factory=dict)
    next_card: dict = field(default_factory=dict)


def analyze_hand(shoe, rules, up, cards, split_hands=1, *, skip_split=False):
    """`shoe` is the shoe before the deal. With `skip_split`, a split counts as unavailable.

    Raises OutOfCardsError if there is no hole card, and ForcedBlackjackError.
    """
    return _analyze(Table(rules, up), shoe, tuple(cards), split_hands, skip_split)


def round_edge(shoe, rules):
    """Raises OutOfCardsError if any action on any hand can run out."""
    edge = Fraction(0)
    for up, ups, after_up in draws(tuple(shoe)):
        table = Table(rules, up)
        deals = Counter()
        for first, firsts, after_first in draws(after_up):
            for second, seconds, _ in draws(after_first):
                deals[plus((first,), second)] += ups * firsts * seconds
        for cards, ways in deals.items():
            edge += ways * _before_the_peek(table, shoe, cards)
    size = sum(shoe)
    return edge / (size * (size - 1) * (size - 2))


def _before_the_peek(table, shoe, cards):
    natural = is_blackjack(*cards)
    caught = table.blackjack_chance(without(shoe, table.up, *cards)) if table.peeks else 0
    value = Fraction(0 if natural else -caught)
    if caught < 1:
        hand = _analyze(table, shoe, cards, 1, False)
        if hand.unavailable:
            raise OutOfCardsError
        value += (1 - caught) * hand.ev[hand.best]
    return max(value, -HALF) if table.early_surrender and not natural else value


def _analyze(table, shoe, cards, split_hands, skip_split):
    unseen = without(shoe, table.up, *cards)
    if not table.holes(unseen):
        raise ForcedBlackjackError
    hand = Hand(peeked=table.peeks)
    player = Player(table, unseen, cards)
    blackjack = table.blackjack_chance(unseen)
    at_risk = 0 if table.peeks else blackjack
    as_dealt = len(cards) == 2 and split_hands == 1

    if as_dealt and is_blackjack(*cards):
        # A natural is settled as soon as the hole card is turned.
        hand.chances["stand"] = {"win": 1 - at_risk, "push": at_risk, "lose": 0}
        hand.ev["stand"] = (1 - at_risk) * Fraction(table.rules.blackjack_payout)
    else:
        for action in table.plays(cards, cards[0] if split_hands > 1 else None):
            try:
                hand.chances[action] = player.chances(action)
                hand.ev[action] = player.value(action)
            except OutOfCardsError:
                hand.unavailable.add(action)

    most_hands = table.most_hands(cards[0]) - split_hands + 1
    if len(cards) == 2 and cards[0] == cards[1] and most_hands >= 2:
        hand.unavailable.add("split")
        if not skip_split:
            with suppress(OutOfCardsError):
                hand.ev["split"] = split_value(table, unseen, cards[0], most_hands)
                hand.unavailable.remove("split")

    if as_dealt and total(cards) < 21 and table.rules.surrender != "none":
        hand.ev["surrender"] = -HALF if table.early_surrender else -HALF - at_risk / 2
    if not hand.unavailable:
        hand.best = first_best(hand.ev)
    if "surrender" in hand.ev and table.early_surrender and table.peeks:
        hand.before_peek = {"surrender": -HALF}
        if hand.best:
            hand.before_peek["play_on"] = -blackjack + (1 - blackjack) * hand.ev[hand.best]
    if table.up == ACE:
        hand.insurance = blackjack * 2 * HALF - (1 - blackjack) * HALF
    if "hit" in hand.ev:
        hand.next_card = _next_cards(player)
    with suppress(OutOfCardsError):
        ends = weighted_sum((n, table.dealer(hole, rest)) for hole, n, rest in table.holes(unseen))
        hand.dealer = {end: Fraction(ends[end], ends.total()) for end in OUTCOMES}
    return hand


def _next_cards(player):
    ways = {card: sum(n for _, n, _ in player.worlds((card,))) for card in SYMBOLS}
    return {
        SYMBOLS[card]: {
            "chance": Fraction(n, sum(ways.values())),
            "ev": player.value(player.choose((card,)), (card,)),
        }
        for card, n in ways.items()
        if n
    }
