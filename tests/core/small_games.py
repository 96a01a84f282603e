"""Random rules, small shoes and deals, each drawn from a seeded `random.Random`."""

from collections import Counter
from math import prod
from random import Random
from typing import NamedTuple

from tests.core.dealing import ACE, SUITS, TEN, Origin
from tests.core.house import BONUS_HANDS, BONUS_STARTS, Hand, Table
from tests.core.playout import DRAWING
from upcard import Rules

VALUES = range(1, 11)
OPTIONS = {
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
# Each rule's default comes first.
WIDER_OPTIONS = {
    "spanish_decks": [False, True],
    "blackjack_takes": ["all", "original", "undoubled"],
    "charlie": [None, None, 5, 6, 7],
    "double_any_cards": [False, True],
    "redoubles": [0, 0, 1, 2],
    "double_rescue": [False, True],
    "double_split_aces": [True, False],
    "surrender_against_ace": [True, False],
    "dealer_22_pushes": [False, True],
    "player_21_wins": [False, True],
    "player_blackjack_wins": [False, True],
    "long_21_bonus": [False, True],
    "three_card_bonus": [False, True],
    "bonus_after_split": [True, False],
    "free_doubles": [False, True],
    "free_splits": [False, True],
}


class Deal(NamedTuple):
    """The arguments of the oracle's `analyze_hand`."""

    shoe: tuple
    rules: Rules
    up: int
    cards: tuple
    split_hands: int = 1
    doubles: int = 0
    free: bool = False
    suits: str = ""
    origin: Origin | None = None
    up_suit: str = ""
    waiting: int = 0


class InRuns(Random):
    """Neighbouring seeds draw the same rules, since compiling a game takes longer than a deal."""

    def __init__(self, seed, run=4):
        super().__init__(seed)
        self.for_rules = Random(-(seed // run))


def counts_of(cards):
    held = Counter(cards)
    return tuple(held[value] for value in VALUES)


def sub_shoes(shoe):
    """How many different shoes it can become, which is what a perfect play-out's time goes by."""
    return prod(count + 1 for count in shoe)


def any_rules(rng, **fixed):
    rng = getattr(rng, "for_rules", rng)
    return Rules(**{name: rng.choice(values) for name, values in OPTIONS.items()} | fixed)


def any_wider_rules(rng, **fixed):
    rng = getattr(rng, "for_rules", rng)
    while True:
        rules = {name: rng.choice(values) for name, values in WIDER_OPTIONS.items()} | fixed
        free_bets = rules["free_doubles"] or rules["free_splits"]
        if not (free_bets and (rules["redoubles"] or rules["double_rescue"])):
            return any_rules(rng, **rules)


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


def any_pair(rng, most_values, short_by=0, some_rules=any_rules):
    """A pair that may split, in a shoe with the pips that guarantee a value, less `short_by`."""
    rules = some_rules(rng, max_hands=rng.randint(2, 4))
    pair, up = any_card(rng), any_card(rng)
    limit = 2 if pair == ACE and not rules.resplit_aces else rules.max_hands
    split_hands = rng.choice([1, 1, rng.randint(1, limit - 1)])
    cards = [up, pair, pair] + [pair] * rng.randint(0, 4)
    values = [*some_values(rng, most_values), rng.randint(7, 10), rng.randint(9, 10)]
    while sum(cards) < 30 * (limit - split_hands + 1) + 17 - short_by:
        cards.append(rng.choice(values))
    free = split_hands > 1 and Table(rules, up).splits_free(pair) and rng.random() < 0.5
    return Deal(counts_of(cards), rules, up, (pair, pair), split_hands, free=free)


def any_short_pair(rng, sizes, card=any_card, **fixed):
    """A pair that may split perfectly under the wider rules, with one of `sizes` cards unseen."""
    hands = rng.for_rules.randint(2, 4)
    rules = any_wider_rules(rng, max_hands=hands, split_strategy="perfect", **fixed)
    pair, table = card(rng), Table(rules, any_card(rng))
    split_hands = rng.choice([1, rng.randint(1, table.most_hands(pair) - 1)])
    free = split_hands > 1 and table.splits_free(pair) and rng.random() < 0.5
    values = [pair, card(rng), any_card(rng), rng.randint(7, 10)]
    shoe = counts_of([table.up, pair, pair, *rng.choices(values, k=rng.choice(sizes))])
    return Deal(shoe, rules, table.up, (pair, pair), split_hands, free=free)


def any_shoe(rng, sizes, most_values):
    values = [*some_values(rng, most_values), rng.randint(7, 10)]
    return counts_of(rng.choices(values, k=rng.choice(sizes)))


def any_low_card(rng):
    return rng.choice([ACE, 2, 2, 3, 3, 4, 5])


def any_played_hand(rng, sizes, *, card=any_card, plays=DRAWING, go_on=0.4, **fixed):
    """A hand that legal `plays` can reach under the wider rules, each made with chance `go_on`."""
    rules, up = any_wider_rules(rng, **fixed), any_card(rng)
    table, cards = Table(rules, up), [card(rng), card(rng)]
    split_hands = rng.choice([1, rng.randint(1, table.most_hands(cards[0]))])
    free = split_hands > 1 and table.splits_free(cards[0]) and rng.random() < 0.7
    hand = table.split_hand(cards[0], free) if split_hands > 1 else Hand((cards[0],))
    hand = hand.taking(cards[1])
    while (legal := [play for play in table.plays(hand) if play in plays]) and rng.random() < go_on:
        drawn = card(rng)
        if hand.taking(drawn).total <= 21:
            hand = table.after(rng.choice(legal), hand).taking(drawn)
            cards.append(drawn)
    values = [*some_values(rng, 3), card(rng), card(rng)]
    unseen = rng.choices(values, k=rng.choice(sizes))
    shoe = counts_of([up, *cards, *unseen])
    return Deal(shoe, rules, up, tuple(cards), split_hands, hand.doubles, free)


def any_such(wanted, make):
    """The first deal from `make()` that is `wanted`."""
    return next(filter(wanted, iter(make, None)))


def any_bonus_shoe(rng, sizes, source):
    """A shoe rich in sixes, sevens and eights, and the `Origin` that its `source` gives it.

    That is "counts", which have none; "decks", from which cards left with no suit noted; or
    "noted", where some of those cards showed their suits.
    """
    decks = rng.choice([1, 2, 2, 3, 6])
    values = rng.choice([(7, TEN), (6, 7, 8), (6, 7, 8, TEN), (6, 7, 8, any_card(rng))])
    pack = [(value, suit) for value in set(values) for suit in SUITS] * decks
    rng.shuffle(pack)
    size = rng.choice(sizes)
    kept, gone = pack[:size], pack[size:]
    noted = [card for card in gone if card[0] != TEN and source == "noted" and rng.random() < 0.5]
    origin = None if source == "counts" else Origin(decks, tuple(noted))
    return counts_of(value for value, _ in kept), origin


def any_suited_hand(rng, source):
    """A 6-7-8 or 7-7-7, or the start of one, more often than not in one suit."""
    rules = any_wider_rules(rng, three_card_bonus=True, max_hands=rng.randint(1, 2))
    while True:
        shoe, origin = any_bonus_shoe(rng, range(8, 16), source)
        cards = rng.choice(BONUS_STARTS * 2 + BONUS_HANDS)
        cards = tuple(rng.sample(cards, len(cards)))
        suit = rng.choice("sshdc")
        suits = "".join(rng.choice([suit] * 4 + [rng.choice(SUITS)]) for _ in cards)
        (up,) = rng.choices(VALUES, shoe)
        up_suit = rng.choice(SUITS) if source == "noted" and up != TEN else ""
        decks, noted = origin or Origin.fewest_decks(shoe)
        copies = Counter([*zip(cards, suits, strict=True), (up, up_suit), *noted])
        dealt = counts_of([up, *cards])
        if max(copies.values()) <= decks and all(map(int.__le__, dealt, shoe)):
            split_hands = rng.choice([1, 1, 1, rules.max_hands])
            return Deal(shoe, rules, up, cards, split_hands, 0, False, suits, origin, up_suit)
