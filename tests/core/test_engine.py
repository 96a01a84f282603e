"""The machinery round the recursion: instruction sets, threads, caches and stopping."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.core.reference_cases import HANDS, ROUNDS, TOLERANCE
from tests.core.small_games import any_rules
from upcard import Rules, Shoe, UpcardError, analyze_chart, analyze_hand, analyze_round
from upcard.blackjack.hand import CACHED_HANDS, cached_hand
from upcard.blackjack.round import cached_edge, value_round
from upcard.control import Control
from upcard.errors import CancelledError

AMERICAN = Rules(peek="ace_and_ten", double_after_split=True, max_hands=4)


def cold_edge(shoe, rules, threads):
    cached_edge.cache_clear()
    return analyze_round(shoe, rules, threads=threads).ev


@pytest.mark.usefixtures("each_level")
def test_every_instruction_set_gives_the_stored_values():
    for case in ROUNDS:
        edge = cold_edge(Shoe.from_counts(case["shoe"]), Rules(**case["rules"]), 1)
        assert edge == pytest.approx(case["ev"], **TOLERANCE)
    for case in HANDS:
        shoe, rules = Shoe.from_counts(case["shoe"]), Rules(**case["rules"])
        hand = analyze_hand(shoe, rules, case["up"], case["hand"])
        assert hand.ev == pytest.approx(case["ev"], **TOLERANCE)


def test_the_edge_is_the_same_to_the_last_bit_for_any_thread_count():
    for case in ROUNDS[::3]:
        shoe, rules = Shoe.from_counts(case["shoe"]), Rules(**case["rules"])
        assert len({cold_edge(shoe, rules, threads) for threads in (1, 2, 3, 16, None)}) == 1


def test_callers_on_many_threads_do_not_disturb_each_other():
    chance = random.Random(1)
    games = [
        (
            Shoe.from_counts([chance.randint(3, 24) for _ in range(13)]),
            replace(AMERICAN, split_strategy=chance.choice(["cdz", "cdp1"])),
        )
        for _ in range(40)
    ]
    alone = [cold_edge(*game, 1) for game in games]
    cached_edge.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda game: analyze_round(*game, threads=2).ev, games)) == alone


def test_the_edge_is_the_average_of_every_hand():
    shoe, rules = Shoe.decks(1), replace(AMERICAN, peek="none", split_strategy="cdz")
    edge = 0
    for up, first, second in ((u, a, b) for u in range(10) for a in range(10) for b in range(10)):
        left, chance = list(shoe.counts), 1
        for card in (up, first, second):
            chance *= left[card] / sum(left)
            left[card] -= 1
        hand = analyze_hand(shoe, rules, up + 1, sorted([first + 1, second + 1]))
        edge += chance * hand.ev[hand.best]
    assert analyze_round(shoe, rules).ev == pytest.approx(edge, abs=1e-13)


@pytest.mark.parametrize("seed", range(10))
def test_skipping_settled_decisions_changes_no_split(seed):
    """A whole round replays only close decisions after a split; a single hand replays them all."""
    chance = random.Random(seed)
    each = chance.choice([6, 12, 24, 100, 2000])
    shoe = Shoe.from_counts([chance.randint(each // 2, each) for _ in range(13)])
    rules = any_rules(chance, split_strategy="cdp1", max_hands=chance.randint(2, 4))
    rules = replace(rules, surrender="none")
    hands = analyze_chart(shoe, rules).hands
    for pair in "A23456789T":
        for up, cell in hands[f"{pair},{pair}"].items():
            alone = analyze_hand(shoe, rules, up, pair * 2)
            assert cell.ev["split"] == pytest.approx(alone.ev["split"], abs=1e-14)


@pytest.mark.parametrize("threads", [0, -1, 1.5, "2", True])
def test_a_bad_thread_count_is_named(threads):
    with pytest.raises(UpcardError, match="threads"):
        analyze_round(Shoe.decks(1), Rules(), threads=threads)


def test_a_repeated_question_comes_from_the_cache_and_cannot_be_tampered_with():
    cached_hand.cache_clear()
    first = analyze_hand(Shoe.decks(2), AMERICAN, "6", "8 8")
    split = first.ev.pop("split")
    (kept,) = cached_hand.cache.values()
    assert analyze_hand(Shoe.decks(2), AMERICAN, "6", "8 8").ev["split"] == split
    assert [each is kept for each in cached_hand.cache.values()] == [True]


def test_the_cache_is_bounded():
    for decks in range(1, CACHED_HANDS + 50):
        analyze_hand(Shoe.decks(decks), AMERICAN, "T", "T 9")
    assert len(cached_hand.cache) == CACHED_HANDS


def test_cancelled_work_gives_no_answer_and_leaves_nothing_in_the_cache():
    cached_edge.cache_clear()
    control = Control()
    control.cancel()
    with pytest.raises(CancelledError):
        value_round(Shoe.decks(6), AMERICAN, control)
    assert len(cached_edge.cache) == 0


def test_each_result_reports_its_time():
    assert analyze_round(Shoe.decks(3), AMERICAN).seconds > 0
    assert analyze_hand(Shoe.decks(3), AMERICAN, "2", "2 2").seconds > 0
