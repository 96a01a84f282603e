"""Split hands played in order from one shoe, and settled together once the dealer has played.

A tally maps each net win to the number of orders of the unseen cards, hole card first, that end
in it. Nets are whole halves, so floats hold them exactly.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from operator import add
from typing import NamedTuple

from tests.core.dealing import OutOfCardsError, draws, weighted_sum
from tests.core.house import Hand
from tests.core.playout import DRAWING

RANKING = ("stand", "hit", "double", "split", "rescue")


class Others(NamedTuple):
    """What else is on the table."""

    waiting: int  # later hands, each with one card
    resplits: int  # that are still allowed
    won: tuple  # by the finished hands, against each of the dealer's endings


def mean(tally):
    return Fraction(_halves(tally), 2 * sum(tally.values()))


def _halves(tally):
    return sum(int(2 * net) * ways for net, ways in tally.items())


class Joint:
    """Plays as is best for the round, given every card seen, and never runs the cards out.

    With an `adviser`, it plays each hand as `adviser.choose(hand)` says, and resplits when it may.
    """

    def __init__(self, table, pair, adviser=None):
        self.table = table
        self.pair = pair
        self.adviser = adviser
        self.added_hand = table.split_hand(pair, table.splits_free(pair))
        self.plays = cache(self.plays)
        self._after = cache(table.after)
        self._taking = cache(Hand.taking)
        self._best = cache(self._best)
        self._settle = cache(self._settle)
        self._dealer = cache(self._dealer)
        self._nets = cache(self._nets)
        self._draws = cache(self._draws)

    def others(self, waiting, resplits):
        won = tuple(-float(self.table.lost_by_a_split(end)) for end in self.table.endings)
        return Others(waiting, resplits, won)

    def plays(self, hand, resplits):
        if len(hand.cards) == 1:
            return ["hit"]
        splits = ["split"] * (hand.cards == (self.pair, self.pair) and resplits > 0)
        if self.adviser:
            return splits or [self.adviser.choose(hand)]
        return sorted(self.table.plays(hand) + splits, key=RANKING.index)

    def play(self, action, hand, unseen, others):
        """The tally. Raises OutOfCardsError if the cards could run out, however play goes on."""
        if action == "split":
            more = others._replace(waiting=others.waiting + 1, resplits=others.resplits - 1)
            return self.best(hand._replace(cards=(self.pair,)), unseen, more)
        hand = self._after(action, hand)
        if action in DRAWING:
            return weighted_sum(
                (count, self.best(self._taking(hand, card), rest, others))
                for card, count, rest in self._draws(unseen)
            )
        won = tuple(map(add, others.won, self._nets(hand)))
        if others.waiting:
            return self.best(
                self.added_hand, unseen, Others(others.waiting - 1, others.resplits, won)
            )
        return self._settle(won, unseen)

    def best(self, hand, unseen, others):
        if (tally := self._best(hand, unseen, others)) is None:
            raise OutOfCardsError
        return tally

    def _best(self, hand, unseen, others):
        tallies = {}
        for action in self.plays(hand, others.resplits):
            try:
                tallies[action] = self.play(action, hand, unseen, others)
            except OutOfCardsError:
                continue
        if len(tallies) < 2:
            return next(iter(tallies.values()), None)
        # Each tally counts the same orders, and whole numbers are far quicker than fractions.
        halves = {action: _halves(tally) for action, tally in tallies.items()}
        return tallies[max(halves, key=halves.get)]

    def _draws(self, unseen):
        """The cards that can come after some hole card, in the form of `draws`."""
        coming = {card for _, _, shoe in self.table.holes(unseen) for card, _, _ in draws(shoe)}
        return [draw for draw in draws(unseen) if draw[0] in coming]

    def _settle(self, won, unseen):
        tally, endings = Counter(), self._dealer(unseen)
        for ending, net in zip(self.table.endings, won, strict=True):
            if ending in endings:
                tally[net] += endings[ending]
        return tally

    def _nets(self, hand):
        return tuple(float(self.table.settle(hand, ending)[1]) for ending in self.table.endings)

    def _dealer(self, unseen):
        """He plays on even if every hand has bust."""
        return weighted_sum(
            (count, self.table.dealer(hole, shoe)) for hole, count, shoe in self.table.holes(unseen)
        )
