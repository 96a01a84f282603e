import math
from collections import Counter
from fractions import Fraction

import pytest

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.cards import Rank
from upcard.counting.count import Count
from upcard.counting.plan import Plan
from upcard.errors import InputError
from upcard.practice.count_drills import Conversion, CountQuestions, Tray, plain_ramp, typed_number

# A, 2 to 9, ten-valued, as published.
TAGS = {
    "Hi-Lo": (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1),
    "KO": (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1),
    "Halves": (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1),
}


@pytest.mark.parametrize("together", [1, 2])
@pytest.mark.parametrize(
    ("title", "spanish", "start"),
    [("Hi-Lo", False, 0), ("KO", False, -20), ("Halves", False, 0), ("Hi-Lo", True, -24)],
)
def test_a_run_is_counted_by_the_published_tags(title, spanish, start, together):
    run = CountQuestions(Game(6, Rules(spanish_decks=spanish)), Plan(title=title), 1).cards(
        2, together
    )
    count = start
    for group, stood in zip(run.groups, run.counts[1:], strict=True):
        assert len(group) == together
        assert not (spanish and any(card.rank is Rank.TEN for card in group))
        count += sum(TAGS[title][min(card.rank, 10) - 1] for card in group)
        assert stood == count
    assert run.counts[0] == start
    assert run.accepts(count)
    assert not run.accepts(count + 0.5)


def test_one_deck_repeats_no_card_and_its_last_count_varies():
    runs = [CountQuestions(Game(1), Plan(), seed).cards(2) for seed in range(30)]
    assert all(set(Counter(run.groups).values()) == {1} and 40 < run.cards < 52 for run in runs)
    assert len({run.counts[-1] for run in runs}) > 4
    assert runs[0] == CountQuestions(Game(1), Plan(), 0).cards(2)


@pytest.mark.parametrize(
    ("estimate", "left", "right", "wrong"),
    [
        ("half", 140, [2.5, 2.7], [3, 2]),
        ("half", 143, [2.5, 3], [2, 3.5]),
        ("quarter", 140, [2.75], [2.5, 3]),
        ("deck", 140, [3, 2.5], [2]),
        ("deck", 15, [1, 0.25], [2]),
    ],
)
def test_a_tray_is_marked_to_the_step(estimate, left, right, wrong):
    tray = Tray(312, 312 - left, Count(estimate=estimate))
    assert [each for each in (*right, *wrong) if tray.accepts(each)] == right


@pytest.mark.parametrize("estimate", ["exact", "quarter", "half", "deck"])
@pytest.mark.parametrize(
    ("rounding", "whole"),
    [
        ("floor", math.floor),
        ("truncate", math.trunc),
        ("nearest", lambda it: math.copysign(math.floor(abs(it) + Fraction(1, 2)), it)),
    ],
)
def test_the_figures_that_are_shown_lead_to_the_answers(estimate, rounding, whole):
    plan = Plan(title="Halves", estimate=estimate, rounding=rounding).betting({-5: 0, 0: 5, 2: 7.5})
    questions = CountQuestions(Game(2), plan, 3)
    for _ in range(60):
        asked = questions.conversion()
        true = whole(Fraction(asked.running) / Fraction(f"{float(asked.decks_left):g}"))
        assert [it for it in (true - 1, true, true + 1) if asked.accepts_count(it)] == [true]
        bet = 0 if true < 0 else 5 if true < 2 else 7.5
        assert [it for it in (0, 5, 7.5) if asked.accepts_bet(it)] == [bet]


def test_an_unrounded_true_count_is_right_too():
    asked = Conversion(7, 156, Count(), plain_ramp(Count()))
    assert [it for it in (2, 2.3, 2.33, 2.5, 3) if asked.accepts_count(it)] == [2, 2.3, 2.33]


@pytest.mark.parametrize("penetration", [0, 0.01, 1])
def test_any_penetration_leaves_cards_on_both_sides(penetration):
    questions = CountQuestions(Game(1), Plan(penetration=penetration), 0)
    for _ in range(100):
        assert 0 < questions.tray().dealt < 52
        assert 0 < questions.conversion().cards_left < 52


def test_answers_are_read_as_people_type_them():
    typed = ("−3", "+2", " 1.5 ", "-1½", "-½")
    assert [typed_number(text) for text in typed] == [-3, 2, 1.5, -1.5, -0.5]
    assert typed_number("$1,000", money=True) == 1000
    with pytest.raises(InputError, match='"two" is not a number'):
        typed_number("two")
