"""A pair played out hand after hand from one shoe, under each `split_strategy`."""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from tests.core.dealing import draws, orders, pips, weighted_sum
from tests.core.joint_playout import Joint, mean
from tests.core.playout import DRAWING, Player, first_best


class Others(NamedTuple):
    """What the hand in play leaves on the table."""

    waiting: int  # later hands, each with one card
    hands: int  # made so far, this one included
    dealer_awaited: bool  # by an earlier hand


class Split:
    """Plays each hand as `adviser.choose(hand)` says, and resplits until there are `limit` hands.

    Each step returns a tally over the orders of the shoe: "net", the winnings of this hand and
    the later ones, and the dealer's endings, against which the earlier hands are settled.
    """

    def __init__(self, table, pair, adviser, limit):
        self.table = table
        self.pair = pair
        self.adviser = adviser
        self.limit = limit
        self.added_hand = table.split_hand(pair, table.splits_free(pair))
        self._second_card = cache(self._second_card)
        self._play = cache(self._play)

    def value(self, unseen, free=False):
        """The first hand keeps the pair's own bet, which is the house's if `free`."""
        first, others = self.table.split_hand(self.pair, free), Others(1, 2, False)
        holes = self.table.holes(unseen)
        tally = weighted_sum(
            (count, self._second_card(first, hole, shoe, others)) for hole, count, shoe in holes
        )
        won = tally.pop("net") - sum(n * self.table.lost_by_a_split(e) for e, n in tally.items())
        return Fraction(won, sum(count * orders(shoe) for _, count, shoe in holes))

    def _second_card(self, hand, hole, shoe, others):
        parts = []
        for card, count, rest in draws(shoe):
            if card == self.pair and others.hands < self.limit:
                more = others._replace(waiting=others.waiting + 1, hands=others.hands + 1)
                parts.append((count, self._second_card(hand, hole, rest, more)))
            else:
                parts.append((count, self._play(hand.taking(card), hole, rest, others)))
        return weighted_sum(parts)

    def _play(self, hand, hole, shoe, others):
        action = self.adviser.choose(hand)
        hand = self.table.after(action, hand)
        if action in DRAWING:
            return weighted_sum(
                (count, self._play(hand.taking(card), hole, rest, others))
                for card, count, rest in draws(shoe)
            )
        awaited = others.dealer_awaited or self.table.awaits_dealer(hand)
        if others.waiting:
            others = Others(others.waiting - 1, others.hands, awaited)
            tally = Counter(self._second_card(self.added_hand, hole, shoe, others))
        else:
            tally = Counter(self.table.dealer(hole, shoe, awaited))
        later = tally.pop("net", 0)
        tally["net"] = later + sum(n * self.table.settle(hand, end)[1] for end, n in tally.items())
        return tally


def strategy_used(table, unseen, pair, most_hands):
    """`perfect` stands in where the shoe had too few pips to be sure of finishing every hand."""
    hands = min(most_hands, unseen[pair - 1] + 2)
    is_short = pips(unseen) + table.up + 2 * pair < 30 * hands + 17
    return "perfect" if is_short else table.rules.split_strategy


def _fixed_plays(table, unseen, pair, most_hands):
    """The adviser of `cdp1` or `cdz`, and the limits on hands from which it may choose."""
    if table.rules.split_strategy == "cdp1":
        return Player(table, unseen, (pair,)), range(2, most_hands + 1)
    # The adviser does not know that the other half of the pair has left the shoe.
    believed = tuple(count + (card == pair) for card, count in enumerate(unseen, 1))
    return Player(table, believed, (pair,)), [most_hands]


def split_value(table, unseen, pair, most_hands, free=False):
    if strategy_used(table, unseen, pair, most_hands) == "perfect":
        return mean(split_tally(table, unseen, pair, most_hands, free))
    adviser, limits = _fixed_plays(table, unseen, pair, most_hands)
    return max(Split(table, pair, adviser, limit).value(unseen, free) for limit in limits)


@lru_cache(maxsize=1)  # A round asks again for each suit, and for the net wins.
def split_tally(table, unseen, pair, most_hands, free):
    """How many orders of the unseen cards give each net win."""
    adviser, limit = None, most_hands
    if strategy_used(table, unseen, pair, most_hands) != "perfect":
        adviser, limits = _fixed_plays(table, unseen, pair, most_hands)
        limit = first_best({n: Split(table, pair, adviser, n).value(unseen, free) for n in limits})
    joint = Joint(table, pair, adviser)
    return joint.best(table.split_hand(pair, free), unseen, joint.others(1, limit - 2))
