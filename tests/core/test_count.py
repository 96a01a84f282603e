"""Counts and their correlations, against published figures and faults known in other tools."""

import numpy as np
import pytest

from upcard import Count, Rules, Shoe, UpcardError, analyze_count, analyze_removal
from upcard.counting.systems import SYSTEMS

AMERICAN = Rules(peek="ace_and_ten", double_after_split=True, max_hands=4)


@pytest.mark.parametrize(
    ("name", "betting", "insurance"),
    [("Hi-Lo", 0.97, 0.76), ("Hi-Opt I", 0.88, 0.85), ("Halves", 0.99, 0.72), ("KO", 0.98, 0.78)],
)
def test_correlations_meet_the_published_ones(name, betting, insurance):
    analysis = analyze_count(6, AMERICAN, name)
    assert analysis.betting_correlation == pytest.approx(betting, abs=0.015)
    assert analysis.insurance_correlation == pytest.approx(insurance, abs=0.015)


def test_betting_correlation_is_over_thirteen_ranks_and_follows_the_rules():
    rules = Rules(blackjack_payout=1.2, hit_soft_17=True)
    effects = list(analyze_removal(Shoe.decks(2), rules).removal.values())
    tags = list(SYSTEMS["ko"].tags)
    expected = np.corrcoef(tags + tags[-1:] * 3, effects + effects[-1:] * 3)[0, 1]
    assert analyze_count(2, rules, "ko").betting_correlation == pytest.approx(expected)


def test_three_counts_are_not_divided_and_ko_starts_at_four_less_four_a_deck():
    assert [name for name in SYSTEMS if not Count(name).balanced] == ["ko", "red-seven", "ace-five"]
    assert Count("ko").running(Shoe.decks(6)) == -20
    assert Count("ko").running(Shoe.decks(6).without("7 7 K")) == -19
    assert Count("ko").whole(-19, 10) == -19


def test_half_a_deck_seen_at_plus_two_is_exactly_plus_four():
    assert Count(estimate="exact").true(2, 26) == 4


@pytest.mark.parametrize("estimate", ["exact", "quarter", "half", "deck"])
@pytest.mark.parametrize("cards", [0, 1])
def test_the_last_cards_divide_by_no_zero(estimate, cards):
    count = Count(estimate=estimate)
    assert count.whole(1, cards) == 52 // count.estimate.cards


@pytest.mark.parametrize(
    ("rounding", "wholes"),
    [("floor", [-1, -2, 1]), ("truncate", [0, -1, 1]), ("nearest", [0, -2, 2])],
)
def test_rounding(rounding, wholes):
    count = Count(rounding=rounding)
    found = [count.whole(-1, 338), count.whole(-3, 104), count.whole(3, 104)]
    assert list(map(str, found)) == list(map(str, wholes))


@pytest.mark.parametrize(
    ("estimate", "judged"), [("exact", 118), ("quarter", 117), ("half", 130), ("deck", 104)]
)
def test_decks_left_are_judged_to_the_nearest_step(estimate, judged):
    assert float(Count(estimate=estimate).true(12, 118)) == pytest.approx(12 * 52 / judged)


def test_a_name_and_its_tags_are_one_count():
    assert Count("HI OPT ii") == Count("hi-opt-2") == Count(np.array(SYSTEMS["hi-opt-2"].tags))


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        ("uston", "one of hi-lo"),
        ([1, -1], "10 tags"),
        (7, "a name or a list"),
        (np.array(7), "a name or a list"),
        ([0.3] + [0] * 9, "tag for A must be a whole number or a half"),
        ([0] * 9 + [float("nan")], "tag for T"),
        ([0] * 9 + ["1"], "tag for T"),
        ([1] * 10, "cannot all be the same"),
    ],
)
def test_bad_tags_are_refused_by_cause(tags, cause):
    with pytest.raises(UpcardError, match=cause):
        Count(tags)
