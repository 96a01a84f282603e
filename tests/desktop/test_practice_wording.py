import pytest

from upcard import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Sitting
from upcard.blackjack.table.offers import Offer
from upcard.cards import Card, Rank
from upcard.control import Control
from upcard.counting.plan import Plan
from upcard.practice.grading import Judge, Standard
from upcard.practice.items import Item
from upcard_desktop.pages.practice.wording import headline


@pytest.mark.parametrize("standard", [Standard.BEST_CHART, Standard.PERFECT])
@pytest.mark.parametrize(("second", "total", "play"), [(2, 12, "hit"), (9, 19, "stand")])
def test_a_needless_early_surrender_names_the_play_and_is_charged_to_its_cell(
    standard, second, total, play
):
    game, plan = Game(6, Rules(surrender="early", peek="ace_and_ten")), Plan()
    judge = Judge.of(standard, plan.game(game.decks, game.rules), plan, None, Control())
    sitting = Sitting.fresh(game).deal_all([Card(Rank(each)) for each in (10, 10, second)])
    grade = judge.grade(sitting, Offer.EARLY_SURRENDER, Action.SURRENDER, Control())
    assert headline(grade) == f"Play on, then {play}"
    assert Item.of_grade(grade) == (f"hard {total} v T", play)
