from dataclasses import fields, replace

import pytest

from upcard import Rules, Shoe, UpcardError, analyze_chart, analyze_removal, analyze_round
from upcard.blackjack.removal import value_removal
from upcard.blackjack.rule_changes import value_rule_changes
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.comparison import differences
from upcard.control import Control
from upcard.errors import CancelledError

FARMER = [-0.5853, 0.3939, 0.4558, 0.5795, 0.7411, 0.4516, 0.3090, 0.0316, -0.1486, -0.4755]
GRIFFIN = [-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0.00, -0.18, -0.51]
STRIP = PRESETS["strip"].rules


@pytest.mark.parametrize(("published", "allowed"), [(FARMER, 0.00005), (GRIFFIN, 0.06)])
def test_removal_meets_the_published_figures(published, allowed):
    removal = analyze_removal(Shoe.decks(1), Rules(peek="ace_and_ten")).removal
    assert list(removal) == list("A23456789T")
    assert [100 * change for change in removal.values()] == pytest.approx(published, abs=allowed)


def test_an_absent_value_has_no_effect_of_removal():
    result = analyze_removal(Shoe.decks(1).without("5555"), Rules())
    assert [card for card, change in result.removal.items() if change is None] == ["5"]
    assert result.unavailable == {"5": "none is left in the shoe"}


def test_a_removal_that_lets_the_cards_run_out_has_no_number():
    # Six tens finish a split; five do not.
    result = analyze_removal(Shoe.from_counts([0] * 9 + [6]), Rules())
    assert result.removal["T"] is None
    assert "could run out" in result.unavailable["T"]


def test_a_round_with_no_value_is_an_error():
    with pytest.raises(UpcardError, match="too few cards"):
        analyze_removal(Shoe.from_counts([0] * 9 + [3]), Rules())


@pytest.mark.parametrize(
    "work",
    [
        lambda control: value_removal(Shoe.decks(2), STRIP, control),
        lambda control: value_rule_changes(Shoe.decks(2), STRIP, 2, control),
    ],
)
def test_work_stops_after_the_analysis_in_hand(work):
    reports = []
    control = Control(lambda done: (reports.append(done), control.cancel()))
    with pytest.raises(CancelledError):
        work(control)
    assert len(reports) == 1


def changes_of(shoe, rules, decks):
    return {each.title: each for each in value_rule_changes(shoe, rules, decks, Control()).changes}


def test_each_change_is_single_sorted_and_of_the_depleted_shoe():
    seen = "5 5 6 K A"
    edge = analyze_round(Shoe.decks(6).without(seen), STRIP).ev
    changes = list(changes_of(Shoe.decks(6).without(seen), STRIP, 6).values())
    varied = set()
    for each in changes:
        names = [
            f.name for f in fields(Rules) if getattr(each.rules, f.name) != getattr(STRIP, f.name)
        ]
        (name,) = names + ["decks"] * (each.decks != 6)
        varied.add(name)
        assert each.ev == analyze_round(each.game.shoe.without(seen), each.rules).ev
        assert each.change == each.ev - edge != 0
    cannot_apply = {"blackjack_takes", "bonus_after_split", "double_split_aces"}
    assert varied == {f.name for f in fields(Rules)} - {"split_strategy", *cannot_apply} | {"decks"}
    assert [each.change for each in changes] == sorted((e.change for e in changes), reverse=True)


def test_a_change_leads_to_the_published_edge():
    rules = Rules(peek="ace_and_ten", double_after_split=True, max_hands=4)
    changes = changes_of(Shoe.decks(6), rules, 6)
    assert 100 * changes["Dealer hits soft 17"].ev == pytest.approx(-0.61563, abs=0.002)
    # The payout matters only to a natural that the dealer does not match.
    paid = 2 * 24 * 96 / (312 * 311) * (1 - 2 * 23 * 95 / (310 * 309))
    assert changes["Blackjack pays 6:5"].change == pytest.approx(-0.3 * paid, abs=1e-12)


def test_changes_that_cannot_apply_are_left_out():
    titles = changes_of(Shoe.decks(1), Rules(max_hands=1), 1)
    assert [title for title in titles if "split" in title.lower()] == [
        f"Split to {hands} hands" for hands in (4, 3, 2)
    ]


def test_a_smaller_shoe_that_lacks_the_cards_seen_comes_last_with_its_reason():
    *_, last = changes_of(Shoe.decks(2).without("55555"), Rules(), 2).values()
    assert (last.title, last.ev, last.change) == ("1 deck", None, None)
    assert "do not fit in 1 deck" in last.reason


def test_hitting_soft_17_changes_the_six_well_known_cells():
    first, second = (
        analyze_chart(Shoe.decks(6), replace(STRIP, hit_soft_17=hits)) for hits in (False, True)
    )
    found = differences(first, second)
    assert [(d.section, d.row, d.up, d.first.code, d.second.code) for d in found] == [
        ("hard", "11", "A", "H", "Dh"),
        ("hard", "15", "A", "H", "Rh"),
        ("hard", "17", "A", "S", "Rs"),
        ("soft", "18", "2", "S", "Ds"),
        ("soft", "19", "6", "S", "Ds"),
        ("pairs", "8,8", "A", "P", "Rp"),
    ]


def test_a_cell_that_one_shoe_cannot_deal_is_no_difference():
    full, short = (analyze_chart(Shoe.decks(1).without(seen), Rules()) for seen in ("", "5555"))
    for pair in ((full, short), (short, full)):
        found = differences(*pair)
        assert found
        assert not [each for each in found if each.row == "5,5" or each.up == "5"]
