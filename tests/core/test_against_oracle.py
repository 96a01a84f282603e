"""The product against a literal play-out, on seeded small shoes under every rule."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from tests.core import oracle
from tests.core.dealing import ACE, TEN, OutOfCardsError
from tests.core.house import Table
from tests.core.small_games import (
    VALUES,
    Deal,
    any_hand,
    any_pair,
    any_rules,
    any_shoe,
    counts_of,
    pips,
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


def split_is_promised(shoe, rules, pair, split_hands=1):
    hands = Table(rules, ACE).most_hands(pair) - split_hands + 1
    return pips(shoe) >= 30 * hands + 17


def ask(deal):
    shoe, rules, up, cards, split_hands = deal
    return analyze_hand(Shoe.from_counts(shoe), rules, up, cards, split_hands=split_hands)


def check_hand(deal):
    """Assert that the product and the oracle agree, and name the kind of answer."""
    try:
        got = ask(deal)
    except UpcardError as error:
        return check_refusal(deal, str(error))
    split_refused = "split" in got.unavailable
    if split_refused:
        assert not split_is_promised(deal.shoe, deal.rules, deal.cards[0], deal.split_hands), deal
    exact = oracle.analyze_hand(*deal, skip_split=split_refused)
    assert set(got.unavailable) == exact.unavailable, deal
    assert all("run out" in reason for reason in got.unavailable.values())
    for name in ("ev", "dealer", "chances", "next_card", "insurance", "before_peek"):
        assert_close(getattr(got, name), getattr(exact, name), f"{name} of {deal}")
    assert (got.best, got.peeked) == (exact.best, exact.peeked), deal
    assert got.split_strategy == deal.rules.split_strategy
    if "split" in got.ev:
        return "split"
    return "partial" if got.unavailable else "whole"


def check_refusal(deal, message):
    try:
        exact = oracle.analyze_hand(*deal, skip_split=True)
    except oracle.ForcedBlackjackError:
        assert "blackjack" in message, deal
        return "forced blackjack"
    except OutOfCardsError:
        return "no hole card"
    assert not exact.ev, f"{deal} was refused: {message}"
    if "split" in exact.unavailable:
        assert not split_is_promised(deal.shoe, deal.rules, deal.cards[0], deal.split_hands), deal
    return "no value"


def check_round(shoe, rules):
    try:
        got = analyze_round(Shoe.from_counts(shoe), rules, threads=1)
    except UpcardError:
        pairs = [value for value, count in enumerate(shoe, 1) if count >= 2]
        if rules.max_hands == 1 or all(split_is_promised(shoe, rules, pair) for pair in pairs):
            with pytest.raises(OutOfCardsError):
                oracle.round_edge(shoe, rules)
        return "refused"
    assert_close(got.ev, oracle.round_edge(shoe, rules), f"the edge of {shoe} under {rules}")
    return "answered"


def test_tiny_shoes_are_refused_exactly_when_they_run_out():
    kinds = Counter(check_hand(any_hand(Random(seed), range(8), 8)) for seed in range(2500))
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
    kinds = Counter(check_hand(any_hand(Random(n), sizes, most_values)) for n in range(deals))
    assert kinds["whole"] > deals / 2, kinds


def test_splits_are_answered_from_the_promised_number_of_pips():
    kinds = Counter(check_hand(any_pair(Random(seed), 2)) for seed in range(150))
    assert kinds["split"] > 140, kinds


def test_splits_in_shorter_shoes_are_right_or_refused():
    kinds = Counter(check_hand(any_pair(Random(n), 3, short_by=1 + n % 60)) for n in range(200))
    assert kinds["partial"] >= 10, kinds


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
