import contextlib
import random
from collections import Counter
from dataclasses import replace

import pytest

from upcard import Rules, Shoe
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Box, Place, Question, Seat, Sitting, Table
from upcard.cards import Card, Rank
from upcard.errors import InputError
from upcard.notation import parse_suited
from upcard.shoe import Pack


def play(script, sitting=None, decks=6, **rules):
    """Cards and actions in the order of play, the up card first."""
    sitting = sitting or Sitting.fresh(Game(decks, Rules(**rules)))
    for word in script.split():
        is_action = word in list(Action)
        sitting = sitting.act(Action(word)) if is_action else sitting.deal_all(word)
    return sitting


def hands(sitting):
    return ["".join(card.rank.symbol for card in hand.cards) for hand in sitting.table.hands]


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
    sitting = play(script, **rules)
    assert [outcome.net for outcome in sitting.outcomes] == nets
    assert sitting.net == sum(nets)
    assert play(script.rsplit(" ", 1)[0], **rules).outcomes is None


def test_cards_go_to_the_dealer_the_player_the_dealer_and_then_the_others():
    sitting = play("6 T 9 stand T 2 5 5")
    assert sitting.table.dealer == parse_suited("6 T 2")
    assert hands(sitting) == ["T9"]
    assert sitting.table.others == parse_suited("5 5")


def test_blackjack_at_the_peek_ends_the_round():
    sitting = play("A 5 6").deal(Rank.KING, Seat.DEALER)
    assert (sitting.net, sitting.actions, sitting.question) == (-1, [], None)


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
    sitting = play("6 8 8 split 8 split 8", max_hands=3)
    assert hands(sitting) == ["88", "8", "8"]
    assert sitting.actions == [Action.STAND, Action.HIT]
    with pytest.raises(InputError, match="cannot split"):
        sitting.act(Action.SPLIT)


def test_a_split_ace_may_only_stand_or_be_split_again():
    sitting = play("6 A A split A", max_hands=4, resplit_aces=True)
    assert sitting.actions == [Action.STAND, Action.SPLIT]
    with pytest.raises(InputError, match="only one card"):
        sitting.deal(Rank.FIVE)
    assert play("6 A A split A", max_hands=4).active == 1


def test_the_question_has_every_other_seen_card_out_of_its_shoe():
    question = play("6 K Q split 9 stand 3").deal(Rank.FIVE, Seat.OTHERS).question
    assert question == Question(
        Shoe.decks(6).without("K 9 5"), Rules(), Card(Rank.SIX), parse_suited("Q 3"), 2
    )


def test_a_natural_is_valued_while_it_can_still_be_insured():
    assert play("A A K").question.hand == parse_suited("A K")
    assert play("6 A K").question is None


def test_next_round_keeps_seen_cards_out_and_shuffle_puts_them_back():
    sitting = play("6 T 6 K").next_round()
    assert sitting.table.cards == ()
    assert sitting.table.next_shoe == Shoe.decks(6).without("6 T 6 K")
    assert sitting.shuffle() == replace(Sitting.fresh(Game(6, Rules())), log=(play("6 T 6 K"),))


def test_taking_back_the_up_card_leaves_the_rest_for_its_replacement():
    sitting = play("6 T 9 stand T 2").take_back(Place(Seat.DEALER, 0))
    assert play("5", sitting) == play("5 T 9 stand T 2")
    stands_sooner = play("9", sitting)
    assert (stands_sooner.table.dealer, stands_sooner.table.others) == (
        parse_suited("9 T"),
        (Card(Rank.TWO),),
    )


def test_taking_back_a_double_card_leaves_the_double():
    assert play("6 5 6 double 9").take_back(Place(Seat.PLAYER, 2)) == play("6 5 6 double")


def test_taking_back_a_split_card_removes_its_hand_and_keeps_the_other_cards_seen():
    sitting = play("6 8 8 split 3 stand 9").take_back(Place(Seat.PLAYER, 0, hand=0))
    assert (hands(sitting), sitting.table.others) == (["89"], (Card(Rank.THREE),))


def test_no_value_is_asked_for_once_the_hole_card_shows():
    sitting = play("6 T 2 5 stand T 2").take_back(Place(Seat.PLAYER, 2))
    assert Action.HIT in sitting.actions
    assert sitting.question is None


def test_a_list_of_cards_follows_the_order_of_play_or_goes_to_the_seat_chosen():
    cards = parse_suited("6 T 6 K 9 2 2")
    assert Sitting().deal_all(cards) == play("6 T 6 K 9 2 2", decks=1)
    assert Sitting().deal_all(cards, Seat.OTHERS).table.others == cards
    assert Sitting().deal_all(parse_suited("8 9 6"), Seat.PLAYER) == play("6 8 9", decks=1)
    with pytest.raises(InputError, match="5 kings are needed"):
        Sitting().deal_all(parse_suited("KKKKK"))


def test_editing_the_counts_leaves_the_felt():
    sitting = play("6 8 8").with_left(Pack((1,) * 13))
    assert (sitting.table.left, hands(sitting)) == (Pack((1,) * 13), ["88"])
    assert sitting.take_back(Place(Seat.PLAYER, 0)).table.left.count(Rank.EIGHT) == 2


def test_a_new_game_keeps_the_cards_seen():
    sitting = play("9 8 8", play("5 5 5").next_round()).with_game(Game(2, Rules(hit_soft_17=True)))
    assert sitting.table.next_shoe == Shoe.decks(2).without("5 5 5 9 8 8")
    assert (hands(sitting), sitting.rules.hit_soft_17) == (["88"], True)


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
        play(script, **before).with_game(Game(decks, Rules(**after)))


@pytest.mark.parametrize(
    "held", [[], ["8", "9"], ["8", ""], ["K K A 2"], ["A A A A A"], ["8", "8", "8"]]
)
def test_an_impossible_table_cannot_be_made(held):
    with pytest.raises(InputError):
        Sitting(table=Table(hands=tuple(Box(parse_suited(cards)) for cards in held)))


def random_rules(chance):
    flags = ("hit_soft_17", "double_after_split", "hit_split_aces", "resplit_aces")
    return Rules(
        **{name: chance.random() < 0.5 for name in flags},
        max_hands=chance.randint(1, 4),
        peek=chance.choice(["ace", "ace_and_ten", "none"]),
        double=chance.choice(["any", "9-11", "none"]),
        surrender=chance.choice(["none", "late", "early_not_ace", "early"]),
    )


@pytest.mark.parametrize("seed", range(25))
def test_random_moves_neither_lose_nor_invent_a_card(seed):
    chance = random.Random(seed)
    # Few ranks make for many pairs, and for ranks that run out.
    ranks = [Rank.ACE, Rank.KING, *chance.sample(list(Rank), chance.randint(0, 4))]
    sitting, out = Sitting.fresh(Game(3, random_rules(chance))), Counter()
    for _ in range(250):
        roll = chance.random()
        if roll < 0.55:
            card = chance.choice(ranks)
            with contextlib.suppress(InputError):
                sitting = sitting.deal(card, chance.choice([None] * 9 + list(Seat)))
                out[card] += 1
        elif roll < 0.8 and sitting.actions:
            splits = Action.SPLIT in sitting.actions
            sitting = sitting.act(Action.SPLIT if splits else chance.choice(sitting.actions))
        elif 0.8 < roll < 0.9 and sitting.table.cards:
            place = chance.choice([*sitting.table.places])
            out[sitting.table.card_at(place).rank] -= 1
            sitting = sitting.take_back(place)
        elif 0.9 < roll < 0.93:
            with contextlib.suppress(InputError):
                sitting = sitting.with_game(Game(chance.randint(1, 6), random_rules(chance)))
        elif 0.93 < roll < 0.99:
            sitting = sitting.next_round()
        elif roll > 0.99:
            sitting, out = sitting.shuffle(), Counter()

        assert sitting.table.left.counts == tuple(
            4 * sitting.game.decks - out[rank] for rank in Rank
        )
        assert sitting.next_seat in sitting.open_seats
        assert sitting.outcomes is None or not sitting.actions
        if question := sitting.question:
            assert question.shoe.without([question.up, *question.hand]) == sitting.table.next_shoe


def test_only_perfect_splits_count_the_later_hands_that_hold_one_card():
    def asked(strategy, cards):
        sitting = Sitting.fresh(Game(6, Rules(max_hands=4, split_strategy=strategy)))
        sitting = sitting.deal_all("6 8 8").act(Action.SPLIT).deal_all("8").act(Action.SPLIT)
        return sitting.deal_all(cards)

    assert asked("cdp1", "4").question.waiting == 0
    assert asked("perfect", "4").question.waiting == 2
    assert asked("perfect", "4").question.quick == asked("cdp1", "4").question
    second = asked("perfect", "4 K 5")
    assert (second.active, second.question.waiting) == (1, 1)
    reopened = second.take_back(Place(Seat.PLAYER, 2, hand=0))
    assert (reopened.active, reopened.question.waiting) == (0, 1)
