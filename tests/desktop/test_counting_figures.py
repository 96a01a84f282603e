from dataclasses import replace

import pytest

from upcard import Rules, simulate
from upcard.counting.bankroll import analyze_bets
from upcard.errors import InputError
from upcard_desktop.pages.counting import figures
from upcard_desktop.pages.counting.verdict import key_figures
from upcard_desktop.widgets.figures import large_number


@pytest.mark.parametrize(
    ("text", "amount"), [("25", 25), (" $1,250.5 ", 1250.5), (".50", 0.5), ("0", 0), ("1k", 1000)]
)
def test_bets_are_read_as_people_type_them(text, amount):
    assert figures.read_money(text) == amount


@pytest.mark.parametrize("text", ["", "-5", "12,5", "0.001", "nan"])
def test_anything_doubtful_is_not_a_bet(text):
    with pytest.raises(InputError, match="not a bet"):
        figures.read_money(text)


def test_no_figure_has_more_digits_than_its_error_allows():
    assert figures.money_parts(-1234.567, 41, signed=True) == ("−$1,230", "$40")
    assert figures.rough_money(553.21, 0.01) == "$553"
    assert figures.rough_money(553.21, 30) == "$550"
    assert figures.column_parts(0.012345, 0.004, percent=True) == ("1.2%", "± 0.4")
    assert figures.column_parts(0.012345, 0.00012, percent=True) == ("1.23%", "± 0.01")
    assert figures.column_parts(0.012345, 0.00009, percent=True) == ("1.23%", "")
    assert figures.money_parts(270.46, 1.6) == ("$270", "$2")
    assert figures.money_parts(2.53, 0.3) == ("$2.50", "$0.30")
    assert figures.short_money(2_500_000_000) == "$2.5 billion"
    assert figures.short_money(129_048_807_000) == "$129,048,807,000"
    assert figures.rough_money(1_512_345_678, 1, digits=2) == "$1.5 billion"
    assert figures.short_money(2_500_001) == "$2,500,001"
    assert large_number(99_999_999) == "99.9 million"


@pytest.mark.parametrize(
    ("risk", "shown"),
    [
        (0.135, ("13.5%", "± 1.4%")),
        (0.00005, ("<0.01%", "")),
        (0.0, ("<0.01%", "")),
        (0.9999, (">99.9%", "")),
    ],
)
def test_the_errors_of_risk_n0_and_score_follow_from_that_of_the_win(risk, shown):
    simulation = simulate(1, Rules(), rounds=300_000)
    bets = replace(
        analyze_bets(simulation),
        win_per_hour=20,
        win_per_hour_error=1,
        risk_of_ruin=risk,
        n0=41_234,
        score=24.25,
    )
    *_, ruin, n0, score = (each[:2] for each in key_figures(bets, simulation))
    assert (ruin, n0, score) == (shown, ("41,000", "± 4,000"), ("24", "± 2"))
