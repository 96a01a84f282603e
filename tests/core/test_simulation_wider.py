"""Shuffling every round, the simulator against the exact core under the wider rules."""

import math
import random
from dataclasses import replace

import pytest

from tests.core.small_games import WIDER_OPTIONS, any_wider_rules
from tests.core.test_simulation import SIGMAS, assert_agrees, run, trial_of
from upcard import Rules, analyze_chart
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.rows import ROWS, Row, Section
from upcard.blackjack.strategy.solver import best_strategy, value_strategy
from upcard.cards import Value
from upcard.counting.count import COUNTS
from upcard.counting.deviations import Decision, Index, IndexSet

GENEROUS = Rules(double_after_split=True, max_hands=4, hit_split_aces=True, resplit_aces=True)
PAIRS = [row for row in ROWS if row.section is Section.PAIRS]


def always(action, rows=ROWS):
    return tuple(Index(Decision(row, up, action), COUNTS.start) for row in rows for up in Value)


def never(action, rows=ROWS):
    return tuple(index._replace(at_or_above=False) for index in always(action, rows))


SPLITTING = always(Action.SPLIT, PAIRS)
DOUBLING = SPLITTING + always(Action.DOUBLE)
HITTING = SPLITTING + never(Action.DOUBLE) + never(Action.STAND)
# For each rule: what else it needs, and bad play that meets it often.
SHOWN_BY = {
    "spanish_decks": ({}, ()),
    "blackjack_takes": ({"peek": "none"}, DOUBLING),
    "charlie": ({}, HITTING),
    "double_any_cards": ({}, always(Action.DOUBLE, [Row(Section.HARD, 18)])),
    "redoubles": ({}, DOUBLING),
    "double_rescue": ({}, DOUBLING),
    "double_split_aces": (
        {},
        always(Action.DOUBLE, [r for r in ROWS if r.section is Section.SOFT]),
    ),
    "surrender_against_ace": ({"surrender": "early"}, ()),
    "dealer_22_pushes": ({}, ()),
    "player_21_wins": ({}, HITTING),
    "player_blackjack_wins": ({"blackjack_payout": 3}, ()),
    "long_21_bonus": ({}, HITTING),
    "three_card_bonus": ({}, HITTING),
    "bonus_after_split": ({"long_21_bonus": True, "three_card_bonus": True}, HITTING),
    "free_doubles": ({}, ()),
    "free_splits": ({}, DOUBLING),
}


def exact_edge(trial):
    shoe, rules = trial.game.shoe, trial.game.rules
    strategy = trial.indices.strategy_at(best_strategy(shoe, rules)[0], 0)
    return value_strategy(shoe, rules, strategy)


@pytest.mark.parametrize("seed", range(12))
def test_it_gives_the_exact_edge_of_the_chart_under_random_rules(seed):
    chance = random.Random(seed)
    rules, decks = any_wider_rules(chance), chance.choice([1, 2, 8])
    trial = trial_of(decks, rules, penetration=0, seats=chance.choice([1, 1, 3]))
    assert_agrees(run(trial, 4_000_000, seed), analyze_chart(trial.game.shoe, rules).chart_ev)


@pytest.mark.parametrize("name", ["spanish-21", "free-bet"])
def test_it_gives_the_exact_edge_of_a_presets_chart(name):
    trial = trial_of(6, PRESETS[name].rules, penetration=0)
    exact = analyze_chart(trial.game.shoe, trial.game.rules).chart_ev
    assert_agrees(run(trial, 10_000_000), exact)


@pytest.mark.parametrize("seed", range(6))
def test_wild_play_and_insurance_under_random_rules(seed):
    chance = random.Random(seed)
    rules = any_wider_rules(chance, max_hands=4, peek=chance.choice(["none", "none", "ace"]))
    wild = SPLITTING + tuple(index for index in always(Action.DOUBLE) if chance.random() < 0.5)
    trial = trial_of(
        2, rules, penetration=0, indices=IndexSet((*wild, Index(None, COUNTS.start))), seats=2
    )
    aces, *_, tens = trial.game.shoe.counts
    size = trial.game.shoe.size
    insurance = aces / size * (1.5 * tens / (size - 1) - 0.5)
    assert_agrees(run(trial, 3_000_000, seed), exact_edge(trial) + insurance)


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        (rule, value)
        for rule in SHOWN_BY
        for value in WIDER_OPTIONS[rule]
        if value != WIDER_OPTIONS[rule][0]
    ],
)
def test_each_rule_is_followed_in_a_run_long_enough_to_miss_it(rule, value):
    needs, plays = SHOWN_BY[rule]
    rules, table = replace(GENEROUS, **needs), {"penetration": 0, "indices": IndexSet(plays)}
    trial = trial_of(2, replace(rules, **{rule: value}), **table)
    exact, ignored = exact_edge(trial), exact_edge(trial_of(2, rules, **table))
    rounds = run(trial, 100_000).variance * (2.2 * SIGMAS / (exact - ignored)) ** 2
    result = run(trial, max(math.ceil(rounds), 1_000_000))
    assert_agrees(result, exact)
    assert abs(result.ev - ignored) > SIGMAS * result.ev_error


def test_one_deck_pays_for_suits_as_often_as_it_deals_them():
    """One deck holds one 6-7-8 in each suit, and no suited 7-7-7."""
    rules = Rules(three_card_bonus=True, player_21_wins=True, double="none", max_hands=1)
    hits = never(Action.STAND, [Row(Section.HARD, total) for total in (13, 14, 15)])
    result = run(trial_of(1, rules, penetration=0, indices=IndexSet(hits)), 10_000_000)
    wins = {each.net: each for each in result.net_wins}
    in_one_suit = (1 - 2 * 4 * 16 / (49 * 48)) / math.comb(52, 3)
    for net, suits in ((3, 1), (2, 3)):
        margin = SIGMAS * wins[net].chance_error
        assert wins[net].chance == pytest.approx(suits * in_one_suit, abs=margin)
