"""Indices, against the published ones and against real shoes valued one by one."""

import random
from dataclasses import replace

import pytest

from tests.core.small_games import any_rules
from upcard import Count, Rules, Shoe, analyze_count, analyze_hand, simulate
from upcard.blackjack.table import Question
from upcard.control import Control
from upcard.counting.advice import advise
from upcard.counting.game import CountedGame
from upcard.counting.systems import SYSTEMS
from upcard.notation import parse_cards, parse_suited

AMERICAN = Rules(peek="ace_and_ten", double_after_split=True, max_hands=4)
ILLUSTRIOUS_18 = {
    "insure": {"any A": 3},
    "split": {"T,T 5": 5, "T,T 6": 4},
    "double": {"10 T": 4, "10 A": 4, "11 A": 1, "9 2": 1, "9 7": 3},
    "stand": {"16 T": 0, "15 T": 4, "16 9": 5, "12 2": 3, "12 3": 2, "12 4": 0}
    | {"12 5": -2, "12 6": -1, "13 2": -1, "13 3": -2},
}
FAB_4 = {"surrender": {"14 T": 3, "15 T": 0, "15 9": 2, "15 A": 1}}


def indices(decks, rules, count="hi-lo", **options):
    plays = analyze_count(decks, rules, count, **options).indices
    return {(play.action, f"{play.hand} {play.up}"): play for play in plays}


@pytest.mark.parametrize(
    ("rules", "published"),
    [(AMERICAN, ILLUSTRIOUS_18), (replace(AMERICAN, surrender="late"), FAB_4)],
)
def test_hi_lo_comes_within_one_of_the_published_indices(rules, published):
    found = indices(6, rules)
    for action, cells in published.items():
        for cell, count in cells.items():
            assert found[action, cell].at_or_above
            assert abs(found[action, cell].count - count) <= 1, (action, cell)


def test_insurance_and_sixteen_against_a_ten_lead_the_ranking():
    plays = analyze_count(6, AMERICAN).indices
    assert [(play.action, play.hand) for play in plays[:2]] == [("insure", "any"), ("stand", "16")]
    assert [play.worth for play in plays] == sorted((play.worth for play in plays), reverse=True)


@pytest.mark.parametrize(
    ("decks", "name", "hand", "up", "action", "cell"),
    [
        (1, "hi-lo", "A 8", "4", "double", "soft 19 4"),
        (1, "zen", "5 5", "T", "double", "5,5 T"),
        (2, "ko", "A 7", "2", "double", "soft 18 2"),
        (1, "hi-opt-2", "9 7", "A", "insure", "any A"),
    ],
)
def test_an_index_keeps_nearly_all_that_any_could_gain_on_real_shoes(
    decks, name, hand, up, action, cell
):
    count, chance = Count(name), random.Random(1)
    held = parse_cards(f"{hand} {up}")
    rest = Shoe.decks(decks).without(held).counts
    cards = [value for value, number in enumerate(rest, 1) for _ in range(number)]
    samples = []
    for _ in range(1500):
        seen = chance.sample(cards, chance.randrange(int(0.6 * len(cards))))
        shoe = Shoe.decks(decks).without(seen)
        exact = analyze_hand(shoe, Rules(peek="ace_and_ten", max_hands=1), up, hand)
        if action == "insure":
            gain = exact.insurance
        else:
            gain = exact.ev[action] - max(exact.ev["hit"], exact.ev["stand"])
        unseen = shoe.without(held)
        samples.append((count.whole(count.running(unseen), unseen.size), gain))

    def gained(index):
        return sum(gain for whole, gain in samples if whole >= index)

    index = indices(decks, Rules(peek="ace_and_ten", max_hands=1), count, penetration=0.6)
    assert gained(index[action, cell].count) > 0.93 * max(map(gained, range(-30, 30))) > 0


def test_reversed_tags_give_the_same_plays_on_the_other_side():
    options = {"rounding": "nearest", "estimate": "exact"}
    usual = indices(6, AMERICAN, Count("hi-lo", **options))
    tags = [-tag for tag in SYSTEMS["hi-lo"].tags]
    reverse = indices(6, AMERICAN, Count(tags, **options))
    for key in list(usual)[:20]:
        assert not reverse[key].at_or_above
        assert reverse[key].count == 1 - usual[key].count
    games = [
        simulate(6, AMERICAN, Count(each, **options), rounds=300_000, indices=20)
        for each in (tags, "hi-lo")
    ]
    assert games[0].ev == games[1].ev


@pytest.mark.parametrize("seed", range(4))
def test_no_index_names_a_play_that_the_rules_forbid(seed):
    rules = replace(any_rules(random.Random(seed)), double="10-11", max_hands=1, surrender="none")
    plays = analyze_count(2, rules, "omega-2").indices
    assert {play.action for play in plays} == {"stand", "double", "insure"}
    assert {play.hand for play in plays if play.action == "double"} <= {"10", "11", "5,5"}


def test_the_indices_gain_in_simulation_about_what_they_are_said_to_be_worth():
    said = sum(play.flat_worth for play in analyze_count(2, AMERICAN).indices)
    with_them, without = (
        simulate(2, AMERICAN, rounds=4e7, indices=number).ev for number in ("all", 0)
    )
    assert with_them - without == pytest.approx(said, rel=0.35)


def advice(hand, up, seen, indices=20):
    shoe = Shoe.decks(6).without(seen)
    question = Question(shoe, AMERICAN, *parse_suited(up), parse_suited(hand))
    return advise(CountedGame(6, AMERICAN, Count()), indices, question, Control())


def test_the_counts_play_changes_at_its_index_with_the_hand_counted():
    assert (advice("T 6", "T", "").count, advice("T 6", "T", "").action) == (-1, "hit")
    assert (advice("T 6", "T", "2").count, advice("T 6", "T", "2").action) == (0, "stand")
    assert advice("T 6", "T", "2", indices=0).action == "hit"


def test_insurance_is_offered_on_soft_hands_too():
    assert advice("A 2", "A", "2 3 4 5 6 " * 5).insures is True
    assert advice("A 2", "A", "").insures is False
    assert advice("A 2", "9", "").insures is None
