"""Rounds at the table under the wider rules, and with suits."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from tests.core import house
from tests.core.test_table import play
from upcard import Rules, Shoe, analyze_round
from upcard.blackjack.rules import RULES
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.table import Loss, Place, Seat, Sitting
from upcard.blackjack.table.examples import with_example
from upcard.blackjack.table.question import ShoeGame
from upcard.blackjack.table.suits import suits_wanted
from upcard.cards import Card, Rank, Suit
from upcard.documents.document import Document, from_json, to_json
from upcard.errors import InputError
from upcard.notation import parse_cards, parse_suited
from upcard.shoe import Origin, Pack

SPANISH = Sitting.fresh(PRESETS["spanish-21"].game)
FREE_BET = Sitting.fresh(PRESETS["free-bet"].game)
REDOUBLING = play("", redoubles=2, double_rescue=True, double_any_cards=True)
OBO = play("", peek="none", blackjack_takes="original", double_after_split=True)
OBBO = play("", peek="none", blackjack_takes="undoubled", double_after_split=True)


@pytest.mark.parametrize(
    ("start", "script", "nets"),
    [
        (SPANISH, "K 5 6 K", [1]),
        (SPANISH, "K 2 3 6 double 2 rescue", [-1]),
        (SPANISH, "6 2 3 6 double 2 stand K K", [2]),
        (SPANISH, "9 2 3 4 5 7", [1.5]),
        (SPANISH, "9 2 3 4 2 3 7", [2]),
        (SPANISH, "9 2 2 2 2 3 3 7", [3]),
        (SPANISH, "9 2 3 4 2 double K", [2]),
        (SPANISH, "9 6 7 8", [1.5]),
        (SPANISH, "9 6h 7h 8h", [2]),
        (SPANISH, "9 7s 7s 7s", [3]),
        (SPANISH, "9 7s 7s 7", [1.5]),
        (SPANISH, "9 7s 7s split 6s 8s 4 K", [1.5, 1]),
        (SPANISH, "A A K", [1.5]),
        (FREE_BET, "6 5 6 double 9 K 3", [2]),
        (FREE_BET, "6 5 6 double 2 K 3", [-1]),
        (FREE_BET, "6 5 6 double 9 K 6", [0]),
        (FREE_BET, "6 K 9 stand K 7", [1]),
        (FREE_BET, "6 8 8 split 3 double 2 2 double 2 K 2", [-1, 0]),
        (FREE_BET, "6 8 8 split 3 double K A double 2 K 2", [2, 2]),
        (FREE_BET, "6 K K split 2 stand 2 stand K 2", [-1, -1]),
        (REDOUBLING, "6 2 3 double 2 double 2 double 9 stand K 8", [8]),
        (REDOUBLING, "6 2 3 double 2 double 2 rescue", [-2]),
        (OBO, "K K 6 K", [-1]),
        (OBO, "K K 2 double K A", [-1]),
        (OBO, "K K 2 double K 2", [-2]),
        (OBO, "K 8 8 split 5 K 5 K A", [-1, 0]),
        (OBBO, "K K 2 double K", [-2]),
        (OBBO, "K 8 8 split 4 double K 3 double K A", [-2, -1]),
    ],
)
def test_a_round_is_settled_by_its_last_step_and_no_sooner(start, script, nets):
    assert [outcome.net for outcome in play(script, start).outcomes] == nets
    assert play(script.rsplit(" ", 1)[0], start).outcomes is None


def any_rules(chance):
    while True:
        with suppress(InputError):
            return Rules(**{name: chance.choice([*it.settings]) for name, it in RULES.items()})


def play_beside_the_oracle(chance, rules):
    """The table at the end of a round with no surrender, and what the oracle pays for it."""
    values = [1, 10, *chance.sample(range(2, 10), 3)]
    up, hole, *first = (chance.choice(values) for _ in range(4))
    oracle = house.Table(rules, up)
    sitting = Sitting.fresh(Game(20, rules)).deal_all([up, *first])
    if oracle.peeks and house.is_blackjack(up, hole):
        return None
    hands, index = [house.Hand(tuple(sorted(first)))], 0
    while index < len(hands):
        hand, action = hands[index], "hit"
        if len(hand.cards) > 1:
            pair = len(hand.cards) == 2 and hand.cards[0] == hand.cards[1]
            splits = pair and len(hands) < oracle.most_hands(hand.cards[0])
            plays = oracle.plays(hand) + ["split"] * splits
            if len(plays) == 1:
                index += 1
                continue
            assert (sitting.active, {*sitting.actions} - {"surrender"}) == (index, {*plays})
            if question := sitting.question:
                assert question.played == sitting.hands[index]
            action = chance.choice(plays + ["split"] * splits * 3)
            sitting = sitting.act(Action(action))
        if action == "split":
            card = hand.cards[0]
            added = oracle.split_hand(card, oracle.splits_free(card))
            hands[index : index + 1] = [oracle.split_hand(card, hand.free), added]
        elif action in ("hit", "double"):
            card = chance.choice(values)
            hands[index], sitting = oracle.after(action, hand).taking(card), sitting.deal_all(card)
        else:
            hands[index], index = oracle.after(action, hand), index + 1
    dealer = [up, hole]
    while house.total(dealer) < 17 + (rules.hit_soft_17 and sum(dealer) < house.total(dealer)):
        dealer.append(chance.choice(values))
    # The table gets only the cards that it asks for.
    for card in dealer[1:]:
        sitting = sitting if sitting.outcomes else sitting.deal_all(card)
    total = house.total(dealer)
    ending = str(total) if total <= 21 + rules.dealer_22_pushes else "bust"
    ending = "blackjack" if house.is_blackjack(*dealer) else ending
    if house.is_blackjack(*first):
        return sitting, oracle.natural(ending)[1]
    net = sum(oracle.settle(hand, ending)[1] for hand in hands)
    return sitting, net - (len(hands) > 1) * oracle.lost_by_a_split(ending)


@pytest.mark.parametrize("seed", range(6))
def test_random_rounds_pay_what_the_oracle_pays_and_can_be_saved_and_taken_back(seed):
    chance = random.Random(seed)
    for _ in range(60):
        if played := play_beside_the_oracle(chance, any_rules(chance)):
            sitting, net = played
            assert sitting.net == pytest.approx(net)
            document = Document(game=sitting.game, table=sitting.table)
            assert from_json(to_json(document)) == document
            for place in sitting.table.places:
                assert sitting.take_back(place).table.left.size == sitting.table.left.size + 1


def test_the_question_says_whose_bet_it_is_and_how_often_it_was_doubled():
    first, second = (play(f"6 8 8 split 4 {more}", FREE_BET).question for more in ("", "stand 4"))
    assert (first.free, second.free, second.split_hands) == (False, True, 2)
    assert play("6 2 3 double 2 double 2", REDOUBLING).question.doubles == 2


def test_the_questions_shoe_knows_its_decks_and_the_suits_that_left():
    earlier = SPANISH.deal_all("8s 5", Seat.OTHERS).next_round()
    sitting = play("9h 6s 7s", earlier).deal_all("8", Seat.OTHERS)
    assert sitting.question.shoe.origin == Origin(6, parse_suited("8s"))
    assert sitting.question.hand == parse_suited("6s 7s")
    assert sitting.with_suit(Place(Seat.OTHERS, 0), Suit.SPADES).question != sitting.question
    assert with_example(earlier, parse_cards("6 7"), Rank.TEN).table.suited == parse_suited("8s")
    assert earlier.shuffle().table.suited == ()
    assert earlier.with_left(SPANISH.table.left).table.suited == ()


def test_the_next_rounds_edge_knows_the_suits_that_left():
    def next_round(seen):
        sitting = SPANISH.deal_all(seen, Seat.OTHERS)
        return ShoeGame(sitting.next_shoe, sitting.rules, 6)

    spades, unnoted = next_round("7s " * 6), next_round("7 " * 6)
    assert spades != unnoted
    assert unnoted.origin == Origin(6)
    edge, rules = analyze_round(spades.shoe, spades.rules).ev, spades.rules
    assert edge == analyze_round(Shoe.decks(6, spanish=True).without("7s " * 6), rules).ev
    assert edge < analyze_round(unnoted.shoe, rules).ev - 1e-6


def test_a_doubled_hand_may_not_hit_and_taking_back_its_card_leaves_the_double():
    with pytest.raises(InputError, match="only one card: stand, double again, or rescue"):
        play("6 2 3 double 2 2", REDOUBLING)
    rescued = play("6 2 3 double 2 double 4 rescue", REDOUBLING)
    assert rescued.take_back(Place(Seat.PLAYER, 3)) == play("6 2 3 double 2 double", REDOUBLING)


def test_taking_back_a_card_may_leave_a_soft_21_part_way_through_a_hand():
    assert play("6 2 K A 5").take_back(Place(Seat.PLAYER, 0)).hands[0].total == 16


@pytest.mark.parametrize(
    ("script", "change", "reason"),
    [
        ("6 2 3 double 2 double", {"redoubles": 0}, "redouble"),
        ("6 2 3 double 2 rescue", {"double_rescue": False}, "rescue"),
        ("6 2 3 4 double 2", {"double_any_cards": False}, "double"),
    ],
)
def test_new_rules_that_forbid_a_play_end_the_round(script, change, reason):
    carried = play(script, REDOUBLING).carried_to(Game(6, replace(REDOUBLING.rules, **change)))
    assert carried.loss is Loss.ROUND
    assert f"the {reason} made" in carried.reason


def test_spanish_decks_survive_a_shuffle_and_a_change_of_decks():
    sitting = play("6 K 9", SPANISH)
    assert sitting.shuffle().table.left == Pack.decks(6, spanish=True)
    fewer = sitting.with_game(Game(2, SPANISH.rules))
    assert fewer.table.left == Pack.decks(2, spanish=True).without(parse_cards("6 K 9"))


def test_switching_spanish_decks_keeps_the_cards_seen_or_says_why_not():
    sitting = play("6 K 9")
    assert sitting.with_game(SPANISH.game) == play("6 K 9", SPANISH)
    assert sitting.with_game(SPANISH.game).with_game(sitting.game) == sitting
    with pytest.raises(InputError, match=r"1 card of rank 10 is already out.*would hold none"):
        play("6 T 9").with_game(SPANISH.game)


def test_a_ten_from_spanish_decks_is_whichever_court_card_is_left():
    one_deck = play("", decks=1, spanish_decks=True)
    dealt = one_deck.deal_all("T T T T T T T T J J J J", Seat.OTHERS)
    assert dealt.table.left.counts[9:] == (0, 0, 0, 0)
    with pytest.raises(InputError, match="too few cards worth 10"):
        dealt.deal(Rank.TEN)


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        ("9 6", ""),
        ("9 6 7", "6 7"),
        ("9 7 7", "7 7"),
        ("9 6s 7", "7"),
        ("9 6s 7h", ""),
        ("9 6s 7h 8", ""),
        ("9 6s 7s", ""),
        ("8 6s 7s", "8"),
        ("8 6s 7s 8s", ""),
        ("9 6s 7s 8", "8"),
        ("9 6 7 8", "6 7 8"),
        ("9 6 6", ""),
        ("9 6 7 2", ""),
        ("9 6 7 stand", ""),
        ("9 6 7 double 8", ""),
        ("9 7 7 split 6 8", ""),
    ],
)
def test_a_suit_is_wanted_only_where_it_changes_the_answer_or_the_pay(script, wanted):
    sitting = play(script, SPANISH)
    assert tuple(map(sitting.table.card_at, suits_wanted(sitting))) == parse_suited(wanted)
    assert suits_wanted(play(script)) == []


def test_no_suit_is_wanted_for_a_bonus_hand_that_has_not_won():
    assert suits_wanted(play("9 6 7 8", three_card_bonus=True))
    assert not suits_wanted(play("9 6 7 8 2 K", three_card_bonus=True))


def test_an_impossible_suit_is_refused_only_where_suits_matter():
    assert play("7s 7s", decks=1).table.cards == (Card(Rank.SEVEN, Suit.SPADES),) * 2
    sitting = play("Ks Ks 7s", decks=1, three_card_bonus=True).next_round()
    with pytest.raises(InputError, match="2 copies of 7♠ are out, but the shoe held only 1"):
        play("7s", sitting)
    with pytest.raises(InputError, match="2 copies of 7♠"):
        play("7", sitting).with_suit(Place(Seat.DEALER, 0), Suit.SPADES)
