"""Indices, against the published ones and against real shoes valued one by one."""

import math
import random
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from tests.core.small_games import any_rules
from upcard import (
    Count,
    Rules,
    Shoe,
    UpcardError,
    analyze_chart,
    analyze_count,
    analyze_hand,
    simulate,
)
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.strategy.rows import ROWS, Row, Section, two_card_hands
from upcard.blackjack.strategy.solver import best_strategy
from upcard.blackjack.table import Question
from upcard.cards import Value
from upcard.control import Control
from upcard.counting import wording
from upcard.counting.advice import advise
from upcard.counting.count import COUNTS
from upcard.counting.deviations import Decision, Index, IndexSet
from upcard.counting.frequencies import depths
from upcard.counting.gains import value_gains
from upcard.counting.game import CountedGame
from upcard.counting.indices import chosen_indices, value_set
from upcard.counting.ramp import Ramp
from upcard.counting.simulation import Trial, simulate_live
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


def draws(sizes, cards):
    """Each way to draw so many cards from classes of these sizes, with its chance."""
    for first in product(*(range(min(size, cards) + 1) for size in sizes[:-1])):
        drawn = (*first, cards - sum(first))
        if 0 <= drawn[-1] <= sizes[-1]:
            yield drawn, math.prod(map(math.comb, sizes, drawn)) / math.comb(sum(sizes), cards)


def test_the_chance_of_each_running_count_and_the_cards_it_leaves_are_exact():
    game, held = CountedGame(1, AMERICAN, Count("hi-opt-2"), 0.8), (1, 0, 0, 2)
    tags, sizes = (-2, 0, 1, 2), (15, 12, 16, 6)
    every = list(depths(game, [held]))
    for depth in every[::8]:
        chances, left = Counter(), Counter()
        for drawn, chance in draws(sizes, depth.dealt):
            chances[np.dot(drawn, tags)] += chance / len(every)
            left[np.dot(drawn, tags)] += np.subtract(sizes, drawn) * chance / len(every)
        assert depth.chances.sum() == pytest.approx(1 / len(every), abs=1e-11)
        for total, chance, shares in zip(depth.sums, *depth.chances, *depth.shares, strict=True):
            assert chance == pytest.approx(chances[total], abs=1e-12)
            assert chance * shares * (49 - depth.dealt) == pytest.approx(left[total], abs=1e-11)


def test_insurance_by_count_is_the_literal_sum_over_depths():
    """One deck less the ace up: tens, aces, neutral cards and low ones."""
    game = CountedGame(1, AMERICAN, Count(estimate="exact"))
    gains, chances = Counter(), Counter()
    for left in range(49, 49 - game.cut, -1):
        for (tens, aces, _, low), chance in draws((16, 3, 12, 20), left):
            count = max(-100, min(52 * (tens + aces - low) // left, 100))
            gains[count] += chance * (3 * tens / left - 1)
            chances[count] += chance
    assert round(100 * gains[1] / chances[1], 2) == -0.02
    found = value_gains(game, Control()).valued(np.ones(len(COUNTS))).insurance
    assert found == pytest.approx([gains[at] / 2 / 13 / game.cut for at in COUNTS], abs=1e-12)


@pytest.mark.parametrize(("decks", "count"), [(6, Count("ko")), (1, Count(estimate="exact"))])
def test_insurance_starts_where_it_first_pays(decks, count):
    assert indices(decks, AMERICAN, count)["insure", "any A"].count == 2


@pytest.mark.parametrize(
    ("decks", "name", "hand", "up"),
    [(1, "hi-lo", "A 8", "4"), (1, "zen", "A 8", "5"), (2, "ko", "A 9", "6")],
)
def test_a_play_loses_just_below_its_index_and_gains_at_it_in_real_shoes(decks, name, hand, up):
    """Neither a double nor a stand has a later play, in which knowing every card would help."""
    rules, count = Rules(peek="ace_and_ten", max_hands=1), Count(name)
    game, held = CountedGame(decks, rules, count), parse_cards(f"{hand} {up}")
    at = indices(decks, rules, count)["double", f"soft {11 + held[1]} {up}"].count
    rest, chance = np.array(game.shoe.without(held).counts), np.random.default_rng(1)
    seen = [chance.multivariate_hypergeometric(rest, dealt, 800) for dealt in range(game.cut)]
    seen = chance.permutation(np.concatenate(seen))
    counts = count.rounded(count.imbalance - (rest - seen) @ count.tags, (rest - seen).sum(axis=1))
    for whole, sign in ((at - 1, -1), (at, 1)):
        shoes = (Shoe.from_counts(game.shoe.counts - each) for each in seen[counts == whole][:400])
        values = [analyze_hand(shoe, rules, up, hand).ev for shoe in shoes]
        gains = [ev["double"] - ev["stand"] for ev in values]
        assert sign * np.mean(gains) > -2 * np.std(gains) / len(gains) ** 0.5


@pytest.mark.parametrize("rules", [AMERICAN, replace(AMERICAN, hit_soft_17=True, surrender="late")])
def test_every_play_that_changes_within_ten_true_counts_has_an_index(rules):
    """With its indices, no hand loses much in a large shoe in the middle of that count."""
    game = CountedGame(8, rules, Count(estimate="exact"), 0.85)
    chosen, chart = chosen_indices(game, "all", Control()), best_strategy(game.shoe, rules)[0]
    poor = set()
    for count in range(-10, 11, 2):
        low, high = 395 - 10 * count, 405 + 10 * count
        shoe = Shoe.from_counts([high, *[low] * 5, *[400] * 3, 4 * high])
        played, values = chosen.strategy_at(chart, count), analyze_chart(shoe, rules)
        for row, up in product(ROWS, Value):
            ev = values.section(row.section)[row.name][up.symbol].ev
            for hand in map(Hand, two_card_hands(row)[:1]):
                if max(ev.values()) - ev[played.action(hand, up, list(ev))] > 0.02:
                    poor.add((row.title, up.symbol))
    # Surrender is best there only between two counts, and an index has one.
    assert poor <= {("8,8", "A"), ("hard 17", "A")} if rules.surrender == "late" else not poor
    assert indices(6, AMERICAN)["split", "9,9 A"].count == 3


def test_an_index_says_when_surrender_comes_first():
    def words(rules):
        return wording.index_text(indices(6, rules)["stand", "16 T"], otherwise=True)

    plain = "Stand 16 v T at 0 or above; otherwise hit"
    assert words(AMERICAN) == plain
    assert words(replace(AMERICAN, surrender="late")) == f"{plain} (surrender comes first)"


def test_the_illustrious_18_has_the_fab_4_only_with_surrender_and_other_counts_own_numbers():
    def named(rules, count="hi-lo"):
        game = CountedGame(6, rules, Count(count))
        lines = value_set(game, "illustrious-18", Control()).lines
        plays = [line.play for line in lines if line.used]
        return {(play.action, f"{play.hand} {play.up}"): play.count for play in plays}

    def flat(published):
        return {
            (action, cell): at for action in published for cell, at in published[action].items()
        }

    assert named(AMERICAN) == flat(ILLUSTRIOUS_18)
    assert named(replace(AMERICAN, surrender="late")) == flat(ILLUSTRIOUS_18 | FAB_4)
    own = indices(6, AMERICAN, "ko")
    assert named(AMERICAN, "ko") == {key: own[key].count for key in flat(ILLUSTRIOUS_18)}


def test_a_set_made_for_other_tags_is_refused():
    made = chosen_indices(CountedGame(6, AMERICAN, Count()), 5, Control())
    with pytest.raises(UpcardError, match=r"other tags \(Hi-Lo\)"):
        chosen_indices(CountedGame(6, AMERICAN, Count("ko")), made, Control())


def test_a_totals_index_holds_for_its_pair_unless_the_chart_plays_them_differently():
    def at_a_high_count(decks, total, action, at, rules=AMERICAN):
        index = Index(Decision(Row(Section.HARD, total), Value.TEN, action), at)
        chart = IndexSet((index,)).strategy_at(best_strategy(Shoe.decks(decks), rules)[0], 5)
        return chart.plays[Row(Section.PAIRS, total // 2), Value.TEN].actions[0]

    assert at_a_high_count(6, 10, Action.DOUBLE, 4) == "double"
    assert at_a_high_count(1, 14, Action.STAND, 12) == "stand"
    assert (
        at_a_high_count(6, 16, Action.SURRENDER, 0, Rules(surrender="late", peek="ace_and_ten"))
        == "split"
    )


def test_a_set_is_worth_with_the_users_bets_about_what_they_win_by_it():
    """A right index, and one with its number so low that it loses."""
    game, ramp = CountedGame(2, AMERICAN, Count()), Ramp.of({0: 10, 2: 50, 4: 100})
    rash = Index(Decision(Row(Section.PAIRS, 10), Value.SEVEN, Action.SPLIT), 2)
    chosen = IndexSet((Index(None, 3), rash))

    def win(played):
        (run,) = simulate_live(Trial(game, played), 20_000_000, 1, Control(), interval=math.inf)
        return sum(each.frequency * each.ev * ramp.bet(each.count) for each in run.by_count)

    worth = value_set(game, chosen, Control(), ramp)
    insuring, splitting = (line.play.worth for line in worth.lines if line.used)
    assert insuring + splitting == pytest.approx(worth.gain)
    assert win(chosen.without(rash.decision)) - win(IndexSet()) == pytest.approx(insuring, rel=0.2)
    assert win(chosen.without(None)) - win(IndexSet()) == pytest.approx(splitting, rel=0.35)
    assert splitting < 0 < worth.gain_of_as_many < worth.gain_of_all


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
        simulate(2, AMERICAN, rounds=2e7, indices=number).ev for number in ("all", 0)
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
