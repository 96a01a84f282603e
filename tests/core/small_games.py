"""Random rules, small shoes and deals, each drawn from a seeded `random.Random`."""

from collections import Counter
from typing import NamedTuple

from tests.core.dealing import ACE, TEN
from upcard import Rules

VALUES = range(1, 11)


class Deal(NamedTuple):
    shoe: tuple
    rules: Rules
    up: int
    cards: tuple
    split_hands: int = 1


def counts_of(cards):
    held = Counter(cards)
    return tuple(held[value] for value in VALUES)


def pips(shoe):
    return sum(value * count for value, count in zip(VALUES, shoe, strict=True))


def any_rules(rng, **fixed):
    options = {
        "hit_soft_17": [False, True],
        "double_after_split": [False, True],
        "max_hands": [1, 2, 3, 4],
        "peek": ["ace", "ace_and_ten", "none"],
        "hit_split_aces": [False, True],
        "blackjack_payout": [1, 1.2, 1.5, 2, 3],
        "resplit_aces": [False, True],
        "double": ["any", "any", "9-11", "10-11", "none"],
        "surrender": ["none", "late", "early_not_ace", "early"],
        "split_strategy": ["cdp1", "cdz"],
    }
    return Rules(**{name: rng.choice(values) for name, values in options.items()} | fixed)


def any_card(rng):
    """Aces and tens come most, because most rules are about them."""
    return rng.choice([*VALUES, ACE, ACE, TEN, TEN, TEN])


def some_values(rng, most):
    return [any_card(rng) for _ in range(rng.randint(1, most))]


def any_hand(rng, sizes, most_values):
    """Any live hand, sometimes after a split, with a number in `sizes` of cards unseen."""
    rules = any_rules(rng)
    split_hands = rng.choice([1, 1, rng.randint(1, rules.max_hands)])
    cards = [any_card(rng), any_card(rng)]
    split_aces = split_hands > 1 and cards[0] == ACE
    if split_aces and not rules.resplit_aces:
        split_hands = 2
    while rng.random() < 0.3 and not (split_aces and not rules.hit_split_aces):
        card = any_card(rng)
        if sum(cards) + card <= 21:
            cards.append(card)
    up = any_card(rng)
    unseen = rng.choices(some_values(rng, most_values), k=rng.choice(sizes))
    return Deal(counts_of([up, *cards, *unseen]), rules, up, tuple(cards), split_hands)


def any_pair(rng, most_values, short_by=0):
    """A pair that may split, in a shoe with the pips that guarantee a value, less `short_by`."""
    rules = any_rules(rng, max_hands=rng.randint(2, 4))
    pair, up = any_card(rng), any_card(rng)
    limit = 2 if pair == ACE and not rules.resplit_aces else rules.max_hands
    split_hands = rng.choice([1, 1, rng.randint(1, limit - 1)])
    cards = [up, pair, pair] + [pair] * rng.randint(0, 4)
    values = [*some_values(rng, most_values), rng.randint(7, 10), rng.randint(9, 10)]
    while sum(cards) < 30 * (limit - split_hands + 1) + 17 - short_by:
        cards.append(rng.choice(values))
    return Deal(counts_of(cards), rules, up, (pair, pair), split_hands)


def any_shoe(rng, sizes, most_values):
    values = [*some_values(rng, most_values), rng.randint(7, 10)]
    return counts_of(rng.choices(values, k=rng.choice(sizes)))
