"""The line that pays on each way that a bet's cards can fall."""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache, reduce
from itertools import combinations_with_replacement, permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Hand
from upcard.cards import Card, Rank, Suit, Value
from upcard.errors import NoValueError
from upcard.side_bets.bets import Condition, Range, Slot, Test, Trait
from upcard.side_bets.unseen import CARDS, RANK_OF, VALUE_OF

Places = NDArray[np.intp]
Mask = NDArray[np.bool_]

LOST = -1
_MOST_OUTCOMES = len(CARDS) ** 4
_RED = (Suit.HEARTS, Suit.DIAMONDS)
_TRAITS = {
    Trait.RANK: RANK_OF,
    Trait.VALUE: VALUE_OF[RANK_OF],
    Trait.SUIT: np.arange(len(CARDS)) % len(Suit),
    Trait.COLOUR: np.array([card.suit in _RED for card in CARDS]),
}


class Grain(IntEnum):
    """How much must be known of a card, the most first."""

    CARD = 0
    RANK = 1
    VALUE = 2


# The places in CARDS of one card of each kind.
STANDING_FOR = {
    Grain.CARD: np.arange(len(CARDS)),
    Grain.RANK: np.arange(len(Rank)) * len(Suit),
    Grain.VALUE: np.arange(len(Value)) * len(Suit),
}


class Finish(NamedTuple):
    """One way for the dealer to finish: the values drawn, in how many orders, and the hand."""

    drawn: tuple[Value, ...]
    orders: int
    hand: Hand


class Outcomes(NamedTuple):
    # The finest first. With the finished hand, `lines` has one more axis, for its kinds.
    grains: dict[Slot, Grain]
    lines: NDArray[np.int8]
    # The tests on the finished hand, and for each kind, which of them it passes.
    dealer_tests: tuple[Test, ...]
    kinds: list[tuple[bool, ...]]

    def kind_of(self, hand: Hand) -> int:
        return self.kinds.index(_passed(self.dealer_tests, hand))


def outcomes(conditions: tuple[Condition, ...], rules: Rules) -> Outcomes:
    tests = [test for when in conditions for tests in when for test in tests]
    on_dealer = tuple({test: 0 for test in tests if Slot.DEALER in test.slots})
    needs: dict[Slot, Grain] = {
        slot: Grain.VALUE for test in tests for slot in test.slots if slot is not Slot.DEALER
    }
    if on_dealer:
        # The dealer draws on from these, so none may be skipped.
        for later, earlier in ((Slot.D3, Slot.D2), (Slot.D2, Slot.D1)):
            needs |= {earlier: Grain.VALUE} if later in needs else {}
    for test in tests:
        needs |= {slot: min(needs[slot], _grain(test)) for slot in test.slots if slot in needs}
    grains = dict(sorted(needs.items(), key=lambda need: (need[1], need[0])))
    kinds: list[tuple[bool, ...]] = (
        list({_passed(on_dealer, it.hand): 0 for it in finishes(rules, ())}) if on_dealer else [()]
    )
    *axes, kind = np.ix_(*(STANDING_FOR[grain] for grain in grains.values()), np.arange(len(kinds)))
    shape = (*(axis.size for axis in axes), len(kinds))
    if np.prod(shape, dtype=float) > _MOST_OUTCOMES:
        raise NoValueError(
            "this bet looks at too many cards: four by suit would fit, or six by rank"
        )
    cards, passes = dict(zip(grains, axes, strict=True)), np.array(kinds)

    def mask(test: Test) -> Any:
        if Slot.DEALER in test.slots:
            return passes[kind, on_dealer.index(test)]
        return reduce(np.logical_and, _checks(test, [cards[slot] for slot in test.slots]))

    lines = np.full(shape, LOST, np.int8)
    for number, when in reversed(list(enumerate(conditions))):
        for each in when:
            np.copyto(lines, number, where=reduce(np.logical_and, map(mask, each)))
    return Outcomes(grains, lines, on_dealer, kinds)


def finishes(rules: Rules, first: tuple[Value, ...]) -> list[Finish]:
    """After these cards, of which the dealer takes only as many as the rules say."""
    taken = 0
    while taken < len(first) and rulebook.dealer_draws(rules, Hand(first[:taken])):
        taken += 1
    return _finishes(rules, tuple(sorted(first[:taken])))


@lru_cache(maxsize=512)
def _finishes(rules: Rules, held: tuple[Value, ...]) -> list[Finish]:
    drawing, found = Counter({tuple[Value, ...](): 1}), []
    while drawing:
        later: Counter[tuple[Value, ...]] = Counter()
        for drawn, orders in drawing.items():
            if rulebook.dealer_draws(rules, hand := Hand(held + drawn)):
                for card in Value:
                    later[tuple(sorted((*drawn, card)))] += orders
            else:
                found.append(Finish(drawn, orders, hand))
        drawing = later
    return found


def _grain(test: Test) -> Grain:
    named = [card for cards in test.are for card in cards]
    if any(card.suit for card in named) or {Trait.SUIT, Trait.COLOUR} & set(test.same):
        return Grain.CARD
    tens = {rank for rank in Rank if rank.points is Value.TEN}
    some_tens = any(set() < {card.rank for card in cards} & tens < tens for cards in test.are)
    return Grain.RANK if test.run or Trait.RANK in test.same or some_tens else Grain.VALUE


def _passed(tests: tuple[Test, ...], hand: Hand) -> tuple[bool, ...]:
    return tuple(
        _within(test.total, hand.total)
        and _within(test.hard, sum(hand.cards))
        and _within(test.count, len(hand.cards))
        for test in tests
    )


def _within(limits: Range | None, number: Any) -> Any:
    least, most = limits or Range()
    return (least is None or number >= least) & (most is None or number <= most)


def _checks(test: Test, cards: list[Places]) -> Iterator[Any]:
    yield True
    if test.are:
        fits = [np.array([_is_among(card, named) for card in CARDS]) for named in test.are]
        in_orders = (
            reduce(np.logical_and, (fit[card] for fit, card in zip(fits, order, strict=True)))
            for order in permutations(cards)
        )
        yield reduce(np.logical_or, in_orders)
    for trait in test.same:
        yield from (_TRAITS[trait][card] == _TRAITS[trait][cards[0]] for card in cards[1:])
    if test.run:
        ranks = reduce(np.bitwise_or, (1 << RANK_OF[card] for card in cards))
        runs = [((1 << len(cards)) - 1) << low for low in range(len(Rank) - len(cards) + 2)]
        # The highest ends on the ace, one place past the king.
        yield np.isin(ranks, [run % (1 << len(Rank)) | run >> len(Rank) for run in runs])
    values = [_TRAITS[Trait.VALUE][card] + 1 for card in cards]
    if test.hard:
        yield _within(test.hard, sum(values))
    if test.total:
        aces = reduce(np.logical_or, (value == Value.ACE for value in values))
        yield _within(test.total, _totals(len(cards))[sum(values), aces.astype(int)])


def _is_among(card: Card, named: tuple[Card, ...]) -> bool:
    return card in named or Card(card.rank) in named


@lru_cache(maxsize=len(Slot))
def _totals(cards: int) -> Places:
    """By the sum of the values, and whether one is an ace."""
    totals = np.zeros((cards * Value.TEN + 1, 2), np.intp)
    for values in combinations_with_replacement(Value, cards):
        totals[sum(values), int(Value.ACE in values)] = Hand(values).total
    return totals
