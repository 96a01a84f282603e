from fractions import Fraction

import pytest

from upcard.figures import duration, fixed, percent


@pytest.mark.parametrize(
    ("value", "places", "shown"),
    [
        (Fraction(27, 48), 3, "0.563"),
        (27 / 48, 3, "0.563"),
        (-27 / 48, 3, "-0.563"),
        (Fraction(1005, 1000), 2, "1.01"),
        (3 / 20, 1, "0.2"),
        (-0.5624999999999997, 3, "-0.563"),
        (0.5624999, 3, "0.562"),
        (Fraction(1, 2) - Fraction(1, 10**30), 0, "0"),
        (2.5, 0, "3"),
        (-0.5, 0, "-1"),
        (0.9996, 3, "1.000"),
        (0.004, 3, "0.004"),
        (-0.004, 2, "0.00"),
        (-0.0, 2, "0.00"),
    ],
)
def test_halves_round_away_from_zero_and_zero_has_no_sign(value, places, shown):
    assert fixed(value, places) == shown


def test_signs():
    shown = [fixed(value, 1, signed=True, minus="−") for value in (0.25, 0.01, -0.01, -0.25)]
    assert shown == ["+0.3", "0.0", "0.0", "−0.3"]


def test_percent():
    assert percent(Fraction(46, 49), 3) == "93.878%"
    assert percent(Fraction(1, 800), 2, signed=True) == "+0.13%"
    assert percent(23 / 80, 1) == "28.8%"
    assert percent(-1e-9, 2) == "0.00%"


@pytest.mark.parametrize(
    ("seconds", "shown"),
    [
        (0, "under 0.1 ms"),
        (0.00126, "1.3 ms"),
        (0.25, "250 ms"),
        (0.9999, "1.0 s"),
        (12.34, "12.3 s"),
    ],
)
def test_duration(seconds, shown):
    assert duration(seconds) == shown
