"""The oracle is trusted only because it passes these."""

from fractions import Fraction

import pytest

from tests.core import oracle
from tests.core.playout import OutOfCardsError
from tests.core.reference_cases import HANDS, TOLERANCE, case_name
from tests.core.small_games import counts_of
from upcard import Rules

VALUE_OF = {symbol: value for value, symbol in oracle.SYMBOLS.items()}
SMALL_HANDS = [case for case in HANDS if sum(case["shoe"]) <= (19 if "split" in case["ev"] else 27)]


def facing(up, cards, unseen, **rules):
    return oracle.analyze_hand(counts_of([up, *cards, *unseen]), Rules(**rules), up, cards)


@pytest.mark.parametrize("case", SMALL_HANDS, ids=case_name)
def test_reference_hands(case):
    cards = [VALUE_OF[symbol] for symbol in case["hand"].split()]
    hand = oracle.analyze_hand(case["shoe"], Rules(**case["rules"]), VALUE_OF[case["up"]], cards)
    for got, stored in ((hand.ev, case["ev"]), (hand.dealer, case["dealer"])):
        assert {key: float(got[key]) for key in got} == pytest.approx(stored, **TOLERANCE)


def test_the_peek_changes_the_players_draws():
    # The nine must be the hole card, so the player can draw only a ten.
    hand = facing(1, [6, 5], [9, 10, 10])
    assert hand.next_card == {"T": {"chance": 1, "ev": 1}}
    assert hand.ev == {"stand": -1, "hit": 1, "double": 2}
    assert hand.insurance == Fraction(1, 2)


def test_the_last_card_may_be_used():
    assert facing(6, [10, 10], [10, 10], max_hands=1).ev["stand"] == 1


def test_the_dealer_draws_nothing_after_a_bust():
    hand = facing(2, [10, 9], [3, 3])
    assert hand.ev == {"hit": -1, "double": -2}
    assert (hand.unavailable, hand.dealer, hand.best) == ({"stand"}, None, None)


def test_a_bad_but_legal_line_that_runs_out_refuses_the_hit():
    hand = facing(10, [10, 2], [8, 8])
    assert hand.ev == {"stand": -1, "double": 2}
    assert hand.unavailable == {"hit"}


def test_the_hole_card_must_exist():
    with pytest.raises(OutOfCardsError):
        facing(10, [10, 9], [])
