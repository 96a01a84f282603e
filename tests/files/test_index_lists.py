import json
from dataclasses import replace

import pytest
from msgspec.json import encode

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.strategy.rows import Row, Section
from upcard.cards import Value
from upcard.cli import main
from upcard.control import Control
from upcard.counting import wording
from upcard.counting.analysis import value_count
from upcard.counting.count import Count
from upcard.counting.deviations import Decision, Index, IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.illustrious import PUBLISHED
from upcard.counting.index_plays import index_plays
from upcard.counting.indices import chosen_indices
from upcard.counting.systems import SYSTEMS
from upcard.documents.index_sets import OWN_INDEX_SETS
from upcard.errors import InputError
from upcard.exports.counting_tables import Setting, indices_table
from upcard.exports.own_strategy import index_set_table
from upcard.exports.tables import as_csv, as_json, as_text
from upcard.readers.indices import read_indices, read_indices_file
from upcard.text import decode

STRIP = CountedGame(6, PRESETS["strip"].rules, Count(SYSTEMS["hi-lo"].tags))
FORMS = [lambda table: decode(as_csv(table)), lambda table: decode(as_json(table)), as_text]


def brief(text):
    def one(index):
        side = f"{'>=' if index.at_or_above else '<'}{index.at}"
        if index.decision is None:
            return f"insure {side}"
        row, up, action, _ = index.decision
        return f"{action} {row.title} v {up.symbol} {side}"

    return "; ".join(map(one, read_indices(text, "Mine", STRIP).chosen.indices))


LINES = {
    "stand hard 16 v T >=0": [
        "16 v 10 stand 0",
        "16vT S 0+",
        "1. Stand 16 vs. 10 at TC ≥ 0",
        "• hard 16 against a ten: stand at 0 or higher",
        "16,10,stand,0",
        "16\tK\tStand\t>-1",
        "16 v 10 hit below 0, otherwise stand",
        "Stand 16 v T at 0 or above; otherwise hit (surrender comes first)",
        "stand 16 v 10 at or above 0",
        "16 v 10 - stand - 0",
    ],
    "stand hard 12 v 4 >=0": ["12 vs 4: hit below 0", "12 v 4 hit −1 or below", "12 v 4 H -1-"],
    "stand hard 13 v 2 >=-1": ["13 v 2 hit -1", "13 v 2 stand –1", "- 13 v 2 hit if TC < -1"],
    "insure >=3": ["insurance +3", "Take insurance at 3+", "No insurance below 3", "Ins: >2"],
    "split T,T v 5 >=5": [
        "10,10 v 5 split 5+",
        "10,10,5,split,5",
        "Split tens against 5 at +5",
        "TT v 5 stand below 5",
        "pair of 10s vs 5 P 5",
        "T-T v 5 don't split at 4 or less",
    ],
    "double hard 11 v A >=1": ["11 v A double 1", "11 v 11 hit below +1", "11 vs Ace: D (+1)"],
    "double hard 9 v 3 >=-1": ["9 v 3 hit -1", "9 v 3 hit under -1"],
    "double soft 19 v 6 >=1": ["A,8 v 6 double 1", "soft 19 v 6 stand below 1", "A8 6 Ds 1"],
    "surrender hard 15 v T >=0": ["15 v 10 surrender 0", "15 v 10 hit below 0"],
    "surrender 8,8 v T >=1": ["8,8 v 10 surrender +1"],
    "double 4,4 v 6 >=4; split 4,4 v 6 <4": ["4,4 v 6 double 4+"],
    "double hard 9 v 3 >=-5; stand hard 9 v 3 <-5": ["9 v 3 stand below -5"],
    "surrender hard 15 v T >=0; stand hard 15 v T >=4": ["15 v 10 R 0\n15 v 10 stand 4"],
    "stand hard 12 v 3 >=2; split T,T v 6 >=4; insure >=3": [
        "My list\nIndex,Play,Dealer,Hand\n2,stand,3,12\n4,split,6,10,10\n3,insurance,,",
        "| # | Hand | Up card | TC | Action |\n|-|-|-|-|-|\n| 1 | 12 | 3 | +2 | Stand |\n"
        "| 2 | T,T | 6 | +4 | Split |\n| 3 | Insurance | A | +3 | Take |",
        "Illustrious 18\nOrder\tPlay\tIndex\n1\t12 vs. 3\t+2\n2\t10,10 vs. 6\t+4\n3\tInsurance\t+3",
        "1 12 v 3 stand 2\n2 10,10 v 6 split 4\n3 insurance 3",
        "Hand;Dealer;Index;At or above;Below\n12;3;2;Stand;Hit\nTT;6;4;Split;Stand\nInsurance;;3",
        "type,hand,dealer,action,direction,count\nhard,12,3,H,<=,1\npair,10,6,P,>,3\n,,A,insure,,3",
    ],
    "surrender hard 14 v T >=3": [
        "Fab 4\n14 v 10: +3",
        "## Late surrender indices (S17):\nFor six decks\n14 v 10 3",
        "The Fab 4 Surrenders\nHand,Dealer,Index\n14,10,3",
    ],
}


@pytest.mark.parametrize(
    "above",
    [
        "Double deck indices",
        "Standard indices",
        "Surrender is late, 6 decks",
        "Fab 4 and Illustrious 18",
        "Fab 4\n14 v 10 +3\nHard totals",
        "Doubles\n10 v 10 4\nHit/Stand",
    ],
)
def test_a_play_is_not_taken_from_a_title_that_is_not_its_own(above):
    with pytest.raises(InputError, match=r'"12 v 3 \+2": it names no play'):
        brief(f"{above}\n12 v 3 +2")


@pytest.mark.parametrize("line", ["16/9 +5", "16-9: 5", "A8 x 6 1"])
def test_bare_cards_and_a_count_are_not_skipped_as_a_note(line):
    with pytest.raises(InputError, match="line 2"):
        brief(f"16 v 10 stand 0\n{line}")


@pytest.mark.parametrize(
    ("text", "meant"), [(text, meant) for meant, texts in LINES.items() for text in texts]
)
def test_a_list_as_people_write_it(text, meant):
    assert brief(text) == meant


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("16 v 10 stand", "no count"),
        ("16 v 10 stnd 0", "stnd"),
        ("16 10 stnd 0", "stnd"),
        ("sixteen v ten stand 0", "not a hand"),
        ("16/10 stand 0", "needs a hand, an up card"),
        ("16 v 10 0", "no play"),
        ("16 v 13 stand 0", "up card"),
        ("26 v 10 stand 0", "not a hand"),
        ("10,6 v 10 stand 0", "two-card"),
        ("16 v 10 split 0", "not a pair"),
        ("16 v 9,10 stand 4", "more than one"),
        ("16 v 10 stand 1.5", "whole number"),
        ("16 v 10 stand 900", "from -"),
        ("13 v 2 stand - 1", "minus sign"),
        ("12 v 3 stand 3", "another index on line 1"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(line, cause):
    with pytest.raises(InputError, match=f"^line 2, .*{cause}"):
        brief(f"12 v 3 stand 2\n{line}")


def test_each_line_is_shown_as_understood(tmp_path):
    (path := tmp_path / "Wong.txt").write_text("Six decks\n\n12 vs 4: hit below 0\n", "utf-16")
    chosen, lines = read_indices_file(path, STRIP)
    assert (chosen.name, chosen.tags) == ("Wong", None)
    assert lines == (
        (1, "Six decks", "Skipped: a title or a note"),
        (3, "12 vs 4: hit below 0", "Stand 12 v 4 at 0 or above; otherwise hit"),
    )
    with pytest.raises(InputError, match="no indices"):
        brief("Six decks")


@pytest.mark.parametrize("form", FORMS)
def test_an_exported_set_reads_back(form):
    longer = Index(Decision(Row(Section.HARD, 14), Value.FOUR, Action.STAND, True), -2, False)
    every = chosen_indices(STRIP, "all", Control()).with_index(longer)
    for chosen in (replace(every, name="=1;'+2, 16 v 10"), IndexSet(name="None yet")):
        assert read_indices(form(index_set_table(chosen, STRIP)), "x", STRIP).chosen == chosen


def test_a_saved_set_reads_back():
    saved = OWN_INDEX_SETS.format.marked(json.loads(encode(OWN_INDEX_SETS.write(PUBLISHED))))
    assert read_indices(json.dumps(saved), "x", STRIP).chosen == PUBLISHED


@pytest.mark.parametrize("otherwise", [False, True])
def test_every_index_in_words_reads_back(otherwise):
    every = chosen_indices(STRIP, "all", Control())
    plays = index_plays(every, played_strategy(STRIP.shoe, STRIP.rules), STRIP.rules)
    text = "\n".join(wording.index_text(it, otherwise=otherwise, minus="−") for it in plays)
    assert read_indices(text, "x", STRIP).chosen.indices == every.indices


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_the_count_command_reads_back(flags, capsys):
    main(["count", "--preset", "strip", "--indices", "all", *flags])
    read = read_indices(capsys.readouterr().out, "x", STRIP).chosen
    assert read.indices == chosen_indices(STRIP, "all", Control()).indices
    assert flags or read.tags == STRIP.count.tags


@pytest.mark.parametrize("form", FORMS)
def test_the_counting_pages_table_reads_back(form):
    analysis = value_count(STRIP, Control())
    table = indices_table(analysis, Setting(STRIP, "Hi-Lo"))
    read = read_indices(form(table), "x", STRIP).chosen
    assert read == replace(chosen_indices(STRIP, "all", Control()), name="x")
