from collections import Counter
from itertools import combinations

import pytest

from upcard import Rules, Shoe
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.rows import ROWS, Row, Section
from upcard.blackjack.table import Sitting, Table
from upcard.blackjack.table.examples import likely_hands, with_example
from upcard.cards import Rank
from upcard.notation import parse_cards, parse_suited
from upcard.shoe import Pack


@pytest.mark.parametrize("row", [row for row in ROWS if row != Row(Section.HARD, 20)])
def test_the_hand_is_the_commonest_among_every_deal_of_two_cards(row):
    shoe = Shoe((3, 4, 5, 3, 7, 3, 6, 4, 8, 5))
    left = shoe.without("5").counts
    cards = [Rank(value) for value in range(10, 0, -1) for _ in range(left[value - 1])]
    deals = Counter(deal for deal in combinations(cards, 2) if Row.of(deal) == row)
    first = likely_hands(shoe, row, Rank.FIVE)[0]
    assert deals[tuple(sorted(first, reverse=True))] == max(deals.values())


def test_a_total_that_two_cards_cannot_make_takes_more():
    shoe = Shoe((0, 9, 0, 0, 0, 0, 0, 0, 0, 0))
    assert likely_hands(shoe, Row(Section.HARD, 8), Rank.TWO) == [parse_cards("2 2 2 2")]
    assert not likely_hands(shoe, Row(Section.HARD, 9), Rank.TWO)


def test_an_example_keeps_the_cards_seen_and_uses_the_tens_that_are_left():
    sitting = Sitting(table=Table(start=Pack((4,) * 9 + (0, 0, 1, 1)))).deal_all(
        parse_cards("5 6 7")
    )
    dealt = with_example(sitting, parse_cards("T 6"), Rank.TEN)
    assert dealt.table.cards == parse_suited("Q K 6")
    assert dealt.question.shoe == sitting.table.next_shoe


def test_a_round_that_the_new_rules_forbid_ends_with_its_cards_still_out():
    sitting = Sitting().deal_all(parse_cards("6 8 8")).act(Action.SPLIT)
    assert (
        sitting.carried_to(Game(1, Rules(hit_soft_17=True))).sitting.table.hands
        == sitting.table.hands
    )
    changed = sitting.carried_to(Game(1, Rules(max_hands=1))).sitting
    assert (changed.table.cards, changed.table.left) == ((), sitting.table.left)
