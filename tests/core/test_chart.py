"""The total-dependent chart, and the exact value of a fixed strategy."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.core.chart_playout import any_strategy, literal_edge
from tests.core.small_games import any_rules
from upcard import Rules, Shoe, UpcardError, analyze_chart, analyze_hand, analyze_round
from upcard.blackjack.strategy.solver import best_strategy, value_strategy

AMERICAN = Rules(peek="ace_and_ten", double_after_split=True, max_hands=4)


@pytest.mark.parametrize(
    ("decks", "published"), [(1, 0.144), (2, -0.193), (6, -0.406), (8, -0.432)]
)
def test_the_charts_edge_is_hoppes(decks, published):
    chart = analyze_chart(Shoe.decks(decks), AMERICAN)
    assert 100 * chart.chart_ev == pytest.approx(published, abs=0.001)
    assert chart.ev == analyze_round(Shoe.decks(decks), AMERICAN).ev


def test_the_six_deck_chart_is_the_one_that_players_learn():
    chart = analyze_chart(Shoe.decks(6), replace(AMERICAN, hit_soft_17=True, surrender="late"))

    def codes(row):
        return " ".join(cell.code for cell in row.values())

    assert codes(chart.hard["9"]) == "H Dh Dh Dh Dh H H H H H"
    assert codes(chart.hard["12"]) == "H H S S S H H H H H"
    assert codes(chart.hard["16"]) == "S S S S S H H Rh Rh Rh"
    assert codes(chart.hard["17"]) == "S S S S S S S S S Rs"
    assert codes(chart.soft["18"]) == "Ds Ds Ds Ds Ds S S H H H"
    assert codes(chart.pairs["8,8"]) == "P P P P P P P P P Rp"
    assert codes(chart.pairs["9,9"]) == "P P P P P S P P S S"


def test_eight_five_three_stands_against_a_ten():
    departures = analyze_chart(Shoe.decks(6), AMERICAN).departures
    found = next(each for each in departures if (each.hand, each.up) == ("8,5,3", "T"))
    hand = analyze_hand(Shoe.decks(6), AMERICAN, "T", "8 5 3")
    assert (found.chart, found.best) == ("hit", "stand")
    assert found.gain == pytest.approx(hand.ev["stand"] - hand.ev["hit"], abs=1e-13)
    assert departures == sorted(departures, key=lambda each: -each.worth)


@pytest.mark.parametrize("seed", range(12))
def test_without_splits_the_departures_add_up_to_the_gap_between_the_edges(seed):
    chance = random.Random(seed)
    shoe = Shoe.from_counts([chance.randint(0, 8) for _ in range(13)])
    chart = analyze_chart(shoe, any_rules(chance, max_hands=1))
    worth = sum(departure.worth for departure in chart.departures)
    assert chart.chart_ev + worth == pytest.approx(chart.ev, abs=1e-12)


@pytest.mark.parametrize("seed", range(4))
def test_every_two_card_cell_is_that_hands_own_analysis(seed):
    chance = random.Random(seed)
    shoe = Shoe.from_counts([chance.randint(1, 6) for _ in range(13)])
    rules = any_rules(chance, surrender=["none", "late", "early", "early_not_ace"][seed])
    for name, row in analyze_chart(shoe, rules).hands.items():
        for up, cell in row.items():
            hand = analyze_hand(shoe, rules, up, name)
            if cell.before_peek:
                assert max(cell.ev.values()) == pytest.approx(max(hand.before_peek.values()))
            else:
                assert cell.ev == pytest.approx(hand.ev, abs=1e-12)
                assert cell.action is hand.best


@pytest.mark.parametrize("seed", range(30))
def test_each_cells_play_is_the_best_of_the_averages_that_it_shows(seed):
    chance = random.Random(seed)
    most = chance.choice([4, 8, 32])
    shoe = Shoe.from_counts([chance.randint(1, most) for _ in range(13)])
    chart = analyze_chart(shoe, any_rules(chance))
    for grid in (chart.hard, chart.soft, chart.pairs, chart.hands):
        for cell in (cell for row in grid.values() for cell in row.values()):
            # Hands of any size choose between hit and stand, and two cards decide the rest.
            values = dict(cell.ev or cell.all_hands)
            if cell.all_hands:
                del values[min(reversed(cell.all_hands), key=cell.all_hands.get)]
            assert values[cell.action] == pytest.approx(max(values.values()), abs=1e-11)
            if cell.otherwise:
                del values[cell.action]
                assert values[cell.otherwise] == pytest.approx(max(values.values()), abs=1e-11)


def test_early_surrender_is_judged_before_the_peek():
    cell = analyze_chart(Shoe.decks(6), replace(AMERICAN, surrender="early")).hard["6"]["A"]
    assert (cell.code, cell.before_peek) == ("Rh", True)


def test_cells_that_the_shoe_cannot_deal_are_left_out():
    chart = analyze_chart(Shoe.from_counts([0, 8, 8, 8, 8, 8, 8, 1, 8, 30]), AMERICAN)
    assert not chart.soft["18"]
    assert not chart.pairs["8,8"]
    assert "A" not in chart.hard["16"]


def test_a_shoe_that_could_run_out_has_no_chart():
    with pytest.raises(UpcardError, match=r"the next round.*run out"):
        analyze_chart(Shoe.from_counts([0] * 7 + [6, 0, 0]), AMERICAN)


def test_following_the_best_chart_gives_its_edge_and_another_shoes_chart_gives_less():
    rich = Shoe.decks(2).without("2 2 3 3 4 4 4 5 5 5 5 6 6 6")
    strategy, edge = best_strategy(rich, AMERICAN)
    assert value_strategy(rich, AMERICAN, strategy) == pytest.approx(edge, abs=1e-15)
    assert value_strategy(rich, AMERICAN, best_strategy(Shoe.decks(2), AMERICAN)[0]) < edge - 1e-4


@pytest.mark.parametrize("seed", range(8))
def test_any_fixed_strategy_is_worth_what_playing_it_out_gives(seed):
    chance = random.Random(seed)
    counts = Counter({1: 3, chance.randint(2, 5): 3, chance.randint(6, 9): 4, 10: 11})
    shoe = tuple(counts[value] for value in range(1, 11))
    rules, strategy = any_rules(chance), any_strategy(chance, AMERICAN)
    expected = literal_edge(shoe, rules, strategy)
    assert value_strategy(Shoe(shoe), rules, strategy) == pytest.approx(expected, abs=1e-13)
