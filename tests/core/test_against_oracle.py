"""The product against a literal play-out, on seeded small shoes under every rule."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, product, zip_longest
from math import ceil
from random import Random
from typing import NamedTuple

import pytest

from tests.core import oracle
from tests.core.dealing import ACE, TEN, OutOfCardsError, without
from tests.core.house import Table
from tests.core.small_games import (
    VALUES,
    WIDER_OPTIONS,
    Deal,
    InRuns,
    any_bonus_shoe,
    any_card,
    any_hand,
    any_low_card,
    any_pair,
    any_played_hand,
    any_rules,
    any_shoe,
    any_such,
    any_suited_hand,
    any_wider_rules,
    counts_of,
    sub_shoes,
)
from upcard import Rules, Shoe, UpcardError, analyze_hand, analyze_round


def assert_close(got, exact, what):
    """Compare a number, None, or dicts of those, nested to any depth."""
    if isinstance(exact, dict):
        assert got is not None, what
        assert set(got) == set(exact), what
        for key in exact:
            assert_close(got[key], exact[key], f"{key} in {what}")
    elif exact is None:
        assert got is None, what
    else:
        assert got == pytest.approx(float(exact), abs=1e-11, rel=0), what


def written(cards, suits=""):
    suited = zip_longest(cards, suits, fillvalue="")
    return " ".join(oracle.SYMBOLS[card] + suit for card, suit in suited)


def products_shoe(counts, rules, origin):
    """With an origin, full decks less every card that is not in `counts`."""
    if not origin:
        return Shoe.from_counts(counts)
    full = Shoe.decks(origin.decks, spanish=rules.spanish_decks)
    noted = [card for card, _ in origin.noted]
    unnoted = [
        card
        for card, had, left in zip(VALUES, full.counts, counts, strict=True)
        for _ in range(had - left - noted.count(card))
    ]
    return full.without(written(noted + unnoted, [suit for _, suit in origin.noted]))


def ask(deal):
    return analyze_hand(
        products_shoe(deal.shoe, deal.rules, deal.origin),
        deal.rules,
        written([deal.up], deal.up_suit),
        written(deal.cards, deal.suits),
        split_hands=deal.split_hands,
        doubles=deal.doubles,
        free=deal.free,
        waiting=deal.waiting,
    )


def ask_edge(shoe, rules, origin=None):
    return analyze_round(products_shoe(shoe, rules, origin), rules, threads=1).ev


def check_hand(deal):
    """Assert that the product and the oracle agree, and name the kind of answer."""
    try:
        got = ask(deal)
    except UpcardError as error:
        return check_refusal(deal, str(error))
    exact = oracle.analyze_hand(*deal)
    assert set(got.unavailable) == exact.unavailable, deal
    assert all("run out" in reason for reason in got.unavailable.values())
    for name in ("ev", "dealer", "chances", "next_card", "insurance", "before_peek"):
        assert_close(getattr(got, name), getattr(exact, name), f"{name} of {deal}")
    assert (got.best, got.peeked) == (exact.best, exact.peeked), deal
    assert got.split_strategy == exact.split_strategy, deal
    if "split" in got.ev:
        return "split"
    return "partial" if got.unavailable else "whole"


def check_refusal(deal, message):
    try:
        exact = oracle.analyze_hand(*deal)
    except oracle.ForcedBlackjackError:
        assert "blackjack" in message, deal
        return "forced blackjack"
    except OutOfCardsError:
        return "no hole card"
    assert not exact.ev, f"{deal} was refused: {message}"
    assert "this hand" in message, deal
    return "no value"


def check_round(shoe, rules, origin=None):
    try:
        got = ask_edge(shoe, rules, origin)
    except UpcardError as error:
        return check_round_refusal(shoe, rules, origin, str(error))
    exact = oracle.round_edge(shoe, rules, origin)
    assert_close(got, exact, f"the edge of {shoe} from {origin} under {rules}")
    return "answered"


def check_round_refusal(shoe, rules, origin, message):
    assert "the next round" in message or not any(shoe), message
    with pytest.raises(OutOfCardsError):
        oracle.round_edge(shoe, rules, origin)
    return "refused"


def test_tiny_shoes_are_refused_exactly_when_they_run_out():
    kinds = Counter(check_hand(any_hand(InRuns(seed, 10), range(8), 8)) for seed in range(2500))
    for kind in ("whole", "partial", "no value", "no hole card", "forced blackjack"):
        assert kinds[kind] >= 10, kinds


@pytest.mark.parametrize(
    ("sizes", "most_values", "deals"),
    [
        pytest.param(range(8, 15), 16, 120, id="many values"),
        pytest.param(range(8, 20), 5, 200, id="many values missing"),
        pytest.param(range(5, 40), 2, 300, id="one or two values"),
    ],
)
def test_hands(sizes, most_values, deals):
    kinds = Counter(check_hand(any_hand(InRuns(n), sizes, most_values)) for n in range(deals))
    assert kinds["whole"] > deals / 2, kinds


def test_splits_are_answered_from_the_promised_number_of_pips():
    kinds = Counter(check_hand(any_pair(Random(seed), 2)) for seed in range(150))
    assert kinds["split"] > 140, kinds


def test_splits_in_shorter_shoes_are_perfect_or_truly_refused():
    deals = (any_pair(InRuns(n), 3, short_by=1 + n % 60) for n in range(240))
    kinds = Counter(check_hand(deal) for deal in deals if sub_shoes(deal.shoe) <= 200)
    assert min(kinds["split"], kinds["partial"]) >= 10, kinds


@pytest.mark.parametrize(("up", "hole"), [(ACE, TEN), (TEN, ACE)])
@pytest.mark.parametrize("others", [[], [5], [9, 9]], ids=["certain", "one way out", "two"])
def test_dealer_blackjack_is_certain_or_nearly(up, hole, others):
    for seed in range(24):
        rng = Random(seed)
        cards = rng.choice([(8, 8), (ACE, TEN), (6, 5), (TEN, TEN), (TEN, 6)])
        rules = any_rules(rng)
        kind = check_hand(Deal(counts_of([up, *cards, *others, *[hole] * 15]), rules, up, cards))
        assert (kind == "forced blackjack") == (Table(rules, up).peeks and not others)


@pytest.mark.parametrize("aces", [1, 2, 5, 13])
def test_lines_that_the_peek_rules_out_add_nothing(aces):
    # The one card that is not an ace must be the hole card, so the player cannot draw it.
    rules = Rules(peek="ace_and_ten", max_hands=1)
    for first, second, hole in product(VALUES, VALUES, VALUES[1:]):
        if first <= second:
            shoe = counts_of([TEN, first, second, hole, *[ACE] * aces])
            check_hand(Deal(shoe, rules, TEN, (first, second)))


def test_rounds():
    kinds = Counter()
    for seed in range(60):
        rng = Random(seed)
        kinds[check_round(any_shoe(rng, range(10, 22), 2), any_rules(rng))] += 1
    assert kinds["answered"] >= 20, kinds


def test_rounds_without_splits_are_refused_exactly_when_they_run_out():
    kinds = Counter()
    for seed in range(200):
        rng = Random(seed)
        kinds[check_round(any_shoe(rng, range(10), 4), any_rules(rng, max_hands=1))] += 1
    assert min(kinds["answered"], kinds["refused"]) >= 20, kinds


@pytest.mark.parametrize("surrender", ["none", "late", "early_not_ace", "early"])
@pytest.mark.parametrize("peek", ["ace", "ace_and_ten", "none"])
def test_a_round_counts_a_certain_dealer_blackjack(peek, surrender):
    shoe = counts_of([ACE] * 2 + [TEN] * 12)
    assert check_round(shoe, Rules(peek=peek, surrender=surrender)) == "answered"


# The wider rules. A rule counts as tested only by the deals whose answer it changes.


class Asked(NamedTuple):
    """A question that was answered under some rules."""

    answer: Callable
    rules: Rules

    def turns_on(self, rule):
        """Whether the answer differs without this wider rule, given as `name` or `name=value`."""
        name = rule.partition("=")[0]
        value, default = getattr(self.rules, name), WIDER_OPTIONS[name][0]
        if value == default or rule not in (name, f"{name}={value}"):
            return False
        own = pytest.approx(self.answer(self.rules), abs=1e-9)
        with suppress(UpcardError):
            return self.answer(replace(self.rules, **{name: default})) != own
        return False


def changes(answer, rules):
    """Each try compiles another game, so the rules that matter are sought only when wanted."""
    return [Asked(answer, rules)]


def check_wider_hand(deal):
    """As `check_hand`, but names everything of interest about the deal."""
    kind = check_hand(deal)
    if kind not in ("whole", "partial", "split"):
        return [kind]
    got = ask(deal)
    seen = {
        f"{got.best} is best": got.best,
        f"doubled {deal.doubles}": deal.doubles,
        "dealer not needed": "stand" in got.ev and got.dealer is None,
        "given no blackjack": deal.split_hands > 1
        and deal.rules.blackjack_takes == "original"
        and not Table(deal.rules, deal.up).peeks
        and deal.up in (ACE, TEN),
    }
    rules = changes(lambda rules: ask(deal._replace(rules=rules)).ev, deal.rules)
    return [kind, *filter(seen.get, seen), *rules]


def check_wider_hands(deals, make):
    return Counter(kind for n in range(deals) for kind in check_wider_hand(make(InRuns(n))))


def check_wider_round(shoe, rules, origin=None):
    if check_round(shoe, rules, origin) == "refused":
        return ["refused"]
    return ["answered", *changes(lambda rules: ask_edge(shoe, rules, origin), rules)]


def assert_occurred(kinds, *wanted, times=3):
    asked = [kind for kind in kinds if isinstance(kind, Asked)]
    for kind in wanted:
        found = kinds[kind]
        if kind.partition("=")[0] in WIDER_OPTIONS:
            found = len(list(islice((each for each in asked if each.turns_on(kind)), ceil(times))))
        assert found >= times, kind


def test_tiny_shoes_under_the_wider_rules_are_refused_exactly_when_they_run_out():
    deals = (any_played_hand(InRuns(seed, 10), range(7), go_on=0.6) for seed in range(1200))
    kinds = Counter(kind for deal in deals for kind in check_wider_hand(deal))
    assert_occurred(kinds, "whole", "partial", "no value", "no hole card", "forced blackjack")
    assert_occurred(kinds, "dealer not needed")


def test_hands_under_the_wider_rules():
    kinds = check_wider_hands(600, lambda rng: any_played_hand(rng, range(7, 14), plays=["hit"]))
    assert_occurred(kinds, "blackjack_takes=original", "blackjack_takes=undoubled")
    assert_occurred(kinds, "redoubles=1", "redoubles=2", "double_rescue", "double_any_cards")
    assert_occurred(kinds, "dealer_22_pushes", "player_21_wins", "player_blackjack_wins")
    assert_occurred(kinds, "surrender_against_ace", "free_doubles", "given no blackjack")


def test_long_hands():
    make = partial(any_played_hand, sizes=range(8, 14), card=any_low_card, plays=["hit"], go_on=0.7)
    kinds = check_wider_hands(200, make)
    charlies = [f"charlie={cards}" for cards in WIDER_OPTIONS.get("charlie", ()) if cards]
    assert_occurred(kinds, "long_21_bonus", "bonus_after_split", *charlies)


def test_doubled_hands():
    def make(rng):
        card = rng.choice([any_card, any_low_card])
        played = partial(any_played_hand, rng, range(6, 14), card=card, go_on=0.8)
        return any_such(lambda deal: deal.doubles, played)

    kinds = check_wider_hands(400, make)
    assert_occurred(kinds, "doubled 1", "doubled 2", "doubled 3")
    assert_occurred(kinds, "stand is best", "double is best", "rescue is best")
    assert_occurred(kinds, "free_doubles", "blackjack_takes=original", "blackjack_takes=undoubled")


def test_free_hands():
    def make(rng):
        played = partial(any_played_hand, rng, range(7, 14), free_splits=True)
        return any_such(lambda deal: deal.free, played)

    kinds = check_wider_hands(250, make)
    assert_occurred(kinds, "stand is best", "hit is best", "double is best", "doubled 1")
    assert_occurred(kinds, "free_doubles", "dealer_22_pushes")


def test_split_aces_that_may_be_hit():
    def make(rng):
        rules = {"hit_split_aces": True, "double_after_split": True, "double": "any"}
        played = partial(any_played_hand, rng, range(7, 12), **rules)
        return any_such(lambda deal: deal.split_hands > 1 and deal.cards[0] == ACE, played)

    assert_occurred(check_wider_hands(40, make), "double_split_aces")


def check_wider_splits(deals, wanted, **fixed):
    """Counts the splits that were valued, by strategy, and the rules that changed their values."""

    def split_changes(deal):
        return changes(lambda rules: ask(deal._replace(rules=rules)).ev.get("split"), deal.rules)

    kinds = Counter()
    for seed in range(deals):
        make = partial(any_pair, Random(seed), 1, some_rules=partial(any_wider_rules, **fixed))
        deal = any_such(wanted, make)
        if check_hand(deal) == "split":
            kinds.update([deal.rules.split_strategy, *split_changes(deal)])
    assert_occurred(kinds, "cdp1", "cdz", times=deals / 4)
    return kinds


def test_splits_under_the_wider_rules():
    kinds = check_wider_splits(120, lambda deal: True)
    assert_occurred(kinds, "free_splits", "dealer_22_pushes", "player_21_wins")
    assert_occurred(kinds, "long_21_bonus", times=1)


def test_splits_against_a_blackjack_that_was_not_peeked_for():
    def blackjack_is_possible(deal):
        unseen = without(deal.shoe, deal.up, *deal.cards)
        return 0 < Table(deal.rules, deal.up).blackjack_chance(unseen) < 1

    rules = {"peek": "none", "double": "any", "double_after_split": True}
    kinds = check_wider_splits(80, blackjack_is_possible, **rules)
    assert_occurred(kinds, "blackjack_takes=original", "blackjack_takes=undoubled", "free_splits")


def test_splits_into_hands_that_double():
    def low_pair_against_a_high_card(deal):
        return 2 <= deal.cards[0] <= 6 and deal.up in (ACE, 9, TEN) and deal.rules.max_hands <= 3

    kinds = check_wider_splits(
        70, low_pair_against_a_high_card, double="any", double_after_split=True
    )
    assert_occurred(kinds, "free_doubles", "double_rescue", "double_any_cards")
    rules = {"double": "any", "double_after_split": True, "redoubles": 2}
    assert_occurred(
        check_wider_splits(30, lambda deal: 2 <= deal.cards[0] <= 5, **rules), "redoubles"
    )


def test_resplits_of_a_free_hand():
    kinds = check_wider_splits(30, lambda deal: deal.free, free_splits=True)
    assert_occurred(kinds, "dealer_22_pushes")


@pytest.mark.parametrize("source", ["counts", "decks", "noted"])
def test_hands_with_suits(source):
    def differs(deal, **others):
        return ask(deal._replace(**others)).ev != pytest.approx(ask(deal).ev, abs=1e-9)

    kinds = Counter()
    for seed in range(150):
        deal = any_suited_hand(Random(seed), source)
        found = check_wider_hand(deal)
        kinds.update(found)
        if any(isinstance(kind, Asked) for kind in found) and differs(deal, suits=""):
            kinds["spades" if deal.suits[0] == "s" else "another suit"] += 1
            kinds[f"{len(deal.cards)} cards"] += 1
            if deal.origin:
                more_decks = deal.origin._replace(decks=deal.origin.decks + 1)
                kinds["the decks"] += differs(deal, origin=more_decks)
                kinds["noted suits"] += differs(deal, origin=deal.origin._replace(noted=()))
                kinds["the up card's suit"] += differs(deal, up_suit="")
    assert_occurred(kinds, "spades", "another suit", "2 cards", "3 cards", "split")
    assert_occurred(kinds, "bonus_after_split")
    if source != "counts":
        assert_occurred(kinds, "the decks")
    if source == "noted":
        assert_occurred(kinds, "noted suits", "the up card's suit")


def test_rounds_under_the_wider_rules():
    kinds = Counter()
    for seed in range(80):
        rng = Random(seed)
        kinds.update(check_wider_round(any_shoe(rng, range(10, 20), 2), any_wider_rules(rng)))
    assert kinds["answered"] >= 25, kinds
    assert_occurred(kinds, "free_splits", "dealer_22_pushes", "player_21_wins", times=2)


def test_rounds_with_blackjacks_on_both_sides():
    kinds = Counter()
    for seed in range(60):
        rng = Random(seed)
        shoe = counts_of([ACE] * rng.randint(2, 3) + [rng.randint(4, 6)] * 4 + [TEN] * 7)
        peek = rng.choice(["ace", "ace_and_ten", "none", "none"])
        rules = any_wider_rules(rng, max_hands=rng.randint(1, 2), peek=peek, double="any")
        kinds.update(check_wider_round(shoe, rules))
    assert_occurred(kinds, "player_blackjack_wins", "surrender_against_ace")
    assert_occurred(kinds, "blackjack_takes=original", "blackjack_takes=undoubled")


def test_rounds_without_splits_under_the_wider_rules_are_refused_exactly_when_they_run_out():
    kinds = Counter()
    for seed in range(200):
        rng = Random(seed)
        kinds[check_round(any_shoe(rng, range(10), 4), any_wider_rules(rng, max_hands=1))] += 1
    assert_occurred(kinds, "answered", "refused", times=20)


@pytest.mark.parametrize("source", ["counts", "decks", "noted"])
def test_a_round_sees_the_suits_of_the_first_two_cards(source):
    kinds = Counter()
    for seed in range(20):
        rng = Random(seed)
        shoe, origin = any_bonus_shoe(rng, range(10, 14), source)
        rules = any_wider_rules(rng, three_card_bonus=True, max_hands=rng.randint(1, 2))
        kinds.update(check_wider_round(shoe, rules, origin))
    assert_occurred(kinds, "three_card_bonus", times=10)
