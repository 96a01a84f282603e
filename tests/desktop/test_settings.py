import pytest

from upcard import Rules
from upcard.blackjack.rules import RULES
from upcard.blackjack.rules.game import Game
from upcard_desktop.settings import Settings


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_each_value_of_a_rule_survives_a_restart(rule):
    for value in rule.settings:
        game = Game(3, Rules(**{rule.name: value}))
        Settings().save_game(game)
        assert Settings().game() == game


def test_a_rule_that_is_damaged_or_in_conflict_has_its_default_and_harms_no_other(home):
    (home / "upcard.ini").write_text(
        "[rules]\nmax_hands=9\nhit_soft_17=TRUE\nredoubles=1\nfree_splits=true\npeek=x\n"
    )
    assert Settings().game().rules == Rules(hit_soft_17=True, redoubles=1)
