"""Counts and indices with Spanish decks, free bets, and plays that turn on the number of cards."""

import random
from dataclasses import replace

import numpy as np
import pytest

from tests.core.small_games import any_wider_rules
from upcard import (
    Count,
    Rules,
    Shoe,
    analyze_ceiling,
    analyze_chart,
    analyze_count,
    analyze_hand,
    analyze_removal,
    analyze_round,
    simulate,
)
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.rows import ROWS
from upcard.blackjack.strategy.solver import best_strategy
from upcard.blackjack.table import Question
from upcard.cards import Value
from upcard.control import Control
from upcard.counting import wording
from upcard.counting.advice import advise
from upcard.counting.count import COUNTS
from upcard.counting.deviations import Decision, Index, IndexSet
from upcard.counting.frequencies import depths
from upcard.counting.game import CountedGame
from upcard.counting.sampling import Sampler
from upcard.counting.simulation import Trial, simulate_live
from upcard.notation import parse_cards, parse_suited

SPANISH_21, FREE_BET = (PRESETS[name].rules for name in ("spanish-21", "free-bet"))
SPANISH_DECKS = Rules(spanish_decks=True, peek="ace_and_ten", max_hands=1)
HI_LO = Count()
both_presets = pytest.mark.parametrize("rules", [SPANISH_21, FREE_BET], ids=["spanish", "free"])


def full_shoe(decks, rules):
    return Shoe.decks(decks, spanish=rules.spanish_decks)


def indices(decks, rules):
    return {wording.index_play(play): play for play in analyze_count(decks, rules).indices}


@pytest.mark.parametrize(("name", "start"), [("hi-lo", -24), ("zen", -48), ("ko", -44)])
def test_spanish_decks_start_as_if_their_tens_had_been_seen(name, start):
    analysis = analyze_count(6, SPANISH_DECKS, name)
    assert (analysis.start, analysis.balanced) == (start, name != "ko")
    options = wording.count_options(CountedGame(6, SPANISH_DECKS, Count(name)))
    assert options.endswith(f"running count from {start}")


def test_correlations_are_over_the_twelve_ranks_of_a_spanish_deck():
    ranks = [*range(9), 9, 9, 9]
    tags = np.take(HI_LO.tags, ranks)
    removal = analyze_removal(full_shoe(6, SPANISH_21), SPANISH_21).removal
    analysis = analyze_count(6, SPANISH_21)
    effects = np.take(list(removal.values()), ranks)
    assert analysis.betting_correlation == pytest.approx(np.corrcoef(tags, effects)[0, 1])
    assert analysis.insurance_correlation == pytest.approx(
        np.corrcoef(tags, [1] * 9 + [-3] * 3)[0, 1]
    )


@pytest.mark.parametrize("name", ["hi-lo", "ko"])
def test_spanish_counts_come_up_about_as_often_as_the_indices_assume(name):
    game = CountedGame(6, SPANISH_DECKS, Count(name))
    assumed = np.zeros(len(COUNTS))
    for depth in depths(game, [(0, 0, 0)]):
        for tags, chance in zip(depth.sums, depth.chances[0], strict=True):
            count = game.count.whole(game.start + tags, game.shoe.size - depth.dealt)
            assumed[COUNTS.index(count)] += chance
    dealt = simulate(6, SPANISH_DECKS, name, rounds=1e6).by_count
    mean = sum(each.count * each.frequency for each in dealt)
    spread = sum((each.count - mean) ** 2 * each.frequency for each in dealt) ** 0.5
    # A real shoe's first round weighs more than an even spread of depths gives it.
    assert assumed @ COUNTS == pytest.approx(mean, abs=0.5)
    assert (assumed @ (np.array(COUNTS) - mean) ** 2) ** 0.5 == pytest.approx(spread, rel=0.1)


@pytest.mark.parametrize(
    ("decks", "rules", "hands", "up", "name"),
    [
        (6, SPANISH_21, ["T 3", "9 4", "T 2 A"], "6", "Stand 13 v 6"),
        (6, SPANISH_21, ["T 4", "9 5", "7 4 3"], "4", "Stand 14 (up to 3 cards) v 4"),
        (6, SPANISH_21, ["6 3", "5 4", "7 2", "4 3 2"], "5", "Double 9 v 5"),
        (6, SPANISH_21, ["8 3", "6 5"], "T", "Double 11 (2 cards) v T"),
        (6, SPANISH_21, ["6 3 2", "5 4 2"] * 7 + ["4 3 2 2"], "T", "Double 11 (3+ cards) v T"),
        (6, SPANISH_21, ["T 6", "9 7"], "T", "Surrender 16 v T"),
        (6, FREE_BET, ["T 2", "9 3", "7 5"], "4", "Stand 12 v 4"),
        (6, FREE_BET, ["A 7"], "4", "Double soft 18 v 4"),
    ],
)
def test_an_index_keeps_nearly_all_that_any_could_gain_on_real_shoes(decks, rules, hands, up, name):
    index, chance, full = indices(decks, rules)[name], random.Random(1), full_shoe(decks, rules)
    samples = []
    for hand in hands * (720 // len(hands)):
        held = parse_cards(f"{hand} {up}")
        rest = full.without(held).counts
        cards = [value for value, number in enumerate(rest, 1) for _ in range(number)]
        shoe = full.without(chance.sample(cards, chance.randrange(int(0.7 * len(cards)))))
        exact = analyze_hand(shoe, rules, up, hand)
        others = (exact.ev[other] for other in ("hit", "stand") if other != index.action)
        gain = exact.ev[index.action] - max(others)
        unseen = shoe.without(held)
        samples.append((HI_LO.whole(HI_LO.running(unseen), unseen.size), gain))

    def gained(count):
        """Over always or never making the play, whichever is better."""
        always = sum(gain for _, gain in samples)
        return sum(gain for whole, gain in samples if whole >= count) - max(always, 0)

    assert index.at_or_above
    assert gained(index.count) > 0.85 * max(map(gained, range(-30, 30))) > 0


@pytest.mark.parametrize("decks", [1, 2])
def test_the_spanish_insurance_index_is_the_best_on_real_shoes(decks):
    chance, rest = np.random.default_rng(1), full_shoe(decks, SPANISH_DECKS).without("A")
    gains = np.zeros(len(COUNTS))
    for left in range(rest.size // 4, rest.size - 1, decks):
        for unseen in chance.multivariate_hypergeometric(rest.counts, left, 2000).tolist():
            count = HI_LO.whole(unseen[0] + unseen[9] - sum(unseen[1:6]), left)
            gains[COUNTS.index(count)] += 1.5 * unseen[9] / left - 0.5
    best = COUNTS[gains.cumsum().argmin() + 1]
    assert abs(indices(decks, SPANISH_DECKS)["Insure"].count - best) <= 1


def test_an_index_names_the_charts_limit_on_cards_wherever_there_is_one():
    chart = analyze_chart(full_shoe(6, SPANISH_21), SPANISH_21)
    limited = 0
    for play in analyze_count(6, SPANISH_21).indices:
        total, _, words = play.hand.partition(" (")
        if total.isdigit():
            limit = chart.hard[total][play.up].fewer_than.get(play.action)
            named = (f"{limit - 1} cards)", f"{limit}+ cards)") if limit else ("",)
            assert words.removeprefix("up to ") in named
            limited += bool(limit)
    assert limited > 5


def test_longer_hands_that_may_double_add_to_an_indexs_worth():
    plain = Rules(peek="ace_and_ten", max_hands=1)
    two, any_number = (
        indices(6, replace(plain, double_any_cards=allowed))["Double 10 v T"]
        for allowed in (False, True)
    )
    assert 1.1 * two.worth < any_number.worth < 1.5 * two.worth


def test_no_index_surrenders_against_an_ace_where_that_is_forbidden():
    def ups(allowed):
        rules = Rules(peek="ace_and_ten", surrender="late", surrender_against_ace=allowed)
        return {play.up for play in analyze_count(6, rules).indices if play.action == "surrender"}

    assert ups(True) - ups(False) == {"A"}


def test_no_likely_count_turns_down_a_free_double():
    doubled = [play for play in analyze_count(6, FREE_BET).indices if play.action == "double"]
    assert doubled
    assert all(play.count < -10 for play in doubled if play.hand in ("9", "10", "11"))


def advice(rules, hand, up, seen="", **held):
    shoe = full_shoe(6, rules).without(seen)
    question = Question(shoe, rules, *parse_suited(up), parse_suited(hand), **held)
    found = advise(CountedGame(6, rules, HI_LO), 100, question, Control())
    return found.action, [each.hand for each in found.indices if each.action != "insure"]


def test_hands_past_the_charts_limit_on_cards_have_an_index_of_their_own():
    assert advice(SPANISH_21, "7 4 3", "4") == ("stand", ["14 (up to 3 cards)"])
    assert advice(SPANISH_21, "7 4 3", "4", "K " * 20) == ("hit", ["14 (up to 3 cards)"])
    assert advice(SPANISH_21, "5 4 3 2", "4") == ("hit", ["14 (4+ cards)"])
    assert advice(SPANISH_21, "5 4 3 2", "4", "2 3 5 6 " * 5) == ("stand", ["14 (4+ cards)"])


def test_free_and_doubled_hands_follow_their_own_tables():
    assert advice(FREE_BET, "8 4", "4", "2 3 5 6 " * 8, split_hands=2) == ("stand", ["12"])
    assert advice(FREE_BET, "8 4", "4", "2 3 5 6 " * 8, split_hands=2, free=True)[1] == []
    assert advice(SPANISH_21, "6 5 5", "T", doubles=1) == ("rescue", [])


@both_presets
def test_the_ceiling_finds_the_gain_that_the_indices_claim(rules):
    ceiling = analyze_ceiling(6, rules, shoes=80)
    said = sum(play.flat_worth for play in analyze_count(6, rules).indices)
    assert ceiling.play.counted > 2 * ceiling.play.counted_error
    assert ceiling.play.counted == pytest.approx(said, abs=3 * ceiling.play.counted_error)
    assert 0.2 < ceiling.play.share < 1
    assert 0.6 < ceiling.betting.share <= 1
    for shoe in ceiling.shoes[:3]:
        left = Shoe(shoe.counts, full_shoe(6, rules).origin)
        assert shoe.ev == analyze_round(left, rules).ev
        assert shoe.count == HI_LO.whole(
            left.counts[0] + left.counts[9] - sum(left.counts[1:6]), left.size
        )


@both_presets
def test_the_indices_gain_in_simulation_about_what_they_are_said_to_be_worth(rules):
    said = sum(play.flat_worth for play in analyze_count(1, rules).indices)
    with_them, without = (simulate(1, rules, rounds=1e7, indices=each).ev for each in ("all", 0))
    assert with_them - without == pytest.approx(said, rel=0.4)


@pytest.mark.parametrize("seed", range(4))
def test_the_counts_exact_edge_is_what_the_simulator_wins_with_it(seed):
    """Wild indices at counts that one deck's first hand reaches, so that a wrong count shows."""
    chance = random.Random(seed)
    rules = any_wider_rules(chance, max_hands=1, spanish_decks=seed % 2 == 0)
    game = CountedGame(1, rules, Count(estimate="exact"), 0)
    actions, start = [Action.STAND, Action.DOUBLE, Action.SURRENDER], int(game.start)
    wild = tuple(
        Index(Decision(row, up, chance.choice(actions)), start + chance.randint(-2, 3))
        for row in ROWS
        for up in Value
    )
    deviations = IndexSet((*wild, Index(None, start)))
    exact = Sampler(game, best_strategy(game.shoe, rules)[0], deviations).value(game.shoe).count_ev
    *_, dealt = simulate_live(Trial(game, deviations), 3_000_000, seed, Control())
    assert dealt.ev == pytest.approx(exact, abs=3.5 * dealt.ev_error)
