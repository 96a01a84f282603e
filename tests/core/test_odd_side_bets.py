"""Bets unlike the shipped ones, against dealing a tiny shoe in every order."""

from collections import Counter
from itertools import permutations

import pytest

from upcard import Rules, Shoe, UpcardError
from upcard.cards import Card, Rank, Suit
from upcard.notation import parse_suited
from upcard.side_bets.bets import Line, SideBet, condition_from
from upcard.side_bets.odds import value_side_bet

DECK = {Card(rank, suit) for rank in Rank for suit in Suit}
LEFT = parse_suited("Ah 6h 9s 9h Td Qh Ks Kc")


def points(cards):
    hard = sum(min(card.rank, 10) for card in cards)
    return hard + 10 if hard < 12 and any(card.rank == 1 for card in cards) else hard


def finished(cards):
    return next(cards[:size] for size in range(2, 6) if points(cards[:size]) >= 17)


# Each with the same test written out, on the player's three cards and the dealer's five.
LINES = {
    "hole": ({"d2": {"are": "A9"}}, lambda p, d: d[1].rank in (1, 9)),
    "third": ({"p3": {"are": "QhKs"}}, lambda p, d: p[2] in (LEFT[5], LEFT[6])),
    "across": ({"p2 d2": {"same": "value"}}, lambda p, d: points([p[1]]) == points([d[1]])),
    "mixed run": (
        {"p1 p3 d3": {"run": True}},
        lambda p, d: {p[0].rank, p[2].rank, d[2].rank} == {1, 12, 13},
    ),
    "soft": (
        {"p1 p2 p3": {"total": [None, 21], "hard": [17, None]}},
        lambda p, d: 17 <= sum(min(card.rank, 10) for card in p) <= 21,
    ),
    "twenties": (
        {"p1 p2": {"total": 20}, "dealer": {"total": 20}},
        lambda p, d: points(p[:2]) == 20 == points(finished(d)),
    ),
    "either": (
        [{"p1 p2": {"are": "A TJQK"}}, {"dealer": {"count": [3, None], "total": [None, 21]}}],
        lambda p, d: points(p[:2]) == 21 or (len(finished(d)) > 2 and points(finished(d)) < 22),
    ),
}


@pytest.mark.parametrize(
    "names",
    [
        ("hole",),
        ("third", "across", "hole"),
        ("mixed run", "soft"),
        ("twenties", "either"),
        ("hole", "twenties"),
    ],
)
def test_an_odd_bet_has_the_chances_of_dealing_every_order(names):
    lines = [LINES[name] for name in names]
    paid = Counter(
        next((at for at, (_, holds) in enumerate(lines) if holds(deal[:3], deal[3:])), None)
        for deal in permutations(LEFT)
    )
    bet = SideBet("Odd", tuple(Line("A line", 1, condition_from(when)) for when, _ in lines))
    found = value_side_bet(Shoe.decks(1).without(DECK - set(LEFT)), Rules(hit_soft_17=False), bet)
    expected = [paid[at] / paid.total() for at in range(len(lines))]
    assert all(expected)
    assert [line.chance for line in found.lines] == pytest.approx(expected, abs=1e-14)


@pytest.mark.parametrize(
    ("when", "fits"),
    [
        ({"p1 p2 p3 d1 d2": {"same": "suit"}}, "four by suit"),
        ({"p1 p2 p3 d1 d2": {"hard": [17, None]}, "dealer": {"total": [22, None]}}, "pairs by"),
    ],
)
def test_a_bet_too_large_to_value_says_what_would_fit(when, fits):
    with pytest.raises(UpcardError, match=fits):
        value_side_bet(
            Shoe.decks(6), Rules(), SideBet("Big", (Line("A", 1, condition_from(when)),))
        )
