"""One hand played out card by card in exact arithmetic, as the truth for small shoes.

The hole card is really dealt, before any draw, and the player decides without seeing it.
"""

from collections import Counter
from fractions import Fraction
from functools import cache

from tests.core.dealing import draws, weighted_sum, without
from tests.core.house import BONUS_HANDS, plus

RESULTS = ("win", "push", "lose")
DRAWING = ("hit", "double")
TIE = Fraction(1, 10**12)


def first_best(values):
    """`values` lists the actions in the order that breaks ties."""
    return next(action for action, value in values.items() if value >= max(values.values()) - TIE)


class Player:
    """Plays a hand as well as someone can who does not see the hole card.

    The cards `held` were dealt before the hole card, which came from `unseen`; a hand's other cards
    came after it. Every legal line is tried, so one that runs out of cards raises, good or bad.
    Only a hand of one suit needs `origin`, with the suits of `held` noted in it.
    """

    def __init__(self, table, unseen, held, origin=None):
        self.table = table
        self.unseen = unseen
        self.held = Counter(held)
        self.origin = origin
        self.choose = cache(self.choose)
        self._play = cache(self._play)

    def worlds(self, hand):
        """Each hole card that fits what was seen, the ways it can, and the shoe it leaves."""
        drawn = list((Counter(hand.cards) - self.held).elements())
        for hole, ways, shoe in self.table.holes(self.unseen):
            for card in drawn:
                ways *= shoe[card - 1]
                shoe = without(shoe, card) if ways else shoe
            if ways:
                yield hole, ways, shoe

    def taking(self, hand, card):
        """What the hand can become with this card, whose suit may matter, and each one's chance."""
        if not (hand.suit and plus(hand.cards, card) in BONUS_HANDS):
            return [(hand.taking(card), 1)]
        same = self.origin.suit_chance(card, hand.suit)
        return [(hand.taking(card, hand.suit), same), (hand.taking(card), 1 - same)]

    def choose(self, hand):
        plays = self.table.plays(hand)
        if len(plays) == 1:
            return plays[0]
        return first_best({action: self.value(action, hand) for action in plays})

    def value(self, action, hand):
        return self._average(action, hand, "net")

    def chances(self, action, hand):
        return {result: self._average(action, hand, result) for result in RESULTS}

    def net_wins(self, action, hand):
        """A tally of the net wins alone."""
        tally = self._tally(action, hand)
        return Counter({net: ways for net, ways in tally.items() if isinstance(net, float)})

    def _average(self, action, hand, name):
        tally = self._tally(action, hand)
        return Fraction(tally[name], sum(tally[result] for result in RESULTS))

    def _tally(self, action, hand):
        return weighted_sum(
            (ways, self._play(action, hand, hole, shoe)) for hole, ways, shoe in self.worlds(hand)
        )

    def _play(self, action, hand, hole, shoe):
        """Over the orders of the shoe: how many give each result and net win; the "net" in all."""
        hand = self.table.after(action, hand)
        if action in DRAWING:
            return weighted_sum(
                (count * chance, self._play(self.choose(longer), longer, hole, rest))
                for card, count, rest in draws(shoe)
                for longer, chance in self.taking(hand, card)
            )
        tally = Counter()
        for ending, ways in self.table.dealer(hole, shoe, self.table.awaits_dealer(hand)).items():
            result, net = self.table.settle(hand, ending)
            tally[result] += ways
            tally[float(net)] += ways
            tally["net"] += ways * net
        return tally
