"""The odds after each card, and the row and Money Cards as they are played."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import UpcardError, analyze_higher_lower
from upcard.cards import Rank
from upcard.higher_lower.deck import Deck
from upcard.higher_lower.money_game import MoneyGame, Move
from upcard.higher_lower.row_game import RowGame
from upcard.higher_lower.scenario import Game, Scenario
from upcard.notation import parse_cards


@given(st.permutations(list("23456789TJQKA" * 4)), st.integers(1, 51), st.booleans())
def test_the_odds_are_a_count_of_the_cards_still_in_the_deck(cards, used, aces_low):
    height = ("A23456789TJQK" if aces_low else "23456789TJQKA").index
    face, rest = cards[used - 1], cards[used:]
    odds = analyze_higher_lower(cards[:used], aces_low=aces_low)[-1]
    assert (odds.card, odds.used) == (face, used)
    assert odds.higher == Fraction(sum(height(card) > height(face) for card in rest), len(rest))
    assert odds.same == Fraction(rest.count(face), len(rest))
    assert odds.higher + odds.lower + odds.same == 1


def test_the_last_card_has_no_odds_and_an_eight_no_better_call():
    last = analyze_higher_lower("23456789TJQKA" * 4)[-1]
    assert (last.higher, last.lower, last.same, last.best, last.used) == (*[None] * 4, 52)
    assert [odds.best for odds in analyze_higher_lower("8 2 14")] == [None, "higher", "lower"]


def row(cards, played="", **rules):
    return RowGame(Deck.read(cards), played=played.split(), **rules)


@pytest.mark.parametrize(
    ("tie", "calls_left", "over"), [("lose", 2, True), ("advance", 1, False), ("redo", 2, False)]
)
def test_each_tie_rule(tie, calls_left, over):
    game = row("9 4 K K", "higher lower", calls=3, tie=tie)
    assert (game.calls_left, game.over) == (calls_left, over)


def test_a_change_spends_no_call_and_comes_once():
    game = row("8", calls=1).turn(Rank.TWO, "change")
    assert game.question == (Deck.read("8 2"), 1, "lose", False)
    assert game.moves == ("higher", "lower")


def test_the_card_after_a_row_is_the_next_base():
    game = row("4 K", "higher", calls=1)
    assert (game.over, game.missed, game.question) == (True, False, None)
    assert game.turn(Rank.NINE) == row("4 K 9", calls=1)


def test_the_players_choice_beats_the_advice():
    assert row("4", chosen="lower").turn(Rank.KING, "higher").missed
    game = MoneyGame(cards="4", chosen=Move("lower", 50)).turn(Rank.KING, Move("higher", 200))
    assert (game.position.bank, game.chosen) == (150, None)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: row("4", "higher"), "a card for each call"),
        (lambda: row("4 5 6", "higher change"), "only the base card"),
        (lambda: row("4 5", "change", change=False), "only the base card"),
        (lambda: row("4 3 6", "higher higher"), "after its end"),
        (lambda: row("4 5 6", "higher higher", calls=1), "after its end"),
        (lambda: row("", chosen="higher"), "not a move now"),
        (lambda: row("4", calls=0), "number of calls"),
        (lambda: row("4", tie="push"), "tie rule"),
        (lambda: row("4").turn(Rank.TWO), "choose higher or lower"),
        (lambda: MoneyGame("1979"), "1978, 1980, 1986"),
        (lambda: MoneyGame(cards="4 5"), "one move before each"),
        (lambda: MoneyGame(cards="4 5", played=[Move("higher", 250)]), r"\$250"),
        (lambda: MoneyGame(cards="4 5 6", played=[Move("change")] * 2), "not a move now"),
        (lambda: MoneyGame(cards="4", chosen=Move("lower", 75)), r"\$75"),
        (lambda: Move("change", 50), "the bet"),
        (lambda: Scenario("poker"), "the game"),
    ],
)
def test_an_impossible_scenario_names_its_fault(make, cause):
    with pytest.raises(UpcardError, match=cause):
        make()


def test_money_cards_keeps_its_own_deck():
    scenario = Scenario().turn(Rank.KING)
    money = replace(scenario, game=Game.MONEY_CARDS).turn(Rank.TWO)
    assert money.deck.seen == parse_cards("2")
    assert replace(money.new_deck(), game=Game.NEXT_CARD) == scenario


@pytest.mark.parametrize("seen", ["K3", [Rank.KING], ("K",), (13,), None])
def test_a_deck_takes_only_a_tuple_of_ranks(seen):
    with pytest.raises(UpcardError, match="tuple of ranks"):
        Deck(seen)
