import pytest

from upcard import Rules, analyze_chart, analyze_hand
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.rows import EVERY_ROW, Row, Section, Stage
from upcard.blackjack.table import Seat, Sitting
from upcard.blackjack.table.typical import exceptions, typical_example
from upcard.cards import Rank
from upcard.notation import parse_cards

STRIP = PRESETS["strip"].rules
GAMES = {
    "one deck": Sitting(),
    "two decks": Sitting.fresh(Game(2, STRIP)),
    "early surrender": Sitting.fresh(Game(6, Rules(surrender="early", peek="ace_and_ten"))),
    "dealt down": Sitting().deal_all("5 5 5 5 6 6 6 A A 2 9 K Q", Seat.OTHERS),
    **{name: Sitting.fresh(PRESETS[name].game) for name in ("spanish-21", "free-bet")},
}
# Each of these rows has just one hand, a pair.
NO_HAND_AGREES = {
    "free-bet": {("free hard 4", "split"), ("free soft 12", "split")},
    "dealt down": {("7,7", "split")},
}


def cells(chart):
    for row in EVERY_ROW:
        main = row.stage is Stage.MAIN
        grid = (
            chart.section(row.section) if main else chart.tables.get(row.stage, {}).get(row.section)
        )
        for up, cell in (grid or {}).get(row.name, {}).items():
            yield row, parse_cards(up)[0], cell


def best_on_the_table(sitting):
    asked = sitting.question
    held = {"split_hands": asked.split_hands, "doubles": asked.doubles, "free": asked.free}
    analysis = analyze_hand(asked.shoe, asked.rules, asked.up, asked.hand, **held)
    early = analysis.before_peek
    return "surrender" if early and early["surrender"] > early["play_on"] else analysis.best


@pytest.mark.parametrize("name", GAMES)
def test_every_cell_deals_a_hand_of_its_row_whose_best_play_is_the_cells(name):
    sitting = GAMES[name]
    chart = analyze_chart(sitting.next_shoe, sitting.rules)
    differing, tried = set(), 0
    for row, up, cell in cells(chart):
        example = typical_example(sitting, chart, row, up, cell)
        assert Row.of_hand(example.sitting.question.played) == row
        assert example.best == best_on_the_table(example.sitting)
        tried += 1
        if example.best is not cell.action:
            differing.add((row.title, example.best))
    assert tried > 280
    assert differing == NO_HAND_AGREES.get(name, set())


def test_twelve_against_a_four_is_not_dealt_as_ten_and_two():
    row = Row(Section.HARD, 12)
    sitting = Sitting.fresh(Game(6, STRIP))
    chart = analyze_chart(sitting.next_shoe, STRIP)
    asked = (sitting, chart, row, Rank.FOUR, chart.hard["12"]["4"])
    assert typical_example(*asked).cards == parse_cards("9 3")
    assert exceptions(*asked) == {parse_cards("T 2"): "hit"}
