"""The answer's sentence, its reasons, the pinned hand and View > Show."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from tests.desktop.table_player import Player
from upcard import Rules, Shoe, analyze_hand
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Question
from upcard.notation import parse_suited
from upcard_desktop.extras import Extra
from upcard_desktop.widgets.answer import Context, StandIn, Why, sentences, text

CTRL = Qt.KeyboardModifier.ControlModifier
SIXTEEN = analyze_hand(Shoe.decks(1), Rules(), "6", "T 6")
UP, *HAND = parse_suited("6 8 3")
SPLIT = Context(question=Question(Shoe.decks(1), Rules(), UP, tuple(HAND), split_hands=2))


@pytest.fixture
def player(qtbot, window):
    player = Player(qtbot, window)
    player.sit_down(peek="ace-and-ten")
    return player


@pytest.mark.parametrize(
    ("values", "context", "said"),
    [
        (
            {"hit": -0.534, "stand": -0.54},
            None,
            "You lose about $53 of every $100; standing loses $0.60 more.",
        ),
        ({"stand": 0.7, "hit": 0.2}, None, "You win $70 for every $100; hitting wins $50 less."),
        ({"stand": 0.012, "hit": -0.4}, None, "You win $1.20 for every $100; hitting loses $40."),
        ({"stand": 0.0, "hit": 0.0}, None, "You break even on average; hitting is just as good."),
        (
            {"stand": -0.2, "hit": -0.20001},
            None,
            "You lose $20 of every $100; hitting loses under a cent more.",
        ),
        ({"stand": 1.5}, None, "You win $150 for every $100."),
        (
            {"split": 0.3, "hit": 0.0},
            None,
            "You win $30 for every $100 first bet; hitting breaks even.",
        ),
        (
            {"rescue": -1.0, "double": -1.5},
            Context(doubled=True),
            "You lose $100 for every $100 first bet; redoubling loses $50 more.",
        ),
        ({"hit": 0.3}, SPLIT, "This hand wins $30 for every $100 first bet."),
        (
            {"hit": -0.3},
            replace(SPLIT, waiting=1),
            "These hands lose $30 for every $100 first bet.",
        ),
    ],
)
def test_the_sentence(values, context, said):
    ev = {Action(name): value for name, value in values.items()}
    analysis = replace(SIXTEEN, ev=ev, best=next(iter(ev)))
    assert sentences.of_the_hand(analysis, context or Context()) == said


@pytest.mark.parametrize(
    ("play_on", "said"),
    [
        (-0.57, "You lose $50 of every $100; playing on loses $7 more."),
        (-0.4, "You lose $40 of every $100; surrendering loses $10 more."),
    ],
)
def test_early_surrender_is_weighed_before_the_peek(play_on, said):
    analysis = replace(SIXTEEN, before_peek={"surrender": -0.5, "play_on": play_on})
    assert sentences.of_the_hand(analysis, Context()) == said


def test_a_stand_in_says_so_with_split_strategies_off(window):
    context = Context(
        stand_in=StandIn(Why.STOPPED), quick_splits=window.session.extras.quick_splits
    )
    copied = text.as_text(SIXTEEN, context)
    assert copied.startswith("Best by a shortcut: Stand")
    assert "Perfect play was stopped" in copied


def test_insurance_comes_first(player):
    player.click("A T 9")
    player.answer()
    column = player.page.answer
    # 95 of the 309 unseen cards are tens.
    assert column.insurance.text() == "Insurance first: decline. $50 of it loses $3.88."
    player.qtbot.waitUntil(lambda: column.insurance.y() < column.title.y())


def test_the_next_cards_add_up_to_the_hit(player):
    player.click("6 T 6")
    details = player.page.answer.details
    details.tabs.setCurrentIndex(1)
    hit, bars = player.answer().ev["hit"], details.next_card.bars
    left = {bar.label: {"6": 22, "10": 95}.get(bar.label, 24) / 309 for bar in bars}
    assert sum(left[bar.label] * bar.value for bar in bars) == pytest.approx(hit)
    assert [bar.foot for bar in bars] == [f"{chance:.1%}" for chance in left.values()]
    assert [bar.label for bar in bars if bar.figure == "bust"] == ["6", "7", "8", "9", "10"]
    assert details.caption.text().startswith(f"A hit busts {189 / 309:.1%}.")


def test_a_pinned_hand_stands_beside_the_next(player):
    column, table = player.page.answer, player.page.answer.comparison
    player.click("T T 6")
    player.answer()
    player.press(column.pin_button)
    player.press(player.page.shuffle_button)
    player.click("T 8 5 3")
    player.answer()
    assert [title.text() for title in table.titles] == ["10, 6 v 10", "8, 5, 3 v 10"]
    assert [cell.text() for cell in table.cells["Hit"]] == ["Hit", "✓ −53.47%", "−54.40%"]
    assert table.cells["Stand"][2].text() == "✓ −53.99%"
    assert table.note.text().endswith("Same shoe and rules.")
    player.sit_down(decks=1)
    player.click("T T 6")
    player.answer()
    assert table.note.text().endswith("It had another shoe and other rules.")
    player.key(Qt.Key.Key_D, CTRL)
    assert (table.isVisible(), column.options.isVisible()) == (False, True)


def test_no_panel_is_blank_at_any_point_of_a_round(player):
    column = player.page.answer
    for step in ("", "6", "T", "8", "stand", "T", "9"):
        player.click(step)
        player.answer()
        assert column.details.dealer.isVisible()
        assert sum(bar.value for bar in column.details.dealer.bars) == pytest.approx(1)
        assert column.summary.isVisible() == (step in ("8", "stand") or len(player.shown()[0]) == 2)
        if len(player.shown()[0]) == 2:
            # Of 308 cards, 72 beat 18, 24 tie it and 212 lose to it.
            assert column.summary.text() == "From here you win about $45 for every $100."


def test_a_copy_states_its_question(player):
    player.click("T 8 5 3")
    player.answer()
    player.key(Qt.Key.Key_C, CTRL)
    lines = QApplication.clipboard().text().splitlines()
    assert "Cards\t8, 5, 3 v 10" in lines
    assert "Shoe, with these cards in it\t6 decks, full" in lines
    assert any(line.startswith("Rules\tS17") for line in lines)


def test_extras_cost_nothing_until_shown_and_are_remembered(player, window, open_window):
    page = player.page
    player.click("T T 6")
    player.answer()
    assert (page.answers.removal.question, page.answers.count_play.question) == (None, None)
    assert not page.shoe.count.isVisible()
    assert not page.answer.time_taken.isVisible()
    for item in window.menuBar().findChildren(QAction):
        if item.text() in ("Card &counts", "&Effects of removal", "&Timings"):
            item.trigger()
    player.qtbot.waitUntil(lambda: page.answers.removal.value is not None)
    assert page.answers.count_play.question is not None
    assert page.shoe.count.isVisible()
    assert page.answer.time_taken.isVisible()
    window.leave()
    extras = open_window().session.extras
    assert [extra for extra in Extra if not extras.shows(extra)] == [Extra.SPLIT_STRATEGIES]
