"""Charts and sets of indices, on their shelves and in documents."""

import json
import shutil
from dataclasses import replace

import pytest

from tests.files.examples import FIXTURES
from upcard import Rules, Shoe, UpcardError, analyze_chart, simulate
from upcard.blackjack.strategy.named import best_chart
from upcard.counting.illustrious import PUBLISHED
from upcard.counting.plan import Plan
from upcard.documents.charts import OWN_CHARTS
from upcard.documents.document import Document, from_json, read_document, to_json
from upcard.documents.index_sets import OWN_INDEX_SETS

NAME = '=Zoë <b>&"Strip"'


def test_the_fixtures_open_from_their_shelves_and_in_a_document(home):
    for folder, name in (("charts", "chart-1.json"), ("indices", "indices-1.json")):
        (home / folder).mkdir()
        shutil.copy(FIXTURES / name, home / folder)
    document = read_document(FIXTURES / "format-2-strategy.upcard")
    assert OWN_CHARTS.items() == [document.section("own_chart")]
    assert OWN_INDEX_SETS.items() == [replace(PUBLISHED, name=NAME)]
    assert document.section("counting") == Plan(indices=OWN_INDEX_SETS.get(NAME), own_chart=True)
    assert from_json(to_json(document)) == document
    found = analyze_chart(document.game.shoe, document.game.rules, play=NAME)
    assert [(each.hand, each.up, each.played) for each in found.mistakes] == [("12", "3", "S")]


def test_a_saved_set_is_played_by_name():
    OWN_INDEX_SETS.keep(replace(PUBLISHED, name=NAME))
    runs = [
        simulate(2, Rules(), rounds=1e5, indices=it) for it in (NAME.upper(), "illustrious-18", 0)
    ]
    assert runs[0] == runs[1] != runs[2]


def test_a_built_in_name_cannot_be_taken():
    with pytest.raises(UpcardError, match="built-in chart Never bust"):
        OWN_CHARTS.keep(replace(best_chart(Shoe.decks(1), Rules()), name="NEVER-BUST"))
    with pytest.raises(UpcardError, match="built-in set of indices"):
        OWN_INDEX_SETS.keep(replace(PUBLISHED, name="All"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"hard 9": "H', '"hard 9": "X', '"X" is not a play for hard 9 v 2'),
        ('"hard 9": "H ', '"hard 9": "', "hard 9 needs 10 plays, not 9"),
        ('"hard 9"', '"hard 90"', '"hard 90" is not a row'),
        ("hard 16 v T", "hard 16 v X", '"hard 16 v X" is not a cell'),
        ("hard 15 v T", "hard 16 v T", "two indices"),
        ('"play": "split"', '"play": "hit"', "no index to hit"),
    ],
)
def test_a_slip_in_a_documents_chart_or_indices_is_named(old, new, cause):
    text = (FIXTURES / "format-2-strategy.upcard").read_text("utf-8")
    with pytest.raises(UpcardError, match=cause):
        from_json(json.loads(text.replace(old, new)))


def test_a_format_1_key_of_the_users_is_not_taken_for_a_section():
    theirs = {"Own_Chart": "in my wallet", "my_own_chart": 2}
    document = from_json({"upcard": "document", "format": 1, **theirs})
    assert document == Document(unknown={"my_my_Own_Chart": "in my wallet", "my_own_chart": 2})
    assert from_json(to_json(document)) == document
