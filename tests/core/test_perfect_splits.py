"""Splits that see every hand: against stored values and the oracle, and their limits."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from tests.core.dealing import ACE, TEN, without
from tests.core.house import Table
from tests.core.reference_cases import PERFECT_SPLITS, TOLERANCE
from tests.core.small_games import (
    VALUES,
    Deal,
    InRuns,
    any_card,
    any_low_card,
    any_pair,
    any_played_hand,
    any_short_pair,
    any_such,
    any_wider_rules,
    counts_of,
)
from tests.core.test_against_oracle import ask, assert_occurred, changes, check_hand
from upcard import Rules, Shoe, UpcardError, analyze_hand, analyze_round
from upcard.blackjack import perfect
from upcard.blackjack.hand import cached_hand, value_hand
from upcard.blackjack.round import cached_edge, perfect_splits, value_round
from upcard.control import Control
from upcard.errors import CancelledError

PERFECT = Rules(peek="ace_and_ten", double_after_split=True, split_strategy="perfect")
FOUR_HANDS = replace(PERFECT, max_hands=4)
DOUBLING = {"double": "any", "double_after_split": True}


@pytest.mark.usefixtures("each_level")
def test_stored_splits():
    for case in PERFECT_SPLITS:
        shoe, rules = Shoe.from_counts(case["shoe"]), Rules(**case["rules"])
        hand = analyze_hand(shoe, rules, case["up"], case["hand"])
        if case["split"] is None:
            assert "run out" in hand.unavailable["split"], case
        else:
            assert hand.ev["split"] == pytest.approx(case["split"], **TOLERANCE), case


def check_splits(deals, make):
    """Counts the kinds of answer, and the rules that changed a split's value."""

    def split_changes(deal):
        return changes(lambda rules: ask(deal._replace(rules=rules)).ev.get("split"), deal.rules)

    kinds = Counter()
    for seed in range(deals):
        deal = make(InRuns(seed))
        kinds[kind := check_hand(deal)] += 1
        if kind == "split":
            fewer = replace(deal.rules, max_hands=deal.rules.max_hands - 1)
            if fewer.max_hands > deal.split_hands:
                gain = ask(deal).ev["split"] - ask(deal._replace(rules=fewer)).ev["split"]
                kinds[f"{deal.rules.max_hands} hands gain"] += gain > 1e-9
            kinds.update(split_changes(deal))
    return kinds


def test_splits_under_the_wider_rules():
    kinds = check_splits(160, lambda rng: any_short_pair(rng, range(6, 10)))
    assert_occurred(kinds, "free_splits", "dealer_22_pushes", "player_21_wins")
    assert_occurred(kinds, "3 hands gain", "4 hands gain")


def test_resplits_of_a_free_hand():
    def make(rng):
        pair = partial(any_short_pair, rng, range(6, 10), free_splits=True)
        return any_such(lambda deal: deal.free, pair)

    assert_occurred(check_splits(24, make), "split", times=10)


def test_splits_into_hands_that_double():
    def make(rng):
        return any_short_pair(rng, range(7, 10), card=any_low_card, **DOUBLING)

    kinds = check_splits(100, make)
    assert_occurred(kinds, "redoubles", "double_any_cards", "free_doubles", "double_rescue")
    assert_occurred(kinds, "charlie", "long_21_bonus", "bonus_after_split", times=1)


def test_splits_against_a_blackjack_that_was_not_peeked_for():
    def blackjack_is_possible(deal):
        unseen = without(deal.shoe, deal.up, *deal.cards)
        return Table(deal.rules, deal.up).blackjack_chance(unseen) > 0

    def make(rng):
        pair = partial(any_short_pair, rng, range(5, 9), peek="none", **DOUBLING)
        return any_such(blackjack_is_possible, pair)

    kinds = check_splits(100, make)
    assert_occurred(kinds, "blackjack_takes=original", "blackjack_takes=undoubled", "free_splits")


def test_a_split_is_unavailable_exactly_when_every_way_of_playing_runs_out():
    deals = (any_short_pair(InRuns(seed, 16), range(7)) for seed in range(480))
    kinds = Counter(check_hand(deal) for deal in deals)
    assert_occurred(kinds, "split", "partial", "no value", "no hole card", times=10)


@pytest.mark.parametrize(("up", "ruled_out"), [(ACE, TEN), (TEN, ACE)])
@pytest.mark.parametrize("holes", [1, 2])
def test_lines_that_the_peek_rules_out_add_nothing_and_forbid_nothing(up, ruled_out, holes):
    # The last card that makes no blackjack must be the hole card, so the player cannot draw it.
    rules = replace(PERFECT, max_hands=3, hit_split_aces=True, resplit_aces=True)
    kinds = Counter(
        check_hand(Deal(counts_of([up, pair, pair, *unseen]), rules, up, (pair, pair)))
        for pair in (ACE, 2, 8, TEN)
        for hole in set(VALUES) - {ruled_out}
        for unseen in ([hole] * holes + [ruled_out] * others for others in (2, 3, 6))
    )
    assert_occurred(kinds, "split", "partial")


def any_hand_with_others_waiting(rng, sizes, **options):
    rules = {"split_strategy": "perfect", "max_hands": rng.for_rules.randint(2, 4)}
    card = rng.choice([any_card, any_low_card])
    deal = any_such(
        lambda deal: deal.split_hands > 1,
        lambda: any_played_hand(rng, sizes, card=card, go_on=0.6, **rules, **options),
    )
    return deal._replace(waiting=rng.randint(1, deal.split_hands - 1))


@pytest.mark.parametrize(
    ("sizes", "deals", "wanted"),
    [
        (range(6), 320, ["whole", "partial", "no value", "no hole card"]),
        (range(6, 9), 192, ["split", "stand", "hit", "double", "rescue", "free", "doubled"]),
    ],
    ids=["tiny shoes", "small shoes"],
)
def test_a_hand_is_valued_together_with_those_waiting(sizes, deals, wanted):
    kinds = Counter()
    for seed in range(deals):
        deal = any_hand_with_others_waiting(InRuns(seed, 16), sizes, **DOUBLING)
        kinds[kind := check_hand(deal)] += 1
        if kind in ("whole", "partial", "split"):
            seen = {"free": deal.free, "doubled": deal.doubles}
            kinds.update([str(ask(deal).best), f"{deal.waiting} waiting", *filter(seen.get, seen)])
    assert_occurred(kinds, "1 waiting", "2 waiting", *wanted)


def test_a_split_is_the_average_of_its_first_hands():
    shoe, rules = Shoe.decks(1), replace(PERFECT, peek="none", max_hands=3)
    unseen, average = shoe.without("6 9 9"), 0
    for card, count in enumerate(unseen.counts, 1):
        hand = analyze_hand(shoe.without("9"), rules, "6", [9, card], split_hands=2, waiting=1)
        average += count / unseen.size * hand.ev[hand.best]
    assert analyze_hand(shoe, rules, "6", "9 9").ev["split"] == pytest.approx(average, abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "hands", "named"),
    [
        (PERFECT, {"split_hands": 2, "waiting": 2}, "waiting"),
        (PERFECT, {"split_hands": 2, "waiting": -1}, "waiting"),
        (PERFECT, {"waiting": 1}, "split_hands"),
        (Rules(), {"split_hands": 2, "waiting": 1}, "perfect"),
    ],
)
def test_waiting_hands_that_cannot_be_are_named(rules, hands, named):
    with pytest.raises(UpcardError, match=named):
        analyze_hand(Shoe.decks(1), rules, "6", "8 3", **hands)


def test_a_perfect_split_is_never_below_cdp1():
    gains = []
    for seed in range(80):
        deal = any_pair(InRuns(seed), 4, some_rules=partial(any_wider_rules, split_strategy="cdp1"))
        best = ask(deal._replace(rules=replace(deal.rules, split_strategy="perfect")))
        if "split" in best.ev:
            gains.append(best.ev["split"] - ask(deal).ev["split"])
    assert min(gains) > -1e-12
    assert sum(gain > 1e-9 for gain in gains) > 20


def test_a_round_is_the_same_to_the_last_bit_on_any_number_of_threads():
    shoe, edges = Shoe.from_counts([2, 2, 2, 2, 1, 2, 1, 1, 1, 6]), set()
    for threads in (1, 2, 5):
        cached_edge.cache_clear()
        edges.add(analyze_round(shoe, FOUR_HANDS, threads=threads).ev)
    assert len(edges) == 1


def test_a_split_past_the_limits_is_refused_unsolved_with_the_hands_that_would_fit(monkeypatch):
    monkeypatch.setattr(perfect.SplitHands, "solve", lambda *_: pytest.fail("it was solved"))
    shoe, rules = Shoe.decks(8), FOUR_HANDS
    hand = analyze_hand(shoe, rules, "2", "2 2")
    assert (hand.best, set(hand.ev)) == (None, {"stand", "hit", "double"})
    assert re.search(r"billion states.*a limit of \d hands would fit", hand.unavailable["split"])
    with pytest.raises(UpcardError, match=r"too large.*would fit"):
        analyze_round(shoe, rules)


@pytest.mark.parametrize("most_states", [10**4, 10**6, 3 * 10**7])
def test_the_hands_that_are_said_to_fit_are_the_most_that_do(monkeypatch, most_states):
    def split_to(hands):
        return analyze_hand(Shoe.decks(1), replace(PERFECT, max_hands=hands), "6", "9 9")

    monkeypatch.setattr(perfect, "MOST_STATES", most_states)
    cached_hand.cache_clear()
    try:
        fitting = [hands for hands in (2, 3, 4) if "split" in split_to(hands).ev]
        advice = f"a limit of {max(fitting)} hands" if fitting else "a smaller shoe"
        assert split_to(4).unavailable["split"].endswith(f"{advice} would fit")
    finally:
        cached_hand.cache_clear()


def test_the_hands_that_are_said_to_fit_a_round_do(monkeypatch):
    shoe = Shoe.from_counts([2, 2, 2, 2, 1, 2, 1, 1, 1, 6])
    states = sum(split.cost().states for split in perfect_splits(shoe, FOUR_HANDS))
    monkeypatch.setattr(perfect, "MOST_STATES_IN_ALL", states - 1)
    cached_edge.cache_clear()
    with pytest.raises(UpcardError, match=r"too large.*a limit of 3 hands would fit"):
        analyze_round(shoe, FOUR_HANDS)
    two, three = (analyze_round(shoe, replace(PERFECT, max_hands=hands)).ev for hands in (2, 3))
    assert three > two - 1e-12


@pytest.mark.parametrize(
    "work",
    [
        lambda control: value_hand(Shoe.decks(2), PERFECT, "2", "2 2", control),
        lambda control: value_hand(
            Shoe.decks(1), FOUR_HANDS, "2", "2 A", control, split_hands=3, waiting=2
        ),
        lambda control: value_round(Shoe.decks(1), PERFECT, control, 1),
        lambda control: value_round(Shoe.decks(1), PERFECT, control, 2),
    ],
    ids=["split", "waiting", "round", "round on two threads"],
)
def test_work_stops_at_the_next_step_and_leaves_nothing_in_the_caches(work):
    cached_hand.cache_clear()
    cached_edge.cache_clear()
    reports = []
    control = Control(lambda done: (reports.append(done), control.cancel()))
    with pytest.raises(CancelledError):
        work(control)
    assert len(reports) == 1
    assert 0 < reports[0] < 1
    assert len(cached_hand.cache) == len(cached_edge.cache) == 0
