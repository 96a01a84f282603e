"""The user's own chart: its edge, what each cell costs, and how it falls back in other games."""

import random
from dataclasses import replace

import pytest

from tests.core.chart_playout import any_strategy, literal_edge
from tests.core.small_games import any_rules
from upcard import Rules, Shoe, UpcardError, analyze_chart, simulate
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.instructions import read_code
from upcard.blackjack.strategy.named import best_chart
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import value_played
from upcard.blackjack.strategy.plays import Strategy
from upcard.blackjack.strategy.rows import EVERY_ROW, ROWS
from upcard.blackjack.strategy.solver import value_strategy
from upcard.cards import Value
from upcard.control import Control
from upcard.documents.charts import OWN_CHARTS

STRIP = PRESETS["strip"].game
ROW = {row.title: row for row in EVERY_ROW}
SMALL = (3, 0, 3, 0, 0, 0, 0, 4, 0, 11)


def edited(chart, title, up, code):
    return chart.with_cell(ROW[title], Value(up), read_code(code, ROW[title]))


def played(chart, game=STRIP):
    return value_played(game.shoe, game.rules, chart, Control())


@pytest.fixture(scope="module")
def strip():
    return best_chart(STRIP.shoe, STRIP.rules)


@pytest.mark.parametrize("name", PRESETS)
def test_the_best_chart_made_ones_own_loses_nothing_and_is_kept_whole(name):
    game = PRESETS[name].game
    chart = OWN_CHARTS.keep(replace(best_chart(game.shoe, game.rules), name="Mine"))
    assert OWN_CHARTS.get("mine") == chart
    found = analyze_chart(game.shoe, game.rules, play="MINE")
    assert found.played_ev == pytest.approx(found.chart_ev, abs=1e-14)
    assert found.mistakes == []


@pytest.mark.parametrize("seed", range(4))
def test_any_chart_is_worth_what_playing_it_out_gives_even_if_it_counts_cards(seed):
    chance = random.Random(seed)
    rules, plays = (
        any_rules(chance, double_any_cards=seed == 0),
        any_strategy(chance, Rules()).plays,
    )
    limits = [None, 3, 4, 5]
    counting = Strategy(
        {
            place: play._replace(
                stand_below=chance.choice(limits), double_below=chance.choice(limits)
            )
            for place, play in plays.items()
        }
    )
    found = value_played(Shoe(SMALL), rules, OwnChart.of("Wild", counting), Control())
    assert found.ev == pytest.approx(literal_edge(SMALL, rules, counting), abs=1e-13)


@pytest.mark.parametrize("name", ["downtown", "spanish-21", "free-bet"])
def test_a_cells_cost_is_what_mending_it_alone_gains(strip, name):
    game = PRESETS[name].game
    found = played(edited(strip, "hard 16", 10, "S"), game)
    assert len(found.mistakes) > 5
    assert [it.cost for it in found.slips] == sorted((it.cost for it in found.slips), reverse=True)
    for row, up, _, best, cost in found.slips[:: len(found.slips) // 6]:
        mended = found.chart.with_cell(row, up, best).strategy(game.rules)
        edge = value_strategy(game.shoe, game.rules, mended)
        assert cost == pytest.approx(edge - found.ev, abs=1e-14)


@pytest.mark.parametrize(
    ("title", "code", "rules", "action"),
    [
        ("2,2", "Ph", Rules(double_after_split=True), "split"),
        ("2,2", "Ph", Rules(), "hit"),
        ("4,4", "Pdh", Rules(), "double"),
        ("4,4", "Pdh", Rules(double="10-11"), "hit"),
        ("4,4", "Dp", Rules(), "double"),
        ("4,4", "Dp", Rules(double="10-11"), "split"),
        ("8,8", "Rp", Rules(), "split"),
        ("8,8", "P", Rules(surrender="late"), "split"),
        ("8,8", "P", Rules(surrender="late", max_hands=1), "surrender"),
        ("9,9", "P", Rules(max_hands=1), "stand"),
        ("A,A", "P", Rules(max_hands=1), "hit"),
        ("9,9", "P(h)", Rules(max_hands=1), "hit"),
    ],
)
def test_a_forbidden_play_falls_back_as_its_cell_says(strip, title, code, rules, action):
    chart = edited(strip, title, 10, code)
    assert chart.at(ROW[title], Value.TEN).code(ROW[title]) == code
    assert chart.play(rules, ROW[title], Value.TEN).actions[0] == action


@pytest.mark.parametrize(
    ("title", "written", "code"),
    [
        ("soft 17", "d", "Dh"),
        ("soft 18", "D", "Ds"),
        ("hard 16", "R", "Rh"),
        ("hard 17", "R", "Rs"),
        ("9,9", "R", "Rs"),
        ("hard 14", "d5S4", "D5s4"),
        ("doubled hard 14", "R", "R"),
        ("hard 16", "P", None),
        ("hard 16", "S2", None),
        ("hard 16", "", None),
        ("8,8", "DPD", None),
        ("doubled hard 14", "H", None),
    ],
)
def test_letters_are_read_for_their_row(title, written, code):
    said = read_code(written, ROW[title])
    assert (said and said.code(ROW[title])) == code


def test_mimicking_the_dealer_and_never_busting_lose_what_they_are_known_to():
    """The usual figures are about 5.5% and 3.9%."""
    shoe, rules = Shoe.decks(6), Rules(peek="ace_and_ten", double_after_split=True, max_hands=4)
    mimic, never = (analyze_chart(shoe, rules, play=it) for it in ("mimic-dealer", "Never bust"))
    assert mimic.played_ev == pytest.approx(-0.0567, abs=0.002)
    assert never.played_ev == pytest.approx(-0.04, abs=0.003)
    assert {(it.played[-1].upper(), it.best[-1].upper()) for it in never.mistakes} == {("S", "H")}


@pytest.mark.parametrize("hits", [False, True])
def test_the_mimic_draws_to_soft_17_as_the_dealer_does(hits):
    found = analyze_chart(Shoe.decks(2), Rules(hit_soft_17=hits), play="mimic-dealer")
    played = {it.played for it in found.mistakes if (it.section, it.hand) == ("soft", "17")}
    assert played == {"H" if hits else "S"}


def test_the_simulator_wins_what_the_chart_is_said_to():
    exact = analyze_chart(STRIP.shoe, STRIP.rules, play="never-bust").played_ev
    run = simulate(6, STRIP.rules, rounds=2e6, penetration=0, seats=2, play="never-bust")
    assert run.ev == pytest.approx(exact, abs=3.5 * run.ev_error)


def test_the_simulator_refuses_a_count_of_cards_that_it_cannot_follow(strip):
    OWN_CHARTS.keep(replace(edited(strip, "hard 16", 6, "S5"), name="Long hands"))
    with pytest.raises(UpcardError, match="number of cards"):
        simulate(6, STRIP.rules, rounds=1000, play="Long hands")


def test_a_gap_or_an_unknown_name_is_named(strip):
    cells = {place: said for place, said in strip.cells.items() if place != (ROWS[11], Value.TEN)}
    with pytest.raises(UpcardError, match="hard 16 v T"):
        OwnChart("Gappy", cells)
    with pytest.raises(UpcardError, match='no file or chart "nope": choose from mimic-dealer'):
        analyze_chart(STRIP.shoe, STRIP.rules, play="nope")
