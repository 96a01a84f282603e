"""The oracle is trusted only because it passes these."""

from fractions import Fraction
from types import SimpleNamespace

import pytest

from tests.core import oracle
from tests.core.dealing import Origin, OutOfCardsError
from tests.core.house import Table
from tests.core.reference_cases import (
    HANDS,
    NET_WINS,
    PERFECT_SPLITS,
    TOLERANCE,
    WIDER_HANDS,
    WIDER_ROUNDS,
    case_name,
)
from tests.core.small_games import counts_of, sub_shoes
from tests.core.split_playout import Split

VALUE_OF = {symbol: value for value, symbol in oracle.SYMBOLS.items()}
SMALL_HANDS = [case for case in HANDS if sum(case["shoe"]) <= (19 if "split" in case["ev"] else 27)]
# A split takes far longer than the other actions, so only these cases have theirs played out.
QUICK_SPLITS = {
    "6 6 v 6, 19 cards",
    "6 6 v T, 24 cards",
    "7 7 v T, 26 cards",
    "T T v A, 28 cards",
    "8 8 v 4, 30 cards",
}
# The stored cases of three_card_bonus all have full decks, and only this one can make the hand.
BONUS_HAND = "7 7 v A, 312 cards"
QUICK_WIDER_HANDS = [
    case
    for case in WIDER_HANDS
    if sum(case["shoe"]) <= 30
    or (case_name(case) == BONUS_HAND and case["rules"].get("three_card_bonus"))
]
QUICK_WIDER_ROUNDS = [
    case for case in WIDER_ROUNDS if sum(case["shoe"]) <= 14 and case["shoe"].count(0) >= 4
]
QUICK_PERFECT_SPLITS = [case for case in PERFECT_SPLITS if sum(case["shoe"]) <= 12]
QUICK_NET_WINS = [case for case in NET_WINS if sub_shoes(case["shoe"]) <= 300]


def facing(up, cards, unseen, hand=None, **rules):
    shoe = counts_of([up, *cards, *unseen])
    return oracle.analyze_hand(shoe, SimpleNamespace(**rules), up, cards, **hand or {})


def play_out(case, **options):
    cards = [VALUE_OF[symbol] for symbol in case["hand"].split()]
    rules = SimpleNamespace(**case["rules"])
    return oracle.analyze_hand(case["shoe"], rules, VALUE_OF[case["up"]], cards, **options)


@pytest.mark.parametrize("case", SMALL_HANDS, ids=case_name)
def test_reference_hands(case):
    hand = play_out(case)
    for got, stored in ((hand.ev, case["ev"]), (hand.dealer, case["dealer"])):
        assert {key: float(got[key]) for key in got} == pytest.approx(stored, **TOLERANCE)


@pytest.mark.parametrize("case", QUICK_WIDER_HANDS, ids=case_name)
def test_reference_hands_under_the_wider_rules(case):
    hand = play_out(case, skip_split=case_name(case) not in QUICK_SPLITS)
    assert hand.unavailable <= ({"split"} if case_name(case) not in QUICK_SPLITS else set())
    stored = {action: ev for action, ev in case["ev"].items() if action not in hand.unavailable}
    assert {action: float(ev) for action, ev in hand.ev.items()} == pytest.approx(
        stored, **TOLERANCE
    )


@pytest.mark.parametrize("case", QUICK_WIDER_ROUNDS, ids=case_name)
def test_reference_rounds_under_the_wider_rules(case):
    edge = oracle.round_edge(case["shoe"], SimpleNamespace(**case["rules"]))
    assert float(edge) == pytest.approx(case["ev"], **TOLERANCE)


@pytest.mark.parametrize("case", QUICK_PERFECT_SPLITS, ids=case_name)
def test_reference_perfect_splits(case):
    hand = play_out(case)
    if case["split"] is None:
        assert "split" in hand.unavailable
    else:
        assert float(hand.ev["split"]) == pytest.approx(case["split"], **TOLERANCE)


@pytest.mark.parametrize("case", QUICK_NET_WINS, ids=case_name)
def test_reference_net_wins(case):
    chances = oracle.round_net_wins(case["shoe"], SimpleNamespace(**case["rules"]))
    got = {net: float(chance) for net, chance in chances.items()}
    assert got == pytest.approx(dict(case["net_wins"]), **TOLERANCE)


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


# No stored case has a doubled, free or suited hand, so these are small enough to work out by eye.


def test_a_doubled_hand_may_redouble_or_be_rescued_but_not_hit():
    hand = facing(10, [2, 3, 6], [10] * 4, {"doubles": 1}, redoubles=1, double_rescue=True)
    assert hand.ev == {"stand": -2, "double": 4, "rescue": -1}
    assert set(hand.chances) == {"stand", "double"}
    hand = facing(10, [2, 3, 2, 4], [10] * 4, {"doubles": 2}, redoubles=1, double_rescue=True)
    assert hand.ev == {"stand": -4, "rescue": -2}


@pytest.mark.parametrize(("takes", "lost"), [("all", 4), ("original", 1), ("undoubled", 1)])
def test_a_rescue_loses_to_a_blackjack_what_standing_would(takes, lost):
    rules = {"redoubles": 1, "double_rescue": True, "blackjack_takes": takes}
    hand = facing(10, [2, 3, 2, 4], [1, 10], {"doubles": 2}, **rules)
    assert hand.ev == {"stand": Fraction(-lost - 4, 2), "rescue": Fraction(-lost - 2, 2)}


@pytest.mark.parametrize(("takes", "lost"), [("all", 2), ("original", 1), ("undoubled", 2)])
def test_what_a_blackjack_takes_from_a_busted_double(takes, lost):
    hand = facing(1, [10, 9], [10] * 3, peek="none", blackjack_takes=takes)
    assert hand.ev["double"] == -lost


@pytest.mark.parametrize(("takes", "lost"), [("all", 4), ("original", 1), ("undoubled", 2)])
def test_what_a_blackjack_takes_from_a_split(takes, lost):
    table = Table(SimpleNamespace(peek="none", blackjack_takes=takes), 1)
    doubler = SimpleNamespace(choose=lambda hand: "stand" if hand.doubles else "double")
    # Each ace draws a ten and doubles to 21, with no regard for what is legal or wise.
    assert Split(table, 1, doubler, 2).value(counts_of([10] * 6)) == -lost


def test_under_original_a_split_hand_is_valued_given_no_blackjack():
    rules = {"peek": "none", "blackjack_takes": "original"}
    assert facing(1, [10, 9], [10, 7], **rules).ev["stand"] == 0
    hand = facing(1, [10, 9], [10, 7], {"split_hands": 2}, **rules)
    assert (hand.ev["stand"], hand.dealer["blackjack"]) == (1, 0)
    with pytest.raises(oracle.ForcedBlackjackError):
        facing(1, [10, 9], [10, 10], {"split_hands": 2}, **rules)


def test_free_money_is_won_but_never_lost():
    rules = {"free_splits": True, "free_doubles": True, "double_after_split": True}
    free = {"split_hands": 2, "free": True}
    hand = facing(10, [8, 3], [10] * 3, free, **rules)
    assert hand.ev == {"stand": 0, "hit": 1, "double": 2}
    assert hand.chances["stand"] == {"win": 0, "push": 0, "lose": 1}
    assert facing(10, [8, 4], [10] * 3, free, **rules).ev == {"stand": 0, "hit": 0, "double": -1}
    assert facing(10, [5, 4, 2], [10], {"doubles": 1}, **rules).ev == {"stand": -1}
    assert facing(10, [4, 2, 5], [10], {"doubles": 1}, **rules).ev == {"stand": -2}


def test_a_free_split_risks_one_bet_unless_it_is_of_tens():
    assert facing(10, [8, 8], [10] * 8, free_splits=True).ev["split"] == -1
    assert facing(1, [10, 10], [9] * 8, free_splits=True).ev["split"] == -2


@pytest.mark.parametrize(("suits", "pays"), [("", 1.5), ("shs", 1.5), ("hhh", 2), ("sss", 3)])
def test_three_card_bonus_by_suit(suits, pays):
    assert facing(10, [6, 7, 8], [10], {"suits": suits}, three_card_bonus=True).ev["stand"] == pays
    split = {"suits": suits, "split_hands": 2}
    assert facing(10, [6, 7, 8], [10], split, three_card_bonus=True).ev["stand"] == 1.5


@pytest.mark.parametrize(
    ("origin", "spade"),
    [
        (Origin(2), 0),
        (Origin(3), Fraction(1, 10)),
        (Origin(3, ((7, "h"), (8, "s"))), Fraction(1, 9)),
        (Origin(3, ((7, "s"),)), 0),
    ],
)
def test_the_third_seven_is_any_copy_that_was_not_seen(origin, spade):
    hand = facing(10, [7, 7], [7, 7], {"suits": "ss", "origin": origin}, three_card_bonus=True)
    assert hand.ev["hit"] == hand.next_card["7"]["ev"] == 3 * spade + Fraction(3, 2) * (1 - spade)


def test_the_up_cards_suit_is_seen():
    def hit(up_suit):
        seen = {"suits": "ss", "origin": Origin(1), "up_suit": up_suit}
        return facing(8, [6, 7], [8, 8, 8], seen, three_card_bonus=True, player_21_wins=True)

    assert [hit(suit).ev["hit"] for suit in ("s", "h", "")] == [1.5, 2, Fraction(15, 8)]


def test_the_edge_sees_the_suits_of_the_first_two_cards():
    # Sevens alone, from two decks: 7-7-7 ties the dealer's 7-7-7 unless 21 always wins.
    rules = SimpleNamespace(three_card_bonus=True, player_21_wins=True, double="none", max_hands=1)
    assert oracle.round_edge(counts_of([7] * 8), rules) == Fraction(3, 2)
    # From three decks, 4 of the 220 sets of three sevens are of one suit.
    pays = (216 * Fraction(3, 2) + 3 * 2 + 3) / 220
    assert oracle.round_edge(counts_of([7] * 9), rules) == pays
    assert oracle.round_edge(counts_of([7] * 8), rules, Origin(3)) == pays


@pytest.mark.parametrize(
    ("cards", "rules"), [([2, 2, 2, 3, 3], {"charlie": 5}), ([7, 7, 7], {"player_21_wins": True})]
)
def test_a_hand_that_always_wins_needs_no_cards_for_the_dealer(cards, rules):
    assert facing(2, cards, [2], **rules).ev == {"stand": 1}
    assert "stand" in facing(2, cards, [2]).unavailable


def test_a_dealers_22_is_set_apart_only_where_it_pushes():
    hand = facing(2, [10, 9], [10] * 3, dealer_22_pushes=True)
    assert (hand.ev["stand"], hand.dealer["22"], hand.dealer["bust"]) == (0, 1, 0)
    assert list(hand.dealer)[-2:] == ["22", "bust"]
    assert "22" not in facing(2, [10, 9], [10] * 3).dealer
