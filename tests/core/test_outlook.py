"""The outlook, against dealing out every order of the cards, and against the solver."""

from itertools import permutations

import pytest

from upcard import Rules, analyze_hand
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Sitting
from upcard.blackjack.table.outlook import outlook
from upcard.cards import Rank
from upcard.errors import InputError
from upcard.notation import parse_cards
from upcard.shoe import Pack


def played(script, **rules):
    sitting = Sitting.fresh(Game(1, Rules(**rules)))
    for word in script.split():
        if word == "insure":
            sitting = sitting.insure(True)
        else:
            sitting = sitting.act(Action(word)) if word in list(Action) else sitting.deal(word)
    return sitting


def leaving(sitting, cards):
    return sitting.with_left(Pack(tuple(parse_cards(cards).count(rank) for rank in Rank)))


@pytest.mark.parametrize(
    ("script", "rules"),
    [
        ("6 T 8 stand", {}),
        ("6 T 8 stand 2", {"hit_soft_17": True}),
        ("A T 9 insure stand", {"peek": "none"}),
        ("A T 9 stand", {}),
        ("A A K", {}),
        ("T 8 8 split 3 double 9 T stand", {"peek": "none", "double_after_split": True}),
        ("T 8 8 split T 9 T stand", {"peek": "none", "blackjack_takes": "original"}),
        ("6 9 9 split T stand 9 stand", {"free_splits": True, "dealer_22_pushes": True}),
    ],
)
def test_the_dealers_turn_is_the_mean_of_every_order_of_the_cards(script, rules):
    left = "A 4 5 6 J Q"
    start, nets = leaving(played(script, **rules), left), {}
    for order in permutations(parse_cards(left), 4):
        sitting = start
        try:
            for card in order:
                sitting = sitting if sitting.net is not None else sitting.deal(card)
        except InputError:
            continue  # The peek ruled out this hole card.
        nets.setdefault(order[0].points.symbol, []).append(sitting.net + sitting.insurance_net)
    every = [net for each in nets.values() for net in each]
    ahead = outlook(start)
    assert ahead.net == pytest.approx(sum(every) / len(every))
    assert ahead.chances["win"] == pytest.approx(sum(net > 0 for net in every) / len(every))
    assert ahead.next_card == {
        card: pytest.approx({"chance": len(each) / len(every), "ev": sum(each) / len(each)})
        for card, each in nets.items()
    }


@pytest.mark.parametrize("up", "A26T")
@pytest.mark.parametrize("rules", [{}, {"peek": "ace-and-ten", "dealer_22_pushes": True}])
def test_it_agrees_with_the_solver(up, rules):
    before = played(f"{up} 9 7", **rules)
    exact = analyze_hand(before.game.shoe, before.rules, up, "9 7")
    stood, hitting = outlook(before.act(Action.STAND)), outlook(before.act(Action.HIT))
    assert stood.dealer == pytest.approx(exact.dealer)
    assert stood.hands == pytest.approx((exact.ev["stand"],))
    for card, after in exact.next_card.items():
        assert hitting.next_card[card] == pytest.approx({"chance": after["chance"]})


def test_before_and_after_a_round_it_is_for_the_cards_left():
    assert outlook(played("")).dealer["blackjack"] == pytest.approx(2 * 4 * 16 / 52 / 51)
    after = outlook(played("9 T T stand T"))
    assert (after.of_next_round, after.net) == (True, None)
    assert after.dealer["blackjack"] == pytest.approx(2 * 4 * 13 / 48 / 47)


@pytest.mark.parametrize("left", ["", "2 3"])
def test_nothing_is_valued_if_the_dealer_could_run_out(left):
    ahead = outlook(leaving(played("6 T 8 stand"), left))
    assert (ahead.dealer, ahead.net) == (None, None)
