"""The row game and Money Cards, against stored values and literal play in exact fractions."""

import json
import random
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from upcard import UpcardError
from upcard.cards import Rank
from upcard.control import Control
from upcard.errors import CancelledError
from upcard.higher_lower.deck import Call, Deck
from upcard.higher_lower.money import analyze_money_cards, kept_solver, value_money
from upcard.higher_lower.money_rules import MONEY_RULES, Position
from upcard.higher_lower.row import Tie, analyze_row, longest_row, value_row

_STORED = Path(__file__).parents[1] / "reference" / "higher_lower.json"
CASES = json.loads(_STORED.read_text(encoding="utf-8"))["cases"]
ROWS = [case for case in CASES if case["kind"] == "row"]
# By year, so that each opening is solved once.
GAMES = sorted((case for case in CASES if case["kind"] == "money"), key=lambda case: case["rules"])


def exactly(figure):
    return pytest.approx(float(Fraction(figure["exact"])), rel=1e-12)


def nearly_empty_deck(chance, cards_left, ranks):
    """The cards left come from a few ranks, so that ties are common."""
    left = chance.sample(chance.sample(list(Rank), ranks) * 4, cards_left)
    seen = [rank for rank in Rank for _ in range(4 - left.count(rank))]
    chance.shuffle(seen)
    seen.sort(key=lambda rank: rank in left)
    return Deck(tuple(seen))


def next_cards(deck):
    return [(rank, Fraction(n, deck.left.size)) for rank in Rank if (n := deck.left.count(rank))]


@pytest.mark.parametrize("case", ROWS, ids=lambda case: f"{case['seen']} {case['tie']}")
def test_stored_row(case):
    row = analyze_row(case["seen"], case["calls"], tie=case["tie"], change=case["change"])
    assert row.value == exactly(case["value"])
    assert row.options == {call: exactly(value) for call, value in case.get("options", {}).items()}
    assert row.best in case.get("best", [None])


def literal_row(deck, calls, tie, change):
    @cache
    def options(face, left, calls, change):
        found = {Call.HIGHER: 0, Call.LOWER: 0} | ({Call.CHANGE: 0} if change and left else {})
        for card in set(left):
            chance = Fraction(left.count(card), len(left))
            rest = left[: left.index(card)] + left[left.index(card) + 1 :]
            for call in found:
                right = card > face if call is Call.HIGHER else card < face
                if call is Call.CHANGE or (card == face and tie is Tie.REDO):
                    found[call] += chance * best(card, rest, calls)
                elif right or (card == face and tie is Tie.ADVANCE):
                    found[call] += chance * best(card, rest, calls - 1)
        return found

    def best(face, left, calls):
        return max(options(face, left, calls, False).values()) if calls else 1

    left = tuple(rung for rung, count in enumerate(deck.ladder) for _ in range(count))
    return options(deck.order.index(deck.face), left, calls, change)


@pytest.mark.parametrize("seed", range(60))
def test_rows_match_literal_play_to_the_end_of_the_deck(seed):
    chance = random.Random(seed)
    seen = nearly_empty_deck(chance, chance.randint(0, 11), chance.randint(3, 6)).seen
    deck = Deck(seen, aces_low=chance.random() < 0.5)
    game = (deck, chance.randint(1, 6), list(Tie)[seed % 3], chance.random() < 0.5)
    assert value_row(*game, Control()).options == pytest.approx(literal_row(*game), abs=1e-14)


@pytest.mark.parametrize("tie", Tie)
def test_rows_match_literal_play_with_two_decks(tie):
    game = (Deck.read("8 8 K", decks=2), 2, tie, False)
    assert value_row(*game, Control()).options == pytest.approx(literal_row(*game), abs=1e-14)


@pytest.mark.parametrize("change", [False, True])
def test_one_deck_allows_six_calls_under_every_tie_rule(change):
    assert min(longest_row(Deck(), tie, change) for tie in Tie) >= 6


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"calls": 13}, "from 1 to 12"),
        ({"calls": 8, "tie": "redo"}, "at most 7 calls"),
        ({"calls": 3, "tie": "redo", "decks": 1000}, "at most 2 calls"),
        ({"calls": 2, "tie": "win"}, "tie must be one of"),
    ],
)
def test_a_row_past_the_limits_is_refused(arguments, cause):
    with pytest.raises(UpcardError, match=cause):
        analyze_row("8", **arguments)


def stopping_control():
    control = Control(lambda done: control.cancel())
    return control


def test_a_long_row_can_be_stopped():
    with pytest.raises(CancelledError):
        value_row(Deck(), 12, Tie.LOSE, True, stopping_control())


@pytest.mark.parametrize("case", GAMES, ids=lambda case: f"{case['rules']} {case['seen']}")
def test_stored_money_cards(case):
    state = {key: case[key] for key in ("rules", "call", "bank", "changes") if key in case}
    game = analyze_money_cards(case["seen"], **state)
    assert game.value == exactly(case["value"])
    if "ties" in case.get("note", ""):
        assert [option.value for option in game.options if option.name == case["a_best_move"]] == [
            pytest.approx(game.value)
        ]
    else:
        assert game.best == case.get("a_best_move")


def literal_money(position):
    """Every legal move of `Position` itself, in the order that breaks ties."""
    solved = {}

    def outlook(position):
        if position.over:
            return position.bank, int(position.bank == 0)
        key = (
            position.deck.left,
            position.deck.face,
            position.call,
            position.bank,
            position.changes,
        )
        if key not in solved:
            solved[key] = max(options(position).values(), key=lambda option: option[0])
        return solved[key]

    def average(position, move, *arguments):
        after = [(p, outlook(move(*arguments, card))) for card, p in next_cards(position.deck)]
        return tuple(sum(p * figures[index] for p, figures in after) for index in (0, 1))

    def options(position):
        bets = position.bets
        # The last call is a straight line in the bet, and has too many bets to try.
        bets = sorted({bets[0], bets[-1]}) if position.call == 7 else bets
        found = {
            f"{call} {bet}": average(position, position.after_call, call, bet)
            for bet in bets
            for call in (Call.HIGHER, Call.LOWER)
        }
        if position.changes:
            found["change"] = average(position, position.after_change)
        return found

    return options(position)


@pytest.mark.parametrize("year", MONEY_RULES)
@pytest.mark.parametrize(("call", "bank"), [(7, 150), (6, 50), (6, 200), (5, 100), (4, 50)])
def test_money_cards_match_literal_play(year, call, bank):
    rules = MONEY_RULES[year]
    deck = nearly_empty_deck(random.Random(f"{year}{call}{bank}"), 9, 3 if call == 4 else 4)
    position = Position(rules, deck, call, bank, int(rules.may_change(call)))
    game = value_money(position, Control())
    ours = {option.name: (option.value, option.bust) for option in game.options}
    literal = literal_money(position)
    for name, figures in literal.items():
        assert ours[name] == pytest.approx(figures, rel=1e-12, abs=1e-14)
    assert game.best == max(literal, key=lambda name: literal[name][0])


@pytest.mark.parametrize("year", MONEY_RULES)
@pytest.mark.parametrize("call", [1, 2, 3])
def test_each_first_row_move_is_the_average_of_the_positions_it_leads_to(year, call):
    rules = MONEY_RULES[year]
    deck = nearly_empty_deck(random.Random(call), 14, 5)
    position = Position(rules, deck, call, 150, int(rules.may_change(call)))
    for option in value_money(position, Control()).options:
        value = bust = 0
        for card, chance in next_cards(deck):
            if option.call is Call.CHANGE:
                after = value_money(position.after_change(card), Control())
            else:
                after = value_money(position.after_call(option.call, option.bet, card), Control())
            value, bust = value + chance * after.value, bust + chance * after.bust
        assert (option.value, option.bust) == pytest.approx((value, bust), rel=1e-12, abs=1e-14)


def test_stopping_the_opening_spoils_no_later_answer():
    kept_solver.forget()
    with pytest.raises(CancelledError):
        value_money(Position.opening(MONEY_RULES["1978"]), stopping_control())
    case = next(case for case in GAMES if case["seen"] == "K38")
    assert analyze_money_cards("K38", call=3, bank=50).value == exactly(case["value"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rules": 1999}, "one of 1978, 1980, 1986"),
        ({"bank": 75}, "multiple of 50"),
        ({"bank": 250}, "bank at call 1"),
        ({"call": 8}, "from 1 to 7"),
        ({"call": 2, "changes": 1}, "first card"),
        ({"cards": "88888"}, "8 is not available"),
        ({"cards": "23456789TJQ" * 4}, "could run out"),
    ],
)
def test_an_impossible_money_position_is_refused(arguments, cause):
    with pytest.raises(UpcardError, match=cause):
        analyze_money_cards(**{"cards": "8", **arguments})
