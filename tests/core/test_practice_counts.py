"""Practice under counts that start elsewhere, or see colours."""

from random import Random

import pytest

from upcard.blackjack.rules.game import Game
from upcard.counting.plan import Plan
from upcard.practice.count_drills import CountQuestions
from upcard.practice.counted_shoes import shoe_at


def test_the_drill_counts_red_sevens_from_the_users_start():
    run = CountQuestions(Game(2), Plan(title="Red Seven", start=10), 1).cards(2)
    labels = [card.label for (card,) in run.groups]
    low = sum(label[0] in "23456" or label in ("7♥", "7♦") for label in labels)
    high = sum(label[0] in "1JQKA" for label in labels)
    assert (run.counts[0], run.counts[-1]) == (10, 10 + low - high)


@pytest.mark.parametrize(
    ("title", "start", "wanted"), [("Red Seven", None, 0), ("KO", 20, 40), ("Ace-Five", 5, 8)]
)
def test_a_shoe_is_found_at_a_running_count(title, start, wanted):
    game = Plan(title=title, start=start).game(6, Game().rules)
    shoe = shoe_at(game, game.shoe, wanted, Random(1))
    dealt = [full - left for full, left in zip(game.shoe.counts, shoe.counts, strict=True)]
    assert (game.start + game.count.tags_of(dealt)) // 1 == wanted
