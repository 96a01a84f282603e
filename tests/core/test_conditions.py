from dataclasses import replace

import pytest

from upcard.blackjack.rules.presets import Conditions
from upcard.counting.conditions import at_table, conditions_of
from upcard.counting.plan import Plan

GREEN = Conditions(penetration=0.8, minimum=25, maximum=500, seats=3, rounds_per_hour=80)


def test_a_table_sets_its_five_conditions_and_nothing_else():
    plan = Plan(title="KO", bankroll=5000, unit=15, max_bet=100)
    moved = at_table(plan, GREEN)
    assert moved == replace(
        plan, penetration=0.8, unit=25, max_bet=500, seats=3, rounds_per_hour=80
    )
    assert conditions_of(moved) == GREEN
    assert at_table(plan, None) == plan
    assert at_table(moved, replace(GREEN, minimum=None, maximum=None)).unit is None


@pytest.mark.parametrize(
    ("bets", "kept"),
    [
        ({0: 15, 2: 100}, False),
        ({0: 50, 2: 100}, False),
        ({0: 25, 2: 600}, False),
        ({-1: 0, 0: 25, 2: 500}, True),
    ],
)
def test_own_bets_come_along_only_if_they_suit_the_limits(bets, kept):
    plan = Plan().betting(bets)
    assert at_table(plan, GREEN).ramp == (plan.ramp if kept else None)


def test_own_bets_above_the_minimum_stay_at_the_same_limits():
    plan = Plan(unit=25, max_bet=500).betting({0: 50, 2: 100})
    assert at_table(plan, GREEN).ramp == plan.ramp


def test_own_bets_stand_for_a_minimum_that_is_not_set():
    saved = conditions_of(Plan().betting({-1: 0, 0: 25, 2: 100}))
    moved = at_table(Plan().betting({0: 15, 2: 100}), saved)
    assert (moved.unit, moved.ramp) == (25, None)


@pytest.mark.parametrize(("chip", "kept"), [(100, None), (10, None), (5, 5), (0.1, 0.1)])
def test_a_chip_that_cannot_make_the_minimum_is_left_behind(chip, kept):
    assert at_table(Plan(unit=100, chip=chip), GREEN).chip == kept
