"""Blackjack played out card by card in exact arithmetic, as the truth for small shoes.

Nothing here comes from the product. A card is its value, 1 to 10; a shoe is ten counts; `rules`
is anything with the fields of `upcard.Rules`. The hole card is really dealt, before any draw,
and the player decides without seeing it. Every order of the shoe is equally likely, so the
recursions count orders in whole numbers, and a chance is one such count over another.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import factorial

ACE, TEN = 1, 10
OUTCOMES = ("17", "18", "19", "20", "21", "blackjack", "bust")
TIE = Fraction(1, 10**12)


class OutOfCardsError(Exception):
    """Somebody needed a card and the shoe was empty."""


def without(shoe, *cards):
    left = list(shoe)
    for card in cards:
        left[card - 1] -= 1
    assert min(left) >= 0, "these cards are not in the shoe"
    return tuple(left)


def draws(shoe):
    """Each value that could come next, how many of it there are, and the shoe afterwards."""
    if not any(shoe):
        raise OutOfCardsError
    return [(card, count, without(shoe, card)) for card, count in enumerate(shoe, 1) if count]


def orders(shoe):
    return factorial(sum(shoe))


def total(cards):
    hard = sum(cards)
    return hard + 10 if ACE in cards and hard + 10 <= 21 else hard


def plus(cards, card):
    return tuple(sorted((*cards, card)))


def is_blackjack(*cards):
    return sorted(cards) == [ACE, TEN]


def weighted_sum(parts):
    """Add up (weight, tally) pairs, where a tally maps names to whole numbers."""
    tally = Counter()
    for weight, part in parts:
        for name, count in part.items():
            tally[name] += weight * count
    return tally


def result(cards, dealer):
    """How a hand that is not a natural fares against one of the dealer's OUTCOMES."""
    if total(cards) > 21 or dealer == "blackjack":
        return "lose"
    if dealer == "bust" or total(cards) > int(dealer):
        return "win"
    return "push" if total(cards) == int(dealer) else "lose"


def net(tally):
    return tally["win"] - tally["lose"]


def first_best(values):
    """`values` lists the actions in the order that breaks ties."""
    return next(action for action, value in values.items() if value >= max(values.values()) - TIE)


class Table:
    """The dealer's side, and the house rules, for one up card."""

    def __init__(self, rules, up):
        self.rules = rules
        self.up = up
        self.peeks = up in {"none": (), "ace": (ACE,), "ace_and_ten": (ACE, TEN)}[rules.peek]
        self.early_surrender = rules.surrender == "early" or (
            rules.surrender == "early_not_ace" and up != ACE
        )
        self._dealer_draws = cache(self._dealer_draws)

    def holes(self, unseen):
        """The hole cards with which play goes on, in the form of `draws`."""
        return [
            (hole, count, shoe)
            for hole, count, shoe in draws(unseen)
            if not (self.peeks and is_blackjack(self.up, hole))
        ]

    def blackjack_chance(self, unseen):
        """Before any peek."""
        hits = sum(count for hole, count, _ in draws(unseen) if is_blackjack(self.up, hole))
        return Fraction(hits, sum(unseen))

    def dealer(self, hole, shoe):
        """How many orders of the shoe bring the dealer to each outcome."""
        if is_blackjack(self.up, hole):
            return {"blackjack": orders(shoe)}
        return self._dealer_draws(self.up + hole, ACE in (self.up, hole), shoe)

    def _dealer_draws(self, hard, has_ace, shoe):
        soft = has_ace and hard + 10 <= 21
        points = hard + 10 if soft else hard
        if points > 21:
            return {"bust": orders(shoe)}
        if points >= 17 and not (points == 17 and soft and self.rules.hit_soft_17):
            return {str(points): orders(shoe)}
        return weighted_sum(
            (count, self._dealer_draws(hard + card, has_ace or card == ACE, rest))
            for card, count, rest in draws(shoe)
        )

    def most_hands(self, pair):
        if pair == ACE and not self.rules.resplit_aces:
            return min(2, self.rules.max_hands)
        return self.rules.max_hands

    def plays(self, cards, split_card=None):
        """Which of stand, hit and double are legal; `split_card` is set after a split."""
        if total(cards) >= 21 or (split_card == ACE and not self.rules.hit_split_aces):
            return ["stand"]
        hard = total(cards) == sum(cards)
        may_double = {
            "any": True,
            "9-11": hard and total(cards) in (9, 10, 11),
            "10-11": hard and total(cards) in (10, 11),
            "none": False,
        }[self.rules.double]
        if len(cards) == 2 and may_double and (not split_card or self.rules.double_after_split):
            return ["stand", "hit", "double"]
        return ["stand", "hit"]


class Player:
    """One hand, played as well as it can be by someone who cannot see the hole card.

    `held` was dealt before the hole card, which came from `unseen`; `drawn` came after it.
    Every legal line is tried, so one that runs out of cards raises, good or bad.
    """

    def __init__(self, table, unseen, held):
        self.table = table
        self.unseen = unseen
        self.held = held
        self.choose = cache(self.choose)
        self._play = cache(self._play)

    def worlds(self, drawn):
        """Each hole card that fits what was seen, the ways it can, and the shoe it leaves."""
        for hole, ways, shoe in self.table.holes(self.unseen):
            for card in drawn:
                ways *= shoe[card - 1]
                shoe = without(shoe, card) if ways else shoe
            if ways:
                yield hole, ways, shoe

    def chances(self, action, drawn=()):
        tally = weighted_sum(
            (ways, self._play(action, drawn, hole, shoe)) for hole, ways, shoe in self.worlds(drawn)
        )
        return {name: Fraction(tally[name], tally.total()) for name in ("win", "push", "lose")}

    def value(self, action, drawn=()):
        return (2 if action == "double" else 1) * net(self.chances(action, drawn))

    def choose(self, drawn, split_card=None):
        plays = self.table.plays(self.held + drawn, split_card)
        if len(plays) == 1:
            return plays[0]
        return first_best({action: self.value(action, drawn) for action in plays})

    def _play(self, action, drawn, hole, shoe):
        cards = self.held + drawn
        if total(cards) > 21:
            return {"lose": orders(shoe)}
        if action == "stand":
            dealer = self.table.dealer(hole, shoe)
            return weighted_sum((ways, {result(cards, end): 1}) for end, ways in dealer.items())
        parts = []
        for card, count, rest in draws(shoe):
            more = plus(drawn, card)
            then = "stand" if action == "double" else self.choose(more)
            parts.append((count, self._play(then, more, hole, rest)))
        return weighted_sum(parts)


class Split:
    """A pair played out hand after hand from one shoe, resplitting until `limit` hands.

    Each step returns a tally over the orders of the shoe: "net", the winnings of this hand and
    the later ones, and the dealer's outcomes, against which the earlier hands are settled.
    """

    def __init__(self, table, pair, adviser, limit):
        self.table = table
        self.pair = pair
        self.adviser = adviser
        self.limit = limit
        self._next_hand = cache(self._next_hand)
        self._play = cache(self._play)

    def value(self, unseen):
        holes = self.table.holes(unseen)
        won = sum(n * self._next_hand(hole, shoe, 2, 2, False)["net"] for hole, n, shoe in holes)
        return Fraction(won, sum(n * orders(shoe) for _, n, shoe in holes))

    def _next_hand(self, hole, shoe, waiting, hands, anyone_standing):
        if not waiting:
            return Counter(self.table.dealer(hole, shoe) if anyone_standing else {})
        parts = []
        for card, count, rest in draws(shoe):
            if card == self.pair and hands < self.limit:
                part = self._next_hand(hole, rest, waiting + 1, hands + 1, anyone_standing)
            else:
                part = self._play((card,), 1, hole, rest, waiting - 1, hands, anyone_standing)
            parts.append((count, part))
        return weighted_sum(parts)

    def _play(self, drawn, stake, hole, shoe, waiting, hands, anyone_standing):
        action = "stand" if stake == 2 else self.adviser.choose(drawn, self.pair)
        if action != "stand":
            stake = 2 if action == "double" else 1
            others = (waiting, hands, anyone_standing)
            return weighted_sum(
                (count, self._play(plus(drawn, card), stake, hole, rest, *others))
                for card, count, rest in draws(shoe)
            )
        cards = (self.pair, *drawn)
        bust = total(cards) > 21
        tally = self._next_hand(hole, shoe, waiting, hands, anyone_standing or not bust).copy()
        if bust:
            tally["net"] -= stake * orders(shoe)
        else:
            results = weighted_sum((tally[end], {result(cards, end): 1}) for end in OUTCOMES)
            tally["net"] += stake * net(results)
        return tally


def split_value(table, unseen, pair, most_hands):
    if table.rules.split_strategy == "cdz":
        # The adviser does not know that the other half of the pair has left the shoe.
        believed = tuple(count + (card == pair) for card, count in enumerate(unseen, 1))
        limits = [most_hands]
    else:
        believed = unseen
        limits = range(2, most_hands + 1)
    adviser = Player(table, believed, (pair,))
    return max(Split(table, pair, adviser, limit).value(unseen) for limit in limits)
