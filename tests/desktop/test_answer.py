"""The answer column draws what it is given, so most analyses here are made up."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from upcard import Rules, Shoe, analyze_hand
from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules import SplitStrategy
from upcard.blackjack.rules.hands import Action
from upcard_desktop.theme import DARK, Size, Tone, use_colors
from upcard_desktop.widgets.answer import AnswerColumn, Context

ANALYSIS = HandAnalysis(
    ev=dict(zip(Action, (-0.625, -0.5625, -1.125, -0.375, -0.5), strict=False)),
    best=Action.SPLIT,
    dealer=dict(
        zip(
            ("17", "18", "19", "20", "21", "blackjack", "bust"),
            (0.2, 0.2, 0.2, 0.2, 0.075, 0, 0.125),
            strict=True,
        )
    ),
    unavailable={},
    peeked=True,
    before_peek=None,
    insurance=None,
    chances={Action.STAND: {"win": 0.125, "push": 0.125, "lose": 0.75}},
    next_card={"A": {"chance": 0.25, "ev": 0.75}, "T": {"chance": 0.75, "ev": -1.0}},
    split_strategy=SplitStrategy.CDZ,
    seconds=0.0021,
)
CROWDED = replace(ANALYSIS, insurance=-0.04, before_peek={"surrender": -0.5, "play_on": -0.57})


@pytest.fixture
def column(qtbot):
    column = AnswerColumn()
    qtbot.addWidget(column)
    with qtbot.waitActive(column):
        column.show()
    column.show_analysis(ANALYSIS)
    return column


def spoken_rows(column):
    return [row.accessibleName() for row in column.options.rows]


def visible_labels(column):
    return [label for label in column.findChildren(QLabel) if label.isVisible() and label.text()]


def open_tab(qtbot, column, index):
    tabs = column.details.tabs
    qtbot.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(index).center())


def test_actions_are_ranked_with_their_costs(column):
    assert column.title.text() == "Split"
    assert spoken_rows(column) == [
        "Split, −37.50%, best",
        "Surrender, −50.00%, costs 12.50%",
        "Hit, −56.25%, costs 18.75%",
        "Stand, −62.50%, costs 25.00%",
        "Double, −112.50%, costs 75.00%",
    ]
    assert "Dealer peeked" in column.assumptions.text()
    assert "CDZ" not in column.assumptions.text()
    assert not column.time_taken.isVisible()
    column.show_analysis(ANALYSIS, Context(timed=True, names_splits=True))
    assert "CDZ" in column.assumptions.text()
    assert column.time_taken.text() == "2.1 ms"


def test_ties_and_near_ties_are_told_apart(column):
    ev = {Action.HIT: 1e-13, Action.STAND: 0.0, Action.DOUBLE: -1e-6}
    column.show_analysis(replace(ANALYSIS, ev=ev, best=Action.STAND))
    assert [row.option.cost for row in column.options.rows] == ["best", "tie", "<0.01%"]


def test_nothing_is_called_best_while_an_action_has_no_value(column):
    column.show_analysis(
        replace(
            CROWDED,
            ev={Action.SURRENDER: -0.5},
            unavailable={Action.HIT: "the cards could run out"},
            best=None,
            dealer=None,
            before_peek={"surrender": -0.5},
        )
    )
    assert column.title.text() == "Too few cards"
    assert spoken_rows(column) == ["Surrender, −50.00%", "Hit, the cards could run out"]
    assert not column.details.dealer.isVisible()


@pytest.mark.parametrize(
    ("play_on", "title"), [(-0.57, "Surrender early"), (-0.4, "Play on, split")]
)
def test_early_surrender_is_decided_first(column, play_on, title):
    column.show_analysis(replace(ANALYSIS, before_peek={"surrender": -0.5, "play_on": play_on}))
    assert column.title.text() == title


@pytest.mark.parametrize(("value", "advice"), [(0.02, "take it"), (-0.02, "decline")])
def test_insurance_advice(column, value, advice):
    assert not column.insurance.isVisible()
    column.show_analysis(replace(ANALYSIS, insurance=value))
    assert column.insurance.isVisible()
    assert advice in column.insurance.text()


def test_a_click_chooses_an_action_unless_it_is_stale(qtbot, column):
    with qtbot.waitSignal(column.action_chosen) as chosen:
        qtbot.mouseClick(column.options.rows[2], Qt.MouseButton.LeftButton)
    assert chosen.args[0] is Action.HIT
    column.mark_stale()
    with qtbot.assertNotEmitted(column.action_chosen):
        qtbot.mouseClick(column.options.rows[2], Qt.MouseButton.LeftButton)


def test_stale_figures_are_grey_on_every_tab(qtbot, column):
    column.mark_stale()
    open_tab(qtbot, column, 2)
    figures = [label for label in visible_labels(column) if "%" in label.text()]
    assert {label.tone for label in (*figures, column.title)} == {Tone.STALE}
    column.show_analysis(ANALYSIS)
    assert [(label.text(), label.tone) for label in figures] == [
        (figure, Tone.TEXT) for figure in ("12.50%", "12.50%", "75.00%")
    ]


def test_an_error_replaces_every_figure_and_stays_plain_text(column):
    column.show_error("<b>x</b> is not a card")
    assert column.message.text() == "<b>x</b> is not a card."
    assert column.message.textFormat() == Qt.TextFormat.PlainText
    assert not column.options.isVisible()
    assert not column.details.dealer.isVisible()
    assert not column.copy_action.isEnabled()


def test_the_best_play_is_large_again_after_a_message(column):
    column.show_message("Deal", "Click a card.")
    column.mark_stale()
    assert column.title.font().pixelSize() == Size.TITLE
    column.show_analysis(ANALYSIS)
    use_colors(DARK)
    assert column.title.font().pixelSize() == Size.ANSWER


def test_the_tables_copy_as_text(qtbot, column):
    qtbot.keyClick(column, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    lines = QApplication.clipboard().text().splitlines()
    assert "Stand\t-62.50%\t25.00%\t12.50%\t12.50%\t75.00%" in lines
    assert "bust\t12.50%" in lines
    assert "10\t75.00%\t-100.00%" in lines


def test_the_fullest_answer_fits_a_small_window(qapp, column):
    column.show_analysis(CROWDED)
    column.resize(330, 400)
    qapp.processEvents()
    assert (column.width(), column.height()) == (330, 400)
    assert column.options.height() >= column.options.minimumSizeHint().height()
    for label in visible_labels(column):
        if label.wordWrap():
            assert label.height() >= label.heightForWidth(label.width())
        else:
            assert label.width() >= label.sizeHint().width(), label.text()


def test_a_real_analysis_fills_both_charts(qtbot, column):
    column.show_analysis(analyze_hand(Shoe.decks(6), Rules(), up="6", hand="T 6"))
    assert column.title.text() == "Stand"
    assert sum(bar.value for bar in column.details.dealer.bars) == pytest.approx(1)
    open_tab(qtbot, column, 1)
    busts = [bar.label for bar in column.details.next_card.bars if bar.figure == "−100%"]
    assert busts == ["6", "7", "8", "9", "10"]


@pytest.mark.parametrize(
    ("up", "words"),
    [
        ("A", "Dealer peeked: no blackjack."),
        ("T", "No peek: dealer may have blackjack."),
        ("6", "Dealer cannot have blackjack."),
    ],
)
def test_the_note_says_whether_the_dealer_could_have_blackjack(column, up, words):
    column.show_analysis(analyze_hand(Shoe.decks(1), Rules(), up=up, hand="9 7"))
    assert column.assumptions.text() == words
