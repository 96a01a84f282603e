"""Charts that count cards or have further tables, as text, CSV and JSON, and at the table."""

import csv
import io
import json
from dataclasses import replace

import pytest

from upcard import Rules, analyze_chart
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy import layout
from upcard.blackjack.strategy.chart import Cell
from upcard.blackjack.strategy.comparison import differences
from upcard.blackjack.strategy.rows import Row, Stage
from upcard.blackjack.table import Sitting
from upcard.blackjack.table.later_examples import later_examples
from upcard.cli import main
from upcard.notation import parse_cards

SPANISH, FREE = PRESETS["spanish-21"].game, PRESETS["free-bet"].game
REDOUBLING = Game(6, replace(SPANISH.rules, redoubles=2))


@pytest.fixture
def printed(capsys):
    def run(*flags):
        main(["chart", *flags])
        return capsys.readouterr().out

    return run


def cell(action, otherwise=None, **limits):
    return Cell(
        action=Action(action),
        otherwise=otherwise and Action(otherwise),
        ev={},
        all_hands={},
        before_peek=False,
        fewer_than={Action(name): cards for name, cards in limits.items()},
    )


@pytest.mark.parametrize(
    ("play", "words"),
    [
        (cell("stand", stand=4), "stand, but hit with 4 cards or more"),
        (cell("double", "hit", double=4), "double, but hit with 4 cards or more"),
        (
            cell("double", "stand", double=3, stand=5),
            "double on 2 cards, else stand, but hit with 5 cards or more",
        ),
        (cell("double", "stand", double=5), "double on 2 to 4 cards, else stand"),
        (
            cell("surrender", "stand", stand=6),
            "surrender, else stand, but hit with 6 cards or more",
        ),
        (cell("double"), "double again"),
    ],
)
def test_codes_in_words(play, words):
    assert layout.meaning(play) == words


def test_only_neighbouring_totals_with_the_same_letters_share_a_row():
    hit, stand = {"2": cell("hit")}, {"2": cell("stand")}
    grid = {"9": hit, "10": hit, "12": hit, "13": stand, "14": {"3": cell("stand")}}
    assert list(layout.folded(grid)) == ["9-10", "12", "13", "14"]


def test_the_command_prints_the_rescue_table_and_its_key(printed):
    lines = [" ".join(line.split()) for line in printed("--preset", "spanish-21").splitlines()]
    assert "12-16 S S S S S S R R R R" in lines
    assert "18 S4 S4 D4s4 D5s4 D6s4 S6 S4 H H H" in lines
    assert {"S4 stand, but hit with 4 cards or more", "R rescue"} <= set(lines)


def test_the_free_plays_are_those_that_the_rules_allow():
    assert layout.free_notes(Rules()) == []
    assert layout.free_notes(Rules(free_doubles=True, double="10-11")) == [
        "Free doubles, on two cards: hard 10; hard 11; 5,5"
    ]
    assert layout.free_notes(Rules(free_splits=True)) == [
        "Free splits: 2,2; 3,3; 4,4; 5,5; 6,6; 7,7; 8,8; 9,9; A,A"
    ]


def test_json_has_counts_and_tables_only_where_there_are_some(printed):
    usual = printed("--json")
    assert "fewer_than" not in usual
    assert "tables" not in usual
    chart = json.loads(printed("--preset", "spanish-21", "--json"))
    assert chart["hard"]["14"]["4"]["fewer_than"] == {"stand": 4}
    assert chart["tables"]["doubled"]["hard"]["16"]["T"]["action"] == "rescue"


def test_csv_names_each_cell_once_with_its_table(printed):
    assert "table" not in printed("--csv").splitlines()[0]
    text = printed("--preset", "spanish-21", "--csv").removeprefix("\ufeff")
    rows = list(csv.DictReader(io.StringIO(text)))
    cells = {(row["table"], row["section"], row["hand"], row["up"]): row for row in rows}
    assert len(cells) == len(rows)
    rescue = cells["doubled", "hard", "16", "T"]
    assert (rescue["play"], float(rescue["rescue_all_hands"])) == ("R", pytest.approx(-1))


def test_a_table_that_both_games_have_is_compared():
    first, second = (analyze_chart(game.shoe, game.rules) for game in (SPANISH, REDOUBLING))
    found = {(each.stage, each.row, each.up): each for each in differences(first, second)}
    changed = found[Stage.DOUBLED, "12", "8"]
    assert (changed.first.code, changed.second.code) == ("R", "D")
    assert {stage for stage, _, _ in found} == {Stage.MAIN, Stage.DOUBLED}


@pytest.mark.parametrize("game", [FREE, REDOUBLING])
def test_every_row_of_a_further_table_can_be_dealt(game):
    for stage, grids in analyze_chart(game.shoe, game.rules).tables.items():
        for section, grid in grids.items():
            for name, cells in grid.items():
                for up in list(cells)[-1:]:
                    row = Row(section, int(name), stage)
                    sitting = next(later_examples(Sitting.fresh(game), row, parse_cards(up)[0]))
                    assert Row.of_hand(sitting.hands[sitting.active]) == row
                    assert len(sitting.actions) > 1
