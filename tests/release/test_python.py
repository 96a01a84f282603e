"""A program written against the first release's package keeps working."""

import copy
import json
import pickle
from dataclasses import FrozenInstanceError, asdict, fields, replace

import pytest

import upcard
from tests.release import surface
from tests.release.questions import VALUES
from tests.release.recording import load
from upcard import Count, Rules, Shoe, UpcardError

SURFACE = load("surface")
CHOICES = {
    "peek": ["ace", "ace_and_ten", "none"],
    "double": ["any", "9-11", "10-11", "none"],
    "surrender": ["none", "late", "early_not_ace", "early"],
    "split_strategy": ["cdp1", "cdz"],
}


def test_every_name_is_still_exported():
    assert set(SURFACE["names"]) <= set(upcard.__all__)
    assert issubclass(UpcardError, Exception)


@pytest.mark.parametrize("name", SURFACE["parameters"])
def test_old_calls_mean_the_same(name):
    old, new = SURFACE["parameters"][name], surface.parameters(name)
    positional = [each for each in old if each[1] != "KEYWORD_ONLY"]
    assert new[: len(positional)] == positional
    defaults = {parameter: default for parameter, _, default in new}
    for parameter, _, default in old:
        assert defaults.pop(parameter) == default, parameter
    assert "required" not in defaults.values()


def test_estimates_keep_their_attributes():
    for name, result in surface.estimates().items():
        assert [each for each in SURFACE["attributes"][name] if not hasattr(result, each)] == []


def test_results_are_dataclasses_that_say_how_long_they_took():
    shoe, rules = Shoe.decks(1), Rules()
    for result in (
        upcard.analyze_hand(shoe, rules, "6", ["A", 7]),
        upcard.analyze_round(shoe, rules),
        upcard.analyze_chart(shoe, rules),
        upcard.analyze_removal(shoe, rules),
        upcard.simulate(2, rules, rounds=1000),
        upcard.analyze_row("8", 2),
    ):
        assert json.loads(json.dumps(asdict(result)))["seconds"] == result.seconds >= 0
        assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("name", VALUES)
def test_values_are_frozen_dataclasses(name):
    value, names = VALUES[name], SURFACE["fields"][name]
    assert set(names) <= {each.name for each in fields(value)}
    for twin in (
        replace(value),
        copy.deepcopy(value),
        pickle.loads(pickle.dumps(value)),
        type(value)(**asdict(value)),
        type(value)(**json.loads(json.dumps(asdict(value)))),
        type(value)(**{each: getattr(value, each) for each in names}),
    ):
        assert (twin, hash(twin)) == (value, hash(value))
    with pytest.raises(FrozenInstanceError):
        setattr(value, names[0], None)


def test_replace_changes_one_field():
    assert replace(Rules(max_hands=3), peek="none") == Rules(max_hands=3, peek="none") != Rules()
    assert replace(Count("ko"), rounding="nearest") == Count("ko", rounding="nearest") != Count()
    assert replace(Shoe.decks(1), counts=[8] * 13) == Shoe.decks(2) != Shoe.decks(1)
    assert (Shoe.decks(1).without("A K").counts, Shoe.decks(2).size) == ((3, *[4] * 8, 15), 104)


@pytest.mark.parametrize(
    ("kind", "field", "texts"),
    [
        *((Rules, field, texts) for field, texts in CHOICES.items()),
        (Count, "rounding", ["floor", "truncate", "nearest"]),
        (Count, "estimate", ["exact", "quarter", "half", "deck"]),
    ],
)
def test_a_choice_is_its_text(kind, field, texts):
    for text in texts:
        chosen = getattr(kind(**{field: text}), field)
        assert chosen == str(chosen) == f"{chosen}" == json.loads(json.dumps(chosen)) == text


def test_results_are_looked_up_by_text():
    hand = upcard.analyze_hand(Shoe.decks(1), Rules(), up="6", hand="8 8")
    assert hand.ev["split"] == hand.ev[hand.best]
    assert sum(hand.chances["stand"].values()) == pytest.approx(1)
    cell = upcard.analyze_chart(Shoe.decks(1), Rules()).hard["16"]["6"]
    assert cell.ev["stand"] > cell.ev["hit"]
    assert cell.all_hands["stand"] > cell.all_hands["hit"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: Rules(peek="sometimes"),
        lambda: replace(Rules(), max_hands=0),
        lambda: Rules(blackjack_payout=0.5),
        lambda: Count("no such count"),
        lambda: Shoe.from_counts([4, 4]),
        lambda: Shoe.decks(1).without("A A A A A"),
        lambda: upcard.analyze_hand(Shoe.decks(1), Rules(), "6", "T T 5"),
        lambda: upcard.analyze_round(Shoe.from_counts([1] * 4 + [0] * 6), Rules()),
    ],
)
def test_bad_input_raises_the_public_error(call):
    with pytest.raises(UpcardError):
        call()
