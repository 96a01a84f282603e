"""The side bets that Upcard knows, with their usual pays."""

from typing import Any

from upcard.names import name_key
from upcard.side_bets.bets import Line, SideBet, condition_from

Tests = dict[str, Any]

_HAND, _THREE, _SEVENS, _DEALT = "p1 p2", "p1 p2 d1", "p1 p2 p3", "d1 d2 d3"
_IDENTICAL = ["rank", "suit"]
_DEALER_BLACKJACK = {"d1 d2": {"total": 21}}


def _line(name: str, pays: float, *alternatives: Tests) -> Line:
    return Line(name, pays, condition_from(list(alternatives)))


def _on(cards: str, name: str, pays: float, **tests: Any) -> Line:
    return _line(name, pays, {cards: tests})


def _poker(*pays: float | None) -> tuple[Line, ...]:
    hands: dict[str, Tests] = {
        "Suited three of a kind": {"same": _IDENTICAL},
        "Straight flush": {"run": True, "same": "suit"},
        "Three of a kind": {"same": "rank"},
        "Straight": {"run": True},
        "Flush": {"same": "suit"},
    }
    paid = zip(hands.items(), pays, strict=False)
    return tuple(_on(_THREE, name, pay, **tests) for (name, tests), pay in paid if pay)


def _totals(suited_21: float, *pays: float) -> tuple[Line, ...]:
    plain = zip((21, 20, 19), pays, strict=True)
    return (
        _on(_THREE, "Suited 21", suited_21, total=21, same="suit"),
        *(_on(_THREE, f"Total {total}", pay, total=total) for total, pay in plain),
    )


def _either_matches(name: str, pays: float, same: list[str], also: Tests | None = None) -> Line:
    return _line(name, pays, *({**(also or {}), f"{it} d1": {"same": same}} for it in ("p1", "p2")))


def _bust_on(card: str, ranks: str, pays: float) -> Line:
    draws = {"d1 d2": {"total": [None, 16]}, _DEALT: {"total": [22, None]}}
    return _line(f"Bust on {card}", pays, {**draws, "d3": {"are": ranks}})


def _busts(*pays: float, blackjack: bool = False) -> tuple[Line, ...]:
    """With eight cards or more, then seven, and so on down."""
    also, named = ({_HAND: {"total": 21}}, " and player blackjack") if blackjack else ({}, "")
    return tuple(
        _line(
            f"Bust with {cards}{'+' * (cards == 8)} cards{named}",
            pay,
            {"dealer": {"total": [22, None], "count": [8, None] if cards == 8 else cards}, **also},
        )
        for cards, pay in zip(range(8, 0, -1), pays, strict=False)
    )


# The keys are the names that `upcard side-bet` takes.
SHIPPED = {
    "perfect-pairs": SideBet(
        "Perfect Pairs",
        (
            _on(_HAND, "Perfect pair", 25, same=_IDENTICAL),
            _on(_HAND, "Coloured pair", 12, same=["rank", "colour"]),
            _on(_HAND, "Mixed pair", 6, same="rank"),
        ),
        "You are dealt a pair. The more alike its cards, the more it pays.",
    ),
    "pair-square": SideBet(
        "Pair Square (Bet the Set)",
        (_on(_HAND, "Suited pair", 15, same=_IDENTICAL), _on(_HAND, "Pair", 10, same="rank")),
        "You are dealt a pair, with more for one of a single suit.",
    ),
    "royal-match": SideBet(
        "Royal Match",
        (
            _on(_HAND, "Royal match", 25, are="K Q", same="suit"),
            _on(_HAND, "Suited", 2.5, same="suit"),
        ),
        "You are dealt two cards of a suit, best of all its king and queen.",
    ),
    "over-13": SideBet(
        "Over 13",
        (_on(_HAND, "Over 13", 1, hard=[14, None]),),
        "Your two cards add up to more than 13, with an ace as 1.",
    ),
    "under-13": SideBet(
        "Under 13",
        (_on(_HAND, "Under 13", 1, hard=[None, 12]),),
        "Your two cards add up to less than 13, with an ace as 1.",
    ),
    "21-plus-3": SideBet(
        "21+3", _poker(100, 40, 30, 10, 5), "Your cards and the up card make a poker hand."
    ),
    "21-plus-3-classic": SideBet(
        "21+3 (9 to 1)",
        _poker(None, 9, 9, 9, 9),
        "Your cards and the up card make a poker hand, and each pays the same.",
    ),
    "top-3": SideBet(
        "Top 3",
        _poker(270, 180, 90),
        "Your cards and the up card make one of the three best poker hands.",
    ),
    "lucky-lucky": SideBet(
        "Lucky Lucky",
        (
            _on(_THREE, "Suited 7-7-7", 200, are="7 7 7", same="suit"),
            _on(_THREE, "Suited 6-7-8", 100, are="6 7 8", same="suit"),
            _on(_THREE, "7-7-7", 50, are="7 7 7"),
            _on(_THREE, "6-7-8", 30, are="6 7 8"),
            *_totals(15, 3, 2, 2),
        ),
        "Your cards and the up card come to 19, 20 or 21, best with 7-7-7 or 6-7-8.",
    ),
    "hot-3": SideBet(
        "Hot 3",
        (_on(_THREE, "7-7-7", 100, are="7 7 7"), *_totals(20, 4, 2, 1)),
        "Your cards and the up card come to 19, 20 or 21, best with 7-7-7.",
    ),
    "match-the-dealer": SideBet(
        "Match the Dealer",
        (
            _on(_THREE, "Two suited matches", 22, same=_IDENTICAL),
            _either_matches(
                "One suited and one unsuited match", 15, ["suit"], {_THREE: {"same": "rank"}}
            ),
            _either_matches("One suited match", 11, _IDENTICAL),
            _on(_THREE, "Two unsuited matches", 8, same="rank"),
            _either_matches("One unsuited match", 4, ["rank"]),
        ),
        "Each of your cards wins if it is of the up card's rank. These pays are for six decks.",
    ),
    "super-sevens": SideBet(
        "Super Sevens",
        (
            _on(_SEVENS, "Suited 7-7-7", 5000, are="7 7 7", same="suit"),
            _on(_SEVENS, "7-7-7", 500, are="7 7 7"),
            _on(_HAND, "Suited 7-7", 100, are="7 7", same="suit"),
            _on(_HAND, "7-7", 50, are="7 7"),
            _on("p1", "First card 7", 3, are="7"),
        ),
        "Your hand starts with sevens. Two of them always bring a third card.",
    ),
    "lucky-ladies": SideBet(
        "Lucky Ladies",
        (
            _line(
                "Queens of hearts and dealer blackjack",
                1000,
                {_HAND: {"are": "Qh Qh"}, **_DEALER_BLACKJACK},
            ),
            _on(_HAND, "Queens of hearts", 125, are="Qh Qh"),
            _on(_HAND, "Matched 20", 19, total=20, same=_IDENTICAL),
            _on(_HAND, "Suited 20", 9, total=20, same="suit"),
            _on(_HAND, "Any 20", 4, total=20),
        ),
        "You are dealt 20, best of all as two queens of hearts.",
    ),
    "kings-bounty": SideBet(
        "King's Bounty",
        (
            _line(
                "Kings of spades and dealer blackjack",
                1000,
                {_HAND: {"are": "Ks Ks"}, **_DEALER_BLACKJACK},
            ),
            _on(_HAND, "Kings of spades", 100, are="Ks Ks"),
            _on(_HAND, "Suited kings", 30, are="K K", same="suit"),
            _on(_HAND, "Suited queens, jacks or tens", 20, are="TJQ TJQ", same=_IDENTICAL),
            _on(_HAND, "Suited 20", 9, total=20, same="suit"),
            _on(_HAND, "Two kings", 6, are="K K"),
            _on(_HAND, "Any 20", 4, total=20),
        ),
        "You are dealt 20, best of all as two kings of spades.",
    ),
    "bust-it": SideBet(
        "Bust It",
        (
            _on(_DEALT, "Suited 8-8-8", 200, are="8 8 8", same="suit"),
            _on(_DEALT, "Same-colour 8-8-8", 50, are="8 8 8", same="colour"),
            _bust_on("a six", "6", 15),
            _bust_on("a seven", "7", 9),
            _bust_on("an eight", "8", 7),
            _bust_on("a nine", "9", 5),
            _bust_on("a ten-valued card", "TJQK", 3),
        ),
        "The dealer busts on the third card. The lower that card, the more it pays.",
    ),
    "buster": SideBet(
        "Buster",
        _busts(250, 50, 12, 4, 2, 2),
        "The dealer busts. The more cards that takes, the more it pays.",
    ),
    "buster-bonus": SideBet(
        "Buster with bonus",
        (*_busts(2000, 800, blackjack=True), *_busts(250, 50, 18, 4, 2, 2)),
        "The dealer busts, and a long bust pays far more if you hold a blackjack.",
    ),
}
_BY_NAME = {name_key(name): bet for key, bet in SHIPPED.items() for name in (key, bet.name)}


def find_shipped(name: str) -> SideBet | None:
    return _BY_NAME.get(name_key(name))
