import contextlib
import random
from collections import Counter
from dataclasses import replace

import pytest

from upcard import Rules, Shoe
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Hand, Place, Seat, Table
from upcard.cards import Rank
from upcard.errors import InputError
from upcard.notation import parse_card, parse_cards
from upcard.shoe import Pack


def play(script, table=None, decks=6, **rules):
    """Cards and actions in the order of play, the up card first."""
    table = table or Table.fresh(decks, Rules(**rules))
    for word in script.split():
        is_action = word in list(Action)
        table = table.act(Action(word)) if is_action else table.deal(parse_card(word, word))
    return table


def hands(table):
    return ["".join(card.symbol for card in hand.cards) for hand in table.hands]


@pytest.mark.parametrize(
    ("script", "rules", "nets"),
    [
        ("6 T 9 stand T 2", {}, [1]),
        ("6 T 8 stand T 2", {}, [0]),
        ("6 T 7 stand T 2", {}, [-1]),
        ("6 T 2 stand T K", {}, [1]),
        ("6 T 6 hit K", {}, [-1]),
        ("6 T 8 stand A", {}, [1]),
        ("6 T 8 stand A 2", {"hit_soft_17": True}, [-1]),
        ("6 5 6 double 9 T 3", {}, [2]),
        ("6 T 6 double 9", {}, [-2]),
        ("6 A K", {}, [1.5]),
        ("A A K 9", {"blackjack_payout": 1.2}, [1.2]),
        ("A A K Q", {}, [0]),
        ("K 5 6 T A", {}, [-1]),
        ("K 5 6 double T A", {}, [-2]),
        ("K 8 8 split T stand 9 stand A", {}, [-1, -1]),
        ("6 A A split K 5 T 5", {}, [0, -1]),
        ("6 A A split K 5 4 stand T 3", {"hit_split_aces": True}, [1, 1]),
        ("6 K Q split 5 K 9 stand T 2", {}, [-1, 1]),
        ("6 8 8 split 3 double T 9 stand T 2", {"double_after_split": True}, [2, -1]),
        ("9 T 6 surrender", {"surrender": "late"}, [-0.5]),
        ("A T 6 surrender", {"surrender": "late"}, [-0.5]),
        ("K T 6 surrender 9", {"surrender": "late"}, [-0.5]),
        ("K T 6 surrender A", {"surrender": "late"}, [-1]),
        ("A T 6 surrender", {"surrender": "early"}, [-0.5]),
        ("A T 6 surrender K", {"surrender": "early_not_ace", "peek": "none"}, [-1]),
    ],
)
def test_a_round_is_settled_by_its_last_step_and_no_sooner(script, rules, nets):
    table = play(script, **rules)
    assert [outcome.net for outcome in table.outcomes] == nets
    assert table.net == sum(nets)
    assert play(script.rsplit(" ", 1)[0], **rules).outcomes is None


def test_cards_go_to_the_dealer_the_player_the_dealer_and_then_the_others():
    table = play("6 T 9 stand T 2 5 5")
    assert table.dealer == parse_cards("6 T 2")
    assert hands(table) == ["T9"]
    assert table.others == parse_cards("5 5")


def test_blackjack_at_the_peek_ends_the_round():
    table = play("A 5 6").deal(Rank.KING, Seat.DEALER)
    assert (table.net, table.actions, table.question) == (-1, [], None)


def test_an_early_surrender_keeps_half_against_blackjack():
    assert play("A T 6 surrender K", surrender="early").net == -0.5


@pytest.mark.parametrize("played", ["5 6 stand", "5 6 T", "8 8 split T stand T stand"])
def test_a_hole_card_cannot_contradict_the_peek(played):
    with pytest.raises(InputError, match="peeked"):
        play(f"A {played} K")


@pytest.mark.parametrize(("up", "hole"), [("A", Rank.NINE), ("K", Rank.ACE), ("6", Rank.TEN)])
def test_the_hole_card_stays_hidden_while_the_player_decides(up, hole):
    with pytest.raises(InputError, match="only if it makes blackjack"):
        play(f"{up} 5 6").deal(hole, Seat.DEALER)


def test_resplits_stop_at_the_limit():
    table = play("6 8 8 split 8 split 8", max_hands=3)
    assert hands(table) == ["88", "8", "8"]
    assert table.actions == [Action.STAND, Action.HIT]
    with pytest.raises(InputError, match="cannot split"):
        table.act(Action.SPLIT)


def test_a_split_ace_may_only_stand_or_be_split_again():
    table = play("6 A A split A", max_hands=4, resplit_aces=True)
    assert table.actions == [Action.STAND, Action.SPLIT]
    with pytest.raises(InputError, match="only one card"):
        table.deal(Rank.FIVE)
    assert play("6 A A split A", max_hands=4).active == 1


def test_the_question_has_every_other_seen_card_out_of_its_shoe():
    question = play("6 K Q split 9 stand 3").deal(Rank.FIVE, Seat.OTHERS).question
    assert question == (Shoe.decks(6).without("K 9 5"), Rules(), Rank.SIX, parse_cards("Q 3"), 2)


def test_a_natural_is_valued_while_it_can_still_be_insured():
    assert play("A A K").question.hand == parse_cards("A K")
    assert play("6 A K").question is None


def test_next_round_keeps_seen_cards_out_and_shuffle_puts_them_back():
    table = play("6 T 6 K").next_round()
    assert table.cards == ()
    assert table.next_shoe == Shoe.decks(6).without("6 T 6 K")
    assert table.shuffle() == Table.fresh(6, Rules())


def test_taking_back_the_up_card_leaves_the_rest_for_its_replacement():
    table = play("6 T 9 stand T 2").take_back(Place(Seat.DEALER, 0))
    assert play("5", table) == play("5 T 9 stand T 2")
    stands_sooner = play("9", table)
    assert (stands_sooner.dealer, stands_sooner.others) == (parse_cards("9 T"), (Rank.TWO,))


def test_taking_back_a_double_card_leaves_the_double():
    assert play("6 5 6 double 9").take_back(Place(Seat.PLAYER, 2)) == play("6 5 6 double")


def test_taking_back_a_split_card_removes_its_hand_and_keeps_the_other_cards_seen():
    table = play("6 8 8 split 3 stand 9").take_back(Place(Seat.PLAYER, 0, hand=0))
    assert (hands(table), table.others) == (["89"], (Rank.THREE,))


def test_no_value_is_asked_for_once_the_hole_card_shows():
    table = play("6 T 2 5 stand T 2").take_back(Place(Seat.PLAYER, 2))
    assert Action.HIT in table.actions
    assert table.question is None


def test_a_list_of_cards_follows_the_order_of_play_or_goes_to_the_seat_chosen():
    cards = parse_cards("6 T 6 K 9 2 2")
    assert Table().deal_all(cards) == play("6 T 6 K 9 2 2", decks=1)
    assert Table().deal_all(cards, Seat.OTHERS).others == cards
    assert Table().deal_all(parse_cards("8 9 6"), Seat.PLAYER) == play("6 8 9", decks=1)
    with pytest.raises(InputError, match="5 kings are needed"):
        Table().deal_all(parse_cards("KKKKK"))


def test_editing_the_counts_leaves_the_felt():
    table = play("6 8 8").with_left(Pack((1,) * 13))
    assert (table.left, hands(table)) == (Pack((1,) * 13), ["88"])
    assert table.take_back(Place(Seat.PLAYER, 0)).left.count(Rank.EIGHT) == 2


def test_a_new_game_keeps_the_cards_seen():
    table = play("9 8 8", play("5 5 5").next_round()).with_game(2, Rules(hit_soft_17=True))
    assert table.next_shoe == Shoe.decks(2).without("5 5 5 9 8 8")
    assert (hands(table), table.rules.hit_soft_17) == (["88"], True)


@pytest.mark.parametrize(
    ("script", "before", "decks", "after", "reason"),
    [
        ("2 2 2 2 2", {}, 1, {}, "5 cards of rank 2"),
        ("6 8 8 split", {}, 6, {"max_hands": 1}, "split into 2"),
        ("6 8 8 double", {}, 6, {"double": "9-11"}, "double"),
        ("6 T 6 surrender", {"surrender": "late"}, 6, {}, "surrender"),
        ("6 A A split 2 3", {"hit_split_aces": True}, 6, {}, "split ace"),
        ("6 T 8 stand A 2", {"hit_soft_17": True}, 6, {}, "dealer"),
        ("K T 8 stand A", {}, 6, {"peek": "ace_and_ten"}, "dealer"),
    ],
)
def test_a_new_game_that_the_cards_do_not_fit_says_why(script, before, decks, after, reason):
    with pytest.raises(InputError, match=reason):
        play(script, **before).with_game(decks, Rules(**after))


@pytest.mark.parametrize(
    "held", [[], ["8", "9"], ["8", ""], ["K K A 2"], ["A A A A A"], ["8", "8", "8"]]
)
def test_an_impossible_table_cannot_be_made(held):
    with pytest.raises(InputError):
        replace(Table(), hands=tuple(Hand(parse_cards(cards)) for cards in held))


def random_rules(chance):
    flags = ("hit_soft_17", "double_after_split", "hit_split_aces", "resplit_aces")
    return Rules(
        **{name: chance.random() < 0.5 for name in flags},
        max_hands=chance.randint(1, 4),
        peek=chance.choice(["ace", "ace_and_ten", "none"]),
        double=chance.choice(["any", "9-11", "none"]),
        surrender=chance.choice(["none", "late", "early_not_ace", "early"]),
    )


def places(table):
    first = 0 if table.up else 1
    return [
        *(Place(Seat.DEALER, index) for index in range(first, 1 + len(table.draws))),
        *(
            Place(Seat.PLAYER, index, number)
            for number, hand in enumerate(table.hands)
            for index in range(len(hand.cards))
        ),
        *(Place(Seat.OTHERS, index) for index in range(len(table.others))),
    ]


@pytest.mark.parametrize("seed", range(25))
def test_random_moves_neither_lose_nor_invent_a_card(seed):
    chance = random.Random(seed)
    # Few ranks make for many pairs, and for ranks that run out.
    ranks = [Rank.ACE, Rank.KING, *chance.sample(list(Rank), chance.randint(0, 4))]
    table, out = Table.fresh(3, random_rules(chance)), Counter()
    for _ in range(250):
        roll = chance.random()
        if roll < 0.55:
            card = chance.choice(ranks)
            with contextlib.suppress(InputError):
                table = table.deal(card, chance.choice([None] * 9 + list(Seat)))
                out[card] += 1
        elif roll < 0.8 and table.actions:
            splits = Action.SPLIT in table.actions
            table = table.act(Action.SPLIT if splits else chance.choice(table.actions))
        elif 0.8 < roll < 0.9 and table.cards:
            place = chance.choice(places(table))
            out[table.card_at(place)] -= 1
            table = table.take_back(place)
        elif 0.9 < roll < 0.93:
            with contextlib.suppress(InputError):
                table = table.with_game(chance.randint(1, 6), random_rules(chance))
        elif 0.93 < roll < 0.99:
            table = table.next_round()
        elif roll > 0.99:
            table, out = table.shuffle(), Counter()

        assert table.left.counts == tuple(4 * table.decks - out[rank] for rank in Rank)
        assert table.next_seat in table.open_seats
        assert table.outcomes is None or not table.actions
        if question := table.question:
            assert question.shoe.without([question.up, *question.hand]) == table.next_shoe
