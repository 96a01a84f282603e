from upcard import Rules
from upcard.blackjack.rules.game import Game


def test_the_answer_comes_first(qtbot, window):
    window.go_to("side_bets")
    page = window.page
    page.game.change(Game(8, Rules()), page.undo_stack)
    qtbot.waitUntil(lambda: not page.answers.busy)
    assert page.summary.headline.text() == "You lose $4.10 of every $100"
