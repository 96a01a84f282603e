"""The questions whose answers are recorded, asked through the public names alone."""

from functools import partial
from itertools import cycle

import upcard
from upcard import Count, Rules, Shoe

_CASINO = {"peek": "ace_and_ten", "double_after_split": True, "max_hands": 4}
_FREE_ACES = {"resplit_aces": True, "hit_split_aces": True}
RULES = {
    "default": Rules(),
    "strip": Rules(**_CASINO, resplit_aces=True, surrender="late"),
    "downtown": Rules(**_CASINO, hit_soft_17=True),
    "european": Rules(peek="none", double_after_split=True, double="9-11"),
    "early": Rules(**_CASINO, **_FREE_ACES, surrender="early", blackjack_payout=2),
    "es10": Rules(
        peek="ace_and_ten",
        hit_soft_17=True,
        surrender="early_not_ace",
        max_hands=3,
        double="10-11",
        blackjack_payout=1.2,
    ),
    "cdz": Rules(**_CASINO, **_FREE_ACES, hit_soft_17=True, split_strategy="cdz"),
    "bare": Rules(max_hands=1, double="none", blackjack_payout=1, surrender="late"),
    "no-peek-late": Rules(peek="none", surrender="late", hit_split_aces=True, hit_soft_17=True),
    "no-peek-early": Rules(peek="none", surrender="early", max_hands=3, resplit_aces=True),
    "no-peek-cdz": Rules(peek="none", surrender="early_not_ace", split_strategy="cdz", max_hands=4),
}
SHOES = {
    "1 deck": Shoe.decks(1),
    "2 decks": Shoe.decks(2),
    "6 decks": Shoe.decks(6),
    "1000 decks": Shoe.decks(1000),
    "rich": Shoe.from_counts([11, 5, 6, 4, 3, 5, 8, 9, 10, 43]),
    "poor": Shoe.from_counts([5, 12, 11, 13, 12, 10, 9, 7, 6, 19]),
    "gaps": Shoe.from_counts([6, 7, 5, 0, 0, 8, 6, 9, 0, 30]),
}
# The up card, the hand, and the hands on the table.
_HANDS = [
    ("6", "8 8", 1),
    ("A", "A A", 1),
    ("T", "T 6", 1),
    ("A", "8 8", 1),
    ("T", "A T", 1),
    ("A", "A T", 1),
    ("2", "A 7", 1),
    ("T", "8 3", 1),
    ("3", "2 2", 1),
    ("6", "T T", 1),
    ("7", "2 3 A 6", 1),
    ("A", "7 7 7", 1),
    ("3", "7 2", 1),
    ("6", "8 3", 2),
    ("T", "8 8", 2),
    ("8", "A 6", 2),
]
# Between them, every kind of peek, surrender, double and split.
_WHOLE_CHARTS = [
    ("1 deck", "default"),
    ("6 decks", "strip"),
    ("2 decks", "es10"),
    ("rich", "no-peek-late"),
    ("poor", "cdz"),
    ("gaps", "early"),
]


def _hands(shoe, rules):
    return {
        f"{hand} v {up} of {hands}": upcard.analyze_hand(shoe, rules, up, hand, split_hands=hands)
        for up, hand, hands in _HANDS
        if hands <= rules.max_hands
    }


def _chart(shoe, rules):
    """Departures of equal worth may come in any order, so they are listed by name."""
    chart = upcard.analyze_chart(shoe, rules)
    worths = [round(each.worth, 12) for each in chart.departures]
    return {
        "edges": [chart.ev, chart.chart_ev, chart.split_strategy],
        "cells": {name: getattr(chart, name) for name in ("hard", "soft", "pairs", "hands")},
        "departures": {f"{each.hand} v {each.up}": each for each in chart.departures},
        "most valuable first": worths == sorted(worths, reverse=True),
    }


def _chart_in_brief(shoe, rules):
    chart = _chart(shoe, rules)
    plays = {
        f"{name} {row}": " ".join(f"{up}:{it.action}/{it.otherwise}" for up, it in cells.items())
        for name, grid in chart["cells"].items()
        for row, cells in grid.items()
    }
    worth = sum(each.worth for each in chart["departures"].values())
    return {"edges": chart["edges"], "plays": plays, "worth of departures": worth}


def _simulation(decks, rules, count, **options):
    run = upcard.simulate(decks, RULES[rules], count, rounds=60_000, indices=0, **options)
    bets = upcard.analyze_bets(run, {0: 10, 2: 50, 4: 100}, bankroll=5000)
    return {"run": run, "bets": bets}


def _correlations(decks, rules, count):
    """All but the indices, which are estimates."""
    found = upcard.analyze_count(decks, RULES[rules], count)
    return [found.betting_correlation, found.insurance_correlation, found.balanced, found.start]


def _games(step):
    """Every rule set with `step` of the shoes, taken in turn."""
    shoes = cycle(SHOES)
    return [(next(shoes), rules) for rules in RULES for _ in range(step)]


def _for_games(title, ask, games):
    return {
        f"{title}, {shoe}, {rules}": partial(ask, SHOES[shoe], RULES[rules])
        for shoe, rules in games
    }


_SIMULATIONS = [
    (1, "default", "hi-lo", {"seed": 0, "penetration": 0.5}),
    (6, "strip", "hi-lo", {"seed": 1}),
    (6, "strip", "ko", {"seed": 2, "seats": 7}),
    (2, "downtown", "zen", {"seed": 3, "seats": 3, "penetration": 0.6}),
    (6, "european", Count("halves", rounding="nearest", estimate="exact"), {"seats": 2}),
    (4, "early", Count("omega-2", rounding="truncate", estimate="deck"), {"seed": 5}),
    (8, "es10", Count("hi-opt-2", estimate="quarter"), {"seed": 6, "seats": 4}),
    (2, "cdz", "hi-opt-1", {"seed": 7, "penetration": 0}),
    (1, "bare", [-1, 0, 0, 0, 1, 0, 0, 0, 0, 0], {"seed": 8, "penetration": 0.6}),
    (6, "no-peek-late", "hi-lo", {"seed": 9, "seats": 5}),
    (3, "no-peek-early", "ko", {"seed": 10, "seats": 2}),
    (6, "no-peek-cdz", "hi-lo", {"seed": 11, "penetration": 0.85}),
]
_ROWS = [shoe.counts for shoe in SHOES.values()] + [(1, 1, 1, 1, 0, 0, 0, 0, 0, 0)]

QUESTIONS = {
    **_for_games("hands", _hands, _games(2)),
    **_for_games("round", upcard.analyze_round, _games(len(SHOES))),
    **_for_games("removal", upcard.analyze_removal, _games(1)),
    **_for_games("chart", _chart, _WHOLE_CHARTS),
    **_for_games("plays", _chart_in_brief, _games(3)),
    **{
        f"simulate {number}, {rules}": partial(_simulation, decks, rules, count, **options)
        for number, (decks, rules, count, options) in enumerate(_SIMULATIONS)
    },
    "many shoes": partial(upcard.analyze_shoes, _ROWS, RULES["strip"]),
    "count, hi-lo": partial(_correlations, 6, "european", "hi-lo"),
    "count, ko": partial(_correlations, 2, "default", "ko"),
    "two cards, 1 deck": partial(upcard.analyze_two_card, SHOES["1 deck"], "T", "A J"),
    "two cards, gaps": partial(upcard.analyze_two_card, SHOES["gaps"], "A", "8 7"),
    "next card": partial(upcard.analyze_higher_lower, "K 3 J 8 A"),
    "next card, aces low": partial(upcard.analyze_higher_lower, "A 7 7", decks=2, aces_low=True),
    "row": partial(upcard.analyze_row, "K 3 J", 4),
    "row, redo": partial(upcard.analyze_row, "8", 3, tie="redo", change=True),
    "row, unturned": partial(upcard.analyze_row, "", 3, tie="advance", decks=2, aces_low=True),
    **{
        f"money cards, {rules}": partial(
            upcard.analyze_money_cards, "K 3 8 9 4 Q", rules=rules, call=5, bank=600
        )
        for rules in ("1978", "1980", "1986")
    },
}

# One of each public frozen value.
VALUES = {"Rules": RULES["es10"], "Shoe": SHOES["rich"], "Count": Count("zen", rounding="nearest")}
